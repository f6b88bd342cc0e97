"""The rule in dual form: kernels, and one iteration that keeps scores, not weights.

`columns` is the training table on its side, with a line for each feature.
"""

from typing import Any, NamedTuple

import numpy as np

from ._arrays import dot_products
from .rules import Settings, pick, update


class Kernel(NamedTuple):
    """A polynomial kernel or, with a degree of 0, the Gaussian kernel."""

    degree: int
    gamma: float
    coef0: float


def dual_iteration(
    columns: Any,
    y: Any,
    order: Any,
    scores: Any,
    biases: Any,
    settings: Settings,
    kernel: Kernel,
) -> list[tuple[int, int]]:
    """Like `rules.one_iteration`, but an update adds kernel values to every score."""
    mistakes = []
    for row in order:
        # The sums are ready, so they pass for the weights of one feature that is 1.
        one: Any = (1.0,)
        picked = pick(one, y[row], scores[:, row : row + 1], biases, settings)
        if picked != y[row]:
            values = kernel_table(columns, columns.T[row : row + 1], kernel)[0]
            update(values, y[row], picked, scores, biases, settings)
            mistakes.append((row, picked))
    return mistakes


def kernel_table(columns: Any, X: Any, kernel: Kernel) -> Any:
    """Return the kernel of each row of `X` with each row that `columns` holds."""
    if kernel.degree == 0:
        return exp_of_minus(kernel.gamma * squared_distances(columns, X))
    base = kernel.gamma * dot_products(columns, X) + kernel.coef0
    power = base.copy()
    for _ in range(kernel.degree - 1):
        power *= base
    return power


def squared_distances(columns: Any, X: Any) -> Any:
    """Like `dot_products`, but sum the squares of the differences."""
    total = 0.0
    for j in range(len(columns)):
        gaps = columns[j] - X[:, j, None]
        total += gaps * gaps
    return total


def exp_of_minus(t: Any) -> Any:
    """Return exp(-t) to about 12 digits. NumPy's last digit varies by processor."""
    small, result = np.minimum(t, 800.0) / 1024, 1.0
    for n in range(17, 0, -1):
        result = 1 - result * small * (1 / n)
    for _ in range(10):
        result = result * result
    return result
