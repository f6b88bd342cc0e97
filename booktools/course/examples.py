"""Write example submissions for the first lab, to try the marking on."""

import argparse
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from booktools.course.labs import solution
from booktools.pages import LABS, write_notebook

LAB = "build-a-perceptron"
# Each example is the solution with one change: (cell, old text, new text).
CHANGES = {
    "wrong": ("fit", "mistakes += mistake", "mistakes = mistake"),
    "crashing": ("predict", "X @ weights", "X @ wieghts"),
    "never-ending": ("fit", "for _ in range(max_iter)", "while True"),
}


def blank(lab: str) -> NotebookNode:
    """Return the student's copy as it is handed out."""
    return nbformat.read(LABS / "student" / f"{lab}.ipynb", as_version=4)


def filled_in(lab: str, change: tuple[str, str, str] | None = None) -> NotebookNode:
    """Return the student's copy with the right answers typed in, and one change."""
    notebook = blank(lab)
    for cell, answer in zip(notebook.cells, solution(lab).cells, strict=True):
        marks = cell.metadata.get("nbgrader", {})
        if marks.get("solution"):
            cell.source = re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", answer.source)
            if change and change[0] == marks["grade_id"]:
                cell.source = cell.source.replace(*change[1:])
    return notebook


def write_examples(folder: Path) -> None:
    """Write a right, an untouched and three faulty submissions."""
    write_notebook(filled_in(LAB), folder / "right.ipynb")
    write_notebook(blank(LAB), folder / "untouched.ipynb")
    for name, change in CHANGES.items():
        write_notebook(filled_in(LAB, change), folder / f"{name}.ipynb")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    write_examples(parser.parse_args().folder)
