"""The playground, with the real library running under Pyodide."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from booktools.browser import training
from booktools.pages import ROOT, read_presets

pytestmark = pytest.mark.filterwarnings("ignore::perceptron_lib.ConvergenceWarning")
PAGE = "book/playground.html"
PRESETS = read_presets(ROOT)
PATIENCE = 120_000
# Keeps the worker's last answer, whose numbers the page shows only rounded.
EAVESDROP = """() => {
    window.Worker = class extends Worker {
        constructor(...details) {
            super(...details);
            this.addEventListener("message", ({ data }) => {
                window.reply = data.reply;
            });
        }
    };
}"""


def press(page, name):
    page.get_by_role("button", name=name).click()


def start(page):
    press(page, "Start Python")
    expect(page.locator(".summary")).to_contain_text("onverged", timeout=PATIENCE)


def settle(page):
    expect(page.locator(".training")).to_have_count(0, timeout=PATIENCE)


def copied(page, what):
    press(page, what)
    expect(page.locator("textarea")).to_be_visible()
    return page.locator("textarea").input_value()


def points(page):
    listed = re.search("points=([^&]*)", copied(page, "Copy link"))[1]
    return json.loads(f"[[{listed.replace('_', '],[')}]]") if listed else []


def on_screen(page, x1, x2):
    """Where a place in the AND preset is, in the window."""
    page.locator(".board").evaluate(
        "board => board.scrollIntoView({block: 'center', behavior: 'instant'})"
    )
    box = page.locator(".board .frame").bounding_box()
    left, bottom, size = PRESETS["and"]["view"]
    return (
        box["x"] + box["width"] * (x1 - left) / size,
        box["y"] + box["height"] * (1 - (x2 - bottom) / size),
    )


@pytest.mark.parametrize("name", PRESETS)
def test_a_presets_link_opens_it_in_view_without_loading_python(visit, name):
    seen = visit(f"{PAGE}#{name}", width=390)
    page = seen.page
    chosen = page.get_by_role("button", pressed=True)
    assert chosen.text_content().lower().replace(" ", "-") == name
    expect(page.locator(".board")).to_be_in_viewport(ratio=0.9)
    assert points(page) == PRESETS[name]["points"]
    assert not [r.url for r in seen.responses if re.search("pyodide|zip", r.url)]


def test_a_section_links_up_to_its_preset(visit):
    page = visit(PAGE).page
    page.get_by_role("link", name="Open “Rings”").click()
    expect(page.locator(".points .marker")).to_have_count(100)
    expect(page.locator(".board")).to_be_in_viewport()
    expect(page.locator("[slot=guide]")).to_contain_text("inner ring")


def test_editing_with_a_mouse(visit):
    page = visit(PAGE).page
    page.get_by_role("radio", name="Class 2").check()
    page.mouse.click(*on_screen(page, 0.5, 0.5))
    page.mouse.click(*on_screen(page, 0, 1))
    page.mouse.move(*on_screen(page, 1, 1))
    page.mouse.down()
    page.mouse.move(*on_screen(page, 1.5, 1.25), steps=4)
    page.mouse.up()
    assert points(page)[3] == [1.5, 1.25, 1]
    page.get_by_role("radio", name="Remove").check()
    page.mouse.click(*on_screen(page, 0, 0))
    assert points(page) == [[0, 1, 2], [1, 0, 0], [1.5, 1.25, 1], [0.5, 0.5, 2]]
    for _ in range(4):
        press(page, "Undo")
    assert points(page) == PRESETS["and"]["points"]


def test_a_finger_drags_a_point_but_scrolls_past_the_rest(visit):
    page = visit(PAGE, width=390, has_touch=True).page
    device = page.context.new_cdp_session(page)

    def swipe(start, end):
        path = np.linspace(on_screen(page, *start), on_screen(page, *end), 8)
        before = page.evaluate("scrollY")
        for k, (x, y) in enumerate(path):
            touch = {"type": "touchMove" if k else "touchStart"}
            device.send(
                "Input.dispatchTouchEvent", touch | {"touchPoints": [{"x": x, "y": y}]}
            )
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return page.evaluate("scrollY") != before

    page.touchscreen.tap(*on_screen(page, -0.5, 0.5))
    assert not swipe((1, 0), (1.5, 1.5))
    assert swipe((0.5, -0.5), (0.5, 1))
    assert points(page) == [
        [0, 0, 0],
        [0, 1, 0],
        [1.5, 1.5, 0],
        [1, 1, 1],
        [-0.5, 0.5, 0],
    ]


def test_editing_with_keys_and_numbers(visit):
    page = visit(PAGE).page
    page.locator(".board").focus()
    for key in ("Delete", "n", "ArrowRight", "Shift+ArrowUp", "1", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".playground > .unseen")).to_have_text(
        "Point 4 of 4, at (0.5, 0.5), label 0."
    )
    page.get_by_text("Edit the points").click()
    for name, value in (("x₁", "0.123"), ("x₂", "99")):
        page.get_by_label(name).fill(value)
        page.keyboard.press("Enter")
    assert points(page) == [[0, 1, 0], [1.05, 0.25, 1], [1, 1, 1], [0.123, 1.75, 0]]


def test_a_link_and_a_reload_restore_the_state(visit):
    page = visit(f"{PAGE}#rings").page
    choices = {"Variant": "voted", "Bias": "off", "A score of 0": "positive"}
    choices |= {"Learning rate": "0.1", "Most iterations": "5"}
    choices |= {"Order of rows": "shuffled", "Seed": "7"}
    for name, value in choices.items():
        page.get_by_role("combobox", name=name).select_option(value)
    link = copied(page, "Copy link")
    expect(page).to_have_url(link)
    page.reload()
    for restored in (page, visit(f"{PAGE}#{link.split('#')[1]}").page):
        for name, value in choices.items():
            expect(restored.get_by_role("combobox", name=name)).to_have_value(value)
        assert points(restored) == PRESETS["rings"]["points"]


def test_a_damaged_or_oversized_link_is_refused(visit):
    page = visit(PAGE).page
    link = copied(page, "Copy link")
    for damaged, complaint in [
        (link[:-20], "its end is missing"),
        (link.replace("1,1,1", "1,1,0"), "part of it has changed"),
        (link.replace("1,1,1", "1,one,1"), "point 4 is not three numbers"),
        (link.replace("1,1,1", "1,1,7"), "point 4 has a label other than"),
        (link.replace("1,1,1", "9,1,1"), "point 4 lies outside the view"),
        (link.replace("plain", "print(1)"), "“variant” is not one"),
        (link.replace(",2.5", ",0"), "its view is too small"),
        (link.replace("points=", "points=" + "0,0,0_" * 197), "up to 200 points"),
        (link + "0" * 100_000, "too large"),
    ]:
        page.goto(damaged)
        expect(page.locator(".warning[role=alert]")).to_contain_text(complaint)
        expect(page.locator(".points .marker")).to_have_count(4)


def test_training_replaying_and_retraining(visit, accessibility_violations):
    page = visit(PAGE, theme="dark").page
    summary = page.locator(".summary")
    start(page)
    expect(summary).to_contain_text("Converged after 18 updates in 9 iterations")
    expect(page.locator(".weights")).to_have_text("w = (3, 2), b = −4")
    expect(page.locator(".chart")).to_have_accessible_name(
        "Updates in each iteration: 2, 3, 3, 2, 2, 3, 2, 1, 0"
    )
    page.get_by_role("slider").fill("4")
    expect(page.locator(".working")).to_contain_text("w ← (1, 0) + 1 × (1, 1) = (2, 1)")
    assert accessibility_violations(page) == []

    page.get_by_label("A score of 0").select_option("negative")
    expect(page.locator(".weights")).to_have_text("w = (2, 1), b = −2")
    press(page, "XOR")
    expect(summary).to_contain_text("Not converged after 80 updates")
    expect(page.locator(".board .wrong")).to_have_count(2)

    page.get_by_label("Variant").select_option("quadratic")
    expect(summary).to_contain_text("Every point is right")
    ground_under_each_point = """board => [...board.querySelectorAll(".marker")].map(
        (marker) => {
            const { e, f } = marker.transform.baseVal[0].matrix;
            return [...board.querySelectorAll(".region")].findIndex(
                (region) => region.isPointInFill(new DOMPoint(e + 0.1, f + 0.1)));
        })"""
    assert page.locator(".board").evaluate(ground_under_each_point) == [0, 1, 1, 0]
    press(page, "Clear")
    expect(summary).to_contain_text("at least two classes")


def test_the_browser_and_the_copied_program_learn_exactly_the_same(visit):
    page = visit(PAGE).page
    page.evaluate(EAVESDROP)
    start(page)
    for preset in ("AND", "One outlier", "Three classes", "Rings"):
        press(page, preset)
        page.get_by_label("Learning rate").select_option("0.1")
        for order in ("listed", "shuffled"):
            page.get_by_label("Order of rows").select_option(order)
            for variant in training.VARIANTS:
                page.get_by_label("Variant").select_option(variant)
                settle(page)
                in_browser = json.loads(page.evaluate("reply"))
                names = {}
                exec(copied(page, "Copy as Python"), names)
                model = names["model"]
                assert model.shuffle == (order == "shuffled")
                assert model.learning_rate == 0.1
                assert in_browser["nUpdates"] == model.n_updates_
                assert in_browser["learned"] == training.learned(model), variant


def test_a_failed_download_says_so_and_can_be_tried_again(visit):
    seen = visit(PAGE)
    page = seen.page
    page.context.route("**/*.wasm", lambda route: route.abort(), times=1)
    press(page, "Start Python")
    expect(page.locator(".gate")).to_contain_text("could not start", timeout=PATIENCE)
    seen.errors.clear()
    start(page)
