"""From the label's column to classes."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from .._wording import count, quote, some
from ._cells import Reading, different_cells, fold

MANY_CLASSES = 30
_TOTALS = re.compile(r"(?i)(grand |sub)?totals?:?|sum|mean|average")


def read_labels(column: pd.Series, X: np.ndarray, reading: Reading) -> pd.Series:
    """Return each row's class, or NaN if it has none. A line of totals has none."""
    codes, cells = different_cells(column)
    sizes = Counter[str]()
    for cell, size in zip(cells, np.bincount(codes).tolist(), strict=False):
        sizes[cell] += size
    lone = {cell for cell in sizes if sizes[cell] == 1 and len(X) > 2}
    totals = set(filter(_TOTALS.fullmatch, lone))
    if cells[codes[-1]] in lone and _last_row_adds_up(X):
        totals.add(cells[codes[-1]])
    marks = set(sizes) & (reading.no_word | totals - reading.keep)
    for mark in sorted(marks):
        rows = column.index[np.equal(cells, mark)[codes]]
        which = f"the label {quote(mark)}" if mark else "no label"
        note = (
            f"Left out {count(len(rows), 'row')} with {which} ({reading.where(rows)})."
        )
        remedy = f" If that is a class, pass keep_labels={[mark]}." if mark else ""
        reading.notes.append(note + remedy)

    cells = ["" if cell in marks else cell for cell in cells]
    numbers = _as_numbers(list(filter(None, cells)), reading)
    classes = reading.respell(
        codes, cells, numbers.get if numbers else fold, "the label"
    )
    return pd.Series(classes, column.index)


def _as_numbers(labels: list[str], reading: Reading) -> dict[str, float]:
    """Return each label's number, or nothing unless every one of them is a number."""
    numbers = reading.numbers(labels)
    has_words = any(label.isalpha() or label in reading.keep for label in labels)
    # Past 2**53, two different whole numbers can round to the same float.
    exact = not has_words and (abs(numbers) < 2**53).all()
    return dict(zip(labels, numbers, strict=True)) if exact else {}


def _last_row_adds_up(X: np.ndarray) -> bool:
    filled = ~np.isnan(X[-1])
    last, sums = X[-1, filled], np.nansum(X[:-1], axis=0)[filled]
    return len(X) > 4 and last.any() and np.allclose(last, sums, rtol=1e-3)


def final_labels(labels: pd.Series, reading: Reading) -> np.ndarray:
    """Return the labels of the rows that stay, and remark on doubtful classes."""
    sizes, codes = labels.value_counts(), labels.cat.codes.to_numpy()
    lost, lone = sizes.index[sizes == 0], sizes.index[sizes == 1]
    if len(lost):
        reading.notes.append(
            f"No row is left of the class {some(list(map(quote, lost)), 5)}. To keep "
            "its rows, pass keep_missing=True."
        )
    if len(labels) >= 10 and 0 < len(lone) <= len(sizes) / 2:
        where = reading.where(labels.index[labels.isin(lone)])
        reading.notes.append(
            f"Only one row has the label {some(list(map(quote, lone)), 5)} ({where}). "
            "Check that it is a real class."
        )
    if not (found := _as_numbers(list(sizes.index[sizes > 0]), reading)):
        return labels.cat.categories.to_numpy(object)[codes]
    numbers = np.array([found.get(label, 0) for label in labels.cat.categories])
    whole = (numbers == numbers.round()).all()
    if not whole or len(sizes) > MANY_CLASSES:
        sign = f"take {len(sizes):,} values" if whole else "have decimals"
        reading.notes.append(
            f"The labels {sign}, so they look like measurements. Make classes from "
            "them with a test such as y > 0.5, or choose another label."
        )
    return numbers.astype(np.int64 if whole else float)[codes]
