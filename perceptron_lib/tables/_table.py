"""Choose the rows and columns to learn from, and report on the rest."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .._wording import count, quote, some
from ._cells import Reading
from ._columns import Choice
from ._features import TO_KEEP, spread_categories, usable_columns
from ._labels import final_labels, read_labels
from ._rows import find_repeats, gap_notes, sparse_columns


@dataclass(frozen=True, eq=False)
class Table:
    """The rows and labels of a file. Print it for a summary.

    Attributes
    ----------
    X : ndarray of shape (n, d)
        The features, as floats. With ``keep_missing``, a missing one is NaN.
    y : ndarray of shape (n,)
        The labels: numbers if every one is a number, and otherwise strings.
    feature_names : list of str
        The name of each column of `X`. A category's is like ``"sex=female"``.
    label_name : str
        The name of the label's column.
    dropped_rows : list of int
        The lines of the file that were left out, counting from 1.
    dropped_columns : dict of str to str
        The columns that are not features, each with the reason.
    notes : list of str
        Everything that was left out or changed, in sentences.
    groups : ndarray of shape (n,)
        A number for each row, which it shares with any copy of its features.
    """

    X: np.ndarray
    y: np.ndarray
    feature_names: list[str]
    label_name: str
    dropped_rows: list[int]
    dropped_columns: dict[str, str]
    notes: list[str]
    groups: np.ndarray

    def __repr__(self) -> str:
        sizes = pd.Series(self.y).value_counts().sort_index().items()
        classes = [f"{quote(c) if isinstance(c, str) else c} ({n:,})" for c, n in sizes]
        features = list(map(quote, self.feature_names))
        rows = f"{count(len(self.X), 'row')} with {count(len(features), 'feature')}"
        lines = [f"Classes in {quote(self.label_name)}: {some(classes)}.", *self.notes]
        return "\n".join([f"{rows}: {some(features)}.", *lines])


@np.errstate(all="ignore")  # A faulty cell is infinite until it is reported.
def make_table(
    frame: pd.DataFrame, choice: Choice, reading: Reading, verbose: bool
) -> Table:
    """Choose the columns, then the rows. The notes on columns are printed first."""
    X, kinds, dropped = usable_columns(frame, choice, reading)
    first_on_rows = len(reading.notes)
    labels = read_labels(frame.iloc[:, choice.label], X, reading)
    kept, gaps = labels.notna().to_numpy(), np.isnan(X)
    notes = []
    if gaps.any():
        shares = (
            {} if choice.by_name else sparse_columns(gaps[kept], list(kinds), reading)
        )
        dropped |= {name: f"{n:.0%} empty; {TO_KEEP}" for name, n in shares.items()}
        full = [name not in shares for name in kinds]
        X, gaps = X.compress(full, axis=1), gaps[:, full] & kept[:, None]
        kinds = {name: kinds[name] for name in kinds if name not in shares}
        notes = gap_notes(pd.DataFrame(gaps, frame.index, list(kinds)), reading)
        kept = kept if reading.keep_missing else kept & ~gaps.any(axis=1)
    left_out = [
        f"Left out the column {quote(n)} ({why})." for n, why in dropped.items()
    ]
    if len(left_out) > 12:
        left_out[12:] = [f"Left out {len(left_out) - 12:,} more: see dropped_columns."]
    reading.notes[first_on_rows:first_on_rows] = left_out + notes
    if not kept.any():
        raise ValueError(
            f"No row has a label and every feature. {' '.join(reading.notes)} Choose "
            "fuller columns with label= and features=[...], or pass keep_missing=True."
        )

    X, labels = (X, labels) if kept.all() else (X[kept], labels[kept])
    y = final_labels(labels, reading)
    groups = find_repeats(X, labels.cat.codes.to_numpy(), reading)
    X, names = spread_categories(X, kinds, reading)
    if verbose and reading.notes:
        print(*reading.notes, sep="\n")
    label, lost = choice.names[choice.label], frame.index[~kept].tolist()
    return Table(X, y, names, label, lost, dropped, reading.notes, groups)
