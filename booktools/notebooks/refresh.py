"""Store what each page's cells print, in book/outputs, for nbval to compare.

A stored notebook holds no prose, so a change to the words alone never outdates it.
"""

import os
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from booktools.kernels import use_socket_files
from booktools.pages import (
    KERNEL,
    LABS,
    ROOT,
    WARNING_PLACE,
    all_pages,
    chosen_pages,
    code_cells,
    has_code,
    may_raise,
    read_page,
    tags,
    write_notebook,
)

OUTPUTS = ROOT / "book" / "outputs"
STEPPER_ASSETS = r"(?s)<!--stepper assets-->.*<!--end of stepper assets-->"


def stored_path(page: Path) -> Path:
    """Return where a page's outputs are stored."""
    return OUTPUTS / page.relative_to(OUTPUTS.parent).with_suffix(".ipynb")


def page_of(stored: Path) -> Path:
    """Return the page whose outputs these are."""
    return OUTPUTS.parent / stored.relative_to(OUTPUTS).with_suffix(".md")


def running_pages() -> list[Path]:
    """Return the pages in the contents that have code. A lab is run as written."""
    sources = (
        LABS / f"{page.stem}.md" if page.parent == LABS / "student" else page
        for page in all_pages()
    )
    return [page for page in sources if page.is_file() and has_code(page)]


def code_of(page: Path) -> NotebookNode:
    """Return a notebook of a page's code, before any of it has run."""
    cells = []
    for number, cell in enumerate(code_cells(read_page(page))):
        marks = sorted(tag for tag in tags(cell) if tag.startswith("nbval-"))
        marks += ["raises-exception"] if may_raise(cell) else []
        metadata = {"tags": marks} if marks else {}
        cells.append(new_code_cell(cell.source, metadata=metadata, id=f"cell-{number}"))
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def keep_text(output: NotebookNode) -> None:
    """Drop what nbval ignores: pictures, and the paths in errors and warnings."""
    if "traceback" in output:
        output.traceback = []
    if output.get("name") == "stderr":
        output.text = WARNING_PLACE.sub("", output.text)
    if "data" in output:
        pictures = [output.data.pop(kind, None) for kind in ("image/png", "image/jpeg")]
        output.metadata = {"had_picture": True} if any(pictures) else {}
        if html := output.data.get("text/html"):
            output.data["text/html"] = re.sub(STEPPER_ASSETS, "", html)


def run(page: Path) -> NotebookNode:
    """Return a notebook of a page's code, with the text of its outputs."""
    use_socket_files()
    notebook = code_of(page)
    client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
    client.execute(cwd=page.parent)
    notebook.metadata = {"kernelspec": KERNEL}
    for cell in notebook.cells:
        for output in cell.outputs:
            keep_text(output)
    return notebook


def refresh(page: Path) -> bool:
    """Run a page and store its outputs. Say whether every cell ran."""
    try:
        write_notebook(run(page), stored_path(page))
    except CellExecutionError as error:
        print(f"{page.name} failed. {error}", file=sys.stderr)
        return False
    print(f"Wrote {stored_path(page).relative_to(ROOT).as_posix()}")
    return True


if __name__ == "__main__":
    pages = list(filter(has_code, chosen_pages(sys.argv[1:]) or running_pages()))
    with ProcessPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        sys.exit(not all(list(pool.map(refresh, pages))))
