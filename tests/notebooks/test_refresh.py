"""Store a tiny book's outputs, and have nbval check them."""

import nbformat
import pytest

from ..tiny_book import STEPPER, add_cell, make_book, python, refresh

STORED = "book/outputs/sample.ipynb"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = make_book(tmp_path_factory.mktemp("book"))
    refresh(folder)
    return folder


def test_only_a_change_to_the_code_changes_the_stored_outputs(book):
    before = (book / STORED).read_bytes()
    with (book / "book" / "sample.md").open("a") as page:
        page.write("\nWe meet in room 204 at 14:00.\n")
    assert refresh(book) == before
    assert [path.name for path in book.glob("book/**/*.ipynb")] == ["sample.ipynb"]


def test_the_outputs_hold_no_picture_and_no_path(book):
    *_, figure, _, _, starter, warning = nbformat.read(book / STORED, 4).cells
    assert list(figure.outputs[0].data) == ["text/plain"]
    assert starter.outputs[0].ename == "NotImplementedError"
    assert starter.outputs[0].traceback == []
    assert warning.outputs[0].text.startswith("UserWarning: aardvark")


def test_a_stored_stepper_is_small_and_nbval_compares_its_numbers(tmp_path):
    add_cell(make_book(tmp_path), STEPPER)
    (tmp_path / "book" / "beside.py").touch()
    add_cell(tmp_path, "import beside")
    stored = refresh(tmp_path)
    assert b"<script" not in stored and b"base64" not in stored
    nbval = ["-m", "pytest", "book"]
    assert python(tmp_path, *nbval).returncode == 0

    assert stored.count(b'\\"scores\\":[0]') == 2
    wrong = stored.replace(b'\\"scores\\":[0]', b'\\"scores\\":[1]', 1)
    (tmp_path / STORED).write_bytes(wrong)
    assert "1 failed" in python(tmp_path, *nbval).stdout

    (tmp_path / "_toc.yml").write_text("root: book/a.md\n")
    assert python(tmp_path, *nbval).returncode == pytest.ExitCode.NO_TESTS_COLLECTED
