"""Write training functions as learners might: any style, with any one bug."""

import itertools
import random
import textwrap

import numpy as np

# Each style is a set of replacements for these parts of one template.
TEMPLATE = """
def fit(X, y, max_iter):
    n, d = X.shape
    rate = {rate}
    {prepare}
    w, b = {start}
    {before}
    for iteration in {iterations}:
        {each_pass}
        mistakes = 0
        old_w, old_b = np.array(w), b
        for i in {order}:
            x, label = X[i], y[i]
            s = {score}
            wrong = {wrong}
            step = rate * {step}
            mistakes += int(wrong)
            if {when}:
                {update}
                {update_bias}
        if {stop}:
            break
    return {result}
"""
PLAIN = {
    "rate": "1",
    "prepare": "",
    "start": "np.zeros(d), 0.0",
    "before": "",
    "iterations": "range(max_iter)",
    "each_pass": "",
    "order": "range(n)",
    "score": "x @ w + b",
    "wrong": "label * s <= 0",
    "step": "label",
    "when": "wrong",
    "update": "w += step * x",
    "update_bias": "b += step",
    "stop": "mistakes == 0",
    "result": "w, b",
}

TIES = [
    {},
    {"wrong": "(1 if s > 0 else -1) != label"},
    {"wrong": "(1 if s >= 0 else -1) != label"},
    {"wrong": "np.sign(s) != label", "step": "(label - np.sign(s))"},
    {"wrong": "(s > 0) != (label > 0)", "step": "(int(label > 0) - int(s > 0))"},
]
RATES = [{"rate": rate} for rate in ("1", "0.1", "0.5", "0.01", "7")]
STARTS = [
    {},
    {"start": "np.random.rand(d), 0.0"},
    {"start": "np.random.randn(d), np.random.randn()"},
    {"start": "np.random.default_rng(3).normal(size=d), 0.25"},
    {"start": "rng.normal(size=d), rng.normal()"},
    {"start": "np.ones(d), 1.0"},
]
ORDERS = [
    {},
    {"order": "np.random.permutation(n)"},
    {"order": "rng.permutation(n)"},
    {"order": "random.sample(range(n), n)"},
    {"order": "reversed(range(n))"},
]
ARITHMETIC = [
    {},
    {"update": "w = w + step * x"},
    {
        "score": "sum(wj * xj for wj, xj in zip(w, x)) + b",
        "update": "w = [wj + step * xj for wj, xj in zip(w, x)]",
    },
]
ENDINGS = [{}, {}, {"stop": "False"}]


def styles(count, seed):
    """The plain style, and then a seeded sample of all the combinations."""
    every = list(itertools.product(TIES, RATES, STARTS, ORDERS, ARITHMETIC, ENDINGS))
    chosen = random.Random(seed).sample(every, count - 1)
    return [{}] + [{k: v for part in c for k, v in part.items()} for c in chosen]


def define(source, name="fit"):
    scope = {"np": np, "random": random, "rng": np.random.default_rng(1)}
    exec(textwrap.dedent(source), scope)
    return scope[name]


def write(style, bug=None):
    """Make the function. A bug's parts may quote the style's, as in `{start}`."""
    parts = PLAIN | style
    parts |= {key: text.format(**parts) for key, text in (bug or {}).items()}
    return define(TEMPLATE.format(**parts))


ZERO = "np.zeros(d), 0.0"
BUGS = {
    "last-row": [
        {"stop": "not wrong"},
        {"when": "(mistakes := int(wrong))", "stop": "mistakes == 0"},
    ],
    "unchanged": [
        {"stop": "np.array_equal(w, old_w)"},
        {"stop": "np.allclose(w, old_w) and np.isclose(b, old_b)"},
    ],
    "strict": [
        {"start": ZERO, "wrong": "label * s < 0"},
        {"start": ZERO, "wrong": "(label > 0 and s < 0) or (label < 0 and s > 0)"},
        {"start": "[0] * d, 0", "wrong": "s * label < 0", "update": "w = w + step * x"},
    ],
    "flipped": [{"step": "-{step}"}, {"update": "w = w - step * x"}],
    "bias-fixed": [{"update_bias": ""}, {"result": "w, 0"}],
    "bias-flipped": [
        {"update_bias": "b -= step"},
        {"score": "x @ w - b", "update_bias": "b -= step"},
    ],
    "bias-one-way": [{"update_bias": "b += rate"}],
    "zero-one": [
        {"wrong": "int(s > 0) != label", "step": "label"},
        {"wrong": "int(s >= 0) != label", "step": "(label - int(s >= 0))"},
    ],
    "correct-rows": [
        {"when": "True", "step": "label"},
        {"when": "not wrong", "step": "label", "stop": "False"},
    ],
    "one-pass": [
        {"iterations": "range(1)"},
        {"stop": "True"},
        {"before": "rows = iter({order})", "order": "rows", "stop": "False"},
    ],
    "reset": [{"each_pass": "w, b = {start}"}, {"each_pass": "w = np.zeros(d)"}],
    "integer-weights": [
        {"start": "np.zeros(d, dtype=int), 0", "update": "w += step * x"},
        {"start": "np.array([0] * d), 0", "update": "w[:] = w + step * x"},
    ],
    "changes-data": [
        {"prepare": "X *= 2"},
        {"start": "X[0], 0.0", "update": "w += step * x"},
        {"prepare": "p = np.roll(range(n), 1); X[:], y[:] = X[p], y[p]"},
    ],
    "endless": [
        {"iterations": "iter(int, 1)"},
        {"before": "while True: pass"},
    ],
}

# Bugs that the checker has no name for, chosen to look like those that it has.
UNKNOWN_BUGS = [
    {"order": "range(n - 1)"},
    {"order": "range(1, n)"},
    {"update": "w = step * x"},
    {"update": "pass"},
    {"update": "w + step * x", "update_bias": "b + step"},
    {"rate": "0"},
    {"update": "w = w + step"},
    {"update": "w = w + rate * x"},
    {"update_bias": "b = step"},
    {"each_pass": "b = 0"},
    {"stop": "mistakes <= 1"},
    {"stop": "iteration == 1"},
    {"stop": "iteration == 2"},
    {"stop": "b == old_b"},
    {"result": "-np.array(w), -b"},
    {"result": "np.array(w) * np.nan, b"},
]
