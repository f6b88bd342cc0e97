"""The chapters' links to the glossary."""

import pytest
from playwright.sync_api import expect

from .test_questions import every_chapter


@every_chapter
def test_a_term_is_quiet_and_leads_to_the_definition_in_its_tooltip(visit, page):
    tab = visit(f"book/{page.stem}.html").page
    misplaced = ":is(h1, h2, h3, code, .math, blockquote, details) .glossary-term"
    expect(tab.locator(misplaced)).to_have_count(0)
    link = tab.locator(".glossary-term").first
    around = link.evaluate("link => getComputedStyle(link.parentNode).color")
    expect(link).to_have_css("color", around)
    expect(link).to_have_css("text-decoration-style", "dotted")
    opening = link.get_attribute("title").split()[0]
    link.click()
    expect(tab.locator("dt:target")).to_be_in_viewport()
    expect(tab.locator("dt:target + dd")).to_contain_text(opening)


def test_the_old_address_leads_to_the_glossary(visit):
    tab = visit("book/conventions.html#glossary").page
    tab.locator(":target p a").click()
    expect(tab.locator("article h1")).to_contain_text("Glossary")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_marked_entry_is_legible(visit, theme, accessibility_violations):
    tab = visit("book/glossary.html#term-bias", theme=theme).page
    assert accessibility_violations(tab) == []
