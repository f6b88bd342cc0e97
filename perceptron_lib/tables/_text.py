"""From a file to its lines, and from lines to cells."""

import csv
import os
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TextIO

MAX_BYTES = 150_000_000
MAX_LINES = 2_000_000
MAX_COLUMNS = 20_000
MAX_LINE_LENGTH = 50 * MAX_COLUMNS


class Record(NamedTuple):
    """One row of the file. A quoted cell can make it longer than one line."""

    line: int
    last_line: int
    cells: list[str]


def read_lines(source: str | os.PathLike[str] | TextIO, encoding: str) -> list[str]:
    """Return the lines of a path or an open text file, without their endings."""
    text = None
    try:
        if isinstance(source, str | os.PathLike):
            require_at_most(os.path.getsize(source), MAX_BYTES, "bytes")
            with open(source, encoding=encoding) as file:
                text = file.read(MAX_BYTES + 1)
        elif hasattr(source, "read"):
            text = source.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise FileNotFoundError(
            f"There is no file {str(source)!r}. Check the spelling, and put the file "
            "in the same folder as your notebook. Download a web address first."
        ) from None
    except (UnicodeError, LookupError):
        raise _not_text(getattr(source, "encoding", encoding)) from None
    if not isinstance(text, str):
        raise ValueError(
            "load_csv needs a file name, or a file opened as text, but was given "
            f"{type(source).__name__}. Try load_csv('data.csv', label=...)."
        )
    require_at_most(len(text), MAX_BYTES, "bytes")
    if "\0" in text:
        raise _not_text(getattr(source, "encoding", encoding))
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    require_at_most(text.count("\n"), MAX_LINES, "lines")
    lines = unicodedata.normalize("NFC", text).split("\n")
    require_at_most(max(map(len, lines)), MAX_LINE_LENGTH, "characters on one line")
    return lines


def require_at_most(size: int, limit: int, unit: str) -> None:
    """Refuse a file that is past one of the size limits."""
    if size > limit:
        raise ValueError(
            f"The file has more than {limit:,} {unit}, which is the most that load_csv "
            "reads. Save a part of it, or read it with pandas.read_csv."
        )


def _not_text(encoding: str) -> ValueError:
    return ValueError(
        f"The file cannot be read as text in the encoding {encoding!r}. Save it as "
        "'CSV UTF-8', or name its encoding: often encoding='cp1252' for Excel's CSV, "
        "and encoding='utf-16' for its Unicode text. Unzip a zipped file first."
    )


def records(lines: Iterable[str], separator: str) -> Iterator[Record]:
    """Split lines into cells, keeping the line numbers that pandas would lose."""
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield Record(line, reader.line_num, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise unclosed_quote(line) from None


def unclosed_quote(line: int) -> ValueError:
    """Explain a cell that swallows the rest of the file."""
    return ValueError(
        f'Line {line} has a cell that does not end. Look for a quotation mark (") '
        f"that is never closed, or leave the line out with skip_lines=[{line}]."
    )


def is_blank(cells: list[str]) -> bool:
    """Tell whether these cells hold nothing but white space."""
    return not any(map(str.strip, cells))
