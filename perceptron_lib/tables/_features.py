"""Put the usable columns side by side. A category is one, until it is spread out."""

import numpy as np
import pandas as pd

from .._arrays import chunks
from .._wording import count, quote, some
from ._cells import Reading, looks_numeric
from ._columns import Choice, numbers_the_rows, read_feature

MAX_NUMBERS = 200_000_000
TO_KEEP = "name it in features=[...] to keep it"


def usable_columns(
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
            gone = np.isin(values, reading.missing_values)
            gone &= np.isfinite(values) | (columns[i].dtype.kind == "f")  # not a fault
            values = np.where(gone, np.nan, values)
        may_be_id = not (choice.by_name or categories)
        if np.isnan(values).all():
            dropped[name] = "no values"
        elif may_be_id and numbers_the_rows(values, choice.header, i):
            dropped[name] = f"row numbers or IDs; {TO_KEEP}"
        else:
            usable.append(values)
            kinds[name] = categories
    if not usable or (dropped and choice.by_name):
        reasons = some([f"{quote(name)} ({why})" for name, why in dropped.items()], 5)
        raise ValueError(
            f"Features must be numbers or, with categories=True, text with few values. "
            f"These cannot be used: {reasons}. Choose others with features=[...]."
        )
    X = np.stack(usable, axis=1)
    _refuse_faults(X, list(kinds), frame.set_axis(choice.names, axis=1), reading)
    return X, kinds, dropped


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


def spread_categories(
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
