"""The code cells of the notebook that a learner opens."""

from typing import NamedTuple

from booktools.pages import code_cells, read_page, tags

LEFT_OUT = {"solution", "prose-check", "figure-data"}
FOLDED = {"hide-input", "remove-input", "hide-cell", "remove-cell"}


class Cell(NamedTuple):
    number: int  # Among all the page's code cells, from 1.
    source: str
    visible: bool = True
    figure: str = ""

    def __str__(self):
        return f"cell {self.number} ({self.figure or self.source.splitlines()[0]})"


def learners_cells(page):
    return [
        Cell(number, cell.source, not tags(cell) & FOLDED, figure_name(cell))
        for number, cell in enumerate(code_cells(read_page(page)), 1)
        if not tags(cell) & LEFT_OUT
    ]


def figure_name(cell):
    return cell.metadata.get("mystnb", {}).get("figure", {}).get("name", "")
