"""Without Numba, spare the rule the rows that it would surely find right."""

from collections.abc import Iterator
from typing import Any

from .rounding import doubt, length

# How many rows one matrix product looks at, and the fewest that pay for it.
LOOK_AHEAD, WORTH_SKIPPING = 192, 4


def doubtful_rows(
    X: Any, y: Any, order: Any, weights: Any, biases: Any, margin: float
) -> Iterator[int]:
    """Yield the rows of `order` that may be mistakes, for two classes.

    The rule changes the weights in place, so each look ahead sees the latest ones.
    """
    rows, signs = X.take(order, axis=0), 2.0 * y.take(order) - 1
    size, start, numbers = length(rows), 0, memoryview(order)
    while start < len(rows):
        ahead, bias = slice(start, start + LOOK_AHEAD), biases[0]
        error = doubt(X.shape[1], size * length(weights) + abs(bias) + margin)
        right = signs[ahead] * (rows[ahead].dot(weights[0]) + bias) > margin + error
        first = int(right.argmin())
        if right[first]:
            start += LOOK_AHEAD
        else:  # Where mistakes come thick, the rule is quicker on its own.
            count = 1 if first >= WORTH_SKIPPING else WORTH_SKIPPING**2
            yield from numbers[start + first : start + first + count]
            start += first + count
