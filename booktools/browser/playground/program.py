"""Write a program that gives the page's result on the reader's own computer.

The library rounds. So the page first tries its arithmetic, and offers the plainest
program that makes every decision as the page did.
"""

from . import kernels, run, variants
from .run import ROUNDED, SCALED, Work
from .variants import Model, fit

KERNEL = [("gamma", 1.0), ("average", False)]
HISTORY = [("keep_history", True)]
CLASSES: dict = {
    "plain": ("Perceptron", HISTORY),
    "pocket": ("PocketPerceptron", HISTORY),
    "averaged": ("AveragedPerceptron", HISTORY),
    "voted": ("VotedPerceptron", HISTORY),
    "quadratic": ("KernelPerceptron", [("degree", 2)] + KERNEL),
    "gaussian": ("KernelPerceptron", [("kernel", "rbf")] + KERNEL),
}

INSTALL = """\
# This needs the book's library. To install it, run this in a terminal:
#     python -m pip install {}
"""
WITH_LIBRARY = """\
import numpy as np
from perceptron_lib import {name}

points = np.array([  # x1, x2, label
{points}])
X, y = points[:, :2], points[:, 2].astype(int)
{scaling}
model = {name}(
{options}).fit(X, y)
print("updates:", model.n_updates_, "iterations:", model.n_iter_)
print("wrong points:", (np.flatnonzero(model.predict(X) != y) + 1).tolist())
"""
AT_RATE_1 = """
# Rounding would decide a tie here. So train at a rate of 1, which from zero weights
# makes the same updates as any other.
"""
IN_WHOLE_NUMBERS = """\
# Scale the points up to whole numbers too, with a third feature for the bias.
rate, unit = {}, {}
X = np.column_stack([X, np.full(len(X), {})])
X = np.round(X * unit)
"""
WEIGHTS = 'print("weights:", model.weights_, "bias:", model.bias_)\n'
SCALED_WEIGHTS = """\
learned = model.weights_ * rate / unit
print("weights:", learned[..., :2], "bias:", learned[..., 2])
"""
WITH_OWN_CODE = """\
# Rounding would decide a tie on these points, and the library's classes round. So this
# is the playground's own code, which does not. Your points are at the end.
{code}

state = {settings}
state["points"] = [  # x1, x2, label
{points}]
model = finish(fit(state, EXACT))
print("updates:", len(model.run.rows), "iterations:", len(model.run.counts))
print("wrong points:", [row + 1 for row in model.wrong])
"""
OWN_WEIGHTS = """\
unit, rate = model.run.unit, state["rate"] / model.share
learned = [(w1 / unit, w2 / unit, b / unit**2) for w1, w2, b in model.lines]
print("weights and bias:", [[rate * value for value in line] for line in learned])
"""


def listed(state: dict) -> str:
    return "".join(
        [f"    [{x1}, {x2}, {label}],\n" for x1, x2, label in state["points"]]
    )


def with_library(model: Model, scaled: bool) -> str:
    """Return a program that fits one of the library's classes."""
    state, has_bias = model.run.state, model.run.has_bias
    name, options = CLASSES[state["variant"]]
    in_whole_numbers = scaled and name != "KernelPerceptron"
    options = options + [
        ("learning_rate", 1 if scaled else state["rate"]),
        ("fit_bias", has_bias and not in_whole_numbers),
        ("tie", state["tie"]),
        ("max_iter", state["limit"]),
        ("shuffle", state["order"] == "shuffled"),
        ("random_state", state["seed"]),
    ]
    scaling, weights = AT_RATE_1 if scaled else "", WEIGHTS
    if in_whole_numbers:
        scaling += IN_WHOLE_NUMBERS.format(state["rate"], model.run.unit, int(has_bias))
        weights = SCALED_WEIGHTS
    lines = "".join(
        ["    " + key + "=" + repr(value) + ",\n" for key, value in options]
    )
    text = WITH_LIBRARY.format(
        name=name, points=listed(state), scaling=scaling, options=lines
    )
    return text + (weights if model.lines else "")


def with_own_code(model: Model) -> str:
    """Return a program that holds the modules by which the page trained."""
    state, code = model.run.state, []
    for module in (run, kernels, variants):
        with open(str(module.__file__), encoding="utf-8") as file:
            code += [line for line in file if not line.startswith("from .")]
    names = "variant", "bias", "tie", "rate", "limit", "order", "seed"
    settings = repr({name: state[name] for name in names})
    text = WITH_OWN_CODE.format(
        code="".join(code), settings=settings, points=listed(state)
    )
    return text + (OWN_WEIGHTS if model.lines else "")


def write(model: Model, wheel: str) -> Work:
    """Return the program. `wheel` is the address of the library."""
    for arithmetic in (ROUNDED, SCALED):
        if arithmetic == model.run.arithmetic or model.agrees_with(
            (yield from fit(model.run.state, arithmetic))
        ):
            return INSTALL.format(wheel) + with_library(model, arithmetic == SCALED)
    return INSTALL.format(wheel) + with_own_code(model)
