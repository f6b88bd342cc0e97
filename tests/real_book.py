"""The pages in this book's contents, and the outputs that are stored for them."""

from functools import cache

import nbformat
import pytest

from booktools.notebooks.refresh import run, running_pages, stored_path
from booktools.pages import LABS, all_pages, code_cells, read_page

PAGES = [page for page in all_pages() if page.suffix == ".md" and page.exists()]
NOTEBOOK_PAGES = [page for page in running_pages() if page.parent != LABS]
LAB_PAGES = [page for page in running_pages() if page.parent == LABS]
STORED_PAGES = [page for page in running_pages() if stored_path(page).exists()]
REFRESH = "Run `make refresh`, or for a lab `make labs`."


def every(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.stem)


every_notebook = every(NOTEBOOK_PAGES)
every_notebook_and_lab = every(NOTEBOOK_PAGES + LAB_PAGES)


@cache
def stored(page):
    """A page's stored outputs. A new page may have none yet, and is then run."""
    path = stored_path(page)
    return nbformat.read(path, as_version=4) if path.exists() else run(page)


def with_outputs(page):
    """The page as its author wrote it, with its outputs."""
    notebook = read_page(page)
    written, outputs = code_cells(notebook), stored(page).cells
    assert len(written) == len(outputs), REFRESH
    for cell, twin in zip(written, outputs, strict=True):
        cell.outputs = twin.outputs
    return notebook
