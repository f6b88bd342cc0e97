"""What a cell means: a number, a missing value, or one spelling of a word."""

import re
from collections.abc import Callable, Iterable
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from .._inputs import choice, flag
from .._wording import numbered, quote, some

MISSING_WORDS = {"", "?", "NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan"}
MISSING_WORDS |= {"NULL", "null"}
# These can be real classes, as in "None, Mild, Severe", but never real numbers.
MISSING_NUMBERS = MISSING_WORDS | {"None", "none", "-", "--", "–", "—", "."}

SIGN, POWER, SPACERS = "[-+\u2212]?", r"(?:[eE][-+]?\d+)?", " '\u2019\u00a0\u202f"
_ANY_STYLE = rf"{SIGN}[.,]?\d+(?:[.,{SPACERS}]\d{{3}})*(?:[.,]\d*)?{POWER}"
# Is it a number in any country's style, or true or false?
looks_numeric = re.compile(rf"{_ANY_STYLE}|(?i:true|false)").fullmatch


def listed(values: Any) -> list[Any]:
    """Let one name stand for a list of one."""
    alone = isinstance(values, str) or not isinstance(values, Iterable)
    return [values] if alone else list(values)


def fold(text: str) -> str:
    """Return text without the differences of case and spacing that people ignore."""
    return " ".join(normalize("NFC", text).casefold().split())


def different_cells(column: pd.Series) -> tuple[np.ndarray, list[str]]:
    """Return each row's place in a list of the cells, so that each is read once."""
    try:
        codes, found = pd.factorize(column)
    except TypeError:  # A frame's cells may be lists.
        codes, found = pd.factorize(column.map(str, na_action="ignore"))
    cells = [c.decode() if isinstance(c, bytes) else str(c) for c in found.tolist()]
    return codes % (len(cells) + 1), [*map(str.strip, cells), ""]  # A gap's code is -1.


class Reading:
    """The caller's choices about cells, and the notes that have been made so far."""

    def __init__(
        self, categories: Any, gaps: Any, missing: Any, keep: Any, mark: Any, unit: str
    ) -> None:
        self.categories = flag("categories", categories)
        self.keep_missing, self.grouped = flag("keep_missing", gaps), mark is not None
        self.decimal = choice("decimal", mark, (".", ",")) if self.grouped else "."
        marks, self.keep = set(map(str, listed(missing))), set(map(str, listed(keep)))
        self.no_word = (MISSING_WORDS | marks) - self.keep
        self.no_number = MISSING_NUMBERS | marks
        self.missing_values = pd.to_numeric(sorted(marks), errors="coerce")
        self.unit, self.notes = unit, list[str]()

    def where(self, rows: Any) -> str:
        """Write "line 5" for a file, or "rows 5, 9" for a frame."""
        return numbered(self.unit, rows)

    def numbers(self, cells: Iterable[str]) -> np.ndarray:
        """Convert cells, with infinity for any that is not a number in this style."""
        mark = self.decimal
        groupers = SPACERS + (".,".replace(mark, "") if self.grouped else "")
        whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{groupers}]\d{{3}})+)"
        number = re.compile(rf"{SIGN}(?:{whole}[{mark}]?|{whole}?[{mark}]\d+){POWER}")
        plain = str.maketrans({**dict.fromkeys(groupers), mark: ".", "\u2212": "-"})
        cells = ({"true": "1", "false": "0"}.get(cell.lower(), cell) for cell in cells)
        texts = (
            cell.translate(plain) if number.fullmatch(cell) else "inf" for cell in cells
        )
        return np.array(list(map(float, texts)))

    def respell(
        self, codes: np.ndarray, cells: list[str], key: Callable[[str], Any], what: str
    ) -> pd.Categorical:
        """Return the rows' words. Those that share a key get its usual spelling."""
        usual, spelt = dict[Any, str](), dict[str, str]()
        for code in np.argsort(-np.bincount(codes), kind="stable"):
            if (cell := normalize("NFC", cells[code])) not in self.no_word:
                group = cell if cell in self.keep else (key(cell),)
                spelt[cell] = usual.setdefault(group, cell)
        if changed := [cell for cell in spelt if spelt[cell] != cell]:
            changes = some([f"{quote(c)} as {quote(spelt[c])}" for c in changed], 5)
            remedy = f"To keep them apart, pass keep_labels={changed[:50]}."
            self.notes.append(f"Read {what} {changes}. {remedy}")
        words = [spelt.get(normalize("NFC", cell)) for cell in cells]
        return pd.Categorical(words).take(codes)
