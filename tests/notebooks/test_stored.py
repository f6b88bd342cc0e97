"""nbval really checks the outputs, and no page leans on what readers never run."""

import subprocess
import sys

from nbval.plugin import get_sanitize_patterns

from booktools.notebooks.refresh import STEPPER_ASSETS, stored_path
from booktools.pages import ROOT, WARNING_PLACE, code_cells, read_page
from booktools.tailoring.cuts import gives_answer

from ..names import undefined_names
from ..real_book import STORED_PAGES, every_notebook


def test_nbval_collects_every_cell_and_compares_strictly(pytestconfig):
    options = ["--collect-only", "--verbosity=-1", "--ignore-glob=*.py"]
    command = [sys.executable, "-m", "pytest", *options]
    listing = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    for page in STORED_PAGES:
        name = stored_path(page).relative_to(ROOT).as_posix()
        assert listing.count(f"{name}::Cell ") == len(code_cells(read_page(page))), name
    assert not pytestconfig.option.nbval_lax
    masks = pytestconfig.option.nbval_sanitize_with.read_text(encoding="utf-8")
    expected = [(STEPPER_ASSETS, ""), (WARNING_PLACE.pattern, "")]
    assert get_sanitize_patterns(masks) == expected


@every_notebook
def test_page_needs_nothing_that_a_solution_or_a_prose_check_defines(page):
    cells = [cell for cell in code_cells(read_page(page)) if not gives_answer(cell)]
    assert undefined_names("\n".join(cell.source for cell in cells)) == ""
    # A reader's notebook also lacks the cells that feed the live figures.
    sources = [
        cell.source
        for cell in cells
        if "figure-data" not in cell.metadata.get("tags", [])
    ]
    assert undefined_names("\n".join(sources)) == ""
