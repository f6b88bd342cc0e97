"""The Python that the page calls, run here in CPython."""

import json

import pytest

from booktools.browser import exercise
from perceptron_lib import checker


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


def test_the_verdict_on_an_authors_cases_outlives_a_later_error():
    code = "from perceptron_lib.checker import check\ncheck(abs, [(-2, 2)])\n1 / 0"
    news = []
    assert "ZeroDivisionError" in exercise.run(code, news.append)["traceback"]
    assert "Passed." in json.loads(news[0])["verdicts"]
    assert set(exercise.CHECKS) == set(checker.__all__) - {"Report"}


def test_a_flood_of_printing_is_cut_short():
    _, printed = run("for n in range(50_000): print(n)")
    assert len(printed) < exercise.MAX_CHARACTERS + 100
    assert printed.endswith("characters are shown.]")
