"""Choose the rows and columns to learn from, and report on the rest."""

from dataclasses import dataclass
from itertools import accumulate
from operator import mul

import numpy as np
import pandas as pd

from .._arrays import chunks
from .._wording import count, quote, some
from ._cells import Reading, looks_numeric
from ._columns import Choice, numbers_the_rows, read_feature
from ._labels import final_labels, read_labels

MAX_NUMBERS = 200_000_000
_TO_KEEP = "name it in features=[...] to keep it"


@dataclass(frozen=True, eq=False)
class Table:
    """The rows and labels of a file. Print it for a summary.

    Attributes
    ----------
    X : ndarray of shape (n, d)
        The features, as floats. None is missing, unless ``keep_missing`` was set.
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
    """Until the last step, a category is one column of `X`, which holds its number."""
    X, kinds, dropped = _usable_columns(frame, choice, reading)
    _refuse_faults(X, list(kinds), frame.set_axis(choice.names, axis=1), reading)
    first_on_rows = len(reading.notes)
    labels, numbers = read_labels(frame.iloc[:, choice.label], X, reading)
    kept, gaps = labels.notna().to_numpy(), np.isnan(X)
    notes = []
    if gaps.any():
        shares = {} if choice.by_name else _sparse(gaps[kept], list(kinds), reading)
        dropped |= {name: f"{n:.0%} empty; {_TO_KEEP}" for name, n in shares.items()}
        full = [name not in shares for name in kinds]
        X, gaps = X.compress(full, axis=1), gaps[:, full] & kept[:, None]
        kinds = {name: kinds[name] for name in kinds if name not in shares}
        notes = _gap_notes(pd.DataFrame(gaps, frame.index, list(kinds)), reading)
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
    y = final_labels(labels, numbers, reading)
    groups = _find_repeats(X, labels.cat.codes.to_numpy(), reading)
    X, names = _spread_categories(X, kinds, reading)
    if verbose and reading.notes:
        print(*reading.notes, sep="\n")
    label, lost = choice.names[choice.label], frame.index[~kept].tolist()
    return Table(X, y, names, label, lost, dropped, reading.notes, groups)


def _usable_columns(
    frame: pd.DataFrame, choice: Choice, reading: Reading
) -> tuple[np.ndarray, dict[str, list[str]], dict[str, str]]:
    """Return the numbers, each column's categories, and why others are left out."""
    columns, usable, kinds, dropped = [c for _, c in frame.items()], [], {}, {}
    for i, name in ((i, choice.names[i]) for i in choice.features):
        values, categories = read_feature(columns[i], name, reading), []
        if isinstance(values, str):
            dropped[name] = values
            continue
        if isinstance(values, pd.Categorical):
            categories = values.categories.tolist()
            values = np.where(values.codes < 0, np.nan, values.codes)
        elif len(reading.missing_values):
            values = np.where(np.isin(values, reading.missing_values), np.nan, values)
        if np.isnan(values).all():
            dropped[name] = "no values"
        elif not (choice.by_name or categories) and numbers_the_rows(
            values, choice.header, i
        ):
            dropped[name] = f"row numbers or IDs; {_TO_KEEP}"
        else:
            usable.append(values)
            kinds[name] = categories
    if not usable or (dropped and choice.by_name):
        reasons = some([f"{quote(name)} ({why})" for name, why in dropped.items()], 5)
        raise ValueError(
            f"Features must be numbers or, with categories=True, text with few values. "
            f"These cannot be used: {reasons}. Choose others with features=[...]."
        )
    return np.stack(usable, axis=1), kinds, dropped


def _refuse_faults(
    X: np.ndarray, names: list[str], frame: pd.DataFrame, reading: Reading
) -> None:
    """Name every cell that is not a number at once, so that one remedy is enough."""
    if not (bad := np.isinf(X)).any():
        return
    faults = {
        n: frame[n][rows] for n, rows in zip(names, bad.T, strict=True) if rows.any()
    }
    cells = pd.concat(faults.values()).map(lambda cell: str(cell).strip())
    cell, rows, marks = cells.iloc[0], sorted(set(cells.index)), list(cells.unique())
    advice = (
        f"If such cells mark missing values, pass missing={marks[:50]}. If they are "
        f"real values, pass categories=True, keep_labels={marks[:50]}."
    )
    if len(rows) < len(faults):
        advice = "Whole rows seem to be at fault."
    elif looks_numeric(cell) and {",", "."} & set(cell) and not reading.grouped:
        advice = "If it groups thousands, name the decimal mark: decimal='.' or ','."
    skip = f", pass skip_lines={rows}" * (reading.unit == "line" and len(rows) <= 50)
    raise ValueError(
        f"{reading.where(cells.index[:1]).capitalize()}, column {quote([*faults][0])}, "
        f"holds {quote(cell)}, which is not a number like the rest of its column. The "
        f"table has {count(len(cells), 'such cell')}. {advice} Otherwise mend the "
        f"table{skip}, or pass exclude={[*faults]}."
    )


def _sparse(gaps: np.ndarray, names: list[str], reading: Reading) -> dict[str, float]:
    """Return the columns that would cost most of the rows, and how empty each is."""
    shares = gaps.sum(axis=0) / max(1, len(gaps))
    order = np.argsort(shares, kind="stable")  # Take the fullest first.
    together = np.logical_or.accumulate(gaps[:, order], axis=1).sum(axis=0)
    cost = shares[order] if reading.keep_missing else together / max(1, len(gaps))
    return {names[i]: shares[i] for i in order[cost > 0.5]} if cost[0] < 0.5 else {}


def _gap_notes(gaps: pd.DataFrame, reading: Reading) -> list[str]:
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


def _find_repeats(X: np.ndarray, classes: np.ndarray, reading: Reading) -> np.ndarray:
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


def _spread_categories(
    X: np.ndarray, kinds: dict[str, list[str]], reading: Reading
) -> tuple[np.ndarray, list[str]]:
    """Give each category its own column, with 1 in its rows and 0 in the others."""
    groups = [[f"{name}={kind}" for kind in kinds[name]] or [name] for name in kinds]
    names = [name for group in groups for name in group]
    if len(X) * len(names) > MAX_NUMBERS:
        raise ValueError(
            f"The table would hold more than {MAX_NUMBERS:,} numbers, with a column "
            "for each category. Leave some columns out with exclude=[...]."
        )
    if not (spread := [f"{quote(n)} ({len(own)})" for n, own in kinds.items() if own]):
        return X, names
    reading.notes.append(
        f"Made a column of 0s and 1s for each value of {some(spread)}."
    )
    # Each new column copies an old one, and a category's then tests for its number.
    source = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    tests = np.concatenate([range(len(own)) or [-1] for own in kinds.values()])
    X = X.take(source, axis=1)
    for rows in chunks(len(X), len(names)):
        np.copyto(X[rows], X[rows] == tests, where=(tests >= 0) & ~np.isnan(X[rows]))
    return X, names
