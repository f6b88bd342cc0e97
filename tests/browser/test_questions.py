"""Every chapter's questions and hints, as a reader answers and opens them."""

import re

import pytest
from playwright.sync_api import expect

from ..real_book import PAGES, every
from .test_site import PHONE

every_chapter = every([page for page in PAGES if page.name[0].isdigit()])
LOOKS = """(choice) => [...choice.querySelectorAll("details, summary, .letter")]
    .map((part) => getComputedStyle(part))
    .map((style) => [style.color, style.background, style.border, style.font])
    .join()"""


@pytest.fixture
def chapter(visit, page):
    """Open the chapter that the test is about."""
    return lambda **options: visit(f"book/{page.stem}.html", **options).page


def questions(tab):
    found = tab.locator(".question").all()
    assert len(found) >= 3, "A chapter asks at least three questions."
    return found


@every_chapter
def test_without_scripts_a_tap_marks_a_choice_and_nothing_does_before(chapter):
    tab = chapter(width=PHONE, has_touch=True, java_script_enabled=False)
    for question in questions(tab):
        choices = question.locator(".choice").all()
        assert len({choice.evaluate(LOOKS) for choice in choices}) == 1
        for earlier, choice in enumerate(choices):
            expect(question.locator(".verdict:visible")).to_have_count(earlier)
            assert choice.locator("summary").bounding_box()["height"] >= 44
            choice.locator("summary").tap()
        verdicts = sorted(question.locator(".verdict:visible").all_inner_texts())
        assert verdicts == ["Not quite."] * (len(choices) - 1) + ["Right."]


@every_chapter
def test_the_keyboard_goes_from_choice_to_choice_and_opens_one(chapter):
    tab = chapter()
    for question in questions(tab):
        question.locator("summary").first.focus()
        tab.keyboard.press("Tab")
        second = question.locator(".choice").nth(1)
        expect(second.locator("summary")).to_be_focused()
        tab.keyboard.press("Enter")
        expect(second.locator(".verdict")).to_be_visible()


@every_chapter
def test_a_screen_reader_is_told_each_choice_with_its_formulas(chapter):
    tab = chapter()
    tree = tab.context.new_cdp_session(tab).send("Accessibility.getFullAXTree")
    folds = [n for n in tree["nodes"] if "Disclosure" in str(n.get("role"))]
    names = [fold["name"]["value"] for fold in folds]
    choices = [name for name in names if re.match(r"[A-Z] +\S", name)]
    assert len(choices) == tab.locator(".question .choice").count() > 0
    for formula in tab.locator(".choice summary [role=math]").all():
        assert " ".join(formula.get_attribute("aria-label").split()) in str(choices)


@every_chapter
def test_in_print_the_answers_are_small_and_below_every_choice(chapter):
    tab = chapter()
    tab.emulate_media(media="print")
    size = "(part) => parseFloat(getComputedStyle(part).fontSize)"
    for question in questions(tab):
        last = question.locator("summary").last
        box = last.bounding_box()
        for verdict in question.locator(".verdict").all():
            expect(verdict).to_be_visible()
            assert re.match(r"[A-Z]\. ", verdict.inner_text())
            assert verdict.bounding_box()["y"] > box["y"] + box["height"]
            assert verdict.evaluate(size) < last.evaluate(size)


@every_chapter
def test_a_hint_opens_and_leaves_the_solution_shut(chapter):
    tab = chapter()
    hints = tab.locator(".folded.hint").all()
    assert hints, "A chapter gives at least one hint."
    for hint in hints:
        expect(hint.locator("p").first).to_be_hidden()
        hint.get_by_text("Hint", exact=True).click()
        expect(hint.locator("p").first).to_be_visible()
    expect(tab.locator(".solution details[open], .admonition.hint")).to_have_count(0)
