"""Scores, predictions and class numbers for a whole table at once."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .rules import score


def chunks(n_rows: int, numbers_per_row: int, size: int = 2**16) -> Iterator[slice]:
    """Cut ``range(n_rows)`` into slices that hold about `size` numbers each."""
    step = max(1, size // max(1, numbers_per_row))
    return (slice(start, start + step) for start in range(0, n_rows, step))


def dot_products(columns: Any, X: Any) -> Any:
    """Return ``X @ columns``, with every sum added up as a score is."""
    # Given whole arrays in place of numbers, `score` does all the sums side by side.
    return score(columns, X.T[:, :, None], 0.0)


def all_scores(X: np.ndarray, weights: np.ndarray, biases: np.ndarray) -> np.ndarray:
    """Return the score that each weight vector gives each row, as (vectors, rows)."""
    scores = dot_products(X.T, weights) + biases[:, None]
    if not np.isfinite(scores).all():
        raise OverflowError
    return scores


def classify(scores: np.ndarray, tie_class: int) -> np.ndarray:
    """Turn scores, shaped (..., vectors, rows), into class numbers."""
    if scores.shape[-2] > 1:
        return scores.argmax(axis=-2)
    positive = scores >= 0 if tie_class == 1 else scores > 0
    return positive[..., 0, :].view(np.uint8)


def predictions(
    X: np.ndarray, weights: np.ndarray, biases: np.ndarray, tie_class: int
) -> np.ndarray:
    """Return each state's class for each row. `weights` is (states, vectors, d)."""
    scores = all_scores(X, weights.reshape(-1, X.shape[1]), biases.ravel())
    return classify(scores.reshape(*biases.shape, -1), tie_class)


def distinct(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted classes, and each label's position among them."""
    classes = np.unique(labels)
    small = np.min_scalar_type(len(classes))
    return classes, np.searchsorted(classes, labels).astype(small)
