"""One pass over the data, for each update rule.

These functions are what the book shows, what runs in plain Python, and what Numba
compiles. Each pass visits `rows` in order, changes `weights` and `biases` in place,
writes the wrongly favoured class into `rivals` at every update, and returns the number
of updates. Labels in `y` are class numbers, from 0.
"""

from typing import NamedTuple

from ._compiled import Vector, add, compilable, exact_score, quick_score

# Rows this far ahead are fetched from memory while the present one is scored.
LOOK_AHEAD = 8


class Settings(NamedTuple):
    """The numbers that steer a pass."""

    rate: float
    constant: float  # The input that the bias multiplies: 1, or 0 for no bias.
    margin: float
    tie_label: int  # The label that is content with a tie: 0, 1, or -1 for neither.
    shuffle: bool
    degree: int = 0  # Of a polynomial kernel. 0 stands for the Gaussian kernel.
    gamma: float = 0.0
    coef0: float = 0.0


@compilable
def needs_update(agreement: float, label: int, settings: Settings) -> bool:
    """Say whether a row's label times its score is too small."""
    if agreement == settings.margin:
        return label != settings.tie_label
    return agreement < settings.margin


@compilable
def binary_pass(
    X: Vector,
    y: Vector,
    rows: Vector,
    weights: Vector,
    biases: Vector,
    settings: Settings,
    rivals: Vector,
) -> int:
    """Move the weights towards each positive row missed, away from each negative."""
    n_updates, w, last = 0, weights[0], len(rows) - 1
    for step, row in enumerate(rows):
        x, label, upcoming = X[row], y[row], X[rows[min(step + LOOK_AHEAD, last)]]
        sign = 2.0 * label - 1.0
        score, doubt = quick_score(x, w, biases[0], upcoming)
        if not abs(sign * score - settings.margin) > doubt:  # Too close to call.
            score = exact_score(x, w, biases[0])
        if needs_update(sign * score, label, settings):
            update(weights, biases, x, label, 1 - label, settings)
            rivals[step] = 1 - label
            n_updates += 1
    return n_updates


@compilable
def best_class(
    x: Vector,
    weights: Vector,
    biases: Vector,
    label: int,
    margin: float,
    upcoming: Vector,
) -> int:
    """Return the first class with the highest score, once `label` has paid `margin`."""
    best, top_bias = label, biases[label] - margin
    top, top_doubt = quick_score(x, weights[label], top_bias, upcoming)
    for k in range(len(weights)):
        if k == label:
            continue
        score, doubt = quick_score(x, weights[k], biases[k], x[:0])
        if not abs(score - top) > doubt + top_doubt:  # Too close to call.
            score = exact_score(x, weights[k], biases[k])
            top = exact_score(x, weights[best], top_bias)
        if score > top or (score == top and k < best):
            best, top, top_bias, top_doubt = k, score, biases[k], doubt
    return best


@compilable
def multiclass_pass(
    X: Vector,
    y: Vector,
    rows: Vector,
    weights: Vector,
    biases: Vector,
    settings: Settings,
    rivals: Vector,
) -> int:
    """On a mistake the true class gains the row, and the predicted class loses it."""
    n_updates, last = 0, len(rows) - 1
    for step, row in enumerate(rows):
        x, label, upcoming = X[row], y[row], X[rows[min(step + LOOK_AHEAD, last)]]
        rival = best_class(x, weights, biases, label, settings.margin, upcoming)
        if rival != label:
            update(weights, biases, x, label, rival, settings)
            rivals[step] = rival
            n_updates += 1
    return n_updates


@compilable
def update(
    weights: Vector,
    biases: Vector,
    x: Vector,
    label: int,
    rival: int,
    settings: Settings,
    times: float = 1.0,
) -> None:
    """Add the row to the true class's weights, and take it from the rival's.

    Two classes share one weight vector, which belongs to the positive class.
    """
    rate, constant = times * settings.rate, settings.constant
    if len(biases) == 1:
        step = rate if label == 1 else -rate
        add(weights[0], step, x)
        biases[0] += step * constant
    else:
        add(weights[label], rate, x)
        add(weights[rival], -rate, x)
        biases[label] += rate * constant
        biases[rival] -= rate * constant
