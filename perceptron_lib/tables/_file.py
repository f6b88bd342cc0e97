"""From a file to its bytes, and through pandas to a frame indexed by line number."""

import csv
import io
import os
import warnings
from codecs import BOM_UTF8
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.errors import DtypeWarning, ParserError

from .._inputs import whole_number
from ._cells import MISSING_WORDS, Reading
from ._layout import Layout, fitted, from_line, records, require_at_most, wrong_width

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


def read_file(source: Any, encoding: str, skip_lines: Any) -> bytes:
    """Return a path or an open file as UTF-8, with the lines to skip left empty."""
    is_path = isinstance(source, str | os.PathLike)
    name = str(source if is_path else getattr(source, "name", "your file"))
    for suffixes, reader in OTHER_FORMATS.items():
        if Path(name).suffix[1:].lower() in suffixes.split():
            raise ValueError(f"This is not a CSV file, so {_advice(reader, name)}.")
    if is_path and not os.path.isfile(source):
        raise FileNotFoundError(
            f"There is no file {name!r}. Check the spelling, and put the file in the "
            "same folder as your notebook. Download a web address first."
        )
    try:
        data = _encoded(source, encoding, is_path).removeprefix(BOM_UTF8)
    except (UnicodeError, LookupError):
        data = b"\0"
    if b"\0" in data:
        raise ValueError(
            "The file cannot be read as text in the encoding "
            f"{getattr(source, 'encoding', encoding)!r}. Name its own: often "
            "encoding='cp1252' for Excel's CSV, and encoding='utf-16' for its Unicode "
            f"text. If it is a spreadsheet, {_advice('pandas.read_excel({})', name)}."
        )
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    require_at_most(_count_lines(data), MAX_LINES, "lines")
    start, longest = 0, MAX_LINE_LENGTH
    while len(data) - start > longest:  # Leap to the last line end within reach.
        start = data.rfind(b"\n", start, start + longest + 1) + 1
        require_at_most(0 if start else len(data), longest, "bytes on one line")
    return _without_lines(data, skip_lines)


def _encoded(source: Any, encoding: str, is_path: bool) -> bytes:
    if is_path:
        require_at_most(os.path.getsize(source), MAX_BYTES, "bytes")
        data = Path(source).read_bytes()
        is_ready = encoding == "utf-8" and data.isascii()
        return data if is_ready else data.decode(encoding).encode()
    text = source.read(MAX_BYTES + 1) if hasattr(source, "read") else None
    if not isinstance(text, str):
        raise ValueError(
            "load_csv needs a file name, or a file opened as text, but was given "
            f"{type(source).__name__}. For a DataFrame, use from_frame."
        )
    require_at_most(len(text), MAX_BYTES, "bytes")
    return text.encode()


def _count_lines(data: bytes) -> int:
    """Count up to the last line that is not empty."""
    ends = np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n"))
    return int(ends) + 1 - (len(data[-99:]) - len(data[-99:].rstrip(b"\n")))


def _without_lines(data: bytes, skip_lines: Any) -> bytes:
    if not isinstance(skip_lines, Iterable):
        raise ValueError(f"skip_lines must list lines, as in [1, 2], not {skip_lines}.")
    if not (skipped := list(skip_lines)):
        return data
    lines = data.split(b"\n")
    for line in skipped:
        if whole_number("Each of skip_lines", line, least=1) > len(lines):
            raise ValueError(f"skip_lines names line {line}, past the end of the file.")
        lines[line - 1] = b""
    return b"\n".join(lines)


def parse(data: bytes, layout: Layout, label: int, reading: Reading) -> pd.DataFrame:
    """Read the label as written, and the other columns as numbers where pandas can."""
    read = partial(
        pd.read_csv,
        header=None,
        dtype={label: object},
        na_values=list(MISSING_WORDS - reading.keep),
        keep_default_na=False,
        skipinitialspace=True,
        decimal=reading.decimal,
        **_EXACT,
    )
    separator, first, width = layout.separator, layout.first_line, len(layout.header)
    with suppress(ParserError):
        try:  # In pieces is twice as quick, but the pieces may disagree about a type.
            with warnings.catch_warnings(action="error", category=DtypeWarning):
                frame = read(from_line(data, first), sep=separator)
        except DtypeWarning:
            frame = read(from_line(data, first), sep=separator, low_memory=False)
        mixed = separator == " " and b"\t" in data
        if frame.shape == (_count_lines(data) + 1 - first, width) and not mixed:
            frame = frame.set_axis(range(first, first + len(frame)))
            if _check_gaps(frame, from_line(data, first), separator, label):
                return frame

    # pandas pads a short row without a word, and loses count of the lines. So a file
    # with anything odd about it is measured line by line, and handed over again.
    tidy, labels, misfits, run_on = io.StringIO(), {}, [], []
    writer = csv.writer(tidy, delimiter=";")
    for row in records(data, separator, first):
        if cells := fitted(row.cells, width, separator):
            writer.writerow(cells)
            labels[row.line] = cells[label]
        else:
            misfits.append(row)
        run_on += [row.line] * (row.last_line > row.line)
    if misfits:
        raise wrong_width(misfits, width)
    if run_on:
        reading.notes.append(
            f"A quoted cell runs on past the end of {reading.where(run_on)}. If that "
            "is a stray quotation mark, it has swallowed some rows."
        )
    frame = read(io.BytesIO(tidy.getvalue().encode()), sep=";", low_memory=False)
    frame[label] = list(labels.values())
    return frame.set_axis(list(labels))


def _check_gaps(frame: Any, lines: io.BytesIO, separator: str, label: int) -> bool:
    """Say whether the rows are whole, and put back labels such as NA as written.

    Only a row with no label can be blank, and only one that ends in a gap can be short.
    """
    frame[label] = labels = frame[label].astype("category")
    if not all(map(str.strip, labels.cat.categories)):
        return False
    doubtful = labels.isna() | frame.iloc[:, -1].isna()
    if not doubtful.any():
        return True
    texts = map(bytes.decode, compress(lines, doubtful.tolist()))
    rows = list(csv.reader(texts, delimiter=separator, skipinitialspace=True))
    if not all(len(row) == frame.shape[1] and any(map(str.strip, row)) for row in rows):
        return False
    frame[label] = labels.astype(object)
    frame.loc[doubtful, label] = [row[label] for row in rows]
    return True
