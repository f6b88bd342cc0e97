"""The perceptron's learning rule, in plain Python.

Classes are numbered from 0, and `y` holds those numbers. `weights` has a list of
weights for each class, and `biases` a number for each. Two classes need only one list
and one bias, which belong to class 1: it is the positive class.
"""

from collections import namedtuple
from math import isfinite

Row = list  # of numbers
Table = list  # of rows

# `tie_class` is the class that a tie counts as: 0, 1, or -1 if a tie is always wrong.
Settings = namedtuple("Settings", ["rate", "fit_bias", "margin", "tie_class"])


def one_iteration(
    X: Table, y: list, order: list, weights: Table, biases: Row, settings: Settings
) -> list:
    """Visit the rows in this order, and update the weights after each mistake.

    Return the mistakes: for each, the row's number and the class wrongly picked.
    """
    mistakes = []
    for row in order:
        x, label = X[row], y[row]
        picked = pick(x, label, weights, biases, settings)
        if picked != label:
            update(x, label, picked, weights, biases, settings)
            mistakes.append((row, picked))
    return mistakes


def score(x: Row, weights: Row, bias: float) -> float:
    """Multiply and sum, from left to right, so that every computer rounds alike."""
    total = 0.0
    for j in range(len(x)):
        total += weights[j] * x[j]
    return total + bias


def pick(x: Row, label: int, weights: Table, biases: Row, settings: Settings) -> int:
    """Return the class that the weights pick for a training row.

    This is a prediction, but stricter: the row's own class, `label`, is picked only if
    it wins by the margin. The margin is usually 0.
    """
    if len(weights) > 1:
        return contest(x, label, weights, biases, settings.margin)
    sign = 1 if label == 1 else -1
    agreement = sign * finite(score(x, weights[0], biases[0]))
    if agreement > settings.margin:
        return label
    if agreement == settings.margin and label == settings.tie_class:
        return label
    return 1 - label  # the other class


def contest(x: Row, label: int, weights: Table, biases: Row, margin: float) -> int:
    """Return the first class with the highest score, with `label` held back."""
    winner, highest = 0, 0.0
    for k in range(len(weights)):
        bias = biases[k] - margin if k == label else biases[k]
        class_score = finite(score(x, weights[k], bias))
        if k == 0 or class_score > highest:
            winner, highest = k, class_score
    return winner


def update(
    x: Row, label: int, picked: int, weights: Table, biases: Row, settings: Settings
) -> None:
    """The true class gains the row, and the class that was wrongly picked loses it."""
    rate = settings.rate
    if len(weights) == 1:
        sign = 1 if label == 1 else -1
        add(weights[0], sign * rate, x)
        if settings.fit_bias:
            biases[0] += sign * rate
    else:
        add(weights[label], rate, x)
        add(weights[picked], -rate, x)
        if settings.fit_bias:
            biases[label] += rate
            biases[picked] -= rate


def add(weights: Row, amount: float, x: Row) -> None:
    """Do what NumPy writes as ``weights += amount * x``."""
    for j in range(len(x)):
        weights[j] += amount * x[j]


def finite(number: float) -> float:
    """Pass a score on, unless a missing or enormous feature has made it meaningless."""
    if not isfinite(number):
        raise OverflowError
    return number
