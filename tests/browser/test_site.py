"""The built site, as a reader's browser shows it."""

import re
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

PHONE = 390
MAX_BYTES = 1_500_000
MAX_LIVE_BYTES = 700_000  # MicroPython, and the scripts that use it


def unfold(page):
    """Open every folded box, and wait until the page has settled."""
    expect(page.locator(".explorable:not(.live)")).to_have_count(0)
    page.evaluate("""async () => {
        for (const box of document.querySelectorAll("details")) box.open = true;
        await new Promise(requestAnimationFrame);
        await document.fonts.ready;
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    }""")


@cache
def parse(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_page_is_light_typeset_and_accessible(
    visit, page_name, accessibility_violations
):
    seen = visit(page_name)
    page = seen.page
    assert page.locator(".solution details[open], .output.stderr").count() == 0
    unfold(page)
    for cell in page.locator(".tag_try-it").all():
        cell.scroll_into_view_if_needed()
        expect(cell.get_by_role("button", name="Run")).to_be_visible()

    sizes = {
        response.url: int(response.headers["content-length"])
        for response in seen.responses
        if "/_images/" not in response.url
    }
    live = sum(size for url, size in sizes.items() if "/live/" in url)
    assert sum(sizes.values()) - live <= MAX_BYTES, sizes
    assert live <= MAX_LIVE_BYTES, sizes

    untypeset = page.locator("article .math:not(:has(.katex)), .katex-error")
    assert untypeset.all_text_contents() == []
    assert accessibility_violations(page) == []


def test_page_fits_a_phone_in_the_dark(visit, page_name, accessibility_violations):
    page = visit(page_name, width=PHONE, theme="dark").page
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    unfold(page)
    # The theme's article container scrolls too, and would hide an overflow.
    for box in page.locator("html, .bd-article-container").all():
        assert box.evaluate("box => box.scrollWidth - box.clientWidth") == 0
    assert accessibility_violations(page) == []


def test_links_within_the_site_lead_somewhere(site, page_name):
    path = site / page_name
    dead = []
    for link in parse(path).select("a[href]"):
        address = urlsplit(link["href"])
        if address.scheme:
            continue
        target = path.parent / unquote(address.path) if address.path else path
        anchor = unquote(address.fragment)
        if not target.exists() or anchor and not parse(target).find(id=anchor):
            dead.append(link["href"])
    assert dead == []


def test_pictures_say_what_they_show(site, page_name):
    for image in parse(site / page_name).select("article img"):
        assert len(image.get("alt", "").split()) >= 6, image


def test_maths_has_its_fonts_and_its_whole_stylesheet(visit):
    page = visit("book/index.html").page
    loaded = page.evaluate("""async () => {
        const formula = document.createElement("p");
        document.querySelector("article").append(formula);
        katex.render("x^2", formula, { displayMode: true });
        const letter = getComputedStyle(formula.querySelector(".mathnormal"));
        const faces = await document.fonts.load(letter.font);
        return faces.map((face) => `${face.family} ${face.style} ${face.status}`);
    }""")
    assert loaded == ["KaTeX_Math italic loaded"]
    # This rule is among the last in KaTeX's stylesheet.
    expect(page.locator(".katex-display").last).to_have_css("text-align", "center")


@pytest.mark.parametrize("folder", ["_static", "book/slides/_static"])
def test_the_script_and_the_styles_of_the_maths_are_one_version(visit, site, folder):
    page = visit("book/index.html").page
    page.evaluate("window.katex = undefined")
    page.add_script_tag(path=site / folder / "katex.min.js")
    styles = (site / folder / "katex" / "katex.css").read_text(encoding="utf-8")
    version = page.evaluate("katex.version")
    assert f'content: "{version}"' in styles


def test_the_root_leads_to_the_first_page(visit):
    expect(visit("").page).to_have_url(re.compile(r"/book/index\.html$"))


def test_the_menu_opens_on_a_phone(visit):
    page = visit("book/index.html", width=PHONE).page
    link = page.locator("nav.bd-links a[href='references.html']")
    expect(link).not_to_be_in_viewport()
    page.locator(".primary-toggle").click()
    link.click()
    expect(page).to_have_url(re.compile(r"/book/references\.html$"))


@pytest.mark.parametrize("width", [PHONE, 1280])
def test_search_finds_a_page(visit, width, accessibility_violations):
    page = visit("book/index.html", width=width).page
    page.locator(".search-button__button:visible").last.click()
    page.locator("#pst-search-dialog input").fill("Rosenblatt")
    page.keyboard.press("Enter")
    expect(page.locator(".search-summary")).to_contain_text("Found")
    page.wait_for_load_state("networkidle")
    assert accessibility_violations(page) == []
    page.locator("#search-results li a").first.click()
    expect(page.locator("article")).to_contain_text("Rosenblatt")
