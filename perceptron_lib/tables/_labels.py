"""From the label column's cells to classes."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd

from perceptron_lib._wording import on_lines, quote, some
from perceptron_lib.tables._layout import fold
from perceptron_lib.tables._numbers import to_numbers

MANY_CLASSES = 30
MEASUREMENTS = (
    "so they look like measurements. Make classes from them with a test such as "
    "y > 0.5, or choose another label."
)


def read_labels(
    cells: np.ndarray, keep: frozenset[str], decimal: str
) -> tuple[np.ndarray, list[str]]:
    """Return numbers if every label is one, or else words, and any remarks."""
    codes, different = pd.factorize(cells)
    numbers = to_numbers(different, decimal, grouped=False)
    has_words = any(cell.isalpha() or cell in keep for cell in different)
    # Past 2**53, two different whole numbers can round to the same float.
    if not has_words and (np.abs(numbers) < 2**53).all():
        if (numbers == numbers.round()).all():
            many = len(numbers) > MANY_CLASSES
            note = f"The labels take {len(numbers):,} values, {MEASUREMENTS}"
            return numbers.astype(np.int64)[codes], [note] if many else []
        return numbers[codes], [f"The labels have decimals, {MEASUREMENTS}"]

    spellings = defaultdict(list)
    for cell, _ in Counter(cells).most_common():
        if cell not in keep:
            spellings[fold(cell)].append(cell)
    usual = {rare: group[0] for group in spellings.values() for rare in group[1:]}
    labels = np.array([usual.get(cell, cell) for cell in different], dtype=object)
    if not usual:
        return labels[codes], []
    changes = [f"{quote(rare)} as {quote(common)}" for rare, common in usual.items()]
    return labels[codes], [
        f"Read the label {some(changes, 5)}. For a class of its own, pass "
        f"keep_labels=[{quote(next(iter(usual)))}]."
    ]


def lone_class_notes(y: np.ndarray, lines: np.ndarray) -> list[str]:
    """Point out a few classes of one row: they are often slips, or a line of totals."""
    sizes = Counter(y.tolist())
    lone = [label for label, size in sizes.items() if size == 1]
    if len(y) < 10 or not 0 < len(lone) <= len(sizes) / 2:
        return []
    where = lines[pd.Series(y).isin(lone)].tolist()
    return [
        f"Only one row has the label {some([quote(str(label)) for label in lone], 5)} "
        f"({on_lines(where)}). Check that it is a real class."
    ]
