"""Find columns by name, and make each into a feature or say why it cannot be one."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice
from numbers import Integral
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np
import pandas as pd

from .._wording import quote, some
from ._cells import Reading, different_cells, fold, listed, looks_numeric

MOST_CATEGORIES = 50
MOST_STRAY_WORDS = 10  # With more, a column of numbers is taken for one of codes.
_ID = re.compile(
    r"(?i:unnamed: 0.*|index|level_0|#|(.*[ _.])?id|(row|serial)[ _.]?"
    r"(names?|number|num|no)?\.?)|.*[a-z]I[dD]"
)


class Choice(NamedTuple):
    """The positions of the label and of the possible features."""

    header: list[str]  # all empty, if the file starts with its data
    names: list[str]  # all different
    label: int
    features: list[int]
    by_name: bool  # If the caller named the features, none may be left out.


def tidy_names(given: Iterable[Any]) -> list[str]:
    """Return a header's names, without differences that the eye cannot see."""
    return [" ".join(normalize("NFC", str(name)).split()) for name in given]


def choose(header: list[str], label: Any, features: Any, exclude: Any) -> Choice:
    """Find columns by their names, in any letter case, or by their positions."""
    uses, width = Counter(header), len(header)
    names = [
        name if name and uses[name] == 1 else f"{name} column {i}".strip()
        for i, name in enumerate(header)
    ]

    def position(column: Any) -> int:
        if isinstance(column, bool) or not isinstance(column, str | Integral):
            raise ValueError(f"Give a column's name or position, not {column!r}.")
        if column in names or column in range(-width, width):
            return names.index(str(column)) if column in names else int(column) % width
        found = [i for i, name in enumerate(header) if fold(name) == fold(str(column))]
        if len(found) == 1 and isinstance(column, str):
            return found[0]
        if len(found) > 1:
            raise ValueError(f"Columns {some(found)} are all called {column!r}.")
        hint = "".join(
            f"Did you mean {n!r}? " for n in get_close_matches(str(column), names, 1)
        )
        hint += f"The columns are {some(list(map(quote, names)), 30)}."
        if not any(header):
            hint = "The first row was read as data. Try label=-1, or header=True."
        raise ValueError(f"There is no column {column!r}. {hint}")

    at, unwanted = position(label), set(map(position, listed(exclude)))
    wanted = [i for i in range(width) if i != at]
    wanted = wanted if features is None else list(map(position, listed(features)))
    chosen = [i for i in wanted if i not in unwanted]
    if not chosen or at in {*wanted, *unwanted} or len(set(wanted)) < len(wanted):
        raise ValueError(
            "features and exclude must leave at least one column, name each only once, "
            f"and not the label's column, {quote(names[at])}."
        )
    return Choice(header, names, at, chosen, features is not None)


def read_feature(column: pd.Series, name: str, reading: Reading) -> Any:
    """Return a column's numbers or categories, or else why it is no feature.

    Among numbers, NaN is a missing cell and infinity is a faulty one.
    """
    if column.dtype.kind in "mM":
        return "dates or times"
    if column.dtype.kind in "biuf":
        return column.to_numpy(np.float64)
    if len(column) > 1000 and len(different_cells(head := column.head(1000))[1]) > 100:
        early = read_feature(head, name, reading)  # A column of names soon shows.
        if isinstance(early, str):
            return early
    codes, cells = different_cells(column)
    sizes, present = np.bincount(codes), [c not in reading.no_number for c in cells]
    others = (k for k, c in enumerate(cells) if present[k] and not looks_numeric(c))
    words = list(islice(others, MOST_STRAY_WORDS + 1))
    n_words, n_present = sizes[words].sum(), np.take(present, codes).sum()
    # One mark or a few slips do not make a column text, but many different ones do.
    is_text = 2 * n_words > n_present or len(words) > MOST_STRAY_WORDS
    is_text |= len(words) > 1 and 10 * len(words) >= n_present
    if len(cells) <= MOST_STRAY_WORDS + 1:
        is_category = is_text or n_words > 1  # or a short scale, as in 1, 2, 3+
    else:
        is_category = is_text and len(words) > 2  # and not ages, mostly "unknown"
    kept = reading.keep.intersection(cells) - reading.no_number
    is_category |= column.dtype == "category" or np.isinf(reading.numbers(kept)).any()
    if reading.categories and is_category:
        return _categories(codes, cells, name, reading)
    if is_text:
        return f"text, such as {quote(cells[words[0]])}"
    return np.where(present, reading.numbers(cells), np.nan)[codes]


def _categories(
    codes: np.ndarray, cells: list[str], name: str, reading: Reading
) -> Any:
    n_filled = np.take([cell not in reading.no_word for cell in cells], codes).sum()
    found = {cells[code] for code in pd.unique(codes)[:1000]} - reading.no_word
    n_kinds = len(set(map(fold, found)))
    if n_kinds < 2:
        return "only one value; if a blank means no, pass keep_labels=['']"
    # Names seldom repeat, and a column for each would only be memorised.
    if n_kinds > min(MOST_CATEGORIES, max(n_filled / 2, min(5, n_filled - 1))):
        return f"text with many different values, such as {quote(max(cells[:2]))}"
    return reading.respell(codes, cells, fold, f"the {quote(name)} value")


def numbers_the_rows(values: np.ndarray, header: list[str], i: int) -> bool:
    """Spot an index or ID, which gives away the label in a file sorted by class."""
    name, n_rows = header[i], len(values)
    if _ID.fullmatch(name) or (i == 0 and not name and any(header)):
        return not np.any(values % 1 > 0)
    # A handful of rows can count up by chance, as in hours of study 1, 2, 3, 4, 5.
    enough = n_rows >= (4 if i == 0 and not name else 10)
    return enough and values[-1] - values[0] == n_rows - 1 and all(np.diff(values) == 1)
