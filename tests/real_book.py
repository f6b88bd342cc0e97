"""The book's own pages, and the notebooks that are stored beside them."""

import nbformat
import pytest

from booktools.course.labs import LABS, lab_names
from booktools.pages import all_pages, code_cells, has_code, read_page

PAGES = [page for page in all_pages() if page.suffix == ".md" and page.exists()]
NOTEBOOK_PAGES = list(filter(has_code, PAGES))
LAB_PAGES = [LABS / f"{lab}.md" for lab in lab_names()]
REFRESH = "Run `make refresh`, or for a lab `make labs`."


def every(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.stem)


every_notebook = every(NOTEBOOK_PAGES)
every_notebook_and_lab = every(NOTEBOOK_PAGES + LAB_PAGES)


def stored(page):
    path = page.with_suffix(".ipynb")
    assert path.exists(), f"{path.name} is missing. {REFRESH}"
    return nbformat.read(path, as_version=4)


def with_outputs(page):
    """The page as its author wrote it, with the outputs that its notebook holds."""
    notebook = read_page(page)
    written, run = code_cells(notebook), code_cells(stored(page))
    assert len(written) == len(run), REFRESH
    for cell, twin in zip(written, run, strict=True):
        cell.outputs = twin.outputs
    return notebook
