"""Optional compilation, and the arithmetic that is the same on every machine.

A score is defined as the products added from left to right, and then the bias.
``x @ w`` adds in an order that depends on the processor, and the order decides ties.
"""

from collections.abc import Callable
from math import isfinite
from typing import Any, TypeVar

import numpy as np

# An array. Without Numba, short rows are lists and memoryviews, which are quicker.
Vector = Any
Function = TypeVar("Function", bound=Callable[..., Any])

# About what it costs, in seconds, to import Numba and load cached code.
PATIENCE = 0.25

COMPILABLE: dict[Callable[..., Any], bool] = {}  # True if it makes new arrays.
_ready: dict[Callable[..., Any], Callable[..., Any]] = {}


def compilable(function: Function) -> Function:
    """Mark a plain function as one that compiled code may call."""
    COMPILABLE[function] = False
    return function


def compilable_with_arrays(function: Function) -> Function:
    """Like `compilable`, for a function that makes new arrays."""
    COMPILABLE[function] = True
    return function


def fastest(function: Callable[..., Any], seconds: float) -> Callable[..., Any]:
    """Return `function`, compiled if that is done already or is worth the wait.

    `seconds` is how long the job has taken, or will take, in plain Python.
    """
    if function not in _ready and seconds > PATIENCE:
        try:
            from ._twins import compile_function
        except ImportError:
            _ready[function] = function
        else:
            _ready[function] = compile_function(function)
    return _ready.get(function, function)


def read_only(array: np.ndarray) -> np.ndarray:
    """Return a C-ordered, read-only view. Numba compiles anew for every other kind."""
    view = np.ascontiguousarray(array).view()
    view.flags.writeable = False
    return view


@compilable
def rounding_bound(n_products: int, size: float) -> float:
    """Bound how far two orders of adding up a score can differ.

    `size` is at least the sum of the terms' absolute values. Doubling it first makes
    the bound infinite before any order can overflow; the last term covers underflow.
    """
    return 2 * size * 2.0**-52 * (n_products + 1) + 1e-300


@compilable
def finite(score: float) -> float:
    if not isfinite(score):
        raise OverflowError
    return score


def score_loop(x: Vector, weights: Vector, bias: float) -> float:
    total = 0.0
    for j in range(len(x)):
        total += x[j] * weights[j]
    return finite(total + bias)


def add_loop(weights: Vector, step: float, x: Vector) -> None:
    for j in range(len(x)):
        weights[j] += step * x[j]


def exact_score(x: Vector, weights: Vector, bias: float) -> float:
    """Return the score, as it is defined."""
    if type(x) is list:
        return score_loop(x, weights, bias)
    return finite(float(np.add.accumulate(x * weights)[-1]) + bias)


def quick_score(
    x: Vector, weights: Vector, bias: float, upcoming: Vector
) -> tuple[float, float]:
    """Return the score, and the most by which it may differ from the exact one.

    The compiled twin adds in any order, and meanwhile fetches the `upcoming` row.
    """
    return exact_score(x, weights, bias), 0.0


def add(weights: Vector, step: float, x: Vector) -> None:
    """Add `step` times `x` to `weights`, in place."""
    if type(x) is list:
        add_loop(weights, step, x)
    else:
        weights += step * x
