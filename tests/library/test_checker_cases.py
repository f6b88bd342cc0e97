"""The check that takes an author's own cases."""

import re

import numpy as np
import pytest

from booktools.pages import ROOT, code_cells, read_cells
from perceptron_lib.checker import check

from .learners import define

# 2 + 3 - 4 = 1, and then the bias alone.
CASES = [
    (([2, -5, 3], -4, [1, 0, 1]), 1),
    (([1, 1], 0.5, [0, 0]), 0.5, "Mind the `bias`."),
]


def score(body):
    return define(f"def score(weights, bias, x):\n    {body}", "score")


def cause(got, expected, **options):
    report = check(lambda: got, [((), expected)], **options)
    return "passed" if report.passed else report.cause


def test_a_right_function_passes():
    report = check(score("return weights @ x + bias"), CASES, arrays=True)
    assert report.message == "Passed. Your function got 2 cases out of 2 right."


def test_the_first_failing_case_is_shown_with_its_note():
    wrong = score("return weights @ x + int(bias)")
    report = check(wrong, [*CASES, (([1], 0.25, [1]), 1.25)], arrays=True)
    assert report.message.startswith(
        "Not yet. Your function gave a wrong answer.\n\n"
        "Call:     score(weights=[1, 1], bias=0.5, x=[0, 0])\n"
        "Expected: 0.5\n"
        "Got:      0\n\n"
        "About this case: Mind the `bias`.\n\n"
    )
    assert "bias</code>.</div>" in report._repr_html_()
    assert "Mind" not in check(score("return 7"), CASES).message


@pytest.mark.parametrize(
    ("verdict", "got", "expected"),
    [
        ("passed", 0.1 + 0.2, 0.3),
        ("passed", 0.1 + 0.2 - 0.3, 0),
        ("passed", np.float32(12345.678), 12345.678),
        ("passed", np.full(1000, 0.1, np.float32).cumsum()[-1], 100),
        ("passed", np.array(2.0), 2),
        ("passed", np.inf, np.inf),
        ("passed", np.True_, True),
        ("passed", True, 1),
        ("passed", np.str_("spam"), "spam"),
        ("passed", np.eye(2), [(1, 0), (0, 1)]),
        ("passed", [[1, 2], 3, None], (np.array([1, 2]), 3, None)),
        ("passed", {"b": np.ones(1), "a": 0.1 + 0.2}, {"a": 0.3, "b": [1]}),
        ("passed", np.zeros(0), []),
        ("value", 1 / 3, 0.3333),
        ("value", 1_000_001, 1_000_000),
        ("value", -np.inf, np.inf),
        ("value", False, True),
        ("value", "Spam", "spam"),
        ("value", ([1, 2], 4), ([1, 2], 3)),
        ("value", {"a": 1, "b": 2}, {"a": 1}),
        ("value", {"a": 2}, {"a": 1}),
        ("nan", np.nan, 1),
        ("nan", np.array([1, np.nan]), [1, 2]),
        ("shape", 1, [1, 1]),
        ("shape", np.ones(1), 1),
        ("shape", np.ones((2, 1)), [1, 1]),
        ("shape", [1, 2, 3], [1, 2]),
        ("shape", "1", 1),
        ("shape", "ab", ["a", "b"]),
        ("shape", [0], [None]),
        ("shape", np.ndarray, [1]),
    ],
)
def test_what_counts_as_the_same(verdict, got, expected):
    assert cause(got, expected) == verdict


def test_an_author_may_choose_the_tolerance():
    assert cause([1 / 3], [0.3333], tolerance=1e-4) == "passed"
    assert cause([1 / 3], [0.3332], tolerance=1e-4) == "value"
    assert cause(0, 1e-9, tolerance=0) == "value"
    assert cause(11, 10, tolerance=1) == "passed"


def test_none_may_be_the_right_answer():
    cases = [("b", None), ("a", 1)]
    assert check(lambda key: {"a": 1}.get(key), cases)
    assert check(lambda key: None, cases).cause == "unwritten"
    assert check(lambda key: {"a": 1}.get(key), [*cases, ("c", 2)]).cause == "no-return"


def test_only_with_arrays_do_lists_become_arrays():
    def kinds(*arguments):
        return [getattr(a, "dtype", type(a)).__class__.__name__ for a in arguments]

    given = ([[1, 2]], [True], ["a"], np.int8([1]), (1, 2), 3)
    as_arrays = ["Float64DType", "BoolDType", "StrDType", "Int8DType", "type", "type"]
    assert check(kinds, [(given, as_arrays)], arrays=True)
    assert check(lambda x: x + x, [([1], [1, 1])])
    assert check(lambda x: x + x, [([1], [2])], arrays=True)


@pytest.mark.parametrize("arrays", [False, True])
def test_a_function_cannot_spoil_the_cases(arrays):
    def spoil(first, second):
        first[0][0] += 0.5
        return first, second

    rows = [[1]]
    cases = [((rows, rows), ([[1.5]], rows))] * 2
    assert check(spoil, cases, arrays=arrays)
    report = check(spoil, [((rows, rows), 0)], arrays=arrays)
    assert report.evidence["Call"] == "spoil(first=[[1]], second=[[1]])"
    assert rows == [[1]]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("...", "does not return anything yet"),
        ("print(1)", "printed something, but returned nothing"),
        ("total = 1\n    print(total)", "printed something, but returned nothing"),
        ("total = 1\n    total += 0", "Your function returned nothing"),
    ],
)
def test_a_missing_answer_is_put_plainly(body, words):
    assert words in check(score(body), CASES).summary


def test_a_starter_gets_no_note():
    assert "Mind" not in check(score("..."), CASES[1:]).message


def test_a_crash_shows_the_call_the_error_the_line_and_the_note():
    def score(weights, bias, x):
        return {}[weights[0]]

    report = check(score, CASES[1:], arrays=True)
    assert report.evidence == {
        "Call": "score(weights=[1, 1], bias=0.5, x=[0, 0])",
        "Expected": "0.5",
        "Error": "KeyError: 1.0",
        "Line": "return {}[weights[0]]",
    }
    assert report.advice.startswith("About this case: Mind")


@pytest.mark.parametrize("parameters", ["a, b", "a, b, c, d"])
def test_a_wrong_number_of_parameters(parameters):
    report = check(define(f"def f({parameters}): ...", "f"), CASES)
    assert report.summary == "Your function should take 3 arguments."
    assert report.evidence["Yours"] == f"def f({parameters})"


def test_calls_with_defaults_stars_or_no_signature():
    def call(function):
        return check(function, [((1, 2), 0)]).evidence["Call"]

    assert call(lambda a, b, rate=1: 9) == "<lambda>(a=1, b=2)"
    assert call(lambda *values: 9) == "<lambda>(1, 2)"
    assert call(max) == "max(1, 2)"
    assert check(3, CASES).cause == "not-a-function"


def test_values_are_shown_as_a_person_types_them():
    got = {np.str_("a"): (np.float64(0.5),), 2: [{np.int64(3)}, {np.True_}, 123456789]}
    report = check(lambda x, f: got, [((np.float32(0.1), abs), np.array([True]))])
    assert report.evidence == {
        "Call": "<lambda>(x=0.1, f=abs)",
        "Expected": "[True]",
        "Got": "{'a': (0.5,), 2: [{3}, {True}, 123456789]}",
    }
    assert len(check(np.zeros, [(10_000, 0)]).message) < 3_000


@pytest.mark.parametrize(
    ("cases", "options", "words"),
    [
        ([], {}, "one or more cases"),
        ({1: 2}, {}, "one or more cases"),
        ((1, 2), {}, "case 1 must be"),
        ([(1, 2), (1,)], {}, "case 2 must be"),
        ([(1, 2, "note", 4)], {}, "case 1 must be"),
        ([(1, 2, 3)], {}, "not a note"),
        ([(1, [np.nan])], {}, "nothing can equal"),
        ([(1, None)], {}, "every case expects None"),
        ([([[1], [1, 2]], 0)], {"arrays": True}, "different lengths"),
        ([(1, 2)], {"tolerance": -1}, "tolerance"),
        ([(1, 2)], {"tolerance": np.inf}, "tolerance"),
        ([(1, 2)], {"tolerance": "small"}, "tolerance"),
    ],
)
def test_an_authors_slip_is_an_error_even_with_a_starter(cases, options, words):
    with pytest.raises(ValueError, match=f"fault is in the exercise.*{words}"):
        check(lambda x: None, cases, **options)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("...", "does not return anything yet"),
        ("return (scores * labels < 0).sum()", "A score of 0 has no sign"),
        ("return (scores * labels <= 0).sum()", "Passed."),
    ],
)
def test_the_sample_for_instructors_works(body, words):
    page = (ROOT / "book" / "teaching.md").read_text("utf-8")
    sample = re.search(r"(?s)a checked exercise\n.*?````markdown\n(.*?)````", page)[1]
    (cell,) = code_cells(read_cells(sample))
    source = cell.source.replace("...", body).replace("\ncheck(", "\nreport = check(")
    assert words in define(source, "report").message
