"""Decide when to load Numba, and put quicker parts into a copy of a plain function."""

from collections import defaultdict
from collections.abc import Callable
from importlib import import_module
from types import FunctionType
from typing import Any

import numpy as np

Function = Callable[..., Any]

# About what it costs, in seconds, to import Numba and load cached code.
PATIENCE = 0.25

_spent: defaultdict[str, float] = defaultdict(float)
ready: dict[str, Function | None] = {}  # None where Numba is not installed.


def compiled(name: str, seconds: float) -> Function | None:
    """Return the compiled function of this name, once it is worth the wait.

    `seconds` is about how long the present call would take without it.
    """
    _spent[name] += seconds
    if name not in ready and _spent[name] > PATIENCE:
        try:
            ready[name] = import_module(".compiled", __package__).entry(name)
        except ImportError:
            ready[name] = None
    return ready.get(name)


def aligned_zeros(height: int, width: int) -> np.ndarray:
    """Return a table that starts where a cache line does, and so is quicker to read."""
    room = np.zeros(height * width + 8)
    start = 8 - np.intp(room.ctypes.data) // 8 % 8
    return room[start : start + height * width].reshape(height, width)


def rebuilt(
    function: Any, parts: dict[str, Any], prepare: Function = lambda helper: helper
) -> FunctionType:
    """Return the same code, calling `parts` in place of the functions of those names.

    Its other helpers are rebuilt in turn, and then passed through `prepare`.
    """
    names = dict(function.__globals__)
    for name in function.__code__.co_names:
        if name in parts:
            names[name] = parts[name]
        elif isinstance(names.get(name), FunctionType):
            names[name] = prepare(rebuilt(names[name], parts, prepare))
    return FunctionType(function.__code__, names)
