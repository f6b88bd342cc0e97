"""The labs are in step and marked fairly, and their solutions stay off the site."""

import csv
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup

from booktools.course.copies import student_copy
from booktools.course.examples import blank, filled_in, write_examples
from booktools.course.labs import LABS, lab_names, solution, write
from booktools.course.submissions import grade_id
from booktools.pages import ROOT, all_pages

from ..tiny_book import build, built_site, make_book

every_lab = pytest.mark.parametrize("lab", lab_names())
SECRET = re.compile(r"### BEGIN (SOLUTION|HIDDEN TESTS)\n(.*?)### END \1", re.DOTALL)


def secrets(lab):
    """The lines of a lab's answers and hidden tests that occur nowhere else in it."""
    secret, public = [], []
    for cell in solution(lab).cells:
        if cell.cell_type == "markdown" and "nbgrader" in cell.metadata:
            secret.append(cell.source[:60])
        else:
            secret += [match[2] for match in SECRET.finditer(cell.source)]
            public.append(SECRET.sub("", cell.source))
    lines = {line.strip() for line in "\n".join(secret).splitlines()}
    return {line for line in lines if len(line) > 18 and line not in "".join(public)}


@every_lab
def test_student_copy_is_in_step(lab):
    assert blank(lab) == student_copy(lab), "Run `make labs`."


@every_lab
def test_the_marks_add_up(lab):
    text = (LABS / f"{lab}.md").read_text(encoding="utf-8")
    promised = re.findall(r"^### Task (\d): .*\((\d+) marks\)", text, re.M)
    given = re.findall(r"grade_id: task-(\d), points: (\d+)", text)
    assert promised == given, "Each test needs its '### Task 1: title (2 marks)'."
    assert f"worth {sum(int(marks) for _, marks in promised)} marks" in text


def book_of_labs(folder, pages):
    make_book(folder)
    shutil.copytree(LABS, folder / "book" / "labs")
    entries = "".join(f"- file: {page}\n" for page in pages)
    (folder / "_toc.yml").write_text(f"root: book/02-and-gate.md\nentries:\n{entries}")
    return folder


def test_the_site_offers_student_copies_and_nothing_more(tmp_path):
    pages = [p.relative_to(ROOT).as_posix() for p in all_pages() if LABS in p.parents]
    site = built_site(book_of_labs(tmp_path, pages), GITHUB_REPOSITORY="you/fork")
    texts = {}
    for path in site.rglob("*.*"):
        if path.suffix == ".html":
            texts[path] = BeautifulSoup(path.read_bytes(), "html.parser").text
        elif path.suffix == ".ipynb":
            texts[path] = "".join(c.source for c in nbformat.read(path, 4).cells)
        elif path.suffix in (".md", ".txt"):
            texts[path] = path.read_text(encoding="utf-8")

    for page in pages:
        html = site / page.replace(".ipynb", ".html")
        assert "...  # your code here" in texts[html]
        assert "download its notebook" in texts[html]
        assert "Double-click here" not in texts[html]
        assert len(secrets(html.stem)) > 15, "Too few lines of solution to look for."
        for line in secrets(html.stem):
            assert not [path for path, text in texts.items() if line in text], line
        links = BeautifulSoup(html.read_bytes(), "html.parser").select("a[href$=ipynb]")
        launch, *downloads = sorted((a["href"] for a in links), reverse=True)
        assert launch.endswith("lab/tree/" + page)
        assert downloads
        for href in downloads:
            assert nbformat.read(html.parent / href, 4) == blank(html.stem)


@pytest.mark.parametrize("name", ["real-data.md", "real-data.ipynb"])
def test_the_site_refuses_to_publish_a_solution(name, tmp_path):
    result = build(book_of_labs(tmp_path, [f"book/labs/{name}"]))
    assert result.returncode != 0
    assert "holds solutions" in result.stderr


def run_marking(lab, folder, *options):
    command = [sys.executable, "-m", "booktools.course.marks", lab, folder, *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def marks(lab, folder):
    result = run_marking(lab, folder, "--out=out", "--timeout=15")
    assert result.returncode == 0, result.stderr
    with (folder / "out" / "marks.csv").open(encoding="utf-8") as table:
        return {name: rest for name, *rest in csv.reader(table)}


def test_a_folder_of_submissions_becomes_a_table_of_marks(tmp_path):
    write_examples(tmp_path)
    tasks = [f"task-{number}" for number in range(1, 7)]
    assert marks("build-a-perceptron", tmp_path) == {
        "submission": [*tasks, "total", "note"],
        "right": ["2", "3", "4", "6", "2", "3", "20", ""],
        "wrong": ["2", "3", "4", "0", "2", "3", "14", ""],
        "crashing": ["2", "0", "4", "6", "0", "3", "15", "NameError"],
        "never-ending": ["2", "3", "4", "0", "2", "3", "14", "timed out"],
        "untouched": ["0", "0", "0", "0", "0", "0", "0", "TypeError"],
    }


def test_edited_tests_damaged_files_and_odd_names(tmp_path):
    # Standardising the test rows by themselves passes the visible test.
    leak = ("held-out-accuracy", "(X_test, X_train)", "(X_test, X_test)")
    notebook = filled_in("real-data", leak)
    for cell in list(notebook.cells):
        name = grade_id(cell)
        if name == "task-6":
            cell.source = "pass"
        elif name == "task-2":
            notebook.cells.remove(cell)
    write(notebook, tmp_path / "=edited [1].ipynb")
    (tmp_path / "damaged.ipynb").write_text('{"cells": [')

    table = marks("real-data", tmp_path)
    assert table["'=edited [1]"] == [
        "3",
        "2",
        "4",
        "4",
        "3",
        "0",
        "16",
        "task-2 restored",
    ]
    assert table["damaged"] == [""] * 7 + ["not marked: see its .log file"]
    assert (tmp_path / "out" / "damaged.log").exists()


def test_copied_deleted_and_retyped_cells_cost_no_other_marks(tmp_path):
    copied, deleted, retyped = (filled_in("build-a-perceptron") for _ in range(3))
    for k, cell in reversed(list(enumerate(copied.cells))):
        if grade_id(cell) in ("predict", "task-3"):
            copied.cells.insert(k, nbformat.from_dict({**cell, "id": f"copy-{k}"}))
    deleted.cells = [
        c for c in deleted.cells if grade_id(c) not in ("by-hand", "task-1")
    ]
    retyped.nbformat_minor = 0
    for cell in retyped.cells:
        cell.metadata.clear()
        del cell["id"]
    for name, notebook in (
        ("copied", copied),
        ("deleted", deleted),
        ("retyped", retyped),
    ):
        write(notebook, tmp_path / f"{name}.ipynb")

    table = marks("build-a-perceptron", tmp_path)
    assert table["copied"][-2:] == ["20", ""]
    assert table["deleted"][-2:] == ["18", "NameError, task-1 restored"]
    assert table["retyped"][-2] == "20"


def test_marking_refuses_an_empty_folder_and_will_not_overwrite_one(tmp_path):
    assert "no .ipynb files" in run_marking("real-data", tmp_path).stderr
    (tmp_path / "one.ipynb").touch()
    assert (
        "replace the originals" in run_marking("real-data", tmp_path, "--out=.").stderr
    )
