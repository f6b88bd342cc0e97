"""Short, safe ways to put counts, lists and a file's text in a message."""

from collections.abc import Sequence
from itertools import islice


def quote(cell: str) -> str:
    """Quote text from the file, cut short and with control characters escaped."""
    return repr(cell if len(cell) <= 50 else cell[:47] + "...")


def some(items: Sequence[object], most: int = 12) -> str:
    """List the first few items, and say how many more there are."""
    shown = ", ".join(map(str, islice(items, most)))
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def _plural(noun: str, number: int) -> str:
    return noun if number == 1 else f"{noun}s"


def count(number: int, noun: str) -> str:
    """Write "1 row" or "2 rows"."""
    return f"{number:,} {_plural(noun, number)}"


def numbered(noun: str, numbers: Sequence[object]) -> str:
    """Write "line 5" or "rows 5, 9"."""
    return f"{_plural(noun, len(numbers))} {some(numbers, 5)}"
