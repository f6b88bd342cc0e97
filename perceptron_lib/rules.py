"""The perceptron's learning rule, in plain Python.

Classes are numbered from 0, and `y` holds those numbers. `weights` has a list of
weights for each class, and `biases` a number for each. Two classes need only one list
and one bias, which belong to class 1: it is the positive class.
"""

from collections import namedtuple
from math import isfinite

Row = list  # of numbers
Table = list  # of rows

# The options, in one bundle. `tie_class` is the class that wins a tie: 0, 1 or NEITHER.
Settings = namedtuple("Settings", ["rate", "fit_bias", "margin", "tie_class"])
NEITHER = -2  # not any class's number, so that a tie is a mistake for both


def one_iteration(
    X: Table, y: list, order: list, weights: Table, biases: Row, settings: Settings
) -> list:
    """Visit the rows in this order. After each mistake, change the weights in place.

    Return the mistakes: for each, the row's number and the class wrongly picked.
    """
    mistakes = []
    for row_number in order:
        x, label = X[row_number], y[row_number]
        picked = pick(x, label, weights, biases, settings)
        if picked != label:
            update(x, label, picked, weights, biases, settings)
            mistakes.append((row_number, picked))
    return mistakes


def score(x: Row, weights: Row, bias: float) -> float:
    """Work out ``weights @ x + bias``, adding in the same order on every computer.

    Here `weights` is one class's list. Computers round, so the order can matter.
    """
    total = 0
    for j in range(len(x)):
        total += weights[j] * x[j]
    return total + bias


def pick(x: Row, label: int, weights: Table, biases: Row, settings: Settings) -> int:
    """Predict the class of a training row, strictly.

    It is told the true `label` only so that a tie between two classes can count as a
    mistake. So can a narrow win: `margin`, usually 0, is the lead that a row needs.
    """
    if len(weights) > 1:  # three or more classes
        return contest(x, label, weights, biases, settings.margin)
    label_sign = 1 if label == 1 else -1
    agreement = label_sign * finite(score(x, weights[0], biases[0]))
    if agreement > settings.margin:
        return label  # right
    if agreement == settings.margin and label == settings.tie_class:
        return label  # a tie, which this class wins
    return 1 - label  # wrong, so the other class: 1 for 0, and 0 for 1


def contest(x: Row, label: int, weights: Table, biases: Row, margin: float) -> int:
    """Return the first class with the highest score."""
    winner, highest = 0, 0.0
    for k in range(len(weights)):
        bias = biases[k]
        if k == label:
            bias -= margin  # a handicap, for this contest only
        class_score = finite(score(x, weights[k], bias))
        if k == 0 or class_score > highest:  # class 0 leads to begin with
            winner, highest = k, class_score
    return winner


def update(
    x: Row, label: int, picked: int, weights: Table, biases: Row, settings: Settings
) -> None:
    """The true class gains the row, and the class that was wrongly picked loses it."""
    rate = settings.rate
    if len(weights) == 1:  # two classes, with one list of weights
        label_sign = 1 if label == 1 else -1
        add(weights[0], label_sign * rate, x)
        if settings.fit_bias:
            biases[0] += label_sign * rate
    else:  # three or more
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
    """Pass a score on, or stop with an error if it is infinite or not a number."""
    if not isfinite(number):
        raise OverflowError
    return number
