"""The Python that the page calls, run here in CPython."""

import json

import numpy as np
import pytest

from booktools.browser import exercise, training
from booktools.pages import ROOT, read_presets

PRESETS = read_presets(ROOT)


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
    news = []
    ending = exercise.run(code, lambda text: news.append(json.loads(text)))
    return ending, "".join(item.get("printed", "") for item in news)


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
