"""The house rules for a page's numbers, mentions, figures and exercises."""

import re

from booktools.pages import ROOT, code_cells, figure_options, tags
from booktools.tailoring.cuts import NEEDS, blocks
from booktools.tailoring.mentions import MENTION

from ..prose import unsupported_numbers
from ..real_book import LAB_PAGES, PAGES, every, every_notebook, with_outputs

TEXTS = PAGES + LAB_PAGES + sorted(ROOT.glob("book/slides/*.md"))


def draws(cell):
    texts = (output.get("data", {}).get("text/plain", "") for output in cell.outputs)
    return any(text.startswith("<Figure") for text in texts)


@every_notebook
def test_numbers_in_the_prose_come_from_cells(page):
    unsupported = unsupported_numbers(with_outputs(page))
    assert not unsupported, "No cell accounts for:\n" + "\n".join(unsupported)


@every_notebook
def test_figures_have_alt_text_a_caption_and_a_name(page):
    for cell in filter(draws, code_cells(with_outputs(page))):
        options = figure_options(cell)
        alt = options.get("alt", "")
        assert len(alt.split()) >= 6, f"Say what this figure shows:\n{cell.source}"
        if tags(cell) & {"solution", "try-it"}:
            continue
        assert options.get("caption", alt) != alt, f"Needs its own caption: {alt}"
        assert options.get("name", "").startswith("fig-"), f"Needs a name: {alt}"


@every(PAGES + LAB_PAGES)
def test_each_exercise_has_its_folded_solution_next(page):
    found = blocks(page.read_text(encoding="utf-8"))
    kinds = [
        re.match(r"\{(exercise|solution)(-start)?\}(.*)", b.info) for b, *_ in found
    ]
    assert not any(kind and kind[2] for kind in kinds), (
        "Write one directive, not a pair."
    )
    boxes = [
        (kind[1], kind[3], block.content.partition("\n\n")[0] + "\n")
        for kind, (block, *_) in zip(kinds, found, strict=True)
        if kind
    ]
    assert [box[0] for box in boxes] == ["exercise", "solution"] * (len(boxes) // 2)
    for (_, title, asked), (_, label, answered) in zip(
        boxes[::2], boxes[1::2], strict=True
    ):
        assert title.strip(), f"The exercise{label} needs a title"
        assert f":label:{label}\n" in asked
        assert re.search(r":class:.*\bdropdown\b", answered), label
    if page.name[0].isdigit():
        assert len(boxes) // 2 >= 4, "A chapter ends with at least four exercises"


@every(sorted(ROOT.glob("book/*.md")))
def test_page_is_in_the_contents(page):
    assert page in PAGES, "List it in _toc.yml, or it is neither built nor checked."


@every(TEXTS)
def test_mentions_of_other_chapters_can_follow_the_contents(page):
    text = page.read_text(encoding="utf-8")
    loose = r"(?i)\bchapters?\s+\d+|\b(?:next|last|previous)\s+(?:two\s+)?chapter"
    assert re.findall(loose, MENTION.sub("", text)) == [], "Link each to its file."
    for number, file in re.findall(r"\[[Cc]hapter\s+(\d+)\]\(([^)#]+)", text):
        assert file.split("/")[-1].startswith(f"{int(number):02}-"), file
    for block, *_ in blocks(text):
        if block.type == "myst_line_comment":
            for need in " ".join(NEEDS.findall(block.content)).split():
                assert need == "solutions" or (page.parent / need).exists(), need


@every(TEXTS)
def test_headings_skip_no_level(page):
    found = blocks(page.read_text(encoding="utf-8"))
    levels = [int(block.tag[1]) for block, *_ in found if block.type == "heading_open"]
    assert all(b <= a + 1 for a, b in zip([0, *levels], levels, strict=False))
