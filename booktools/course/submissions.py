"""Give a submission exactly one of each test cell, which nbgrader needs to mark it.

nbgrader's own ``add_missing_cells`` crashes on a notebook in which a cell has been
copied, or an answer deleted along with its test.
"""

from copy import deepcopy

from nbformat import NotebookNode


def grade_id(cell: NotebookNode) -> str | None:
    """Return the name by which nbgrader knows a cell, if it has one."""
    return cell.metadata.get("nbgrader", {}).get("grade_id")


def is_test(cell: NotebookNode) -> bool:
    """Say whether a cell carries marks."""
    return bool(cell.metadata.get("nbgrader", {}).get("points"))


def mend(notebook: NotebookNode, blank: NotebookNode) -> list[str]:
    """Make copies of cells ordinary, put back lost tests, and return their names."""
    places = {grade_id(cell): k for k, cell in enumerate(notebook.cells)}
    for k, cell in enumerate(notebook.cells):
        if grade_id(cell) is None or places[grade_id(cell)] != k:
            cell.metadata.pop("nbgrader", None)

    # A test goes as late as it can, since the answer may be in a cell of the student's.
    place, lost = len(notebook.cells), []
    for cell in filter(grade_id, reversed(blank.cells)):
        if grade_id(cell) in places:
            place = places[grade_id(cell)]
        elif is_test(cell):
            lost.append((place, cell))
    for place, cell in sorted(lost, key=lambda pair: -pair[0]):
        notebook.cells.insert(place, deepcopy(cell))
        notebook.cells[place].id = f"restored-{grade_id(cell)}"
    return [str(grade_id(cell)) for _, cell in reversed(lost)]
