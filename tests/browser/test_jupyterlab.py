"""What a learner does with a chapter, in real JupyterLab with no extension."""

import json
import os
import shutil
import subprocess
import sys
import time
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from booktools.notebooks.plain_lab import EXTENSIONS

PATIENCE = 60_000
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
    (home / "labconfig").mkdir()
    plain = {"disabledExtensions": dict.fromkeys(EXTENSIONS, True)}
    (home / "labconfig" / "page_config.json").write_text(json.dumps(plain))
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


def run_all(page):
    """Run every cell, and wait for one that is added at the end."""
    word = uuid4().hex
    page.locator(".jp-Notebook-footer").click()
    page.locator(".jp-CodeCell .cm-content").last.fill(f"print('{word}')")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    ending = page.locator(".jp-OutputArea", has_text=word)
    expect(ending).to_have_count(1, timeout=PATIENCE)
    assert page.locator("[data-mime-type*=stderr]").all_inner_texts() == []


def edit(page, old, new):
    editor = page.locator(".jp-CodeCell .cm-content:visible", has_text=old).first
    editor.fill(
        "\n".join(editor.locator(".cm-line").all_text_contents()).replace(old, new)
    )


def figure_widths(page):
    pictures = page.locator(".jp-RenderedImage img")
    return pictures.evaluate_all("all => all.map(picture => picture.width)")


def test_run_all_then_change_the_rate_and_run_again(lab):
    page = lab("02-and-gate.ipynb")
    expect(page.locator(".jp-MarkdownCell mjx-container").first).to_be_visible()
    expect(page.locator(".jp-Notebook .cm-content", has_text="pip")).to_be_hidden()
    stored = figure_widths(page)
    assert stored and max(stored) < 750

    run_all(page)
    assert figure_widths(page) == pytest.approx(stored, abs=3)
    expect(
        page.locator(".jp-OutputArea", has_text="iteration 5, updates: 0")
    ).to_have_count(1)
    expect(
        page.locator("perceptron-stepper").get_by_role("button").first
    ).to_be_visible()

    edit(page, "rate = 0.1", "rate = 0.2")
    run_all(page)
    and_run = page.locator(".jp-OutputArea", has_text="iteration 1, updates").first
    expect(and_run).not_to_contain_text("iteration 5")
    expect(page.locator(".jp-OutputArea", has_text="same as ours: True")).to_have_count(
        1
    )
    assert len(figure_widths(page)) == len(stored)

    answer = page.get_by_text("Iteration 4 is clean.").locator("visible=true")
    expect(answer).to_have_count(0)
    page.locator(".jp-MarkdownCell summary", has_text="Solution").first.click()
    expect(answer).to_have_count(1)


def test_run_all_leaves_the_learners_function_and_links_lead_on(lab):
    page = lab("03-sign-rule.ipynb")
    edit(page, "    ...", "    return np.ones(len(X))")
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    page.keyboard.press("Enter")
    page.keyboard.insert_text("print('mine:', predict([[1], [-1]], [1], 0))")
    run_all(page)
    expect(page.locator(".jp-OutputArea", has_text="mine: [1. 1.]")).to_have_count(1)
    expect(page.locator(".jp-OutputArea", has_text="Passed")).to_have_count(0)

    page.locator("a[href*='sources.ipynb']").first.click()
    expect(page.locator(".jp-Notebook:visible h1")).to_contain_text("Sources")


def test_a_question_typesets_its_choices_and_keeps_its_answers_folded(lab):
    page = lab("03-sign-rule.ipynb")
    questions = page.locator(".jp-RenderedMarkdown blockquote:has(details)")
    expect(questions.locator("mjx-container").first).to_be_attached()
    for question in questions.all():
        verdicts = question.locator("summary + p > strong:first-child:visible")
        expect(verdicts).to_have_count(0)
        for choice in question.locator("summary").all():
            choice.click()
        expect(verdicts.filter(has_text="Right.")).to_have_count(1)
        expect(question).not_to_contain_text("$")
