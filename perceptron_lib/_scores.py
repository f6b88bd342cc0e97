"""Scores and decisions for many rows at once, equal to those made in training."""

from collections.abc import Iterator
from math import isfinite, sqrt

import numpy as np

from ._compiled import (
    Vector,
    compilable,
    exact_score,
    fastest,
    read_only,
    rounding_bound,
)

# Few enough numbers to stay in the processor's cache.
_CHUNK = 2**16
_PLAIN_SECONDS_PER_PRODUCT = 3e-9


def chunks(n_rows: int, numbers_per_row: int, size: int = _CHUNK) -> Iterator[slice]:
    """Cut ``range(n_rows)`` into slices that hold about `size` numbers each."""
    step = max(1, size // max(1, numbers_per_row))
    return (slice(start, start + step) for start in range(0, n_rows, step))


@compilable
def _score_rows(X: Vector, weights: Vector, biases: Vector, scores: Vector) -> None:
    for row in range(len(X)):
        for k in range(len(weights)):
            scores[k, row] = exact_score(X[row], weights[k], biases[k])


def exact_scores(X: np.ndarray, weights: np.ndarray, biases: np.ndarray) -> np.ndarray:
    """Return the scores as defined, shaped (weight vectors, rows)."""
    scores = np.empty((len(weights), len(X)))
    score_rows = fastest(
        _score_rows, scores.size * X.shape[1] * _PLAIN_SECONDS_PER_PRODUCT
    )
    for part in chunks(len(X), max(len(weights), X.shape[1] // 4)):
        columns = X[part].T
        # Every branch adds from left to right. They differ in what runs the loops.
        if score_rows is not _score_rows:
            total = np.empty(scores[:, part].shape)
            score_rows(*map(read_only, (X[part], weights, biases)), total)
        elif scores[:, part].size < 200:
            total = np.add.accumulate(weights[:, :, None] * columns, axis=1)[:, -1]
            total += biases[:, None]
        else:
            total = weights[:, :1] * columns[0]
            for j in range(1, len(columns)):
                total += weights[:, j, None] * columns[j]
            total += biases[:, None]
        scores[:, part] = total
    if not np.isfinite(scores).all():
        raise OverflowError
    return scores


def _length(numbers: np.ndarray) -> float:
    flat = numbers.ravel(order="K")
    return sqrt(np.dot(flat, flat)) + 1e-150  # Squares of tinier numbers underflow.


def winners(
    X: np.ndarray, weights: np.ndarray, biases: np.ndarray, tie_label: int
) -> np.ndarray:
    """Return the class number that each model picks for each row.

    `weights` is (models, classes, features), with one vector for two classes.
    A matrix product settles most rows. Those too close to call are scored again.
    """
    n_models, n_vectors, n_features = weights.shape
    weights, biases = weights.reshape(-1, n_features), biases.ravel()
    weights_length, biases_length = _length(weights), _length(biases)
    picked = np.empty((n_models, len(X)), dtype=np.intp)
    for part in chunks(len(X), max(len(weights), n_features // 2)):
        rows, picks = X[part], picked[:, part]
        doubt = rounding_bound(
            n_features, _length(rows) * weights_length + biases_length
        )
        scores = weights @ rows.T
        scores += biases[:, None]
        if n_vectors == 1:
            picks[:] = scores > 0
            sure = np.abs(scores, out=scores) > doubt
        else:
            scores = scores.reshape(n_models, n_vectors, -1)
            leaders = scores >= scores.max(axis=1, keepdims=True) - 2 * doubt
            picks[:] = np.arange(n_vectors, dtype=np.float32) @ leaders
            sure = leaders.sum(axis=1, dtype=np.int32) == 1
        if not (isfinite(doubt) and sure.all()):
            again = ~sure.all(axis=0) | (not isfinite(doubt))
            scores = exact_scores(rows[again], weights, biases)
            if n_vectors == 1:
                picks[:, again] = scores >= 0 if tie_label == 1 else scores > 0
            else:
                picks[:, again] = scores.reshape(n_models, n_vectors, -1).argmax(axis=1)
    return picked
