"""A folder of submissions is marked fairly."""

import csv
import subprocess
import sys

import nbformat

from booktools.course.examples import filled_in, write_examples
from booktools.course.submissions import grade_id
from booktools.pages import write_notebook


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
    write_notebook(notebook, tmp_path / "=edited [1].ipynb")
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
        write_notebook(notebook, tmp_path / f"{name}.ipynb")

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
