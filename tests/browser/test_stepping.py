"""The stepper, on the site and in JupyterLab."""

import json
import os
import subprocess
import sys
import time

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

from perceptron_lib import Perceptron, datasets, plots
from perceptron_lib.stepper import stepper

pytestmark = pytest.mark.filterwarnings("ignore::perceptron_lib.ConvergenceWarning")
AND = datasets.logic_gate("AND")
CHAPTER = "book/02-and-gate.html"


@pytest.fixture
def show(visit):
    """Put the stepper of a new model on a page of its own."""

    def show(X, y, names=None, motion="reduce", width=1280, **options):
        model = Perceptron(keep_history=True, **options).fit(X, y)
        page = visit("_static/logo.svg", width, reduced_motion=motion).page
        page.goto("about:blank")
        page.set_content(stepper(model, names)._repr_mimebundle_()["text/html"])
        expect(page.locator(".plane .frame")).to_have_count(2)
        return page

    return show


def press(figure, name):
    figure.get_by_role("button", name=name, exact=True).click()


def boundary_ends(page, panel, kind):
    """Where a drawn boundary ends, in the units of AND's rows."""
    return (
        page.locator(".plane")
        .nth(panel)
        .evaluate(
            """(plane, kind) => {
        const [zero, , , one] = [...plane.querySelectorAll(".marker")].map(
            (marker) => marker.transform.baseVal[0].matrix);
        const line = plane.querySelector(`.boundary.${kind}`);
        return [0, line.getTotalLength()].map((at) => line.getPointAtLength(at)).map(
            ({x, y}) => [
                (x - zero.e) / (one.e - zero.e), (y - zero.f) / (one.f - zero.f),
            ]);
        }""",
            kind,
        )
    )


def scores_at(ends, w1, w2, b):
    return [w1 * x1 + w2 * x2 + b for x1, x2 in ends]


def test_a_step_shows_its_lines_and_its_arithmetic(show):
    page = show(*AND)
    page.get_by_role("slider").fill("4")
    # The fifth update: w = (1, 0) and b = -2 give the row (1, 1) a score of -1.
    for words in (
        "Update 5 of 18, in iteration 2",
        "x = (1, 1), with label 1",
        "s = 1 × 1 + 0 × 1 + (−2) = −1",
        "the prediction is 0. The label is 1: a mistake.",
        "w ← (1, 0) + 1 × (1, 1) = (2, 1)",
        "b ← −2 + 1 = −1",
    ):
        expect(page.locator(".stepper")).to_contain_text(words)
    expect(page.locator(".tag")).to_have_text(["score −1", "score now 2"])
    expect(page.get_by_role("status")).to_contain_text(
        "Before the update its score is −1"
    )

    press(page, "Forward")  # From w = (2, 1), b = -1, to w = (2, 0), b = -2.
    zero = pytest.approx([0, 0], abs=1e-3)
    assert scores_at(boundary_ends(page, 0, "old"), 2, 1, -1) == zero
    assert scores_at(boundary_ends(page, 1, "new"), 2, 0, -2) == zero
    assert page.locator(".plane").first.locator(".boundary.new").count() == 0
    expect(page.locator(".plane .arrow")).to_have_count(2)


def test_keys_and_play(show):
    page = show(*AND)
    title = page.locator(".title")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")  # Back, which has nowhere to go.
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(title).to_contain_text("Update 2 of")
    page.get_by_role("slider").press("End")
    expect(page.locator(".ending")).to_contain_text("Iteration 9 makes no update")

    page.clock.install()
    press(page, "Play")
    expect(title).to_contain_text("Update 1 of")
    page.clock.run_for(2500)
    press(page, "Pause")
    paused_at = title.text_content()
    page.clock.run_for(10_000)
    assert title.text_content() == paused_at != "Update 1 of 18, in iteration 1"
    press(page, "Play")
    page.clock.run_for(60_000)
    expect(title).to_contain_text("Update 18 of")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_the_line_glides_unless_motion_is_reduced(show, motion):
    page = show(*AND, motion=motion)
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.get_by_role("slider").fill("5")
    at_once = boundary_ends(page, 1, "new")
    page.clock.run_for(1000)
    assert (boundary_ends(page, 1, "new") == at_once) == (motion == "reduce")


def test_names_are_shown_as_text(show):
    names = ["<img src=x>", "</script>&amp;"]
    page = show(AND[0], [names[k] for k in AND[1]], names)
    expect(page.locator(".key bdi")).to_have_text(sorted(names))
    expect(page.locator(".plane").first.locator(".axis-name")).to_have_text(names)
    assert page.locator(".stepper img").count() == 0


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        (datasets.logic_gate("XOR"), {}, "Updates 101 to 3,980 are left out"),
        (datasets.logic_gate("XOR"), {"max_iter": 2}, "It has not converged"),
        (datasets.three_clouds(), {}, "gains the learning rate times the row"),
        (datasets.two_clouds(), {"fit_bias": False}, "= (1.89, 0.92)"),
        (([[1, 0], [-1, 0]], [1, 0]), {"initial_weights": [1, 0]}, "no updates"),
        (([[1, 0], [-1, 0]], [1, 0]), {"margin": 5}, "clear the margin of 5"),
        (([[1, 9000], [2, 0]], [1, 0]), {}, "The axes differ in scale"),
        (([[0, 0], [0, 0]], [1, 0]), {"fit_bias": False}, "w is zero"),
    ],
)
def test_other_runs(show, data, options, words):
    page = show(*data, tie="positive" if "1.89" in words else "mistake", **options)
    if page.get_by_role("slider").count():
        page.get_by_role("slider").press("End")
    expect(page.locator(".stepper")).to_contain_text(words)
    assert "NaN" not in page.locator(".stepper").inner_html()


@pytest.mark.parametrize("width", [390, 1280])
def test_many_classes_stay_readable(show, width):
    angles = np.arange(26) * 2 * np.pi / 26
    X = np.column_stack([np.cos(angles), np.sin(angles)])
    page = show(X, list("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), width=width, max_iter=1)
    page.get_by_role("slider").fill("1")
    # The first update moved B towards its row, so B now beats its neighbour C.
    expect(page.locator(".working dl").first.locator("sub")).to_have_text(list("CBD"))
    expect(page.locator(".working")).to_contain_text(
        "The other 23 classes score no higher than class D."
    )
    page.get_by_role("slider").press("End")
    for plane in page.locator(".plane").all():
        assert plane.locator(".frame").bounding_box()["width"] > 280
        assert plane.locator(".arrow").count() <= 2
    looks = page.locator(".key .marker").evaluate_all(
        "all => all.map((m) => [m.getAttribute('fill'), m.getAttribute('d')])"
    )
    assert len(set(map(tuple, looks))) == 26
    assert len({shape for _, shape in looks}) == len(plots.MARKERS)


def test_ticks_far_from_zero_count_from_a_round_number(show):
    page = show(AND[0] + [5e6, -3e6], AND[1], max_iter=1)
    texts = page.locator(".plane").first.locator(".axes text")
    expect(texts).to_have_text([*["0", "0.5", "1"] * 2, "x₁ − 5000000", "x₂ + 3000000"])


def test_in_a_chapter_by_touch_in_the_dark(visit):
    page = visit(CHAPTER, width=390, theme="dark", has_touch=True).page
    figure = page.get_by_role("group", name="Stepper").first
    figure.get_by_role("button", name="Forward").tap()
    expect(figure).to_contain_text("Update 2 of")
    ground = page.evaluate("getComputedStyle(document.body).backgroundColor")
    expect(figure).to_have_css("background-color", ground)
    frame = page.locator(".text_html:has(perceptron-stepper)").first
    expect(frame).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(frame.locator("img")).to_be_hidden()


def test_without_javascript_a_still_stands_in(visit):
    page = visit(CHAPTER, java_script_enabled=False).page
    expect(page.locator("perceptron-stepper img").first).to_be_visible()
    assert page.locator("perceptron-stepper button").count() == 0


@pytest.fixture
def lab_url(tmp_path):
    """The address of a JupyterLab, open at a notebook that makes a stepper."""
    code = """from perceptron_lib import Perceptron, datasets
from perceptron_lib.stepper import stepper
stepper(Perceptron(keep_history=True).fit(*datasets.logic_gate("AND")))"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "and.ipynb")
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    env = os.environ | dict.fromkeys(folders, str(tmp_path / ".jupyter"))
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", "--port=0", "--LabApp.extension_manager=readonly"]
    with subprocess.Popen(command, cwd=tmp_path, env=env) as server:
        try:
            # The server writes its address, and then the page that opens it.
            while not list(tmp_path.glob(".jupyter/jpserver-*-open.html")):
                assert server.poll() is None, "JupyterLab did not start."
                time.sleep(0.1)
            (path,) = tmp_path.glob(".jupyter/jpserver-*.json")
            details = json.loads(path.read_bytes())
            yield f"{details['url']}lab/tree/and.ipynb?token={details['token']}"
        finally:
            server.terminate()


def test_in_jupyterlab(browser, lab_url):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(lab_url)
        page.get_by_text("| Idle").wait_for(timeout=60_000)
        page.locator(".jp-Cell .cm-content").click()
        page.keyboard.press("Control+Enter")
        figure = page.get_by_role("group", name="Stepper")
        press(figure, "Forward")
        page.keyboard.press("Enter")
        page.keyboard.press("ArrowRight")
        figure.get_by_role("slider").press("ArrowUp")
        expect(figure).to_contain_text("Update 5 of 18")
        expect(figure.locator(".marker").first).to_be_visible()

        for item in ("Settings", "Theme", "JupyterLab Dark"):
            page.get_by_role("menuitem").get_by_text(item, exact=True).or_(
                page.locator(".lm-Menu").get_by_text(item, exact=True)
            ).first.click()
        expect(figure).to_have_css(
            "background-color", "rgb(17, 17, 17)", timeout=20_000
        )
        expect(figure).to_have_css("color", "rgb(255, 255, 255)")
