"""Find and read the book's pages."""

import re
import runpy
import sys
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbformat import NotebookNode

from booktools.book import Book


def find_root() -> Path:
    """Return the book around the working directory, or else the one beside the tools.

    One environment may serve several copies of the book, and each must use its own.
    """
    here = Path.cwd().resolve()
    for folder in (here, *here.parents):
        if (folder / "_toc.yml").is_file() and (folder / "book").is_dir():
            return folder
    return Path(__file__).resolve().parents[1]


# For commands. An extension uses ``app.srcdir``, since a build can start anywhere.
ROOT = find_root()
LABS = ROOT / "book" / "labs"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
# The file and line with which a warning starts. They differ between computers.
WARNING_PLACE = re.compile(r"(?m)^.*\.py:\d+: (?=\w*Warning)")


def all_pages() -> list[Path]:
    """Return the pages that ``_toc.yml`` names."""
    return list(Book.read(ROOT).numbers)


def is_page(path: Path) -> bool:
    """Say whether a file can be in the contents: Markdown, or a lab for students."""
    suffix = ".ipynb" if path.parent == LABS / "student" else ".md"
    return path.suffix == suffix and path.is_file() and ROOT in path.parents


def chosen_pages(names: list[str]) -> list[Path]:
    """Return the pages named on a command line, or exit if one is not a page."""
    pages = [Path(name).resolve() for name in names]
    for name, page in zip(names, pages, strict=True):
        if not is_page(page):
            sys.exit(f"{name} is not a page. Name one such as book/02-and-gate.md.")
    return pages


def read_cells(text: str) -> NotebookNode:
    """Split MyST Markdown into the cells of a notebook."""
    return jupytext.reads(text, "md:myst")


def read_page(page: Path) -> NotebookNode:
    """Read a page as a notebook."""
    return read_cells(page.read_text(encoding="utf-8"))


def write_notebook(notebook: NotebookNode, path: Path) -> None:
    """Save a notebook, with the same bytes on every system."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """Return the cells that run."""
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def has_code(page: Path) -> bool:
    """Say whether a page has code to run, and so has outputs to store."""
    return page.suffix == ".md" and bool(code_cells(read_page(page)))


def tags(cell: NotebookNode) -> set[str]:
    """Return a cell's tags."""
    return set(cell.metadata.get("tags", []))


def serves_the_site(cell: NotebookNode) -> bool:
    """Say whether a cell is for making the book, and so is in no reader's notebook."""
    return bool(tags(cell) & {"prose-check", "figure-data"})


def may_raise(cell: NotebookNode) -> bool:
    """Say whether an error is expected of a cell. A starter is not yet filled in."""
    return bool(tags(cell) & {"try-it", "raises-exception"})


def figure_options(cell: NotebookNode) -> dict[str, str]:
    """Return the caption, name and alt text that a cell gives its figure."""
    options = cell.metadata.get("mystnb", {})
    return {**options.get("image", {}), **options.get("figure", {})}


def read_presets(root: Path) -> dict[str, Any]:
    """Return a book's presets for the playground. No import reaches into book/."""
    return runpy.run_path(str(root / "book" / "presets.py"))["PRESETS"]
