"""Write each lab's two notebooks: the solution for nbval, and the student's copy."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode

from booktools.course.labs import LABS, lab_names, set_up, write
from booktools.notebooks.refresh import refresh


def student_copy(lab: str) -> NotebookNode:
    """Return a lab without its solutions and hidden tests."""
    with TemporaryDirectory() as course:
        return set_up(Path(course), lab)


if __name__ == "__main__":
    for lab in lab_names():
        if not refresh(LABS / f"{lab}.md"):
            sys.exit(1)
        write(student_copy(lab), LABS / "student" / f"{lab}.ipynb")
        print(f"Wrote student/{lab}.ipynb")
