"""What a job tells the person who runs it: progress, warnings and errors."""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

import numpy as np

from ._inputs import require_finite

SECONDS_BEFORE_PROGRESS, SECONDS_BETWEEN = 2.0, 0.5

# There is one line of progress, since there is one terminal or running cell.
_due = 0.0
_write: Callable[[str], object] | None = None


class ConvergenceWarning(UserWarning):
    """Training reached ``max_iter`` while it was still making updates."""


@contextmanager
def watching(X: np.ndarray) -> Iterator[None]:
    """Explain a score that is not finite, and take any line of progress away again.

    A NaN or an infinity in X spoils its row's score, so X needs no search beforehand.
    """
    global _due, _write
    _due = monotonic() + SECONDS_BEFORE_PROGRESS
    try:
        with np.errstate(all="ignore"):
            yield
    except OverflowError:
        require_finite(X)
        raise ValueError(
            "The scores overflow: they are too large for the computer to hold. Scale "
            "the features down, or use a smaller learning_rate."
        ) from None
    finally:
        if _write:
            _write("")
        _write = None


def show_progress(template: str, *numbers: float) -> None:
    """Rewrite the line of progress, if the job has gone on for long enough."""
    global _due, _write
    if monotonic() >= _due:
        _due, _write = monotonic() + SECONDS_BETWEEN, _write or _new_line()
        _write(template.format(*numbers))


def _new_line() -> Callable[[str], object]:
    shell: Any = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    # A front end with a person at it offers to take typed input. nbval and the book's
    # build do not, so the outputs that they store never depend on the clock.
    request = getattr(shell, "parent_header", {}).get("content", {})
    if request.get("allow_stdin"):
        from IPython.display import DisplayHandle

        line = DisplayHandle()
        line.display({"text/plain": ""}, raw=True)
        return lambda text: line.update({"text/plain": text} if text else {}, raw=True)
    if sys.stderr and sys.stderr.isatty():
        return lambda text: print(f"{text:60}", end="\r", file=sys.stderr, flush=True)
    return lambda text: None


def say(text: str) -> None:
    """Print a line that stays, in place of any line of progress."""
    if _write:
        _write("")
    print(text, flush=True)


def warn_unfinished(max_iter: int, fit_bias: bool) -> None:
    """Warn that training stopped short, and point at the line that asked for it."""
    advice = (
        "The classes may not be separable, or may need longer. Try standardising the "
        "features, raising max_iter, or AveragedPerceptron."
        if fit_bias
        else "There may be no boundary through the origin that separates the classes. "
        "Try fit_bias=True, or raising max_iter."
    )
    level = 1
    while sys._getframe(level - 1).f_globals.get("__package__") == __package__:
        level += 1
    if _write:
        _write("")
    warnings.warn(
        f"Training stopped at max_iter={max_iter} while still making updates. {advice}",
        ConvergenceWarning,
        stacklevel=level,
    )
