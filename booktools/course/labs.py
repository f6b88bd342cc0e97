"""Hand a lab to nbgrader, which cuts out its solutions and marks what comes back."""

import hashlib
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from booktools.pages import KERNEL, LABS, read_page, write_notebook

CONFIG = """
c.ClearSolutions.code_stub = {"python": "...  # your code here"}
c.ClearSolutions.text_stub = "*Double-click here to write your answer.*"
c.CourseDirectory.course_id = "perceptron"
"""


def lab_names() -> list[str]:
    """Return the name of each lab."""
    return sorted(page.stem for page in LABS.glob("*.md"))


def fingerprint(lab: Path) -> str:
    """Return a mark that changes with a lab's text, for its student copy to carry."""
    return hashlib.sha256(lab.read_text(encoding="utf-8").encode()).hexdigest()[:16]


def solution(lab: str) -> NotebookNode:
    """Return a lab as written, with the cell metadata that nbgrader wants in full."""
    notebook = read_page(LABS / f"{lab}.md")
    notebook.metadata = {"kernelspec": KERNEL}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        if given := cell.metadata.get("nbgrader"):
            is_test = not given.get("solution")
            usual = {"grade": "points" in given, "locked": is_test, "solution": False}
            cell.metadata.nbgrader = {**usual, "schema_version": 3, **given}
    return notebook


def nbgrader(course: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    """Run one of nbgrader's commands in a course's folder."""
    command = [sys.executable, "-m", "nbgrader", *arguments]
    # nbgrader calls alembic by name, and the environment may not be activated.
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ.get("PATH", "")
    env = {**os.environ, "PATH": path}
    return subprocess.run(
        command, cwd=course, env=env, capture_output=True, text=True, errors="replace"
    )


def set_up(course: Path, lab: str) -> NotebookNode:
    """Make an empty folder into a course with one lab. Return the student's copy."""
    (course / "nbgrader_config.py").write_text(CONFIG, encoding="utf-8")
    write_notebook(solution(lab), course / "source" / lab / f"{lab}.ipynb")
    result = nbgrader(course, "generate_assignment", lab)
    if result.returncode:
        sys.exit(f"nbgrader could not read book/labs/{lab}.md:\n{result.stderr}")
    return nbformat.read(course / "release" / lab / f"{lab}.ipynb", as_version=4)
