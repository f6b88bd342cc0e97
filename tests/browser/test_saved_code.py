"""Whatever a reader does, the code in an exercise's editor is not lost."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.test_exercises import CHAPTER, open_exercise, press

LABEL = "ex-write-predict"
FILL_STORAGE = """() => {
    for (let size = 2 ** 22, n = 0; size >= 1; n++) {
        try { localStorage.setItem(n, "x".repeat(size)) } catch { size /= 2 }
    }
}"""
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {get() {
    if (new Error().stack.includes("/live/")) throw new Error("refused");
    return sessionStorage; // The theme's own scripts do not survive a refusal.
}})"""


def cell_of(page):
    return page.locator(".tag_try-it").first


def editor(page):
    return cell_of(page).get_by_role("textbox")


def others(page):
    return cell_of(page).locator(".versions pre")


def write(page, code):
    cell_of(page).locator(".cell_input pre, .cm-content").click()
    editor(page).fill(code)
    expect(editor(page)).to_have_text(code)


def store(page, path, code):
    """Save code as version 1 of the format does."""
    key = f"perceptron-book:{path}#{LABEL}"
    page.evaluate("([key, code]) => localStorage.setItem(key, code)", [key, code])


def asks_before_leaving(page):
    return not page.evaluate(
        "dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    )


def test_version_1_opens_whole_and_is_still_what_is_written(visit):
    page = visit(CHAPTER).page
    path, code = urlsplit(page.url).path, '{"a": "<b>é</b>"}\n\n\tdone  \n'
    store(page, path, code)
    page.reload()
    expect(editor(page)).to_be_visible()
    assert "\n".join(page.locator(".cm-line").all_text_contents()) == code
    write(page, "new = 1")
    assert page.evaluate(f"localStorage['perceptron-book:{path}#{LABEL}']") == "new = 1"
    assert not asks_before_leaving(page)


def test_no_reset_loses_code(visit, accessibility_violations):
    page = visit(CHAPTER, width=390, theme="dark").page
    cell = cell_of(page)
    write(page, "first = '<b>'")
    press(cell, "Reset")
    page.reload()
    press(open_exercise(page), "Undo reset")
    expect(editor(page)).to_have_text("first = '<b>'")

    press(cell, "Reset")
    write(page, "second = 2")
    press(cell, "Reset")
    write(page, "third = 3")
    page.reload()
    expect(others(page)).to_have_text(["second = 2", "first = '<b>'"])
    cell.get_by_text("Other versions of your code (2)").click()
    assert accessibility_violations(page) == []
    cell.get_by_role("button", name="Bring back").last.click()
    expect(editor(page)).to_have_text("first = '<b>'")
    expect(others(page)).to_have_text(["third = 3", "second = 2"])
    press(cell, "Reset")
    page.keyboard.press("Enter")  # The same button, a second time.
    expect(editor(page)).to_have_text("first = '<b>'")


def test_two_tabs_keep_both_their_codes(visit):
    one = visit(CHAPTER).page
    two = one.context.new_page()
    two.goto(one.url)
    write(one, "one = 1")
    expect(others(two)).to_have_text(["one = 1"])
    write(two, "two = 2")
    expect(others(one)).to_have_text(["two = 2"])
    press(cell_of(one), "Reset")
    for page in (one, two):
        page.reload()
        expect(others(page)).to_have_text(["two = 2", "one = 1"])


def test_a_tab_keeps_its_code_when_a_later_tab_types_over_it(visit):
    one = visit(CHAPTER).page
    write(one, "one = 1")
    two = one.context.new_page()
    two.goto(one.url)
    expect(editor(two)).to_have_text("one = 1")
    write(two, "two = 2")
    expect(others(two)).to_have_text(["one = 1"])
    one.reload()
    expect(editor(one)).to_have_text("two = 2")
    expect(others(one)).to_have_text(["one = 1"])


def test_a_full_storage_says_so_and_keeps_what_it_held(visit):
    page = visit(CHAPTER).page
    warning = cell_of(page).get_by_role("alert")
    write(page, "old = 1")
    page.evaluate(FILL_STORAGE)
    press(cell_of(page), "Reset")
    write(page, "n = 2")  # It would fit in the old code's place.
    expect(warning).to_contain_text("not keeping your code")
    assert asks_before_leaving(page)
    assert "old = 1" in page.evaluate(
        "Object.values(localStorage).map(v => v.slice(0, 9))"
    )

    page.evaluate("localStorage.removeItem(0)")
    assert not asks_before_leaving(page)
    page.reload()
    expect(editor(page)).to_have_text("n = 2")
    expect(others(page)).to_have_text(["old = 1"])
    expect(warning).to_be_empty()


def test_a_refused_storage_says_so_and_a_reset_can_still_be_undone(visit):
    page = visit(CHAPTER).page
    page.add_init_script(REFUSE_STORAGE)
    page.reload()
    expect(cell_of(page).get_by_role("alert")).to_contain_text("Copy your code out")
    assert not asks_before_leaving(page)
    write(page, "mine = 1")
    press(cell_of(page), "Reset")
    assert asks_before_leaving(page)
    press(cell_of(page), "Undo reset")
    expect(editor(page)).to_have_text("mine = 1")


@pytest.mark.parametrize("ending", ["", "/", "/index.html"])
def test_code_follows_a_page_to_its_other_addresses(visit, ending):
    page = visit(CHAPTER).page
    path = urlsplit(page.url).path
    other = path.removesuffix(".html") + ending
    store(page, other, "there = 1")
    page.reload()
    press(cell_of(page), "Reset")
    page.reload()
    expect(open_exercise(page).get_by_role("textbox")).to_contain_text("def predict")

    store(page, other, "there = 2")
    store(page, path, "here = 3")
    page.reload()
    expect(editor(page)).to_have_text("here = 3")
    write(page, "here = 4")
    expect(others(page)).to_have_text(["there = 2", "there = 1"])


def test_code_from_a_renamed_page_is_offered_and_left_alone(visit):
    page = visit(CHAPTER).page
    store(page, "/old/02-signs.html", "moved = 1")
    page.reload()
    write(page, "here = 2")
    expect(others(page)).to_have_text(["moved = 1"])
    assert page.evaluate(f"localStorage['perceptron-book:/old/02-signs.html#{LABEL}']")


def test_two_cells_of_one_exercise_keep_their_own_code(visit):
    page = visit(CHAPTER).page
    page.add_init_script("""document.addEventListener("readystatechange", () => {
        const cell = document.querySelector(".tag_try-it");
        cell.after(cell.cloneNode(true));
    }, {once: true})""")
    page.reload()
    for number in (0, 1):
        open_exercise(page, number).get_by_role("textbox").fill(f"n = {number}")
    page.reload()
    expect(page.locator(".cm-content")).to_have_text(["n = 0", "n = 1"])
