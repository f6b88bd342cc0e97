"""Writing and running an exercise's code in the page."""

import ast
import json
import re

import pytest
from playwright.sync_api import expect

from booktools.browser import exercise
from booktools.pages import all_pages, code_cells, has_code, read_page, tags
from perceptron_lib import checker

CHAPTER = "book/03-sign-rule.html"
PATIENCE = 120_000
FAILED = "Ended with an error."
PREDICT = """import numpy as np
from perceptron_lib.checker import check_predict
print("<b>plain</b>")
def predict(X, weights, bias):
    return {}
check_predict(predict)"""
RIGHT = PREDICT.format("np.where(X @ weights + bias > 0, 1, -1)")


def open_exercise(page, number=0):
    cell = page.locator(".tag_try-it").nth(number)
    press(cell, "Edit")
    expect(cell.get_by_role("textbox")).to_be_focused()
    return cell


def press(cell, name):
    cell.get_by_role("button", name=name, exact=True).click()


def run(cell, code=None, ending="Finished."):
    if code is not None:
        cell.get_by_role("textbox").fill(code)
    press(cell, "Run")
    expect(cell.get_by_role("status")).to_have_text(ending, timeout=PATIENCE)


def test_feedback_printing_and_tracebacks(visit, accessibility_violations):
    seen = visit(CHAPTER, width=390, theme="dark")
    cell = open_exercise(seen.page)
    assert not [r.url for r in seen.responses if re.search("pyodide|zip", r.url)]
    press(cell, "Run")
    expect(cell.get_by_role("progressbar")).to_be_visible()
    expect(cell).to_contain_text("does not return anything yet", timeout=PATIENCE)

    run(cell, PREDICT.format("X @ wieghts"))
    expect(cell.locator(".feedback")).to_contain_text("return X @ wieghts")
    run(cell, RIGHT)
    expect(cell.locator(".feedback")).to_contain_text("Passed.")
    expect(cell.locator(".printed")).to_have_text("<b>plain</b>")
    run(cell, "print('before')\n1 / 0", FAILED)
    expect(cell.locator(".printed")).to_have_text("before")
    expect(cell.locator(".traceback")).to_contain_text("line 2")
    assert accessibility_violations(seen.page) == []

    run(cell, "while True: print('again')", "Running…")
    expect(cell.locator(".printed")).to_contain_text("Only the first 20,000")
    press(cell, "Stop")
    expect(cell.get_by_role("status")).to_have_text("Stopped.")
    run(cell, "6 * 7")
    expect(cell.locator(".printed")).to_have_text("42")


@pytest.mark.parametrize(
    ("line", "passed", "not_yet"),
    [
        ("check_predict(predict)", 1, 0),
        ("check_predict(predict); print('after')", 1, 0),
        ("report = check_predict(predict=predict)", 1, 0),
        ("report = check_predict(predict); report", 1, 0),
        ("print(check_predict(predict))", 1, 0),
        ("[check_predict(predict), check_predict(len)]", 1, 1),
        ("for _ in range(3): check_predict(predict)", 1, 0),
        ("check_predict(len); check_predict(predict)", 1, 1),
        ("assert check_predict(len)", 0, 1),
        ("print('.' * 30_000, check_predict(predict))", 1, 0),
        ("import perceptron_lib.checker as c; c.check_fit(len); exit()", 0, 1),
    ],
)
def test_each_verdict_shows_once(line, passed, not_yet):
    news = []
    exercise.run(RIGHT.replace("check_predict(predict)", line), news.append)
    news = list(map(json.loads, news))
    verdicts = [item["verdicts"] for item in news if "verdicts" in item]
    shown = "".join(item.get("printed", "") for item in news) + verdicts[-1]
    assert (shown.count("Passed."), shown.count("Not yet.")) == (passed, not_yet)
    assert not hasattr(checker.check_predict, "__wrapped__")


def test_a_verdict_stays_whatever_follows_it(visit):
    cell = open_exercise(visit(CHAPTER).page)
    verdicts = cell.locator(".checker-report")
    run(cell, f"{RIGHT}\ncheck_predict(len)\nprint('after')\n1 / 0", FAILED)
    expect(verdicts).to_contain_text(["Passed.", "Not yet."])
    expect(cell.locator(".feedback .hint")).to_have_text(
        ["From line 6:", "From line 7:"]
    )
    expect(cell.locator(".printed")).to_contain_text("after")
    expect(cell.locator(".traceback")).to_contain_text("ZeroDivisionError")

    run(cell, f"{RIGHT}\nwhile True: pass", "Running…")
    expect(verdicts).to_contain_text(["Passed."], timeout=PATIENCE)
    press(cell, "Stop")
    expect(cell.get_by_role("status")).to_have_text("Stopped.")
    expect(verdicts).to_have_count(1)


def test_a_stalled_download_says_so_and_can_go_on_or_start_again(visit):
    page = visit(CHAPTER).page
    cell, held = open_exercise(page), []
    status, again = cell.get_by_role("status"), cell.get_by_text("Try again")
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.context.route(re.compile(r"\.(zip|wasm|json)$"), lambda r: held.append(r))

    def wait_for_request(name):
        while not (routes := [r for r in held if r.request.url.endswith(name)]):
            page.evaluate("0")
        held.remove(routes[0])
        return routes[0]

    def stall():
        # Bytes that are still on their way start the wait again.
        for _ in range(500):
            page.clock.run_for(21_000)
            if "has stalled" in status.text_content() and again.is_visible():
                return
        pytest.fail("The page never said that the download had stalled.")

    cell.get_by_role("textbox").fill("6 * 7")
    press(cell, "Run")
    page.clock.run_for(19_000)
    wait_for_request("library.zip").continue_()
    expect(cell.get_by_role("progressbar")).not_to_have_attribute("value", "0")
    page.clock.run_for(19_000)  # It is slow, but it has moved.
    expect(status).to_contain_text("Loading Python")
    expect(again).to_be_hidden()
    stall()
    wait_for_request("numpy.zip").continue_()
    expect(again).to_be_hidden()

    stall()
    page.context.route("**/live/**", lambda route: route.continue_())
    again.dispatch_event("click")
    expect(status).to_have_text("Finished.", timeout=PATIENCE)
    expect(cell.locator(".printed")).to_have_text("42")


def test_an_editor_that_never_comes_says_so_and_leaves_the_code_in_sight(visit):
    page = visit(CHAPTER).page
    open_exercise(page).get_by_role("textbox").fill("mine = 1")
    page.context.route("**/live/editor*", lambda route: None)
    page.clock.install()
    page.reload()
    cell = page.locator(".tag_try-it").first
    expect(cell.locator(".cell_input")).to_contain_text("mine = 1")
    page.clock.run_for(21_000)
    expect(cell.get_by_role("status")).to_contain_text("slow to load")


def test_where_run_is_missing_the_page_says_why(visit, browser, site):
    assert visit(CHAPTER).page.locator(".no-run").count() == 0
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site / CHAPTER).as_uri())
        cell = page.locator(".tag_try-it").first
        expect(cell.get_by_role("button", name="Run")).to_have_count(0)
        expect(cell.locator(".site-only")).to_be_visible()
        expect(cell.locator(".site-only")).to_contain_text("opened as a file")


def test_the_editor_loads_only_when_asked_for(visit):
    seen = visit(CHAPTER)
    first = seen.page.locator(".tag_try-it").first
    first.get_by_role("button", name="Run").scroll_into_view_if_needed()
    seen.page.wait_for_load_state("networkidle")
    assert not [r.url for r in seen.responses if "editor" in r.url]
    first.locator(".cell_input pre").click()
    expect(first.get_by_role("textbox")).to_be_focused()

    second = visit(CHAPTER).page.locator(".tag_try-it").first
    press(second, "Run")
    expect(second.get_by_role("textbox")).to_be_visible()
    expect(second.get_by_role("progressbar")).to_be_visible()


def test_code_survives_a_reload_and_a_reset_can_be_undone(visit):
    page = visit(CHAPTER).page
    open_exercise(page).get_by_role("textbox").fill("mine = 1")
    page.reload()
    cell = page.locator(".tag_try-it").first
    editor = cell.get_by_role("textbox")
    expect(editor).to_have_text("mine = 1")
    press(cell, "Reset")
    expect(editor).to_contain_text("def predict")
    press(cell, "Undo reset")
    expect(editor).to_have_text("mine = 1")
    press(cell, "Reset")
    page.reload()
    expect(open_exercise(page).get_by_role("textbox")).to_contain_text("def predict")


def test_the_keyboard_indents_leaves_runs_and_stops_a_download(visit):
    seen = visit(CHAPTER)
    page, cell = seen.page, open_exercise(seen.page)
    cell.get_by_role("textbox").fill("if True:")
    page.keyboard.press("Enter")
    page.keyboard.type("pass")
    assert cell.locator(".cm-line").last.text_content() == "    pass"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(cell.get_by_role("button", name="Run")).to_be_focused()

    page.context.route("**/numpy.zip", lambda route: None)  # It never arrives.
    cell.get_by_role("textbox").press("Shift+Enter")
    expect(cell.get_by_role("progressbar")).to_be_visible()
    press(cell, "Stop")
    expect(cell.get_by_role("status")).to_have_text("Stopped.")


def exercises():
    """Yield each starter cell's page, its place there, and its solution's code."""
    for path in filter(has_code, all_pages()):
        cells = code_cells(read_page(path))
        starters = [k for k, cell in enumerate(cells) if "try-it" in tags(cell)]
        for number, k in enumerate(starters):
            yield path.stem, number, cells[k].source, cells[k + 1].source


def test_every_exercise_has_an_editor_and_its_solution_passes_there(visit):
    runner = open_exercise(visit(CHAPTER).page)  # One Python serves for them all.
    for name, number, starter, solution in exercises():
        cell = open_exercise(visit(f"book/{name}.html").page, number)
        assert "\n".join(cell.locator(".cm-line").all_text_contents()) == starter
        functions = [
            ast.unparse(node)
            for node in ast.parse(solution).body
            if isinstance(node, ast.FunctionDef)
        ]
        *opening, check = map(ast.unparse, ast.parse(starter).body)
        run(runner, "\n".join([*opening, *functions, check]))
        expect(runner.locator(".feedback")).to_contain_text("Passed.")
