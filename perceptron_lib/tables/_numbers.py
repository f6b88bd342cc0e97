"""Which cells are numbers, and which numbers they are."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from perceptron_lib._wording import count, quote

MISSING_LABELS = frozenset(
    ["", "?", "NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"]
)
# These can be real classes, as in "None, Mild, Severe", but never real numbers.
MISSING_NUMBERS = MISSING_LABELS | {"None", "none", "-", "--", "–", "—", "."}

_SIGN, _POWER = "[-+\u2212]?", r"(?:[eE][-+]?\d+)?"
_SPACERS = " '\u2019\u00a0\u202f"
_ANY_STYLE = re.compile(
    rf"{_SIGN}[.,]?\d+(?:[.,{_SPACERS}]\d{{3}})*(?:[.,]\d*)?{_POWER}"
)
_DECIMAL_MARK = re.compile(rf"{_SIGN}\d*(?:[.,{_SPACERS}]\d{{3}})*?([.,])\d+{_POWER}")
_EITHER_WAY = re.compile(rf"{_SIGN}[1-9]\d{{0,2}}(?:[.,]\d{{3}})+")
_TRUTH = {"true": "1", "false": "0"}


def looks_numeric(cell: str) -> bool:
    """Tell whether a cell is a number in any country's style, or true or false."""
    return bool(_ANY_STYLE.fullmatch(cell)) or cell.lower() in _TRUTH


def find_decimal(cells: Iterable[tuple[int, str]], separator: str) -> str:
    """Choose the decimal mark from (line, cell) pairs, unless they could be either."""
    votes = {".": 0, ",": 0}
    doubtful = None
    for line, cell in cells:
        if match := _DECIMAL_MARK.fullmatch(cell):
            if not _EITHER_WAY.fullmatch(cell):
                votes[match[1]] += 1
            elif match[1] == "," or separator == ";":
                doubtful = doubtful or (line, cell)
    if doubtful and not any(votes.values()):
        raise ValueError(
            f"Line {doubtful[0]} holds {quote(doubtful[1])}, where the mark could "
            "start the decimals or group the thousands. Pass decimal=',' if this file "
            "writes one and a half as 1,5, or decimal='.' if it writes 1.5."
        )
    return "," if votes[","] > votes["."] else "."


def to_numbers(cells: Iterable[str], decimal: str, grouped: bool) -> np.ndarray:
    """Convert cells, with NaN for any that is not a number in this style."""
    groupers = _SPACERS + (".,".replace(decimal, "") if grouped else "")
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{groupers}]\d{{3}})+)"
    number = re.compile(
        rf"{_SIGN}(?:{whole}[{decimal}]?|{whole}?[{decimal}]\d+){_POWER}"
    )
    plain = str.maketrans({**dict.fromkeys(groupers), decimal: ".", "\u2212": "-"})
    cells = (_TRUTH.get(cell.lower(), cell) for cell in cells)
    return np.array(
        [float(c.translate(plain)) if number.fullmatch(c) else np.nan for c in cells]
    )


class TextColumn(Exception):
    """Most of a column is not numbers. The argument says what it holds."""


def read_column(
    column: pd.Series,
    name: str,
    lines: np.ndarray,
    missing: frozenset[str],
    decimal: str,
    grouped: bool,
) -> np.ndarray:
    """Return a column's numbers, with NaN where one is missing."""
    if column.dtype.kind in "biuf":
        values = column.to_numpy(np.float64)
        bad = np.isinf(values)
    else:
        # Each different cell is looked at once. A missing one has the code -1.
        codes, different = pd.factorize(column)
        cells = [str(cell).strip() for cell in different.tolist()] + [""]
        numbers = to_numbers(cells, decimal, grouped)
        present = np.array([cell not in missing for cell in cells])
        present &= ~np.isin(numbers, to_numbers(missing, ".", grouped=False))
        numeric = np.array(list(map(looks_numeric, cells))) & present
        if 2 * numeric[codes].sum() < present[codes].sum():
            example = cells[(present & ~numeric).argmax()]
            raise TextColumn(f"text, such as {quote(example)}")
        values = np.where(present, numbers, np.nan)[codes]
        bad = present[codes] & ~np.isfinite(values)
    if bad.any():
        cell = str(column.iloc[bad.argmax()]).strip()
        raise _bad_cell(cell, name, lines[bad.argmax()], int(bad.sum()))
    return values


def _bad_cell(cell: str, name: str, line: int, n_bad: int) -> ValueError:
    advice = f"If it marks a missing value, pass missing=[{quote(cell)}]."
    if looks_numeric(cell) and ("," in cell or "." in cell):
        advice = "If it groups thousands, name the decimal mark: decimal='.' or ','."
    others = f" The column has {count(n_bad, 'such cell')}." if n_bad > 1 else ""
    return ValueError(
        f"Line {line}, column {quote(name)}, holds {quote(cell)}, which is not a "
        f"number like the rest of its column.{others} {advice} Otherwise mend the "
        f"cell, leave out the line with skip_lines=[{line}], or choose other columns "
        "with features=[...]."
    )
