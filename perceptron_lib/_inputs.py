"""Checks on what the caller gives, with errors that a beginner can act on."""

from math import isfinite
from numbers import Integral, Number, Real
from typing import Any, Literal

import numpy as np

from ._arrays import distinct
from ._faster import faster

_distinct = faster(distinct)


def as_table(X: Any, order: Literal["C", "K"] = "C") -> np.ndarray:
    """Return `X` as a 2-D float64 array, with no copy if it is one already."""
    if hasattr(X, "toarray"):
        raise ValueError("X is sparse, and a dense table is needed. Try X.toarray().")
    if hasattr(X, "iloc") and X.ndim == 2 and all(t.kind in "biuf" for t in X.dtypes):
        X = X.to_numpy(dtype=np.float64, na_value=np.nan)
    elif hasattr(X, "mask") and isinstance(X, np.ndarray):
        X = X.astype(np.float64).filled(np.nan)  # type: ignore[attr-defined]
    try:
        table = np.asarray(X)
    except ValueError:
        raise ValueError(
            "The rows of X have different lengths. Every row needs one number for "
            "each feature."
        ) from None
    if table.size == 0:
        raise ValueError("X is empty. It needs at least one row and one feature.")
    if table.ndim != 2:
        raise ValueError(
            f"X has {table.ndim} dimension(s), but must be a table: one row for each "
            "example and one column for each feature. Write one example as [[1, 2]], "
            "and two examples of one feature as [[1], [2]]."
        )
    if table.dtype.kind not in "biuf":
        table = _convert_cells(X, table)
    table = np.asarray(table, dtype=np.float64, order=order)
    return table if table.flags.aligned else table.copy()


def _convert_cells(X: Any, table: np.ndarray) -> np.ndarray:
    if table.dtype.kind in "cmM":
        raise ValueError(f"X holds {table.dtype} values, but must hold real numbers.")
    cells = np.asarray(X, dtype=object)
    converted = np.empty(cells.shape)
    for (row, column), cell in np.ndenumerate(cells):
        if _is_missing(cell):
            converted[row, column] = np.nan
        elif isinstance(cell, Number | np.bool_) and not isinstance(cell, complex):
            try:
                converted[row, column] = cells[row, column]
            except OverflowError:
                converted[row, column] = np.inf
        else:
            name = X.columns[column] if hasattr(X, "columns") else column
            shown = f"the text {str(cell)!r}" if isinstance(cell, str) else repr(cell)
            raise ValueError(
                f"X holds {shown} in row {row}, column {name!r} (counting from 0), "
                "but must hold only numbers. Convert that column, or leave it out."
            )
    return converted


def _is_missing(value: Any) -> bool:
    # pandas' NA is known by name, since comparing it gives neither True nor False.
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return True
    return isinstance(value, float | np.floating) and value != value


def require_finite(X: np.ndarray) -> None:
    """Name the first cell of `X` that is missing or infinite, if there is one."""
    good = np.isfinite(X)
    if not good.all():
        row, column = np.unravel_index(good.argmin(), X.shape)
        what = "a missing value (NaN)" if np.isnan(X[row, column]) else "infinity"
        raise ValueError(
            f"X holds {what} in row {row}, column {column} (counting from 0). "
            "Remove that row, or fill in an ordinary number."
        ) from None


def as_labels(y: Any, n_rows: int) -> np.ndarray:
    """Return `y` as a 1-D array with one label for each row, none of them missing."""
    if hasattr(y, "mask") and isinstance(y, np.ndarray):
        y = y.tolist()  # Masked labels become None.
    try:
        labels = np.asarray(y)
    except ValueError:
        labels = np.empty(())
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError("y must be a flat list with one label for each row of X.")
    if len(labels) != n_rows:
        raise ValueError(
            f"X has {n_rows} rows but y has {len(labels)} labels. Each row needs one."
        )
    # NumPy turns the list ["a", nan] into text, so look at what the caller gave.
    if labels.dtype.kind == "O" or (
        labels.dtype.kind == "U" and not hasattr(y, "dtype")
    ):
        labels = _check_objects(np.asarray(y, dtype=object).ravel(), labels)
    if labels.dtype.kind in "fmM" and np.isnan(labels).any():
        raise _missing_label(int(np.isnan(labels).argmax()))
    if labels.dtype.kind in "fc":
        odd = ~np.isfinite(labels) | (labels != np.rint(labels.real))
        if odd.any():
            raise ValueError(
                f"y holds {labels[odd.argmax()]}, so it looks like a continuous "
                "measurement. Labels name classes: use whole numbers or words, or "
                "make two classes with a test such as y > 0.5."
            )
    return labels


def _missing_label(row: int) -> ValueError:
    return ValueError(
        f"The label of row {row} (counting from 0) is missing. Remove that row, or "
        "give it a label."
    )


def _check_objects(cells: np.ndarray, labels: np.ndarray) -> np.ndarray:
    kinds = set(map(type, cells))
    if all(issubclass(kind, str) for kind in kinds):
        return labels
    for row, cell in enumerate(cells):
        if _is_missing(cell):
            raise _missing_label(row)
    if all(issubclass(kind, Real | np.bool_) for kind in kinds):
        return np.array(cells.tolist())
    try:
        sorted(set(cells))
    except TypeError:
        names = " and ".join(sorted(kind.__name__ for kind in kinds))
        raise ValueError(
            f"y holds labels of type {names}, which cannot be sorted. Use all numbers "
            "or all words."
        ) from None
    return labels


def class_numbers(labels: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Return each label's position in `classes`, refusing any that is not there."""
    position = {label: number for number, label in enumerate(classes.tolist())}
    small = np.min_scalar_type(len(classes))
    try:
        return np.fromiter(map(position.__getitem__, labels.tolist()), small)
    except KeyError as error:
        raise ValueError(
            f"y holds the label {error}, which is not among the classes "
            f"{classes.tolist()}."
        ) from None


def encode_labels(y: Any, n_rows: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted classes, and each row's class number."""
    labels = as_labels(y, n_rows)
    if labels.dtype.kind == "O":
        classes = np.array(sorted(set(labels)), dtype=object)
        numbers = class_numbers(labels, classes)
    else:
        classes, numbers = _distinct(labels)
    if len(classes) < 2:
        raise ValueError(
            f"y holds only one class, {classes.tolist()[0]!r}. Learning to tell "
            "classes apart needs rows of at least two."
        )
    return classes, numbers


def encode_batch(
    y: Any, n_rows: int, named: Any, learned: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    """Like `encode_labels`, for a batch that may lack classes `named` or `learned`."""
    labels = as_labels(y, n_rows)
    classes = learned if named is None else encode_labels(named, np.size(named))[0]
    if classes is None:
        if (labels == labels[0]).all():
            raise ValueError(
                "This first batch holds only one class. Name them all, as in "
                "partial_fit(X, y, classes=[0, 1])."
            )
        return encode_labels(labels, n_rows)
    if learned is not None and classes.tolist() != learned.tolist():
        raise ValueError(
            f"classes is {classes.tolist()}, but the model has been learning "
            f"{learned.tolist()}. Call fit to start again."
        )
    return classes, class_numbers(labels, classes)


def real_number(name: str, value: Any, zero_allowed: bool = False) -> float:
    """Check that a parameter is a finite number above zero."""
    usable = isinstance(value, Real) and not isinstance(value, bool) and isfinite(value)
    if not (usable and (value > 0 or (zero_allowed and value == 0))):
        needed = "0 or more" if zero_allowed else "above 0"
        raise ValueError(f"{name} must be a number {needed}, but is {value!r}.")
    return float(value)


def whole_number(name: str, value: Any, least: int) -> int:
    """Check that a parameter is an integer of at least `least`."""
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise ValueError(
            f"{name} must be a whole number, {least} or more, but is {value!r}."
        )
    return int(value)


def flag(name: str, value: Any) -> bool:
    """Check that a parameter is True or False."""
    if not (isinstance(value, Integral | np.bool_) and value in (0, 1)):
        raise ValueError(f"{name} must be True or False, but is {value!r}.")
    return bool(value)


def choice(name: str, value: Any, options: Any) -> str:
    """Check that a parameter is one of the named options."""
    if not (isinstance(value, str) and value in options):
        listed = ", ".join(map(repr, options))
        raise ValueError(f"{name} must be one of {listed}, but is {value!r}.")
    return value


def starting_weights(value: Any, shape: tuple[int, ...]) -> np.ndarray:
    """Check `initial_weights` against the (vectors, features) that the data need."""
    needed = shape[1:] if shape[0] == 1 else shape
    try:
        weights = np.asarray(value, dtype=np.float64)
    except (TypeError, ValueError):
        weights = np.empty(0)
    if weights.shape != needed or not np.isfinite(weights).all():
        each = "each feature" if shape[0] == 1 else "each class and feature"
        raise ValueError(
            f"initial_weights must hold one finite number for {each}, in the shape "
            f"{needed}, but is {value!r}. The bias always starts at 0."
        )
    return weights
