"""Find the book's pages. Run with some of them, it prints their table of contents."""

import sys
from pathlib import Path

import jupytext
import yaml
from nbformat import NotebookNode
from sphinx_external_toc.parsing import parse_toc_yaml

ROOT = Path(__file__).resolve().parents[2]
REFERENCES = ROOT / "book" / "references.md"


def all_pages() -> list[Path]:
    """Return the pages that ``_toc.yml`` names."""
    return [ROOT / name for name in parse_toc_yaml(ROOT / "_toc.yml")]


def chosen_pages(names: list[str]) -> list[Path]:
    """Return the pages named on a command line, or exit if one is not a page."""
    pages = [Path(name).resolve() for name in names]
    for name, page in zip(names, pages, strict=True):
        if not (page.suffix == ".md" and page.is_file() and ROOT in page.parents):
            sys.exit(f"{name} is not a page. Name one such as book/02-and-gate.md.")
    return pages


def read_cells(text: str) -> NotebookNode:
    """Split MyST Markdown into the cells of a notebook."""
    return jupytext.reads(text, "md:myst")


def read_page(page: Path) -> NotebookNode:
    """Read a page as a notebook."""
    return read_cells(page.read_text(encoding="utf-8"))


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """Return the cells that run."""
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def has_code(page: Path) -> bool:
    """Say whether a page has code cells, and so has a notebook beside it."""
    return bool(code_cells(read_page(page)))


def tags(cell: NotebookNode) -> set[str]:
    """Return a cell's tags."""
    return set(cell.metadata.get("tags", []))


def figure_options(cell: NotebookNode) -> dict[str, str]:
    """Return the caption, name and alt text that a cell gives its figure."""
    options = cell.metadata.get("mystnb", {})
    return {**options.get("image", {}), **options.get("figure", {})}


def preview_toc(pages: list[Path]) -> str:
    """Return a table of contents of these pages and the references that they cite."""
    root, *rest = (
        page.relative_to(ROOT).as_posix()
        for page in dict.fromkeys([*pages, REFERENCES])
        if page.exists()
    )
    entries = {"entries": [{"file": name} for name in rest]} if rest else {}
    return yaml.safe_dump({"root": root, **entries})


if __name__ == "__main__":
    print(preview_toc(chosen_pages(sys.argv[1:])))
