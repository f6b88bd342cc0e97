"""The reader's edition reaches a folder or a branch, with nothing lost or leaked."""

import subprocess

import pytest

from booktools.notebooks import local, tree

from ..tiny_book import configure, make_book, python


def folder_of(path, **files):
    path.mkdir(exist_ok=True)
    for old in path.glob("*.ipynb"):
        old.unlink()
    for name, text in files.items():
        (path / f"{name}.ipynb").write_text(text)
    return path


def contents(folder):
    return {path.stem: path.read_text() for path in folder.glob("*.ipynb")}


def test_a_learners_changes_outlive_every_new_edition(tmp_path):
    mine, edition = tmp_path / "mine", tmp_path / "edition"
    local.update(mine, folder_of(edition, a="1", b="1", c="1", d="1"))
    for name in ("a", "c", "own"):
        (mine / f"{name}.ipynb").write_text("my work")
    expected = {"a": "my work", "b": "2", "c": "my work", "own": "my work"}

    assert local.update(mine, folder_of(edition, a="2", b="2")) == [
        "a.ipynb",
        "c.ipynb",
    ]
    assert contents(mine) == expected
    local.update(mine, folder_of(edition, a="3", b="2", c="3", own="3"))
    assert contents(mine) == expected


@pytest.fixture
def remote(tmp_path):
    subprocess.run(["git", "init", "-q", "--bare", tmp_path / "remote"], check=True)
    return tmp_path / "remote"


def push(folder, remote, branch, **files):
    edition = folder_of(remote.with_name("edition"), **files)
    tree.fill(folder, edition, "A book", "Its authors")
    tree.commit(folder, branch, "Its authors", str(remote))
    tree.git(folder, "push", "-q", str(remote), branch)


def test_each_push_adds_to_the_branch_even_from_a_new_checkout(tmp_path, remote):
    push(tmp_path / "first", remote, "students", a="1", b="1")
    push(tmp_path / "second", remote, "students", a="2")
    push(tmp_path / "first", remote, "students", a="2")
    assert tree.git(remote, "rev-list", "--count", "students") == "2\n"
    files = tree.git(remote, "ls-tree", "-r", "--name-only", "students").split()
    assert {"a.ipynb", "perceptron_lib/rules.py", "runtime.txt"} <= set(files)
    assert "b.ipynb" not in files and not any("pycache" in name for name in files)


def test_the_students_branch_never_grows_from_one_with_solutions(tmp_path, remote):
    push(tmp_path / "whole", remote, "notebooks", a="quokka")
    tree.git(remote, "branch", "students", "notebooks")
    with pytest.raises(SystemExit, match="did not start"):
        push(tmp_path / "bare", remote, "students", a="aardvark")

    tree.git(remote, "branch", "-D", "students")
    push(tmp_path / "bare", remote, "students", a="aardvark")
    assert "quokka" not in tree.git(remote, "log", "-p", "students", "--", "a.ipynb")


def test_a_draft_that_was_never_pushed_is_in_no_history(tmp_path, remote):
    tree.fill(tmp_path / "tree", folder_of(tmp_path / "draft", a="quokka"), "A", "B")
    tree.commit(tmp_path / "tree", "students", "B", remote="")
    push(tmp_path / "tree", remote, "students", a="aardvark")
    assert "quokka" not in tree.git(remote, "log", "-p", "students", "--", "a.ipynb")


def test_solutions_go_to_another_repository_only_on_request(tmp_path, remote):
    book = make_book(tmp_path / "book")
    configure(book, repository={"url": str(remote)})
    result = python(book, "-m", "booktools.notebooks.tree", "--push")
    assert "would push the solutions" in result.stderr
    assert tree.git(remote, "branch") == ""
