"""`load_csv`: choose the columns and rows to learn from, and report the rest."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TextIO

import numpy as np

from perceptron_lib._inputs import choice, whole_number
from perceptron_lib._wording import count, on_lines, quote, some
from perceptron_lib.tables._body import Body, read_body
from perceptron_lib.tables._labels import lone_class_notes, read_labels
from perceptron_lib.tables._layout import Layout, cells_with_marks, find_layout
from perceptron_lib.tables._numbers import (
    MISSING_LABELS,
    MISSING_NUMBERS,
    TextColumn,
    find_decimal,
    read_column,
)
from perceptron_lib.tables._text import read_lines

_ROW_NAME = re.compile(
    r"(?i:unnamed: 0.*|index|level_0|row|#|(.*[ _.])?id)|.*[a-z]I[dD]"
)


@dataclass(frozen=True, eq=False)
class Table:
    """The rows and labels of a file. Print it for a summary.

    Attributes
    ----------
    X : ndarray of shape (n, d)
        The features, as floats, with none missing.
    y : ndarray of shape (n,)
        The labels: numbers if every one is a number, and otherwise strings.
    feature_names : list of str
        The name of each column of `X`.
    label_name : str
        The name of the label's column.
    dropped_rows : list of int
        The lines of the file, counting from 1, left out for a missing value.
    dropped_columns : dict of str to str
        The columns that could not be features, each with the reason.
    notes : list of str
        Everything that was left out or changed, in sentences.
    """

    X: np.ndarray
    y: np.ndarray
    feature_names: list[str]
    label_name: str
    dropped_rows: list[int]
    dropped_columns: dict[str, str]
    notes: list[str]

    def __repr__(self) -> str:
        classes = [
            f"{quote(label) if isinstance(label, str) else label} ({size:,})"
            for label, size in sorted(Counter(self.y.tolist()).items())
        ]
        features = list(map(quote, self.feature_names))
        summary = [
            f"{count(len(self.X), 'row')} with {count(len(features), 'feature')}: "
            f"{some(features)}.",
            f"Classes in {quote(self.label_name)}: {some(classes)}.",
        ]
        return "\n".join(summary + self.notes)


def load_csv(
    path: str | os.PathLike[str] | TextIO,
    label: str | int,
    features: Iterable[str | int] | None = None,
    *,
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

    Parameters
    ----------
    path : str, path or open text file
        The file, of at most 150 MB, 2 million lines and 20,000 columns.
    label : str or int
        The label's column: its name in any letter case, or its position from 0.
        The last column is -1.
    features : list of str or int, optional
        The columns to learn from. By default, every other column of numbers, except
        one that only numbers the rows.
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
        Labels to take as written, such as ``"NA"`` for North America, or ``"a"``
        beside ``"A"``.
    encoding : str, default "utf-8"
        The encoding of the file at a path.
    verbose : bool, default True
        Whether to print what was left out or changed, if anything was.

    Returns
    -------
    Table

    Raises
    ------
    ValueError
        If the file is ambiguous, damaged or too large. The message names the line,
        and the argument that settles it.

    Examples
    --------
    >>> from io import StringIO
    >>> load_csv(StringIO("size;kind\\n1,5;cat\\n4,5;dog"), label="kind")
    2 rows with 1 feature: 'size'.
    Classes in 'kind': 'cat' (1), 'dog' (1).
    """
    _check_format(header, separator, decimal)
    extra = frozenset(map(str, _listed(missing)))
    keep = frozenset(map(str, _listed(keep_labels)))
    lines = read_lines(path, encoding)
    _blank_out(lines, skip_lines)

    layout = find_layout(lines, label, separator, header)
    names = layout.names
    label_at = layout.position(label)
    wanted = _feature_positions(layout, label_at, features)
    sample = cells_with_marks(lines, layout, wanted)
    mark = decimal or find_decimal(sample, layout.separator)
    no_number = MISSING_NUMBERS | extra
    body = read_body(lines, layout, label_at, wanted, no_number, mark)

    columns, dropped_columns = {}, {}
    for i in wanted:
        reason = None
        try:
            values = read_column(
                body.frame[i], names[i], body.lines, no_number, mark, bool(decimal)
            )
        except TextColumn as text:
            reason = str(text)
        else:
            if np.isnan(values).all():
                reason = "no values"
            elif features is None and _numbers_the_rows(values, layout, i):
                reason = "row numbers or IDs; name it in features=[...] to keep it"
        if reason is None:
            columns[names[i]] = values
        else:
            dropped_columns[names[i]] = reason
    column_notes = _column_notes(dropped_columns, bool(columns), features is not None)

    no_label = (MISSING_LABELS | extra) - keep
    complete, row_notes = _complete_rows(body, columns, no_label)
    y, label_notes = read_labels(body.labels[complete], keep, mark)
    label_notes += lone_class_notes(y, body.lines[complete])
    notes = _title_notes(layout) + column_notes + row_notes + label_notes + body.notes
    if verbose and notes:
        print(*notes, sep="\n")
    X = np.ascontiguousarray(np.array(list(columns.values())).T[complete])
    dropped_rows = body.lines[~complete].tolist()
    return Table(
        X, y, list(columns), names[label_at], dropped_rows, dropped_columns, notes
    )


def _check_format(header: Any, separator: Any, decimal: Any) -> None:
    if header is not None and not isinstance(header, bool):
        # pandas' header=0 means that there is one, so 0 must not pass for False.
        raise ValueError(f"header must be True or False, but is {header!r}.")
    if decimal is not None:
        choice("decimal", decimal, (".", ","))
    if separator is not None and not re.fullmatch(r"[\t !#-~]", str(separator)):
        raise ValueError(
            "separator must be one plain character, such as ';', or '\\t' for a tab, "
            f"but is {separator!r}."
        )


def _listed(values: Any) -> list[Any]:
    alone = isinstance(values, str) or not isinstance(values, Iterable)
    return [values] if alone else list(values)


def _blank_out(lines: list[str], skip_lines: Iterable[int]) -> None:
    """Empty the lines to skip, so that the others keep their numbers."""
    if not isinstance(skip_lines, Iterable):
        raise ValueError(
            f"skip_lines must list line numbers, as in [1, 2], but is {skip_lines!r}."
        )
    for line in skip_lines:
        if whole_number("Each of skip_lines", line, least=1) > len(lines):
            raise ValueError(f"skip_lines names line {line}, past the end of the file.")
        lines[line - 1] = ""


def _feature_positions(layout: Layout, label_at: int, features: Any) -> list[int]:
    if features is None:
        return [i for i in range(layout.width) if i != label_at]
    wanted = list(map(layout.position, _listed(features)))
    if not wanted or label_at in wanted or len(set(wanted)) < len(wanted):
        raise ValueError(
            "features must name at least one column, each only once, and not the "
            f"label's column, {quote(layout.names[label_at])}."
        )
    return wanted


def _numbers_the_rows(values: np.ndarray, layout: Layout, position: int) -> bool:
    """Spot an index or ID, which gives away the label in a file sorted by class."""
    name = layout.header[position] if layout.header else ""
    if layout.header and (_ROW_NAME.fullmatch(name) or (position == 0 and not name)):
        return not np.any(values % 1 > 0)
    # A handful of rows can count up by chance, as in hours of study 1, 2, 3, 4, 5.
    enough = len(values) >= (4 if position == 0 and not name else 10)
    return enough and np.array_equal(values, values[0] + np.arange(len(values)))


def _column_notes(dropped: dict[str, str], any_left: bool, chosen: bool) -> list[str]:
    reasons = [f"{quote(name)} ({reason})" for name, reason in dropped.items()]
    if dropped and (chosen or not any_left):
        raise ValueError(
            f"Features must be columns of numbers, and these cannot be used: "
            f"{some(reasons, 5)}. Choose others with features=[...], or turn each "
            "category into a column of 0s and 1s with pandas.get_dummies."
        )
    notes = [f"Left out the column {reason}." for reason in reasons[:12]]
    if len(reasons) > 12:
        notes.append(f"Left out {len(reasons) - 12:,} more: see dropped_columns.")
    return notes


def _complete_rows(
    body: Body, columns: dict[str, np.ndarray], no_label: frozenset[str]
) -> tuple[np.ndarray, list[str]]:
    """Mark the rows that have every value, and account for the others."""
    unlabelled = np.fromiter(map(no_label.__contains__, body.labels), bool)
    incomplete = np.zeros(len(unlabelled), dtype=bool)
    gaps: Counter[str] = Counter()
    for name, values in columns.items():
        absent = np.isnan(values) & ~unlabelled
        incomplete |= absent
        gaps[name] = int(absent.sum())

    notes = []
    if incomplete.any():
        lines = body.lines[incomplete].tolist()
        where = [f"{n:,} in {quote(name)}" for name, n in (+gaps).most_common()]
        notes.append(
            f"Left out {count(len(lines), 'row')} with missing values "
            f"({on_lines(lines)}): {some(where, 4)}."
        )
    for cell in sorted(set(body.labels[unlabelled])):
        lines = body.lines[body.labels == cell].tolist()
        start = f"Left out {count(len(lines), 'row')} with"
        notes.append(
            f"{start} the label {quote(cell)} ({on_lines(lines)}). If that is a "
            f"class, pass keep_labels=[{quote(cell)}]."
            if cell
            else f"{start} no label ({on_lines(lines)})."
        )
    complete = ~(unlabelled | incomplete)
    if not complete.any():
        raise ValueError(
            f"No row has a label and every feature. {' '.join(notes)} Choose fuller "
            "columns with label= and features=[...]."
        )
    return complete, notes


def _title_notes(layout: Layout) -> list[str]:
    if not layout.titles:
        return []
    lines = [title.line for title in layout.titles]
    words = next(filter(None, layout.titles[0].cells))
    return [f"Left out {on_lines(lines)}, above the table, starting {quote(words)}."]
