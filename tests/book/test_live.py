"""The Python that the page calls, run here in CPython, and the build without npm."""

import runpy
import shutil

import exercise
import numpy as np
import pytest
import training
from bs4 import BeautifulSoup
from pages import ROOT
from test_build import add_cell, build, make_book, python, refresh, sample_html

PRESETS = runpy.run_path(str(ROOT / "book" / "presets.py"))["PRESETS"]
STEPPER = """from perceptron_lib import Perceptron
from perceptron_lib.stepper import stepper

stepper(Perceptron(keep_history=True).fit([[1, 0], [-1, 0]], [1, 0]))"""


@pytest.mark.parametrize("variant", training.VARIANTS)
def test_the_bars_count_each_iterations_updates(variant):
    state = PRESETS["one-outlier"] | {"variant": variant, "order": "shuffled"}
    totals = [training.fit(state | {"limit": n}).n_updates_ for n in range(1, 6)]
    assert np.cumsum(training.train(state | {"limit": 5})["counts"]).tolist() == totals


@pytest.mark.parametrize("name", ["xor", "rings", "three-classes", "one-outlier"])
@pytest.mark.parametrize("variant", ["voted", "quadratic", "gaussian"])
def test_the_refined_grid_agrees_with_predict(name, variant):
    state = PRESETS[name] | {"variant": variant}
    drawn = np.argmax(training.train(state)["leads"], axis=2)
    *corner, size = state["view"]
    places = corner + np.argwhere(drawn >= 0) * size / (len(drawn) - 1)
    assert np.mean(training.fit(state).predict(places) == drawn.ravel()) > 0.995


def run(code):
    printed = []
    return exercise.run(code, printed.append), "".join(printed)


def test_code_runs_as_in_a_notebook_but_from_a_clean_start():
    assert run("a = 6\nprint('six')\na * 7") == ({}, "six\n42\n")
    assert "NameError" in run("a")[0]["traceback"]
    assert run("") == ({}, "")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def f():\n    return 1 / 0\nf()", "line 2, in f\n    return 1 / 0"),
        ("def f(:", "SyntaxError"),
        ("raise SystemExit", "SystemExit"),
        ("input()", "does not work here"),
        ("import no_such_package", "and no other packages"),
    ],
)
def test_a_traceback_starts_at_the_readers_code(code, words):
    text = run(code)[0]["traceback"]
    assert words in text
    assert 'File "your code"' in "".join(text.splitlines()[:2])


def test_a_flood_of_printing_is_cut_short():
    _, printed = run("for n in range(50_000): print(n)")
    assert len(printed) < exercise.MAX_CHARACTERS + 100
    assert printed.endswith("characters are shown.]")


def test_without_npm_the_book_is_whole_and_says_what_it_left_out(tmp_path):
    add_cell(make_book(tmp_path), f":tags: [try-it]\n\n{STEPPER}")
    notice = "\n```{admonition} The playground\n:class: playground\n\nWait.\n```\n"
    (tmp_path / "book" / "02-and-gate.md").write_text(f"# Top\n{notice}")
    result = build(tmp_path, RUNTIME="")
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("leaves out the playground") == 1

    site = tmp_path / "_build" / "html"
    assert sample_html(site).select_one("perceptron-stepper script")
    page = BeautifulSoup((site / "book/02-and-gate.html").read_bytes(), "html.parser")
    assert "leaves out the playground" in page.select_one(".playground").text
    for html in (page, sample_html(site)):
        assert html.select("article button, script[src*='live/']") == []


def test_a_stored_stepper_is_small_and_nbval_compares_its_numbers(tmp_path):
    add_cell(make_book(tmp_path), STEPPER)
    stored = refresh(tmp_path)
    assert b"<script" not in stored and b"base64" not in stored
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    shutil.copytree(ROOT / "tests" / "book", tmp_path / "tests" / "book")
    nbval = ["-m", "pytest", "book/sample.ipynb"]
    assert python(tmp_path, *nbval).returncode == 0

    assert stored.count(b'\\"scores\\":[0]') == 2
    wrong = stored.replace(b'\\"scores\\":[0]', b'\\"scores\\":[1]', 1)
    (tmp_path / "book" / "sample.ipynb").write_bytes(wrong)
    assert "1 failed" in python(tmp_path, *nbval).stdout
