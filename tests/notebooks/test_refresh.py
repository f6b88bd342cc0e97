"""Make a tiny book's notebook, and have nbval check it."""

import shutil

import nbformat
import pytest

from booktools.pages import ROOT, code_cells

from ..tiny_book import STEPPER, add_cell, make_book, python, refresh


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = make_book(tmp_path_factory.mktemp("book"))
    refresh(folder)
    return folder


def test_refreshing_again_changes_no_byte(book):
    before = (book / "book" / "sample.ipynb").read_bytes()
    assert refresh(book) == before
    assert not (book / "book" / "02-and-gate.ipynb").exists()


def test_notebook_is_ready_for_jupyterlab(book):
    notebook = nbformat.read(book / "book" / "sample.ipynb", as_version=4)
    assert list(notebook.metadata) == ["kernelspec"]

    figure, solution, check = code_cells(notebook)
    assert figure.metadata.jupyter == {"source_hidden": True, "outputs_hidden": False}
    assert list(figure.outputs[0].data) == ["text/plain"]
    for cell in (solution, check):
        assert cell.metadata.jupyter == {"source_hidden": True, "outputs_hidden": True}
    assert solution.source.startswith("# Solution\n")

    text = "\n".join(cell.source for cell in notebook.cells)
    assert "Rosenblatt (1958) drew Figure 1." in text
    assert "(02-and-gate.ipynb#top)" in text
    assert "```python\ndef tags(" in text
    assert "**Figure 1.** A dot." in text


def test_a_stored_stepper_is_small_and_nbval_compares_its_numbers(tmp_path):
    add_cell(make_book(tmp_path), STEPPER)
    stored = refresh(tmp_path)
    assert b"<script" not in stored and b"base64" not in stored
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    nbval = ["-m", "pytest", "book/sample.ipynb"]
    assert python(tmp_path, *nbval).returncode == 0

    assert stored.count(b'\\"scores\\":[0]') == 2
    wrong = stored.replace(b'\\"scores\\":[0]', b'\\"scores\\":[1]', 1)
    (tmp_path / "book" / "sample.ipynb").write_bytes(wrong)
    assert "1 failed" in python(tmp_path, *nbval).stdout
