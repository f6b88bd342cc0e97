"""Print each page's settings, and then the numbers that are left alone."""

import ast
import sys
from collections import defaultdict
from pathlib import Path

from ..real_book import NOTEBOOK_PAGES
from .cells import learners_cells
from .settings import find_settings, other_numbers, place

if __name__ == "__main__":
    for page in [Path(name) for name in sys.argv[1:]] or NOTEBOOK_PAGES:
        cells, left_alone = learners_cells(page), defaultdict(list)
        print(page.name)
        for setting in find_settings(cells):
            print(f"  {setting} -> {', '.join(setting.others)}")
        for cell, node in other_numbers(cells):
            line, _ = place(cell, node)
            left_alone[cell.number, line.strip()].append(ast.unparse(node))
        for (number, line), values in left_alone.items():
            print(f"  left alone in cell {number}: {' '.join(values)}  in  {line}")
