"""The one door to the package `_speed`. Without that, everything is only slower."""

from collections.abc import Callable
from typing import Any

try:
    from ._speed import TWINS, hurry
except ImportError:
    TWINS = {}

    def hurry(run: Any) -> None:
        """Make any number of a run's next iterations, short of a clean one."""


__all__ = ["faster", "hurry"]


def faster(function: Callable[..., Any]) -> Callable[..., Any]:
    """Return the function's twin, which gives the same answers sooner."""
    return TWINS.get(function, function)
