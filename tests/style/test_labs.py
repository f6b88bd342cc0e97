"""The house rules for a lab."""

import re

from ..prose import unsupported_numbers
from ..real_book import LAB_PAGES, every, with_outputs


@every(LAB_PAGES)
def test_numbers_in_the_prose_come_from_cells(page):
    notebook = with_outputs(page)
    for cell in notebook.cells:
        cell.source = re.sub(r"\d+ (minutes|marks)", "", cell.source)
    assert unsupported_numbers(notebook) == []


@every(LAB_PAGES)
def test_a_lab_lasts_90_minutes(page):
    text = page.read_text(encoding="utf-8")
    minutes = sum(map(int, re.findall(r"^## .*\((\d+) minutes\)", text, re.M)))
    assert minutes == 90, "Headings such as '## Predict (20 minutes)' must total 90."
