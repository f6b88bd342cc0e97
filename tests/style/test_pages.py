"""The house rules for a page's numbers, figures and exercises."""

import re

from booktools.pages import code_cells, figure_options, tags

from ..prose import unsupported_numbers
from ..real_book import LAB_PAGES, PAGES, every, every_notebook, stored, with_outputs


def draws(cell):
    texts = (output.get("data", {}).get("text/plain", "") for output in cell.outputs)
    return any(text.startswith("<Figure") for text in texts)


@every_notebook
def test_numbers_in_the_prose_come_from_cells(page):
    unsupported = unsupported_numbers(with_outputs(page))
    assert not unsupported, "No cell accounts for:\n" + "\n".join(unsupported)


@every_notebook
def test_figures_have_alt_text_a_caption_and_a_name(page):
    for cell in filter(draws, code_cells(stored(page))):
        options = figure_options(cell)
        alt = options.get("alt", "")
        assert len(alt.split()) >= 6, f"Say what this figure shows:\n{cell.source}"
        if tags(cell) & {"solution", "try-it"}:
            continue
        assert options.get("caption", alt) != alt, f"Needs its own caption: {alt}"
        assert options.get("name", "").startswith("fig-"), f"Needs a name: {alt}"


@every(PAGES + LAB_PAGES)
def test_each_exercise_has_its_folded_solution_next(page):
    text = page.read_text(encoding="utf-8")
    boxes = re.findall(
        r"^[`:]{3,}\{(exercise|solution)\}(.*)\n((?::\w.*\n)*)", text, re.M
    )
    assert not re.search(r"^[`:]{3,}\{(exercise|solution)-start\}", text, re.M)
    assert [box[0] for box in boxes] == ["exercise", "solution"] * (len(boxes) // 2)
    for (_, title, asked), (_, label, answered) in zip(
        boxes[::2], boxes[1::2], strict=True
    ):
        assert title.strip(), f"The exercise{label} needs a title"
        assert f":label:{label}\n" in asked
        assert re.search(r":class:.*\bdropdown\b", answered), label
    if page.name[0].isdigit():
        assert len(boxes) // 2 >= 4, "A chapter ends with at least four exercises"
