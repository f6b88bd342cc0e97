"""Mark a folder of lab notebooks with nbgrader, and write a table of the marks.

Marking runs the students' code as you, with your files within its reach.
"""

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import pandas as pd
from nbgrader.api import Gradebook

from booktools.course.labs import lab_names, nbgrader, set_up
from booktools.course.submissions import grade_id, is_test, mend
from booktools.pages import write_notebook

TIMEOUT = 30


def troubles(marked: Path) -> list[str]:
    """List the errors in a marked notebook, apart from tests that simply failed."""
    cells = nbformat.read(marked, as_version=4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    errors = {output.get("ename") for output in outputs} - {None, "AssertionError"}
    stopped = {"KeyboardInterrupt", "CellTimeoutError"}
    return sorted({"timed out" if e in stopped else e for e in errors})


def not_marked(path: Path, out: Path, reason: str) -> dict[str, object]:
    """Keep the reason that a notebook has no marks."""
    (out / f"{path.stem}.log").write_text(reason, encoding="utf-8")
    return {"note": "not marked: see its .log file"}


def mark_one(
    course: Path,
    lab: str,
    blank: nbformat.NotebookNode,
    student: str,
    path: Path,
    out: Path,
    timeout: int,
) -> dict[str, object]:
    """Mark one notebook, and keep it, or the reason that it failed, in `out`."""
    place = Path(student, lab, f"{lab}.ipynb")
    try:
        notebook = nbformat.v4.upgrade(nbformat.read(path, as_version=4))
        restored = mend(notebook, blank)
        write_notebook(notebook, course / "submitted" / place)
    except Exception as error:  # A damaged file can fail in any way.
        return not_marked(path, out, f"This cannot be read as a notebook: {error}")
    result = nbgrader(
        course, "autograde", lab, f"--student={student}", f"--Execute.timeout={timeout}"
    )
    marked = course / "autograded" / place
    if result.returncode or not marked.exists():
        return not_marked(path, out, result.stderr)
    shutil.copyfile(marked, out / path.name)
    notes = troubles(marked) + [f"{name} restored" for name in restored]
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}", "perceptron") as book:
        work = book.find_submission_notebook(lab, lab, student)
        marks = {grade.name: grade.score for grade in work.grades}
        return {**marks, "total": work.score, "note": ", ".join(notes)}


def mark(lab: str, paths: list[Path], out: Path, timeout: int) -> pd.DataFrame:
    """Return a table with one row for each notebook, and one column for each task."""
    out.mkdir(parents=True, exist_ok=True)
    rows = []
    with TemporaryDirectory() as folder:
        course = Path(folder)
        blank = set_up(course, lab)
        # nbgrader reads a name as a pattern, so it is given numbers instead.
        for number, path in enumerate(paths):
            print(f"Marking {path.name}", flush=True)
            marks = mark_one(course, lab, blank, f"s{number}", path, out, timeout)
            rows.append({"submission": path.stem, **marks})
    tasks = [grade_id(cell) for cell in blank.cells if is_test(cell)]
    return pd.DataFrame(rows, columns=["submission", *tasks, "total", "note"])


def as_text(column: pd.Series) -> pd.Series:
    """Keep a spreadsheet from running what a student wrote as a formula."""
    return column.str.replace(r"^(?=[=+\-@\t\r])", "'", regex=True)


def main() -> None:
    """Run from the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lab", choices=lab_names())
    parser.add_argument("folder", type=Path, help="holds one .ipynb for each student")
    parser.add_argument("--out", type=Path, help="default: _build/marks/LAB")
    parser.add_argument(
        "--timeout", type=int, default=TIMEOUT, help="seconds that a cell may run"
    )
    options = parser.parse_args()
    out = options.out or Path("_build", "marks", options.lab)
    paths = sorted(filter(Path.is_file, options.folder.glob("*.ipynb")))
    if not paths:
        parser.error(f"There are no .ipynb files in {options.folder}.")
    if out.resolve() == options.folder.resolve():
        parser.error("Marked notebooks would replace the originals. Change --out.")
    if options.timeout < 1:
        parser.error(f"--timeout is {options.timeout}, but it must be at least 1.")
    for other in sorted(set(options.folder.iterdir()) - set(paths)):
        if not other.name.startswith("."):
            print(f"Skipping {other.name}, which is not an .ipynb file")

    table = mark(options.lab, paths, out, options.timeout)
    print("\n" + table.to_string(index=False, float_format="{:g}".format, na_rep="-"))
    table[["submission", "note"]] = table[["submission", "note"]].apply(as_text)
    table.to_csv(out / "marks.csv", index=False, float_format="%g")
    print(f"\nWrote {out / 'marks.csv'}, with the marked notebooks beside it.")


if __name__ == "__main__":
    main()
