"""The tools work on the copy of the book that they are run in."""

from booktools import pages

from .tiny_book import make_book


def test_a_copy_is_found_from_any_folder_inside_it(tmp_path, monkeypatch):
    monkeypatch.chdir(make_book(tmp_path) / "book")
    assert pages.find_root() == tmp_path


def test_elsewhere_the_book_is_the_one_beside_the_tools(tmp_path, monkeypatch):
    (tmp_path / "_toc.yml").touch()  # of some other project
    monkeypatch.chdir(tmp_path)
    assert (pages.find_root() / "booktools" / "pages.py").samefile(pages.__file__)
