"""What every check does with a function that misbehaves, and how reports look."""

import random
import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from perceptron_lib import checker

from .learners import define, write

CHECKS = [getattr(checker, name) for name in checker.__all__ if "check_" in name]
CHECKS.append(partial(checker.check, cases=[((1, 2), 3)]))


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize(
    ("cause", "body"),
    [
        ("unwritten", "..."),
        ("unwritten", "'A docstring.'\n    ..."),
        ("unwritten", "raise NotImplementedError"),
        ("no-return", "a = 1\n    b = 2"),
        ("shape", "return np.zeros(7), 0, 0"),
        ("shape", "return 'weights', [[1], [1, 2]]"),
        ("crash", "return 1 / 0"),
        ("crash", "raise SystemExit"),
        ("crash", "return f(*args)"),
        ("endless", "while True: pass"),
        ("endless", "while True:\n        print(np.zeros(2).size)"),
        ("endless", "return [0 for _ in iter(int, 1) if False]"),
    ],
)
def test_misbehaviour_becomes_a_report(check, cause, body):
    report = check(define(f"def f(*args):\n    {body}", "f"))
    assert (report.passed, report.cause) == (False, cause)


@pytest.mark.parametrize("catch", ["except Exception", "except", "finally"])
def test_an_endless_loop_cannot_catch_its_way_out(catch):
    fit = define(f"""
    def fit(X, y, max_iter):
        while True:
            try:
                for _ in range(1000):
                    max_iter += 1
            {catch}:
                continue
    """)
    assert checker.check_fit(fit).cause == "endless"


@pytest.mark.parametrize(
    "result", ["b, w", "w", "np.append(w, b)", "np.append(w, b), b"]
)
def test_wrong_return_shapes(result):
    report = checker.check_fit(write({"result": result}))
    assert report.cause == "shape"
    assert "weights: an array of shape (2,)" in report.message


@pytest.mark.parametrize(
    ("body", "hint"),
    [
        ("return weights @ X.T.T[:1]", "one weight for each"),
        ("return 1 if X @ weights > 0 else -1", "np.where"),
        ("return X[np.max(weights)]", "np.argmax"),
        ("return sign(X @ weights)", "spelling"),
        ("return X ^ 2", "a power is written **"),
        ("return [1] @ [2]", "plain lists"),
        ("return f(X, weights, bias)", "calls itself"),
        ("return eval('np', {})", "import numpy as np"),
    ],
)
def test_common_errors_are_put_plainly(body, hint):
    predict = define(f"def f(X, weights, bias):\n    {body}", "f")
    assert hint in " ".join(checker.check_predict(predict).evidence["Meaning"].split())


def test_a_result_given_in_place_of_the_function():
    assert checker.check_fit((np.zeros(2), 0)).cause == "not-a-function"


def test_an_interrupt_still_interrupts():
    def fit(X, y, max_iter):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        checker.check_fit(fit)


def test_a_crash_shows_its_line_as_text_with_no_address_or_path():
    def fit(X, y, max_iter):
        raise ValueError(f"<script>alert(1)</script> {object()}")

    report = checker.check_fit(fit)
    assert report.evidence["Line"].startswith("raise ValueError")
    assert "<script>alert(1)</script> <object object>" in repr(report)
    assert "<script" not in report._repr_html_()
    assert "&lt;script&gt;" in report._repr_html_()
    assert __file__ not in report.message


def test_a_report_is_repeatable_and_true_only_if_passed():
    fit = write({"start": "np.random.randn(d), random.random()"}, {"update_bias": ""})
    first, second = checker.check_fit(fit), checker.check_fit(fit)
    assert first._repr_html_() == second._repr_html_()
    assert not first
    assert checker.check_fit(write({}))


def test_a_check_leaves_no_trace(capsys):
    def state():
        numpy_state = np.random.get_state()  # noqa: NPY002
        return sys.gettrace(), random.getstate(), numpy_state[1].tobytes()

    before = state()
    checker.check_fit(write({"prepare": "print(np.random.rand(), random.random())"}))
    checker.check_fit(write({"before": "while True: pass"}))
    assert state() == before
    assert capsys.readouterr().out == ""


def test_needs_numpy_alone():
    code = "import sys, perceptron_lib.checker; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"scipy", "pandas", "matplotlib", "numba", "sklearn"} & set(loaded)
