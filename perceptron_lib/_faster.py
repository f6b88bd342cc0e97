"""The one door to the package `_speed`. Without that, everything is only slower."""

from collections.abc import Callable
from typing import Any

try:
    from ._speed import TWINS
except ImportError:
    TWINS = {}


def faster(function: Callable[..., Any]) -> Callable[..., Any]:
    """Return the function's twin, which gives the same answers sooner."""
    return TWINS.get(function, function)
