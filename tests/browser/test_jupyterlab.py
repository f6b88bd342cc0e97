"""A learner's hour with a downloaded chapter, in real JupyterLab with no extension."""

import json
import os
import shutil
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from booktools.pages import code_cells

PATIENCE = 120_000
# With every cell in the page, and not only those in view, the test can count them.
SETTINGS = {
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false"},
}


@pytest.fixture(scope="module")
def folder(site, tmp_path_factory):
    return shutil.copytree(site / "notebooks", tmp_path_factory.mktemp("lab") / "work")


@pytest.fixture(scope="module")
def server(folder):
    """Start JupyterLab with settings of its own, and return its address and token."""
    home = folder.parent
    for name, values in SETTINGS.items():
        path = home / "lab" / "user-settings" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    places = {"JUPYTER_CONFIG_DIR": str(home), "JUPYTER_RUNTIME_DIR": str(home)}
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", "--port=0", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with subprocess.Popen(command, cwd=folder, env=os.environ | places) as process:
        while not list(home.glob("jpserver-*-open.html")):
            assert process.poll() is None
            time.sleep(0.2)
        yield json.loads(next(home.glob("jpserver-*.json")).read_bytes())
        process.terminate()


@pytest.fixture
def lab(browser, server):
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        page = context.new_page()

        def open_notebook(name):
            page.goto(f"{server['url']}lab/tree/{name}?reset&token={server['token']}")
            expect(page.locator("#jp-main-statusbar")).to_contain_text(
                "Idle", timeout=PATIENCE
            )
            return page

        yield open_notebook


def run_all(page, last_count):
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_role("menuitem", name="Run All Cells", exact=True).click()
    last = page.locator(".jp-CodeCell .jp-InputPrompt").last
    expect(last).to_have_text(f"[{last_count}]:", timeout=PATIENCE)
    assert page.locator("[data-mime-type*=stderr]").all_inner_texts() == []


def edit(page, old, new):
    editor = page.locator(".jp-CodeCell .cm-content:visible", has_text=old).first
    editor.fill(
        "\n".join(editor.locator(".cm-line").all_text_contents()).replace(old, new)
    )


def figure_widths(page):
    pictures = page.locator(".jp-RenderedImage img")
    return pictures.evaluate_all("all => all.map(picture => picture.width)")


def n_cells(folder, name):
    return len(code_cells(nbformat.read(folder / name, as_version=4)))


def test_run_all_then_change_the_rate_and_run_again(lab, folder):
    page, count = lab("02-and-gate.ipynb"), n_cells(folder, "02-and-gate.ipynb")
    expect(page.locator(".jp-MarkdownCell mjx-container").first).to_be_visible()
    expect(page.locator(".jp-Notebook .cm-content", has_text="pip")).to_be_hidden()
    stored = figure_widths(page)
    assert stored and max(stored) < 750

    run_all(page, count)
    assert figure_widths(page) == pytest.approx(stored, abs=3)
    expect(
        page.locator(".jp-OutputArea", has_text="iteration 5, updates: 0")
    ).to_have_count(1)
    expect(
        page.locator("perceptron-stepper").get_by_role("button").first
    ).to_be_visible()

    edit(page, "rate = 0.1", "rate = 0.2")
    run_all(page, 2 * count)
    expect(
        page.locator(".jp-OutputArea", has_text="iteration 5, updates")
    ).to_have_count(0)
    expect(page.locator(".jp-OutputArea", has_text="same as ours: True")).to_have_count(
        1
    )
    assert len(figure_widths(page)) == len(stored)

    answer = page.get_by_text("Iteration 4 is clean.").locator("visible=true")
    expect(answer).to_have_count(0)
    page.locator(".jp-MarkdownCell summary").first.click()
    expect(answer).to_have_count(1)


def test_run_all_leaves_the_learners_function_and_links_lead_on(lab, folder):
    page, count = lab("03-sign-rule.ipynb"), n_cells(folder, "03-sign-rule.ipynb")
    edit(page, "    ...", "    return np.ones(len(X))")
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    page.keyboard.press("Enter")
    page.keyboard.insert_text("print('mine:', predict([[1], [-1]], [1], 0))")
    run_all(page, count + 1)
    expect(page.locator(".jp-OutputArea", has_text="mine: [1. 1.]")).to_have_count(1)
    expect(page.locator(".jp-OutputArea", has_text="Passed")).to_have_count(0)

    page.locator("a[href*='sources.ipynb']").first.click()
    expect(page.locator(".jp-Notebook:visible h1")).to_contain_text("Sources")
