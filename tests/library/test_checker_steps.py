"""The checks for predicting, the multiclass update and averaging."""

import itertools

import numpy as np
import pytest

from perceptron_lib import AveragedPerceptron
from perceptron_lib.checker import check_average, check_multiclass_update, check_predict

from .learners import define


def verdict(report):
    return "passed" if report.passed else report.cause


@pytest.mark.parametrize("above", [">", ">="])
@pytest.mark.parametrize(
    ("expected", "labels"),
    [
        ("passed", "np.where(X @ w + b > 0, 1, -1)"),
        ("passed", "[1.0 if sum(x * w) + b > 0 else -1.0 for x in X]"),
        ("passed", "(2 * (X @ w[:, None] > -b) - 1)"),
        ("zero-one", "X @ w + b > 0"),
        ("zero-one", "[int(x @ w + b > 0) for x in X]"),
        ("scores", "X @ w + b"),
        ("flipped", "np.where(X @ w + b > 0, -1, 1)"),
        ("no-bias", "np.where(X @ w > 0, 1, -1)"),
        ("bias-flipped", "np.where(X @ w > b, 1, -1)"),
        ("bias-repeated", "np.where((X * w + b).sum(axis=1) > 0, 1, -1)"),
        ("threshold", "np.where(X @ w + b > 0.5, 1, -1)"),
        ("sign-of-zero", "np.sign(X @ w + b)"),
        ("crash", "1 if X @ w + b > 0 else -1"),
        ("shape", "1 if X[0] @ w + b > 0 else -1"),
        ("changes-data", "np.where(np.multiply(X, w, X).sum(1) + b > 0, 1, -1)"),
        (None, "np.ones(len(X))"),
        (None, "np.where(X @ w > 0, 1, 0)"),
        (None, "np.where(np.trunc(X @ w + b) > 0, 1, -1)"),
    ],
)
def test_predict(expected, labels, above):
    predict = define(f"def f(X, w, b): return {labels.replace('>', above)}", "f")
    assert verdict(check_predict(predict)) == expected


UPDATE = """
def f(W, b, x, label):
    {copy}
    rate = {rate}
    s = {scores}
    guess = {guess}
    if {when}:
        {gain}
        {loss}
        {biases}
    return W, b
"""
RIGHT_UPDATE = {
    "scores": "W @ x + b",
    "when": "guess != label",
    "gain": "W[label] += rate * x",
    "loss": "W[guess] -= rate * x",
    "biases": "b[label] += rate; b[guess] -= rate",
}


@pytest.mark.parametrize(
    ("expected", "parts"),
    [
        ("passed", {}),
        ("passed", {"when": "True"}),  # the gain and the loss cancel
        ("no-loss", {"loss": "", "biases": "b[label] += rate"}),
        ("no-gain", {"gain": "", "biases": "b[guess] -= rate"}),
        ("flipped", {"gain": "rate = -rate; W[label] += rate * x"}),
        ("bias-fixed", {"biases": ""}),
        ("bias-flipped", {"biases": "b[label] -= rate; b[guess] += rate"}),
        (
            "all-rivals",
            {
                "loss": "W -= rate * x; W[label] += rate * x",
                "biases": "b -= rate; b[label] += 2 * rate",
            },
        ),
        (
            "times-label",
            {
                "gain": "W[label] += label * rate * x",
                "loss": "W[guess] -= label * rate * x",
                "biases": "b[label] += label * rate; b[guess] -= label * rate",
            },
        ),
        (
            "bias-times-label",
            {"biases": "b[label] += label * rate; b[guess] -= label * rate"},
        ),
        ("bias-both-up", {"biases": "b[label] += rate; b[guess] += rate"}),
        ("lowest", {"scores": "-(W @ x + b)"}),
        ("no-bias", {"scores": "W @ x"}),
        (
            "correct-rows",
            {"when": "(guess := max({*range(len(s))} - {label}, key=s.item)) + 1"},
        ),
        ("strict", {"when": "s[guess] > s[label]"}),
        ("changes-data", {"gain": "x *= 2"}),
        (None, {"when": "False"}),
        (None, {"gain": "W[label] = x"}),
        (None, {"loss": "W[guess] += rate * x"}),
        (None, {"scores": "np.maximum(W @ x + b, 0)"}),
    ],
    ids=str,
)
def test_multiclass_update(expected, parts):
    copies = ["", "W, b = W.copy(), np.array(b)"]
    guesses = ["s.argmax()", "len(s) - 1 - s[::-1].argmax()"]
    for copy, rate, guess in itertools.product(copies, [1, 0.1], guesses):
        source = UPDATE.format(
            copy=copy, rate=rate, guess=guess, **RIGHT_UPDATE | parts
        )
        assert verdict(check_multiclass_update(define(source, "f"))) == expected, source


AVERAGE = """
def f(X, y, max_iter):
    w, b, ws, bs = np.zeros(X.shape[1]), 0, [], []
    def keep():
        ws.append({kept}); bs.append(b)
    {start}
    for _ in range(max_iter):
        clean = True
        {before_pass}
        for x, label in zip(X, y):
            s = x @ w + b
            {before_row}
            if {wrong}:
                w += label * x; b += label; clean = False
                {on_update}
            {after_row}
        {after_pass}
    return {result}
"""
RIGHT_AVERAGE = dict.fromkeys(
    ["start", "before_pass", "before_row", "on_update", "after_pass"], ""
) | {"kept": "w.copy()", "after_row": "keep()", "result": "np.mean(ws, 0), np.mean(bs)"}


@pytest.mark.parametrize(
    "wrong", ["label * s <= 0", "(s > 0) != (label > 0)", "(s >= 0) != (label > 0)"]
)
@pytest.mark.parametrize(
    ("expected", "parts"),
    [
        ("passed", {}),
        ("passed", {"result": "list(sum(v / len(ws) for v in ws)), sum(bs) / len(bs)"}),
        ("not-averaged", {"result": "w, b"}),
        ("weights-not-averaged", {"kept": "w"}),
        ("bias-not-averaged", {"result": "np.mean(ws, 0), b"}),
        ("divisor", {"result": "sum(ws), sum(bs)"}),
        ("divisor", {"result": "sum(ws) / max_iter, sum(bs) / max_iter"}),
        ("divisor", {"start": "keep()"}),
        ("updates-only", {"after_row": "", "on_update": "keep()"}),
        ("once-a-pass", {"after_row": "", "after_pass": "keep()"}),
        ("before-row", {"after_row": "", "before_row": "keep()"}),
        ("early-stop", {"after_pass": "if clean: break"}),
        ("last-pass", {"before_pass": "ws.clear(); bs.clear()"}),
        (None, {"result": "np.median(ws, 0), np.median(bs)"}),
        (None, {"on_update": "b -= label"}),
    ],
    ids=str,
)
def test_average(expected, parts, wrong):
    source = AVERAGE.format(wrong=wrong, **RIGHT_AVERAGE | parts)
    assert verdict(check_average(define(source, "f"))) == expected


def test_average_agrees_with_the_library():
    def fit(X, y, max_iter):
        model = AveragedPerceptron(max_iter=max_iter, shuffle=False).fit(X, y)
        return model.weights_, model.bias_

    assert check_average(fit).passed


def test_average_expects_the_mean_worked_by_hand():
    # On 1 -> -1, 2 -> +1 the two states are (-1, -1) and (1, 0).
    report = check_average(lambda X, y, max_iter: (np.full(X.shape[1], 9), 9))
    assert report.evidence["Expected"] == "weights = [0]\nbias = -0.5"
