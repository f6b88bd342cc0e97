"""Where the table is in the file: its separator, title, header and decimal mark."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from inspect import getgeneratorstate
from itertools import islice
from numbers import Integral
from typing import Any, NamedTuple

from .._wording import count, quote, some
from ._cells import MISSING_NUMBERS, POWER, SIGN, SPACERS, Reading, fold, looks_numeric
from ._columns import tidy_names

MAX_COLUMNS, SAMPLE_ROWS, SAMPLE_CELLS = 20_000, 200, 20_000
_DECIMAL_MARK = re.compile(rf"{SIGN}\d*(?:[.,{SPACERS}]\d{{3}})*?([.,])\d+{POWER}")
_EITHER_WAY = re.compile(rf"{SIGN}[1-9]\d{{0,2}}(?:[.,]\d{{3}})+")


class Row(NamedTuple):
    line: int
    last_line: int  # A quoted cell can hold several.
    cells: list[str]


class Layout(NamedTuple):
    separator: str
    first_line: int  # of the data
    header: list[str]
    sample: list[Row]  # the first rows of data


def require_at_most(size: int, limit: int, unit: str) -> None:
    """Refuse a file that is past one of the size limits."""
    if size > limit:
        raise ValueError(
            f"The file has more than {limit:,} {unit}, which is the most that load_csv "
            "reads. Save a part of it, or use from_frame(pandas.read_csv(...), label)."
        )


def from_line(data: bytes, first: int) -> io.BytesIO:
    """Open the data at a line, without making a copy."""
    file = io.BytesIO(data)
    list(islice(file, first - 1))
    return file


def records(data: bytes, separator: str, first: int = 1) -> Iterator[Row]:
    """Yield the rows that are not blank, with the numbers of their lines."""
    aligned = separator == " "  # Between columns that are lined up, a tab is a space.
    lines = (
        (line.expandtabs() if aligned and b"  " in line else line).decode()
        for line in from_line(data, first)
    )
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), first
    try:
        for cells in reader:
            if getgeneratorstate(lines) == "GEN_CLOSED":  # It ran off the end.
                raise csv.Error
            if any(map(str.strip, cells)):
                yield Row(line, first + reader.line_num - 1, cells)
            line = first + reader.line_num
    except csv.Error:
        raise ValueError(
            f'Line {line} has a cell that does not end. Look for a quotation mark (") '
            f"that is never closed, or leave the line out with skip_lines=[{line}]."
        ) from None


def fitted(cells: list[str], width: int, separator: str) -> list[str] | None:
    """Return a row's cells, less trailing separators and doubled tabs, if they fit."""
    if len(cells) >= width and not any(map(str.strip, cells[width:])):
        return cells[:width]
    filled = list(filter(str.strip, cells))
    return filled if separator == "\t" and len(filled) == width else None


def wrong_width(rows: list[Row], width: int) -> ValueError:
    """Explain the rows whose cells cannot be matched to the columns."""
    line, _, cells = rows[0]
    lines = [n for row in rows for n in range(row.line, row.last_line + 1)]
    remedy = f"Leave such lines out with skip_lines={lines}."
    if len(lines) > 50:
        remedy = f"{len(rows):,} lines are like it, so check the separator= too."
    return ValueError(
        f"Line {line} has {count(len(cells), 'cell')}, but most lines have {width}. It "
        f"starts with {quote(cells[0])}. Look for a lost cell, a stray quotation mark "
        f"or a comma inside a cell. {remedy}"
    )


def _sample(rows: Iterator[Row]) -> list[Row]:
    sample = list(islice(rows, 20))
    widest = max((len(row.cells) for row in sample), default=1)
    sample += islice(rows, min(SAMPLE_ROWS - 20, SAMPLE_CELLS // widest))
    return [Row(*row[:2], list(map(str.strip, row.cells))) for row in sample]


def _usual_width(rows: list[Row]) -> int:
    with_numbers = [row for row in rows if any(map(looks_numeric, row.cells))]
    widths = Counter(len(row.cells) for row in with_numbers or rows)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _has_name(cells: list[str], label: object) -> bool:
    return isinstance(label, str) and fold(label) in map(fold, cells)


def _mostly_numbers(cells: Any) -> bool:
    present = [cell for cell in cells if cell not in MISSING_NUMBERS]
    return 2 * sum(map(bool, map(looks_numeric, present))) > len(present)


def _split(data: bytes, separators: str, label: object) -> tuple[str, list[Row]]:
    """Choose the separator that finds columns of numbers, the label, and even rows."""

    def merit(separator: str) -> tuple[bool, bool, int, int]:
        width = _usual_width(rows := samples[separator])
        even = [cells for row in rows if (cells := fitted(row.cells, width, separator))]
        data = even[1:] if even and not any(map(looks_numeric, even[0])) else even
        numbers = sum(map(_mostly_numbers, zip(*data[-20:], strict=True)))
        named = any(_has_name(cells, label) for cells in even[:20])
        only_words = separator == " " and not (numbers and 2 * len(even) >= len(rows))
        if width < 2 or only_words:
            return False, False, -1, separator != " "
        return numbers > 0, named, len(even), numbers

    samples, failures = {}, []
    for separator in [
        mark for mark in separators if mark.encode() in data
    ] or separators[0]:
        try:
            samples[separator] = _sample(records(data, separator))
        except ValueError as error:
            failures.append(error)  # Under the wrong one, a wide line is one long cell.
    best = max(samples, key=merit, default="")
    if failures and not (best and any(merit(best)[:2])):
        raise failures[0]
    return best, samples[best]


def _find_start(rows: list[Row], width: int, label: object) -> tuple[int, bool]:
    """Return where the titles end, and whether that row has the label's name."""
    start = None
    for i, (_, _, cells) in enumerate(rows):
        filled = list(filter(None, cells))
        n_numbers = sum(map(bool, map(looks_numeric, filled)))
        mostly_filled = 2 * len(filled) > width
        is_full = mostly_filled and bool(fitted(cells, width, "\t"))
        is_data = 2 * n_numbers > len(filled) or (is_full and n_numbers > 0)
        # A name that comes again under a row of numbers is a class, not a column.
        later = (_has_name(row.cells, label) for row in rows[i + 1 :])
        if len(filled) > 1 and _has_name(cells, label) and not (is_data and any(later)):
            return i, True
        if start is None and (is_full or is_data):
            above = rows[i - 1]  # Names that are one short are not a title.
            short = above.last_line + 1 == rows[i].line and is_data
            start = i - (short and 1 < sum(map(bool, above.cells)) == width - 1)
        if is_data and mostly_filled:
            break
    return start or 0, False


def _is_header(first: Row, rest: list[Row], label: Any) -> bool:
    """Compare the first row with the rows below it, column by column."""
    like_names = like_data = is_class = False
    for i, cell in enumerate(first.cells):
        below = [row.cells[i] for row in rest]
        if cell in MISSING_NUMBERS:
            continue
        if looks_numeric(cell):
            like_data = True
        elif _mostly_numbers(below):
            like_names = True
        elif label in (i, i - len(first.cells)):
            is_class, few = cell in below, max(len(below) / 4, min(3, len(below) - 1))
            like_names |= not is_class and 0 < len(set(below)) <= few
    # pandas calls nameless columns 0, 1, 2, ..., and some columns are years.
    digits = [int(cell) for cell in first.cells if cell.isdecimal() and len(cell) < 6]
    is_pair = digits == [0, 1] and sum(map(bool, map(looks_numeric, first.cells))) == 2
    fewest = max(2 if is_pair else 3, len(first.cells) - 1)
    if len(digits) >= fewest and not is_class:
        like_names |= digits == list(range(digits[0], digits[0] + len(digits)))
    if like_names and (like_data or is_class) and isinstance(label, Integral):
        raise ValueError(
            f"Line {first.line} could be column names or a row of data: it holds "
            f"{some(list(map(quote, first.cells)), 6)}. Pass header=True if those are "
            f"names, header=False if they are data, or skip_lines=[{first.line}]."
        )
    return like_names or not (like_data or is_class)


def find_layout(
    data: bytes, label: Any, separator: Any, header: Any, reading: Reading
) -> Layout:
    """Work out what the caller has not said, or ask where the file is ambiguous."""
    if header is not None and not isinstance(header, bool):  # pandas' 0 means True.
        raise ValueError(f"header must be True or False, but is {header!r}.")
    if separator is not None and not re.fullmatch(r"[\t !#-~]", str(separator)):
        raise ValueError(f"separator must be one plain character, not {separator!r}.")
    separator, rows = _split(data, separator or "\t;|, ", label)
    if not rows:
        raise ValueError("The file is empty. It needs one line for each row of data.")
    reach = max(max(i for i, cell in enumerate(row.cells, 1) if cell) for row in rows)
    if (width := min(_usual_width(rows), reach)) < 2:
        raise ValueError(
            f"Line {rows[-1].line} reads as one column, {quote(rows[-1].cells[0])}, "
            "but a label and at least one feature are needed. Name the character "
            "between the cells, as in separator=':'."
        )
    require_at_most(width, MAX_COLUMNS, "columns")

    start, named = _find_start(rows, width, None if header is False else label)
    first, *rest = rows[start:]
    if first.cells[0] == "#" and len(first.cells) == width + 1:  # as NumPy writes it
        first = first._replace(cells=first.cells[1:])
    if header is not False and len(first.cells) < width and _named_rows(data, rest):
        first, named = first._replace(cells=["", *first.cells]), True
    fits = [(row, fitted(row.cells, width, separator)) for row in [first, *rest]]
    sample = [row._replace(cells=cells) for row, cells in fits if cells]
    if not fits[0][1] or (rest and len(sample) == 1):
        raise wrong_width([row for row, cells in fits if not cells], width)
    if start:
        where = reading.where([row.line for row in rows[:start]])
        words = quote(next(filter(None, rows[0].cells)))
        reading.notes.append(f"Left out {where}, above the table, starting {words}.")
    if header is None:
        header = named or _is_header(sample[0], sample[1:], label)
    if not header:
        return Layout(separator, first.line, [""] * width, sample)
    if not rest:
        raise ValueError("The file has column names, but no rows of data under them.")
    return Layout(separator, rest[0].line, tidy_names(sample[0].cells), sample[1:])


def _named_rows(data: bytes, rows: list[Row]) -> bool:
    """R gives no heading to its names for the rows, which are quoted or count up."""
    names = [row.cells[0] for row in rows]
    quoted = all(f'\n"{name}"'.encode() in data for name in names[:20])
    counted = names == [str(n + 1) for n in range(len(names))]
    return len(set(names)) == len(names) > 1 and (quoted or counted)


def _has_mark(row: Row) -> bool:
    return bool(re.search("[.,]", "".join(row.cells)))


def find_decimal(data: bytes, layout: Layout, columns: list[int]) -> str:
    """Choose the decimal mark from the first rows that show one, or ask."""
    rows, separator = layout.sample, layout.separator
    below = from_line(data, layout.first_line).tell()
    if separator != "," and max(data.find(b".", below), data.find(b",", below)) >= 0:
        every = records(data, separator, layout.first_line)  # Marks may be far down.
        rows = rows + _sample(filter(_has_mark, every))
    if not any(map(_has_mark, rows)):
        return "."
    votes, doubtful = {".": 0, ",": 0}, None
    for i in columns:
        cells = {row.cells[i]: row.line for row in rows[::-1] if len(row.cells) > i}
        # A program that writes 1.200 for a decimal writes 950.000, and never 950.
        may_group = separator == ";" or any(map(str.isdecimal, cells))
        for match in filter(None, map(_DECIMAL_MARK.fullmatch, cells)):
            if not _EITHER_WAY.fullmatch(match[0]):
                votes[match[1]] += 1
            elif may_group or match[1] == ",":
                doubtful = cells[match[0]], match[0]
        if sum(votes.values()) > SAMPLE_ROWS:
            break
    if doubtful and not any(votes.values()):
        raise ValueError(
            f"Line {doubtful[0]} holds {quote(doubtful[1])}, where the mark could "
            "start the decimals or group the thousands. Pass decimal=',' if this file "
            "writes one and a half as 1,5, or decimal='.' if it writes 1.5."
        )
    return "," if votes[","] > votes["."] else "."
