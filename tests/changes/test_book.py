"""Every page survives a change to any one of its settings."""

import os
import re

import pytest

from ..real_book import NOTEBOOK_PAGES, every_notebook
from .cells import learners_cells
from .settings import find_settings
from .truth import PROMISES, retyped_in_text
from .trying import outcomes


@pytest.mark.skipif(not hasattr(os, "fork"), reason="each change runs in a fork")
@every_notebook
def test_the_rest_runs_and_shows_what_happened_after_any_change(page):
    tried = outcomes(page)
    failures = [f"{change}:\n    {fault}" for change, fault in tried if fault]
    if failures:
        pytest.fail("\n".join(failures), pytrace=False)
    assert len(tried) == sum(len(s.others) for s in find_settings(learners_cells(page)))


@every_notebook
def test_a_page_that_names_a_setting_has_changes_to_try(page):
    cells = learners_cells(page)
    visible = "\n".join(cell.source for cell in cells if cell.visible)
    # A cruder search than the real one, so that the two cannot fail together.
    if re.search(r"(rate|seed|size|max_iter|random_state) ?= ?\d", visible):
        assert find_settings(cells)


@every_notebook
def test_each_setting_is_given_two_other_values(page):
    settings = find_settings(learners_cells(page))
    assert [str(setting) for setting in settings if len(setting.others) < 2] == []


@every_notebook
def test_no_label_spells_out_a_setting(page):
    settings = find_settings(learners_cells(page))
    assert {str(s): texts for s in settings if (texts := retyped_in_text(s))} == {}


def test_promises_are_about_figures_that_exist():
    figures = {cell.figure for page in NOTEBOOK_PAGES for cell in learners_cells(page)}
    assert set(PROMISES) <= figures
