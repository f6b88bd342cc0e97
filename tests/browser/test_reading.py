"""Menus and figures on a phone, printing, and finding where a link has led."""

import re
import zlib

import pytest
from playwright.sync_api import expect

PHONE = 390
CHAPTER = "book/06-convergence.html"
STILL = "figure:not(.explorable) a.image-reference:visible"
CUE = "(link) => getComputedStyle(link, '::after').content"


@pytest.fixture
def phone(visit):
    return visit(CHAPTER, width=PHONE, has_touch=True, is_mobile=True).page


def tap(page, selector):
    """Playwright's own tap would first scroll a button out of the sticky header."""
    box = page.locator(selector).bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_choosing_a_section_closes_the_menu(phone):
    tap(phone, ".secondary-toggle")
    phone.get_by_role("dialog").get_by_role("link", name="Exercises").tap()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    expect(phone.locator("#exercises > h2")).to_be_in_viewport()


def test_choosing_the_present_chapter_closes_the_contents(phone):
    tap(phone, ".primary-toggle")
    phone.get_by_role("dialog").locator("a.current").tap()
    expect(phone.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("opener", [".primary-toggle", ".secondary-toggle"])
def test_a_menu_closes_and_leaves_the_reader_in_place(
    phone, opener, accessibility_violations
):
    phone.evaluate("document.fonts.ready.then(() => scrollTo(0, 2000))")
    close = phone.get_by_role("button", name="Close")
    tap(phone, opener)
    expect(close).to_be_in_viewport(ratio=1)
    assert accessibility_violations(phone) == []
    close.tap()
    expect(close).to_have_count(0)
    for key in "Enter", "Escape":
        # The menu slides away, and until then it lies over its opener.
        phone.wait_for_function("document.getAnimations().length === 0")
        tap(phone, opener)
        close.press(key)
        expect(close).to_have_count(0)
        expect(phone.locator(opener)).to_be_focused()
    assert phone.evaluate("scrollY") == 2000


def test_a_wide_screen_has_no_close_button_and_no_cue(visit):
    page = visit(CHAPTER).page
    expect(page.get_by_role("button", name="Close")).to_have_count(0)
    assert page.locator(STILL).first.evaluate(CUE) == "none"


def test_a_shrunken_figure_opens_at_the_size_it_was_drawn(
    phone, accessibility_violations
):
    link = phone.locator(f"{STILL}.shrunk").first
    assert link.evaluate(CUE) == '"Tap to enlarge"'
    drawn = link.locator("img").evaluate("(image) => parseFloat(image.style.width)")
    link.tap(position={"x": link.bounding_box()["width"] - 20, "y": 50})
    view = phone.get_by_role("dialog").get_by_role("group")
    assert view.locator("img").bounding_box()["width"] >= drawn > PHONE
    assert view.evaluate("(view) => view.scrollLeft") > 0, "at the part that was tapped"
    assert accessibility_violations(phone) == []
    phone.get_by_role("button", name="Close").tap()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    expect(link).to_be_in_viewport()


def test_the_keyboard_opens_pans_and_closes_a_figure(visit):
    page = visit(CHAPTER, width=PHONE).page
    link = page.locator(f"{STILL}.shrunk").first
    link.press("Enter")
    page.keyboard.press("ArrowRight")
    page.wait_for_function("document.querySelector('.enlarged div').scrollLeft > 0")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(link).to_be_focused()


def test_a_hidden_picture_leaves_nothing_behind(phone):
    link = phone.locator(f"{STILL}.shrunk").first.element_handle()
    link.evaluate("(link) => { link.firstElementChild.style.display = 'none'; }")
    phone.wait_for_function("(link) => link.inert", arg=link)
    assert link.evaluate(CUE) == "none"
    assert link.bounding_box()["height"] == 0


def colours(pdf):
    """Return every colour that the pages of a PDF draw with."""
    streams = re.findall(
        rb"(?s)/FlateDecode\n/Length \d+>> stream\n(.*?)\nendstream", pdf
    )
    drawing = b"".join(map(zlib.decompress, streams))
    return set(re.findall(rb"([\d.]+ [\d.]+ [\d.]+) (?:rg|RG)\b", drawing))


@pytest.mark.parametrize("mode", ["auto", "dark"])
def test_the_dark_theme_prints_as_the_light_one_does(visit, mode):
    printed = {}
    for theme in "light", "dark":
        page = visit("book/02-and-gate.html", theme=theme).page
        if theme == mode:  # chosen with the theme's button, and not by the system
            page.evaluate("localStorage.mode = 'dark'")
            page.reload()
        page.wait_for_load_state("networkidle")
        printed[theme] = colours(page.pdf(print_background=True))
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
    assert len(printed["light"]) > 5
    assert printed["dark"] == printed["light"]


def test_figures_read_the_light_colours_on_paper(visit):
    read = """() => ["--book-w", "--book-x", "--pst-color-background"].map(
        (name) => getComputedStyle(document.body).getPropertyValue(name))"""
    light = visit(CHAPTER).page.evaluate(read)
    page = visit(CHAPTER, theme="dark").page
    assert page.evaluate(read) != light
    page.emulate_media(media="print")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    assert page.evaluate(read) == light


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_followed_citation_is_marked(visit, theme):
    page = visit(CHAPTER, theme=theme).page
    page.locator(".bibtex-citation a", has_text="Novikoff").first.click()
    entry = page.locator(".bibliography-entry", has_text="Novikoff")
    expect(entry).to_be_in_viewport()
    expect(entry).to_have_css("outline-style", "solid")
    other = page.locator(".bibliography-entry").first
    expect(other).to_have_css("outline-style", "none")


@pytest.mark.parametrize("kind", ["figure", ".exercise"])
def test_a_followed_figure_or_exercise_is_marked(visit, kind):
    page = visit(CHAPTER).page
    target = page.locator(f"article {kind}[id]").first
    target.evaluate("(target) => { location.hash = target.id; }")
    expect(target).to_have_css("outline-style", "solid")
