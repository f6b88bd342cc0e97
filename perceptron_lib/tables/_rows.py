"""Rows with gaps in them, and rows that repeat."""

from itertools import accumulate
from operator import mul

import numpy as np
import pandas as pd

from .._arrays import chunks
from .._wording import count, quote, some
from ._cells import Reading


def sparse_columns(
    gaps: np.ndarray, names: list[str], reading: Reading
) -> dict[str, float]:
    """Return the columns that would cost most of the rows, and how empty each is."""
    shares = gaps.sum(axis=0) / max(1, len(gaps))
    order = np.argsort(shares, kind="stable")  # Take the fullest first.
    cost = shares[order]
    if not reading.keep_missing:  # Then the columns lose their rows together.
        lost = np.logical_or.accumulate(gaps[:, order], axis=1)
        cost = lost.sum(axis=0) / max(1, len(gaps))
    return {names[i]: shares[i] for i in order[cost > 0.5]} if cost[0] < 0.5 else {}


def gap_notes(gaps: pd.DataFrame, reading: Reading) -> list[str]:
    """Say how many rows have gaps, and in which columns."""
    rows, sizes = gaps.index[gaps.any(axis=1)], gaps.sum()
    sizes = sizes[sizes > 0].sort_values(ascending=False, kind="stable")
    what = f"{count(len(rows), 'row')} with missing values"
    what = (
        f"Kept {what}"
        if reading.keep_missing
        else f"Left out {what} ({reading.where(rows)})"
    )
    counts = some([f"{n:,} in {quote(name)}" for name, n in sizes.items()], 4)
    return [f"{what}: {counts}."] if len(rows) else []


def find_repeats(X: np.ndarray, classes: np.ndarray, reading: Reading) -> np.ndarray:
    """Number the different rows, by a hash of 64 bits, and remark on exact copies."""
    mixers = pd.util.hash_array(np.arange(X.shape[1]) + 1) | np.uint64(1)
    cells = (X[rows] for rows in chunks(len(X), X.shape[1], 2**14))
    parts = [pd.util.hash_array(c.ravel()).reshape(c.shape) @ mixers for c in cells]
    if np.diff(np.sort(hashes := np.concatenate(parts))).all():
        return np.arange(len(X))
    groups, _ = pd.factorize(hashes)
    n_possible = accumulate((len(pd.unique(column)) for column in X.T), mul)
    if all(n <= len(X) for n in n_possible) and not np.any(X % 1 > 0):
        reading.notes.append(
            "The features allow so few different rows that many are alike by chance. "
            "They are not taken for copies."
        )
        return np.arange(len(X))
    if n_copies := len(X) - len(pd.unique(groups * len(X) + classes)):
        reading.notes.append(
            f"Found {count(n_copies, 'row')} with the same features and label as an "
            "earlier one. Split by table.groups, or copies will flatter the test."
        )
    return groups
