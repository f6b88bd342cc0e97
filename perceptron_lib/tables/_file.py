"""From a file to its text, and through pandas to a frame indexed by line number."""

import csv
import io
import os
import re
from collections.abc import Iterable
from itertools import compress
from pathlib import Path
from typing import Any

import pandas as pd

from .._inputs import whole_number
from ._cells import MISSING_WORDS, Reading
from ._layout import Layout, fitted, records, require_at_most, wrong_width

MAX_BYTES, MAX_LINES, MAX_LINE_LENGTH = 150_000_000, 2_000_000, 1_000_000
OTHER_FORMATS = {
    "xlsx xlsm xlsb ods": "pandas.read_excel({})",
    "json": "pandas.read_json({})",
    "jsonl ndjson": "pandas.read_json({}, lines=True)",
    "parquet": "pandas.read_parquet({})",
    "dta": "pandas.read_stata({})",
    "sav": "pandas.read_spss({})",
    "html htm": "pandas.read_html({})[0]",
    "xml": "pandas.read_xml({})",
    "zip gz bz2 xz": "pandas.read_csv({})",
    "arff": "pandas.DataFrame(scipy.io.arff.loadarff({})[0])",
}
# Older pandas trades the last digits for speed unless it is asked not to.
_IS_OLD = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
_EXACT: dict[str, Any] = {"float_precision": "round_trip"} if _IS_OLD else {}


def _advice(reader: str, name: str) -> str:
    return f"use from_frame({reader.format(repr(name))}, label=...)"


def read_text(source: Any, encoding: str, skip_lines: Iterable[int]) -> str:
    """Return the text of a path or an open file, with the lines to skip left empty."""
    is_path, text = isinstance(source, str | os.PathLike), None
    name = str(source if is_path else getattr(source, "name", "your file"))
    for suffixes, reader in OTHER_FORMATS.items():
        if Path(name).suffix[1:].lower() in suffixes.split():
            raise ValueError(f"This is not a CSV file, so {_advice(reader, name)}.")
    try:
        if is_path:
            require_at_most(os.path.getsize(source), MAX_BYTES, "bytes")
            with open(source, encoding=encoding) as file:
                text = file.read(MAX_BYTES + 1)
        elif hasattr(source, "read"):
            text = source.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise FileNotFoundError(
            f"There is no file {name!r}. Check the spelling, and put the file in the "
            "same folder as your notebook. Download a web address first."
        ) from None
    except (UnicodeError, LookupError):
        text = "\0"
    if not isinstance(text, str):
        raise ValueError(
            "load_csv needs a file name, or a file opened as text, but was given "
            f"{type(source).__name__}. For a DataFrame, use from_frame."
        )
    if "\0" in text:
        raise ValueError(
            "The file cannot be read as text in the encoding "
            f"{getattr(source, 'encoding', encoding)!r}. Name its own: often "
            "encoding='cp1252' for Excel's CSV, and encoding='utf-16' for its Unicode "
            f"text. If it is a spreadsheet, {_advice('pandas.read_excel({})', name)}."
        )
    require_at_most(len(text), MAX_BYTES, "bytes")
    text = text.removeprefix("\ufeff")
    text = re.sub("\r\n?", "\n", text) if "\r" in text else text
    require_at_most(text.count("\n"), MAX_LINES, "lines")
    start = 0
    while len(text) - start > MAX_LINE_LENGTH:  # Leap to the last line end in reach.
        start = text.rfind("\n", start, start + MAX_LINE_LENGTH + 1) + 1
        require_at_most(
            0 if start else len(text), MAX_LINE_LENGTH, "characters on one line"
        )
    return _without_lines(text, skip_lines) if skip_lines != () else text


def _without_lines(text: str, skip_lines: Any) -> str:
    if not isinstance(skip_lines, Iterable):
        raise ValueError(
            f"skip_lines must list lines, as in [1, 2], not {skip_lines!r}."
        )
    lines = text.split("\n")
    for line in skip_lines:
        if whole_number("Each of skip_lines", line, least=1) > len(lines):
            raise ValueError(f"skip_lines names line {line}, past the end of the file.")
        lines[line - 1] = ""
    return "\n".join(lines)


def parse(text: str, layout: Layout, label_at: int, reading: Reading) -> pd.DataFrame:
    """Read the label as written, and the other columns as numbers where pandas can."""
    marks = MISSING_WORDS - reading.keep
    gaps = {i: marks for i in range(len(layout.header)) if i != label_at}

    def read(body: str, separator: str) -> pd.DataFrame:
        return pd.read_csv(
            io.BytesIO(body.encode()),
            sep=separator,
            header=None,
            dtype={label_at: object},
            na_values=gaps,
            keep_default_na=False,
            skipinitialspace=True,
            decimal=reading.decimal,
            low_memory=False,
            **_EXACT,
        )

    first, width = layout.first_line, len(layout.header)
    body = text.split("\n", first - 1)[-1]
    try:
        frame = read(body, layout.separator)
        if _is_regular(frame, body, layout, label_at):
            return frame.set_axis(range(first, first + len(frame)))
    except pd.errors.ParserError:
        pass

    # pandas pads a short row without a word, and loses count of the lines. So a file
    # with anything odd about it is measured line by line, and handed over again.
    tidy, lines, misfits, run_on = io.StringIO(), [], [], []
    writer = csv.writer(tidy, delimiter=";")
    for row in records(body, layout.separator, first):
        if cells := fitted(row.cells, width, layout.separator):
            writer.writerow(cells)
            lines.append(row.line)
        else:
            misfits.append(row)
        run_on += [row.line] * (row.last_line > row.line)
    if misfits:
        raise wrong_width(misfits, width)
    if run_on:
        reading.notes.append(
            f"A quoted cell runs on past the end of {reading.where(run_on)}. If that is "
            "a stray quotation mark, it has swallowed some rows."
        )
    return read(tidy.getvalue(), ";").set_axis(lines)


def _is_regular(frame: pd.DataFrame, body: str, layout: Layout, label_at: int) -> bool:
    """Say whether each line is one row. None is too long, or pandas would have said."""
    n_lines = body.count("\n", 0, len(body.rstrip("\n"))) + 1
    if frame.shape != (n_lines, len(layout.header)):
        return False
    # A row with no label may be blank, or short.
    if not all(isinstance(c, str) and c.strip() for c in frame[label_at].unique()):
        return False
    ends_in_a_gap = frame.iloc[:, -1].isna()  # as a short row does
    suspects = compress(body.split("\n"), ends_in_a_gap) if ends_in_a_gap.any() else []
    rows = csv.reader(suspects, delimiter=layout.separator, skipinitialspace=True)
    return set(map(len, rows)) <= {len(layout.header)}
