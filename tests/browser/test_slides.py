"""The decks, opened straight from the disk as in a room with no network."""

import pytest

from booktools.book import Book
from booktools.pages import ROOT

DECKS = [path.stem for path in Book.read(ROOT).decks]


@pytest.mark.parametrize("deck", DECKS)
def test_every_slide_fits_and_has_notes(browser, site, deck):
    path = site / "book" / "slides" / f"{deck}.html"
    with browser.new_context(offline=True) as context:
        page, problems = context.new_page(), []
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("requestfailed", lambda request: problems.append(request.url))
        page.goto(path.as_uri())
        page.wait_for_selector(".reveal.ready")
        assert page.locator(".math:not(:has(.katex)), .katex-error").count() == 0
        assert page.evaluate("Reveal.hasPlugin('notes')")
        while True:
            title, notes, across, down, last = page.evaluate("""() => {
                const slide = Reveal.getCurrentSlide();
                return [slide.querySelector("h1, h2").textContent,
                    Reveal.getSlideNotes(), slide.scrollWidth, slide.scrollHeight,
                    Reveal.isLastSlide()];
            }""")
            assert notes and across <= 1280 and down <= 740, title
            if last:
                break
            page.keyboard.press("ArrowRight")
        assert title == "To remember"
    assert problems == []
    assert f"slides/{deck}.html" in (site / "book" / "teaching.html").read_text("utf-8")
