"""Turn your own table into rows and labels. pandas parses; we choose and report."""

import os
from collections.abc import Iterable
from typing import Any, TextIO

import numpy as np
import pandas as pd

from ._cells import Reading, listed
from ._columns import choose, tidy_names
from ._file import parse, read_file
from ._layout import find_decimal, find_layout
from ._table import Table, make_table

__all__ = ["Table", "from_frame", "load_csv"]


def load_csv(
    path: str | os.PathLike[str] | TextIO,
    label: str | int,
    features: Iterable[str | int] | None = None,
    *,
    exclude: Iterable[str | int] = (),
    categories: bool = False,
    keep_missing: bool = False,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    skip_lines: Iterable[int] = (),
    missing: Iterable[str | float] = (),
    keep_labels: Iterable[str] = (),
    encoding: str = "utf-8",
    verbose: bool = True,
) -> Table:
    """Read features and labels from a CSV file, and say what was left out.

    If the file is ambiguous or damaged, the error names the argument that settles it.

    Parameters
    ----------
    path : str, path or open text file
        The file, of at most 150 MB, 2 million lines and 20,000 columns.
    label : str or int
        The label's column: its name in any letter case, or its position from 0.
        The last column is -1.
    features : list of str or int, optional
        The columns to learn from. By default, every other column of numbers, except
        one that is mostly empty or only numbers the rows.
    exclude : list of str or int, optional
        Columns not to learn from.
    categories : bool, default False
        Whether a text column with few values becomes a feature of 0s and 1s for each.
    keep_missing : bool, default False
        Whether a missing feature becomes NaN, to be filled in later, and its row stays.
    header : bool, optional
        Whether the table starts with column names. By default this is worked out.
    separator : str, optional
        The character between cells. By default a comma, semicolon, tab, bar or space.
    decimal : {".", ","}, optional
        The decimal mark. Once it is given, the other mark may group thousands.
    skip_lines : list of int, optional
        Lines to ignore, counting from 1.
    missing : list, optional
        More marks of a missing value, besides a blank, ``NA``, ``?`` and the like.
    keep_labels : list of str, optional
        Labels or categories to take as written, such as ``"NA"`` for North America.
    encoding : str, default "utf-8"
        The encoding of the file at a path.
    verbose : bool, default True
        Whether to print what was left out or changed, if anything was.

    Examples
    --------
    >>> from io import StringIO
    >>> load_csv(StringIO("size;kind\\n1,5;cat\\n4,5;dog"), label="kind")
    2 rows with 1 feature: 'size'.
    Classes in 'kind': 'cat' (1), 'dog' (1).
    """
    reading = Reading(categories, keep_missing, missing, keep_labels, decimal, "line")
    data = read_file(path, encoding, skip_lines)
    layout = find_layout(data, label, separator, header, reading)
    choice = choose(layout.header, label, features, exclude)
    reading.decimal = decimal or find_decimal(data, layout, choice.features)
    frame = parse(data, layout, choice.label, reading)
    return make_table(frame, choice, reading, verbose)


def from_frame(
    frame: pd.DataFrame,
    label: str | int,
    features: Iterable[str | int] | None = None,
    *,
    exclude: Iterable[str | int] = (),
    categories: bool = False,
    keep_missing: bool = False,
    decimal: str | None = None,
    missing: Iterable[str | float] = (),
    keep_labels: Iterable[str] = (),
    verbose: bool = True,
) -> Table:
    """Make the same choices and report as `load_csv`, for whatever pandas can read.

    The report names rows by the frame's index. A number names the column that is
    called so, if there is one, and otherwise a position.

    Examples
    --------
    >>> frame = pd.DataFrame({"fur": ["long", "none", "long"], "kind": [0, 1, 0]})
    >>> from_frame(frame, "kind", categories=True, verbose=False).feature_names
    ['fur=long', 'fur=none']
    """
    if not isinstance(frame, pd.DataFrame):
        raise ValueError(f"from_frame needs a DataFrame, not {type(frame).__name__}.")
    if frame.empty:
        raise ValueError("The frame has no rows, or no columns.")

    def named(columns: Any) -> list[Any]:
        return [str(c) if np.isscalar(c) and c in frame else c for c in listed(columns)]

    features = None if features is None else named(features)
    choice = choose(tidy_names(frame), named([label])[0], features, named(exclude))
    reading = Reading(categories, keep_missing, missing, keep_labels, decimal, "row")
    return make_table(frame, choice, reading, verbose)
