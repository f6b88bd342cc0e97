"""Writing and running an exercise's code in the page."""

import ast
import re

from playwright.sync_api import expect

from booktools.pages import all_pages, code_cells, has_code, read_page, tags

CHAPTER = "book/03-sign-rule.html"
PATIENCE = 120_000
PREDICT = """import numpy as np
from perceptron_lib.checker import check_predict
print("<b>plain</b>")
def predict(X, weights, bias):
    return {}
check_predict(predict)"""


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
    run(cell, PREDICT.format("np.where(X @ weights + bias > 0, 1, -1)"))
    expect(cell.locator(".feedback")).to_contain_text("Passed.")
    expect(cell.locator(".printed")).to_have_text("<b>plain</b>")
    run(cell, "print('before')\n1 / 0", "Ended with an error.")
    expect(cell.locator(".printed")).to_have_text("before")
    expect(cell.locator(".traceback")).to_contain_text("line 2")
    assert accessibility_violations(seen.page) == []

    run(cell, "while True: print('again')", "Running…")
    expect(cell.locator(".printed")).to_contain_text("Only the first 20,000")
    press(cell, "Stop")
    expect(cell.get_by_role("status")).to_have_text("Stopped.")
    run(cell, "6 * 7")
    expect(cell.locator(".printed")).to_have_text("42")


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
        *opening, check = starter.splitlines()
        run(runner, "\n".join([*opening, *functions, check]))
        expect(runner.locator(".feedback")).to_contain_text("Passed.")
