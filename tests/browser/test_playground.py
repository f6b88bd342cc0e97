"""The playground, with the library's rule running under MicroPython."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from booktools.browser.playground import training
from booktools.browser.playground.variants import VARIANTS
from booktools.pages import ROOT, read_presets

pytestmark = pytest.mark.filterwarnings("ignore::perceptron_lib.ConvergenceWarning")
PAGE = "book/playground.html"
PRESETS = read_presets(ROOT)
# Links that version 1 wrote, each with the result that version 1 gave for it.
OLD_LINKS = json.loads(Path(__file__).with_name("version_1_links.json").read_bytes())
PATIENCE = 120_000
GROUND_UNDER_EACH_POINT = """board => [...board.querySelectorAll(".marker")].map(
    (marker) => {
        const { e, f } = marker.transform.baseVal[0].matrix;
        return [...board.querySelectorAll(".region")].findIndex(
            (region) => region.isPointInFill(new DOMPoint(e + 0.1, f + 0.2)));
    })"""
RINGED_ROWS = """board => [...board.querySelectorAll(".wrong")].map((ring) =>
    [...board.querySelectorAll(".marker")].map((marker) => marker.getAttribute(
        "transform").split(")")[0]).indexOf(
        `translate(${ring.getAttribute("cx")} ${ring.getAttribute("cy")}`))"""
WATCH_MEMORY = """
for (const name of ["instantiate", "instantiateStreaming"]) {
    const plain = WebAssembly[name];
    WebAssembly[name] = async (...details) => {
        const made = await plain(...details);
        window.memory = made.instance.exports.memory;
        return made;
    };
}"""


def press(page, name):
    page.get_by_role("button", name=name).click()


def choose(page, name, value):
    page.get_by_role("combobox", name=name).select_option(value)


def settle(page):
    page.locator(".summary b").wait_for(timeout=PATIENCE)
    expect(page.locator(".training")).to_have_count(0, timeout=PATIENCE)


def expect_result(page, result):
    """The summary's counts, and the rings. Points that coincide share a place."""
    settle(page)
    words = page.locator(".summary").text_content()
    found = re.match(r"(.*) after (\S+) updates? in (\S+) iterations?\.", words)
    counts = [f"{result[name]:,}" for name in ("nUpdates", "nIterations")]
    ending = "Converged" if result["converged"] else "Not converged"
    assert found.groups() == (ending, *counts)
    places = [point[:2] for point in points(page)]
    ringed = page.locator(".board").evaluate(RINGED_ROWS)
    assert ringed == [places.index(places[row]) for row in result["wrong"]]


def type_in(page, name, value):
    page.get_by_label(name).fill(str(value))
    page.keyboard.press("Enter")


def type_points(page, rows):
    press(page, "Clear")
    page.locator(".exact summary").click()
    for x1, x2, label in rows:
        press(page, "Add a point")
        type_in(page, "x₁", x1)
        type_in(page, "x₂", x2)
        choose(page, "Label", str(label))


def copied(page, what):
    press(page, what)
    named = {"Copy link": "The link", "Copy as Python": "The program"}[what]
    expect(page.get_by_role("textbox", name=named)).to_be_visible(timeout=PATIENCE)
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
def test_a_presets_link_opens_it_in_view_and_trained(visit, name):
    seen = visit(f"{PAGE}#{name}", width=390)
    page = seen.page
    chosen = page.get_by_role("button", pressed=True)
    assert chosen.text_content().lower().replace(" ", "-") == name
    expect(page.locator(".board")).to_be_in_viewport(ratio=0.9)
    assert points(page) == PRESETS[name]["points"]
    expect_result(page, training.train(PRESETS[name]))
    fetched = [r for r in seen.responses if "/live/" in r.url]
    assert sum(int(r.headers["content-length"]) for r in fetched) < 700_000


def test_the_points_are_on_a_phones_first_screen(visit):
    page = visit(PAGE, width=390).page
    page.set_viewport_size({"width": 390, "height": 664})
    settle(page)
    for marker in page.locator(".points .marker").all():
        expect(marker).to_be_in_viewport(ratio=1)


def test_an_address_may_be_in_capitals_or_end_a_sentence(visit):
    page = visit(f"{PAGE}#rings").page
    link, warning = copied(page, "Copy link"), page.locator(".playground > .warning")
    bare = link.split("#")[0]
    for address, n_points in [
        (f"{bare}#XOR", 4),
        (f"{link}).", 100),
        (f"{bare}#Thin-Margin,", 16),
        (f"{link}%E2%80%9D", 100),
        (f"{bare}#fig-presets", 100),
    ]:
        page.goto(address)
        expect(page.locator(".points .marker")).to_have_count(n_points)
        expect(warning).to_be_empty()
    page.goto(f"{bare}#<b>nand</b>")
    expect(warning).to_contain_text("no preset called “<b>nand</b")


def test_a_presets_text_goes_with_its_points(visit):
    page = visit(PAGE).page
    guide = page.locator("[slot=guide]")
    press(page, "Rings")
    press(page, "Undo")
    expect(guide).to_contain_text("18 updates")
    expect(page.get_by_role("button", pressed=True)).to_have_text("AND")
    press(page, "Clear")
    expect(guide).to_contain_text("yours to arrange")
    expect(page.get_by_role("button", pressed=True)).to_have_count(0)
    press(page, "Undo")
    expect(guide).to_contain_text("18 updates")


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


def test_a_tap_beside_a_point_adds_one_and_a_tap_on_it_relabels_it(visit):
    page = visit(PAGE, width=390, has_touch=True).page
    page.get_by_role("radio", name="Class 2").check()
    page.touchscreen.tap(*on_screen(page, 0.1, 0))
    page.touchscreen.tap(*on_screen(page, 1, 1))
    assert points(page) == [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 2], [0.1, 0, 2]]


@pytest.mark.parametrize("width", [390, 1280])
def test_the_buttons_stay_put_when_stepping_begins(visit, width):
    page = visit(f"{PAGE}#one-outlier", width=width).page
    settle(page)
    controls = page.locator(".picture button" + ", .settings select" * (width > 390))
    tops = "all => all.map((node) => node.offsetTop)"
    before = controls.evaluate_all(tops)
    press(page, "Back")
    expect(page.locator(".details .title")).to_contain_text("Update 61 of 61")
    assert controls.evaluate_all(tops) == before


def test_editing_with_keys_and_numbers(visit):
    page = visit(PAGE).page
    page.locator(".board").focus()
    for key in ("Delete", "n", "ArrowRight", "Shift+ArrowUp", "1", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".playground > .unseen")).to_have_text(
        "Point 4 of 4, at (0.5, 0.5), label 0."
    )
    page.locator(".exact summary").click()
    type_in(page, "x₁", 0.123)
    type_in(page, "x₂", 99)
    assert points(page) == [[0, 1, 0], [1.05, 0.25, 1], [1, 1, 1], [0.123, 99, 0]]


def test_a_typed_point_stays_where_it_was_typed_or_is_refused_by_name(visit):
    page, rows = visit(PAGE).page, [[2, 3, 0], [3, 2, 1], [-1, -2, 0]]
    type_points(page, rows)
    expect(page.locator(".summary")).to_contain_text("Every point is right")
    assert page.locator(".board").evaluate(GROUND_UNDER_EACH_POINT) == [0, 1, 0]
    for value, fault in [
        (1001, "−1000 to 1000"),
        (0.1234, "3 decimal"),
        ("", "number"),
    ]:
        type_in(page, "x₁", value)
        expect(page.locator(".exact .warning")).to_contain_text(f"x₁ cannot be {value}")
        expect(page.locator(".exact .warning")).to_contain_text(fault)
    views = set()
    for name in ("Zoom out", "Fit the points"):
        press(page, name)
        views.add(re.search("view=[^&]*", copied(page, "Copy link"))[0])
    assert len(views) == 2
    assert points(page) == rows


def test_rounding_decides_no_tie(visit):
    page = visit(PAGE).page
    for rate in ("0.01", "0.1", "0.25", "10", "1"):
        choose(page, "Learning rate", rate)
        expect(page.locator(".summary")).to_contain_text("18 updates in 9 iterations")
    type_points(page, [[0.7, 0.1, 0], [0.1, -0.2, 1], [1.2, 0.1, 0]])
    expect(page.locator(".summary")).to_contain_text("after 5 updates")
    for position in range(5):
        page.get_by_role("slider").fill(str(position))
        expect(page.locator(".details .title")).to_contain_text(
            f"Update {position + 1} of"
        )
        expect(page.locator(".working")).not_to_contain_text("e−")


def test_a_version_1_link_gives_the_result_that_it_gave(visit):
    page = visit(PAGE).page
    bare = page.url
    for old in OLD_LINKS:
        page.goto(f"{bare}#{old['link']}")
        assert copied(page, "Copy link") == f"{bare}#{old['link']}"
        expect_result(page, old)
        assert page.locator(".pencil").is_visible() == old["roundingMatters"]
    page.goto(f"{bare}#{OLD_LINKS[0]['link']}")
    expect(page.locator(".pencil")).to_contain_text("18 updates in 9 iterations")
    press(page, "Work it out exactly")
    expect(page.locator(".summary")).to_contain_text("18 updates in 9 iterations")
    expect(page.locator(".pencil")).to_be_hidden()
    assert "#state&v=2&" in copied(page, "Copy link")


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
        (link.replace("v=2&", ""), "part of it has changed"),
        (link.replace("v=2", "v=3"), "a newer playground"),
        (link + "0" * 100_000, "too large"),
    ]:
        page.goto(damaged)
        expect(page.locator(".playground > [role=alert]")).to_contain_text(complaint)
        expect(page.locator(".points .marker")).to_have_count(4)


def test_training_replaying_and_retraining(visit, accessibility_violations):
    page = visit(PAGE, theme="dark").page
    summary = page.locator(".summary")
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
    assert page.locator(".board").evaluate(GROUND_UNDER_EACH_POINT) == [0, 1, 1, 0]
    press(page, "Clear")
    expect(summary).to_contain_text("at least two classes")


def test_a_vote_draws_a_straight_boundary_straight_and_shades_its_ties(visit):
    page = visit(PAGE).page
    choose(page, "Variant", "voted")
    settle(page)
    board = page.locator(".board")
    drawn = board.locator(".boundary").get_attribute("d")
    x, y = np.array(re.findall(r"([\d.]+),([\d.]+)", drawn), float).T
    frame = [
        float(board.locator(".frame").get_attribute(a)) for a in ("x", "y", "width")
    ]
    left, bottom, size = PRESETS["and"]["view"]
    x1 = left + size * (x - frame[0]) / frame[2]
    x2 = bottom + size * (1 - (y - frame[1]) / frame[2])
    assert np.abs(3 * x1 + 2 * x2 - 4).max() < 0.01
    for variant in ("voted", "plain"):
        press(page, "XOR")
        choose(page, "Variant", variant)
        settle(page)
        assert board.evaluate(GROUND_UNDER_EACH_POINT) == [0, 0, 0, 0]


def test_converging_with_points_wrong_is_explained(visit):
    page = visit(f"{PAGE}#thin-margin").page
    choose(page, "Variant", "averaged")
    expect(page.locator(".summary")).to_contain_text("1 of the 16 points is wrong")
    expect(page.locator(".summary")).to_contain_text("counts the earlier ones too")
    expect(page.locator(".summary .good")).to_have_count(0)


@pytest.mark.parametrize("name", ["and", "one-outlier", "three-classes", "rings"])
def test_the_browser_cpython_and_the_copied_program_agree(visit, name):
    page = visit(f"{PAGE}#{name}").page
    choose(page, "Learning rate", "0.1")
    for order in ("listed", "shuffled"):
        choose(page, "Order of rows", order)
        for variant in VARIANTS:
            choose(page, "Variant", variant)
            settings = {"rate": 0.1, "order": order, "variant": variant}
            result = training.train(PRESETS[name] | settings)
            settle(page)
            code, printed = copied(page, "Copy as Python"), []
            expect_result(page, result)
            exec(code, {"print": lambda *words, to=printed: to.append(words)})
            assert printed[0][1::2] == (result["nUpdates"], result["nIterations"])
            assert printed[1][1] == [row + 1 for row in result["wrong"]]
            shown = "".join(page.locator(".weights").all_text_contents())
            numbers = re.findall(r"(?<![wb])-?\d[\d.]*", shown.replace("−", "-"))
            learned = np.ravel(result.get("weights", []))
            assert np.allclose(np.array(numbers, float), learned, rtol=0, atol=0.00501)
    assert page.request.get(re.search(r"pip install (\S+\.whl)", code)[1]).ok


def test_a_program_that_needs_the_pages_own_code_holds_it(visit):
    (old,) = [o for o in OLD_LINKS if o["roundingMatters"] and "gaussian" in o["link"]]
    page, printed = visit(f"{PAGE}#{old['link']}").page, []
    press(page, "Work it out exactly")
    settle(page)
    code = copied(page, "Copy as Python")
    assert "the playground's own code" in code
    exec(code, {"print": lambda *words: printed.append(words)})
    expect(page.locator(".summary")).to_contain_text(f"after {printed[0][1]} update")


def test_a_long_run_shows_progress_stops_and_holds_nothing_up(visit):
    page = visit(f"{PAGE}#rings").page
    choose(page, "Most iterations", "1000")
    choose(page, "Variant", "voted")
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(page, "Stop")
    expect(page.locator(".summary")).to_contain_text("Stopped")
    expect(page.locator(".training")).to_have_count(0)
    press(page, "Start again")
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(page, "XOR")
    expect(page.locator(".summary")).to_contain_text("after 80 updates")
    expect(page.locator(".training")).to_have_count(0)


def test_memory_stops_growing_in_a_long_drag(visit):
    page = visit(f"{PAGE}#rings").page
    page.add_init_script(WATCH_MEMORY)
    page.reload()
    settle(page)
    drag = """(board, n) => {
        for (let k = 0; k < n; k++) {
            const key = k % 2 ? "ArrowLeft" : "ArrowRight";
            board.dispatchEvent(new KeyboardEvent("keydown", { key }));
        }
        return memory.buffer.byteLength;
    }"""
    early, late = (page.locator(".board").evaluate(drag, n) for n in (100, 300))
    assert late == early


@pytest.mark.parametrize("name", ["micropython.wasm", "micropython.js", "modules.json"])
def test_a_failed_download_says_so_and_can_be_tried_again(visit, name):
    seen = visit(f"{PAGE}#xor", width=390)
    page = seen.page
    page.set_viewport_size({"width": 390, "height": 664})
    settle(page)
    page.context.route(f"**/{name}", lambda route: route.abort(), times=1)
    page.reload()
    expect(page.locator(".summary")).to_contain_text("could not be downloaded")
    expect(page.get_by_role("button", name="Try again")).to_be_in_viewport()
    choose(page, "Most iterations", "5")
    press(page, "Try again")
    expect(page.locator(".summary")).to_contain_text("after 20 updates")
    seen.errors.clear()


def test_a_stalled_download_says_so_and_may_yet_arrive(visit):
    page, held = visit(PAGE).page, []
    settle(page)
    page.clock.install()
    page.context.route("**/*.wasm", lambda route: held.append(route))
    page.reload()
    expect(page.locator(".summary")).to_have_text("Loading…")
    page.clock.fast_forward(60_000)
    expect(page.locator(".summary")).to_contain_text("slow to arrive")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    held[0].continue_()
    expect(page.locator(".summary")).to_contain_text("after 18 updates")
    expect(page.get_by_role("button", name="Try again")).to_be_hidden()
