"""Where the table is in the file: its separator, title, header and columns."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from itertools import islice
from numbers import Integral

from perceptron_lib._wording import count, quote, some
from perceptron_lib.tables._numbers import MISSING_NUMBERS, looks_numeric
from perceptron_lib.tables._text import (
    MAX_COLUMNS,
    Record,
    is_blank,
    records,
    require_at_most,
    unclosed_quote,
)

SEPARATORS = "\t;|, "
SAMPLE_ROWS = 200
SAMPLE_CELLS = 20_000


@dataclass(frozen=True)
class Layout:
    """The shape of the table, judged from its first rows."""

    separator: str
    titles: list[Record]
    header: list[str] | None
    sample: list[Record]
    width: int
    lines_above: int

    @cached_property
    def names(self) -> list[str]:
        """A different name for each column."""
        given = self.header or [""] * self.width
        uses = Counter(given)
        return [
            name if name and uses[name] == 1 else f"{name} column {i}".strip()
            for i, name in enumerate(given)
        ]

    def position(self, column: object) -> int:
        """Find a column by its name, in any letter case, or by its position."""
        if isinstance(column, Integral) and not isinstance(column, bool):
            if -self.width <= int(column) < self.width:
                return int(column) % self.width
            raise ValueError(
                f"There is no column {column}. The file has "
                f"{count(self.width, 'column')}, numbered from 0; -1 is the last."
            )
        if not isinstance(column, str):
            raise ValueError(f"Give a column's name or position, not {column!r}.")
        names = self.names
        if column in names:
            return names.index(column)
        if self.header is None:
            raise ValueError(
                f"There is no column {quote(column)}, because line "
                f"{self.sample[0].line} was read as data, not as column names. Give a "
                "position, such as label=-1 for the last column, or pass header=True."
            )
        wanted = fold(column)
        found = [i for i, name in enumerate(self.header) if fold(name) == wanted]
        if len(found) == 1:
            return found[0]
        if found:
            raise ValueError(
                f"Columns {some(found)} are all called {quote(column)}. Give the "
                "position of the one that you mean."
            )
        close = get_close_matches(column, names, n=1)
        raise ValueError(
            f"There is no column {quote(column)}. "
            + (f"Did you mean {quote(close[0])}? " if close else "")
            + f"The columns are {some(list(map(quote, names)), 30)}."
        )


def fold(text: str) -> str:
    """Return text without the differences of case and spacing that people ignore."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def find_layout(
    lines: list[str], label: str | int, separator: str | None, header: bool | None
) -> Layout:
    """Work out what the caller has not said, or ask where the file is ambiguous."""
    separator, rows = _split_best(lines, separator or SEPARATORS, label)
    if not rows:
        raise ValueError("The file is empty. It needs one line for each row of data.")
    if len(rows) == 1 and rows[0].last_line > rows[0].line:
        raise unclosed_quote(rows[0].line)
    width = min(_usual_width(rows), max(_filled_width(row.cells) for row in rows))
    if width < 2:
        raise ValueError(
            f"Line {rows[-1].line} reads as one column, {quote(rows[-1].cells[0])}, "
            "but a label and at least one feature are needed. Name the character "
            "between the cells, as in separator=':'."
        )
    require_at_most(width, MAX_COLUMNS, "columns")

    start, named = _find_start(rows, width, None if header is False else label)
    titles, first, rest = rows[:start], rows[start], rows[start + 1 :]
    require_width(first, width)
    rest = [row for row in rest if fits(row.cells, width)] or rest[:1]
    if rest:
        require_width(rest[0], width)
    if header is None:
        header = named or _is_header(first, rest, width, label)
    if not header:
        return Layout(separator, titles, None, [first, *rest], width, first.line - 1)
    if not rest:
        raise ValueError("The file has column names, but no rows of data under them.")
    names = [" ".join(name.split()) for name in first.cells[:width]]
    return Layout(separator, titles, names, rest, width, first.last_line)


def cells_with_marks(
    lines: list[str], layout: Layout, columns: list[int]
) -> Iterator[tuple[int, str]]:
    """Yield (line, cell) from the first rows that can show the decimal mark."""
    rows: Iterable[Record] = layout.sample
    if layout.separator != ",":
        # Decimal commas are likely here, and may follow many rows of whole numbers.
        rows = (
            row
            for row in records(lines, layout.separator)
            if row.line > layout.lines_above
            and fits(row.cells, layout.width)
            and re.search("[.,]", "".join([row.cells[i] for i in columns]))
        )
    for row in islice(rows, len(layout.sample)):
        yield from ((row.line, row.cells[i].strip()) for i in columns)


def fits(cells: list[str], width: int) -> bool:
    """Tell whether a row has this many cells, apart from trailing separators."""
    return len(cells) == width or (len(cells) > width and is_blank(cells[width:]))


def require_width(row: Record, width: int) -> None:
    """Refuse a row whose cells cannot be matched to the columns."""
    if not fits(row.cells, width):
        raise ValueError(
            f"Line {row.line} has {count(len(row.cells), 'cell')}, but most lines have "
            f"{width}. It starts with {quote(row.cells[0])}. Look for a lost cell, a "
            "stray quotation mark or a comma inside a cell, or leave the line out with "
            f"skip_lines=[{row.line}]."
        )


def _split_best(
    lines: list[str], separators: str, label: object
) -> tuple[str, list[Record]]:
    """Choose the separator that finds numbers and the label, in the most even rows."""

    def merit(candidate: tuple[str, list[Record]]) -> tuple[bool, bool, int, int]:
        separator, rows = candidate
        width = _usual_width(rows)
        even = [row.cells for row in rows if width > 1 and fits(row.cells, width)]
        numbers = sum(sum(map(looks_numeric, cells)) for cells in even)
        if separator == " " and not numbers:
            return False, False, -1, 0  # These are only the spaces between words.
        named = any(_has_name(cells, label) for cells in even)
        return numbers > 0, named, len(even), numbers

    candidates, failure = [], None
    for separator in separators:
        try:
            candidates.append((separator, _first_rows(lines, separator)))
        except ValueError as error:
            # Under the wrong separator, a very wide line is one overlong cell.
            failure = error
    best = max(candidates, key=merit, default=None)
    if failure and not (best and merit(best)[0]):
        raise failure
    assert best is not None
    return best


def _first_rows(lines: list[str], separator: str) -> list[Record]:
    rows, n_cells = [], 0
    filled = (row for row in records(lines, separator) if not is_blank(row.cells))
    for row in islice(filled, SAMPLE_ROWS):
        rows.append(row._replace(cells=[cell.strip() for cell in row.cells]))
        n_cells += len(row.cells)
        if n_cells > SAMPLE_CELLS and len(rows) >= 20:
            break
    return rows


def _usual_width(rows: list[Record]) -> int:
    with_numbers = [row for row in rows if any(map(looks_numeric, row.cells))]
    widths = Counter(len(row.cells) for row in with_numbers or rows)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _filled_width(cells: list[str]) -> int:
    return max(i for i, cell in enumerate(cells, start=1) if cell)


def _find_start(rows: list[Record], width: int, label: object) -> tuple[int, bool]:
    """Return where the titles end, and whether that row has the label's name."""
    start = None
    for i, row in enumerate(rows):
        filled = list(filter(None, row.cells))
        n_numbers = sum(map(looks_numeric, filled))
        mostly_filled = 2 * len(filled) > width
        is_full = fits(row.cells, width) and mostly_filled
        is_data = 2 * n_numbers > len(filled) or (is_full and n_numbers > 0)
        if len(filled) > 1 and _has_name(row.cells, label):
            # A name that comes again under a row of numbers is a class, not a column.
            repeats = any(_has_name(later.cells, label) for later in rows[i + 1 :])
            if not (is_data and repeats):
                return i, True
        if start is None and (is_full or is_data):
            start = i
        if is_data and mostly_filled:
            break
    return start or 0, False


def _has_name(cells: list[str], label: object) -> bool:
    return isinstance(label, str) and fold(label) in map(fold, cells)


def _is_header(first: Record, rest: list[Record], width: int, label: object) -> bool:
    """Compare the first row with the rows below it, column by column."""
    like_names = like_data = False
    for i, cell in enumerate(first.cells[:width]):
        below = [row.cells[i] for row in rest if row.cells[i] not in MISSING_NUMBERS]
        if cell in MISSING_NUMBERS:
            continue
        if looks_numeric(cell):
            like_data = True
        elif 2 * sum(map(looks_numeric, below)) > len(below):
            like_names = True
        elif label in (i, i - width):
            like_data |= cell in below
            like_names |= cell not in below and 0 < 4 * len(set(below)) <= len(below)

    # pandas calls nameless columns 0, 1, 2, ..., and some columns are years.
    digits = [int(cell) for cell in first.cells if cell.isdecimal() and len(cell) < 6]
    if len(digits) >= max(3, width - 1):
        like_names |= digits == list(range(digits[0], digits[0] + len(digits)))
    if like_names and like_data and isinstance(label, Integral):
        raise ValueError(
            f"Line {first.line} could be column names or a row of data: it holds "
            f"{some(list(map(quote, first.cells)), 6)}. Pass header=True if those are "
            "names, header=False if they are data, or "
            f"skip_lines=[{first.line}] if they are neither."
        )
    return like_names or not like_data
