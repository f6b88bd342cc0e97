import numpy as np
import pytest
from sklearn import linear_model

from perceptron_lib import Perceptron
from perceptron_lib.checker import check_fit

from .learners import BUGS, UNKNOWN_BUGS, define, styles, write


def folded_bias(X, y, max_iter):
    rows = np.hstack([np.ones((len(X), 1)), X]) * y[:, None]
    w = np.zeros(rows.shape[1])
    for _ in range(max_iter):
        before = w.copy()
        clean = True
        for row in rows:
            if row @ w <= 0:
                np.add(w, row, out=w)
                clean = False
        print("moved by", w - before)
        if clean:
            break
    return w[1:], w[0]


def plain_lists(X, y, max_iter):
    X, y = X.tolist(), y.tolist()
    weights, bias, iteration, finished = [0] * len(X[0]), 0, 0, False
    while not finished and iteration < max_iter:
        iteration += 1
        finished = True
        for i in range(len(X)):
            total = bias
            for j in range(len(weights)):
                total += weights[j] * X[i][j]
            if (1 if total >= 0 else -1) != y[i]:
                finished = False
                bias += y[i]
                for j in range(len(weights)):
                    weights[j] += y[i] * X[i][j]
    return [weights, bias]


def columns(X, y, max_iter):
    w, b = np.zeros((X.shape[1], 1)), np.zeros(1)
    for _ in range(max_iter):
        for x, label in zip(X, y, strict=True):
            error = label - np.where(x @ w + b > 0, 1, -1)
            w += 0.05 * error * x[:, None]
            b += 0.05 * error
    return w, b


def dual(X, y, max_iter):
    counts, gram = np.zeros(len(X)), X @ X.T + 1
    for _ in range(max_iter):
        for i in range(len(X)):
            counts[i] += y[i] * (counts * y) @ gram[i] <= 0
    return (counts * y) @ X, counts @ y


def random_wrong_row(X, y, max_iter):
    rng = np.random.default_rng(5)
    w, b = np.zeros(X.shape[1]), 0
    for _ in range(max_iter * len(X)):
        wrong = np.flatnonzero(y * (X @ w + b) <= 0)
        if not wrong.size:
            break
        i = rng.choice(wrong)
        w, b = w + y[i] * X[i], b + y[i]
    return w, b


def batch(X, y, max_iter):
    w, b = np.zeros(X.shape[1]), 0
    for _ in range(max_iter):
        wrong = y * (X @ w + b) <= 0
        w, b = w + y[wrong] @ X[wrong], b + y[wrong].sum()
    return w, b


def restores_its_input(X, y, max_iter):
    X *= y[:, None]
    result = dual(X * y[:, None], y, max_iter)
    X *= y[:, None]
    return result


def standardises(X, y, max_iter):
    centre, spread = X.mean(axis=0), np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
    w, b = folded_bias((X - centre) / spread, y, max_iter)
    return w / spread, b - (w / spread) @ centre


def this_library(X, y, max_iter):
    model = Perceptron(max_iter=max_iter).fit(X, y)
    return model.weights_, model.bias_


def scikit_learn(X, y, max_iter):
    model = linear_model.Perceptron(max_iter=max_iter, tol=None).fit(X, y)
    return model.coef_, model.intercept_


@pytest.mark.parametrize(
    "fit",
    [
        folded_bias,
        plain_lists,
        columns,
        dual,
        random_wrong_row,
        batch,
        restores_its_input,
        standardises,
        this_library,
        scikit_learn,
    ],
)
def test_accepts_other_ways_to_write_it(fit):
    assert check_fit(fit).passed


UNUSUAL = [
    {"rate": "0.001", "start": "np.random.randn(d), np.random.randn()"},
    {"rate": "1e-9"},
    {"rate": "1000"},
    {"start": "np.random.uniform(-50, 50, d), 20.0"},
    {"start": "X[0] * 1.0, 0.0"},
    {"start": "np.zeros(d, dtype=np.float32), 0.0", "rate": "0.1"},
    {"start": "np.random.rand(d), 0.0", "wrong": "label * s < 0"},
    {"wrong": "label * s <= 1", "rate": "0.1"},
    {"step": "label / (1 + iteration) ** 0.5"},
    {"step": "label / np.sqrt(x @ x + 1)"},
    {"update_bias": "b += step * (X**2).sum(axis=1).max()"},
    {"update_bias": "b += label", "rate": "0.5"},
    {"iterations": "range(1, max_iter + 1)", "stop": "(y * (X @ w + b) > 0).all()"},
    {"order": "rng.integers(n, size=n)", "stop": "False"},
    {
        "before": "seen = set()",
        "stop": "(state := (*w, b)) in seen or seen.add(state)",
    },
]


@pytest.mark.parametrize("style", styles(30, seed=0) + UNUSUAL, ids=str)
def test_accepts_any_tie_rule_rate_start_and_order(style):
    report = check_fit(write(style))
    assert report.passed, report


@pytest.mark.parametrize(
    ("cause", "bug"),
    [(cause, bug) for cause, bugs in BUGS.items() for bug in bugs],
    ids=str,
)
def test_names_each_bug_in_any_style(cause, bug):
    for style in styles(4, seed=str(bug)):
        report = check_fit(write(style, bug))
        assert (report.passed, report.cause) == (False, cause), style


@pytest.mark.parametrize("bug", UNKNOWN_BUGS, ids=str)
def test_does_not_guess_at_other_bugs(bug):
    report = check_fit(write({}, bug))
    assert (report.passed, report.cause) == (False, None)
    assert "cannot name the cause" in report.advice


@pytest.mark.parametrize("stop", ["mistakes <= 1", "iteration == 1", "b == old_b"])
def test_does_not_take_another_early_stop_for_the_last_row(stop):
    report = check_fit(write({"order": "rng.permutation(n)"}, {"stop": stop}))
    assert (report.passed, report.cause) == (False, None)


@pytest.mark.parametrize(
    ("cause", "bug"),
    [
        ("max-iter", {"iterations": "range(100)"}),
        ("max-iter", {"iterations": "range(1, max_iter)"}),
        ("inner-break", {"update_bias": "b += step\n            else: break"}),
        (
            "inner-break",
            {"update_bias": "b += step\n            if not mistakes: break"},
        ),
        ("bias-misused", {"score": "x @ w"}),
        ("bias-misused", {"wrong": "label * w @ x + b <= 0"}),
    ],
    ids=str,
)
def test_names_slips_in_the_plain_style(cause, bug):
    report = check_fit(write({}, bug))
    assert (report.passed, report.cause) == (False, cause)


def test_running_on_after_a_clean_iteration_passes_with_a_remark():
    report = check_fit(write({"stop": "False"}))
    assert report.passed
    assert "time is wasted" in report.advice
    assert check_fit(write({})).advice == ""


def test_the_evidence_is_the_smallest_case_and_can_be_rerun():
    fit = write({}, BUGS["bias-fixed"][0])
    report = check_fit(fit)
    assert report.evidence["Given"] == "X = [[1], [2]]\ny = [-1, 1]\nmax_iter = 200"
    weights, _ = fit(np.array([[1.0], [2.0]]), np.array([-1, 1]), 200)
    assert report.evidence["Got"].startswith(f"weights = [{weights[0]:g}]\nbias = 0")


def test_the_first_tutorial_style_stopping_bug():
    fit = define("""
    def fit(X, y, max_iter):
        w, b = np.zeros(X.shape[1]), 0
        for _ in range(max_iter):
            for x, label in zip(X, y):
                done = True
                if (1 if x @ w + b >= 0 else -1) != label:
                    w, b, done = w + label * x, b + label, False
            if done:
                return w, b
        return w, b
    """)
    assert check_fit(fit).cause == "last-row"
