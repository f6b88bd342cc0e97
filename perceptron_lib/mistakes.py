"""The record of a run's mistakes. Every variant is worked out from this alone."""

from typing import Any, NamedTuple

import numpy as np

from .rules import NEITHER, Settings, update


class Mistakes(NamedTuple):
    """Three arrays, with one entry in each for every mistake, in order."""

    visits: np.ndarray  # How many rows had been visited before it.
    rows: np.ndarray  # The number of the row.
    picked: np.ndarray  # The class that was wrongly picked.

    def part(self, which: slice) -> "Mistakes":
        """Return a stretch of the record."""
        return Mistakes(self.visits[which], self.rows[which], self.picked[which])


def replay(
    X: Any,
    y: Any,
    mistakes: Mistakes,
    weights: Any,
    biases: Any,
    settings: Settings,
    after: tuple[np.ndarray, np.ndarray],
) -> None:
    """Make the updates again, adding each new state to its zeros in `after`."""
    for k, row in enumerate(mistakes.rows):
        update(X[row], y[row], mistakes.picked[k], weights, biases, settings)
        np.add(after[0][k], weights, after[0][k])
        np.add(after[1][k], biases, after[1][k])


def repeat(
    X: Any,
    y: Any,
    mistakes: Mistakes,
    times: np.ndarray,
    weights: Any,
    biases: Any,
    settings: Settings,
) -> None:
    """Add each update to these weights and biases, as many times as `times` says."""
    for k, row in enumerate(mistakes.rows):
        repeated = Settings(times[k] * settings.rate, settings.fit_bias, 0.0, NEITHER)
        update(X[row], y[row], mistakes.picked[k], weights, biases, repeated)


def lifetimes(mistakes: Mistakes, n_visits: int) -> np.ndarray:
    """Return for how many visits the start, and each later state, was the latest."""
    return np.diff(mistakes.visits, prepend=0, append=float(n_visits))


def per_iteration(mistakes: Mistakes, n_rows: int, n_iter: int) -> np.ndarray:
    """Return how many mistakes each iteration made."""
    return np.bincount(mistakes.visits // n_rows, minlength=n_iter)


def row_counts(
    mistakes: Mistakes, y: np.ndarray, n_classes: int, times: Any
) -> np.ndarray:
    """Return how often each class has gained each row, less how often it lost it."""
    counts = np.zeros((n_classes, len(y)))
    np.add.at(counts, (y[mistakes.rows], mistakes.rows), times)
    np.subtract.at(counts, (mistakes.picked, mistakes.rows), times)
    return counts
