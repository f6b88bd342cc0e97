"""What must be true of any book before it is published. `make check` adds nbval.

These run with requirements.txt alone. A rule that is only ours belongs in tests/style.
"""

import pytest

from booktools.notebooks.refresh import code_of
from booktools.pages import all_pages

from ..prose import missing_phrases
from ..real_book import (
    REFRESH,
    STORED_PAGES,
    every,
    every_notebook,
    stored,
    with_outputs,
)


def test_the_contents_name_pages_that_exist():
    assert [page for page in all_pages() if not page.is_file()] == []


@every(STORED_PAGES)
def test_the_stored_outputs_are_of_the_pages_code(page):
    def code(notebook):
        return [(cell.source, cell.metadata) for cell in notebook.cells]

    assert code(stored(page)) == code(code_of(page)), REFRESH


@every(STORED_PAGES)
def test_the_stored_outputs_are_a_whole_run(page):
    # nbval passes a cell that has no execution count, whatever it prints.
    counts = [
        cell.execution_count for cell in stored(page).cells if cell.source.strip()
    ]
    assert counts == list(range(1, len(counts) + 1)), REFRESH


@every_notebook
def test_checked_phrases_are_in_the_prose(page):
    missing = missing_phrases(with_outputs(page))
    if missing:
        pytest.fail(
            f"The cells of {page.name} give these results, and its text says something "
            "else. Write each phrase into the text, or reword the cell tagged "
            "prose-check that prints it.\n\n" + "\n".join(missing),
            pytrace=False,
        )
