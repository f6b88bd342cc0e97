"""The rows under the header, read by pandas once each is known to fit."""

import io
from dataclasses import dataclass

import numpy as np
import pandas as pd

from perceptron_lib._wording import on_lines
from perceptron_lib.tables._layout import Layout, require_width
from perceptron_lib.tables._text import is_blank, records, unclosed_quote


@dataclass(frozen=True)
class Body:
    """Each row's line number, label and other cells."""

    lines: np.ndarray
    labels: np.ndarray
    frame: pd.DataFrame
    notes: list[str]


def read_body(
    lines: list[str],
    layout: Layout,
    label: int,
    features: list[int],
    missing: frozenset[str],
    decimal: str,
) -> Body:
    """Read the label as written, and the features as numbers where pandas can."""
    # pandas pads a short row without a word, so the rows are measured here first.
    kept, numbers, labels, run_on = [], [], [], []
    for row in records(lines, layout.separator):
        if row.last_line > row.line:
            run_on.append(row.line)
        if row.line > layout.lines_above and not is_blank(row.cells):
            if len(row.cells) != layout.width:
                require_width(row, layout.width)
            kept += lines[row.line - 1 : row.last_line]
            numbers.append(row.line)
            labels.append(row.cells[label].strip())
    try:
        frame = pd.read_csv(
            io.BytesIO("\n".join(kept).encode()),
            sep=layout.separator,
            header=None,
            usecols=features,
            skipinitialspace=True,
            decimal=decimal,
            na_values=list(missing),
            keep_default_na=False,
            low_memory=False,
        )
    except pd.errors.ParserError:
        raise unclosed_quote(numbers[-1]) from None
    notes = []
    if run_on:
        notes.append(
            f"A quoted cell runs on past the end of {on_lines(run_on)}. If that is a "
            "stray quotation mark, it has swallowed some rows."
        )
    return Body(np.array(numbers), np.array(labels, dtype=object), frame, notes)
