"""Adding from left to right is slow. Any order will do if the result is not close."""

from math import sqrt

import numpy as np


def length(numbers: np.ndarray) -> float:
    """Return the length of all these numbers as one vector, or a little more."""
    flat = numbers.ravel(order="K")
    return sqrt(np.dot(flat, flat)) + 1e-150  # Squares of tinier numbers underflow.


def doubt(n_products: int, size: float) -> float:
    """Bound how far two orders of adding up a score can differ.

    `size` is at least the sum of the terms' absolute values. Doubling it first makes
    the bound infinite before any order can overflow; the last term covers underflow.
    """
    return 2 * size * 2.0**-52 * (n_products + 2) + 1e-300
