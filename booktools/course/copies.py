"""Store each lab's outputs for nbval, and write its student's copy."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode

from booktools.course.labs import fingerprint, lab_names, set_up
from booktools.notebooks.refresh import refresh
from booktools.pages import LABS, write_notebook


def student_copy(lab: str) -> NotebookNode:
    """Return a lab without its solutions and hidden tests."""
    with TemporaryDirectory() as course:
        notebook = set_up(Path(course), lab)
    notebook.metadata.made_from = fingerprint(LABS / f"{lab}.md")
    for cell in notebook.cells:  # The copy lies one folder deeper.
        cell.source = cell.source.replace("](../", "](../../")
    return notebook


if __name__ == "__main__":
    for lab in lab_names():
        if not refresh(LABS / f"{lab}.md"):
            sys.exit(1)
        write_notebook(student_copy(lab), LABS / "student" / f"{lab}.ipynb")
        print(f"Wrote student/{lab}.ipynb")
