"""The house rules for a page's cells and what they print."""

import ast
import re

from booktools.notebooks.refresh import OUTPUTS, stored_path
from booktools.pages import code_cells, read_page, tags
from booktools.site.printing import NO_TEXT, PRINTABLE

from ..names import undefined_names
from ..prose import printed_by
from ..real_book import (
    LAB_PAGES,
    NOTEBOOK_PAGES,
    REFRESH,
    every_notebook,
    every_notebook_and_lab,
    stored,
    with_outputs,
)


def test_every_page_with_code_has_stored_outputs_and_no_other_has():
    expected = set(map(stored_path, NOTEBOOK_PAGES + LAB_PAGES))
    assert set(OUTPUTS.rglob("*.ipynb")) == expected, REFRESH


@every_notebook
def test_page_with_code_has_the_header_that_makes_it_run(page):
    assert "kernelspec" in read_page(page).metadata, "Copy a chapter's first lines."


@every_notebook_and_lab
def test_no_cell_is_excused_from_nbval(page):
    for cell in stored(page).cells:
        marks = " ".join([cell.source, *tags(cell)])
        assert not re.search(r"(nbval|pytest_validate)[-_](skip|ignore)", marks, re.I)


@every_notebook_and_lab
def test_outputs_hold_no_warning_error_or_picture_and_can_be_printed(page):
    for cell in stored(page).cells:
        for output in cell.outputs:
            assert output.get("name") != "stderr", output.text
            assert output.output_type != "error", cell.source
            forms = output.get("data", {})
            assert not any(kind.startswith("image/") for kind in forms)
            if "text/html" in forms and not output.metadata.get("had_picture"):
                has_text = not NO_TEXT.fullmatch(forms.get("text/plain", "").strip())
                assert has_text or PRINTABLE & forms.keys(), cell.source


@every_notebook
def test_prose_checks_are_hidden_and_check_something(page):
    for cell in code_cells(with_outputs(page)):
        if "prose-check" in tags(cell):
            assert "remove-cell" in tags(cell), cell.source
            assert printed_by(cell).strip(), f"This checks nothing:\n{cell.source}"


@every_notebook
def test_starter_cells_stand_alone(page):
    for cell in code_cells(read_page(page)):
        if "try-it" not in tags(cell):
            continue
        tree = ast.parse(cell.source)
        imported = re.findall(r"^\s*(?:import|from) (\w+)", cell.source, re.M)
        assert set(imported) <= {"numpy", "perceptron_lib"}, cell.source
        assert any(getattr(node, "value", None) is ... for node in ast.walk(tree))
        assert isinstance(getattr(tree.body[-1], "value", None), ast.Call), cell.source
        assert undefined_names(cell.source) == ""
