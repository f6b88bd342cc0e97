"""What a job tells the person who runs it: progress, warnings and errors."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, TextIO

import numpy as np

from ._inputs import require_finite

SECONDS_BEFORE_PROGRESS, SECONDS_BETWEEN = 2.0, 0.5

# There is one line of progress, since there is one terminal or running cell.
_due = 0.0
_shown = ""


class ConvergenceWarning(UserWarning):
    """Training reached ``max_iter`` while it was still making updates."""


@contextmanager
def watching(X: np.ndarray) -> Iterator[None]:
    """Explain a score that is not finite, and take any line of progress away again.

    A NaN or an infinity in X spoils its row's score, so X needs no search beforehand.
    """
    global _due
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
        if _shown:
            _rewrite("")


def show_progress(template: str, *numbers: float) -> None:
    """Rewrite the line of progress, if the job has gone on for long enough."""
    global _due
    if monotonic() >= _due:
        import shutil  # Slow to load, and few jobs get this far.

        _due = monotonic() + SECONDS_BETWEEN
        _rewrite(template.format(*numbers)[: shutil.get_terminal_size().columns - 1])


def _rewrite(text: str) -> None:
    global _shown
    if (text or _shown) and (screen := _watched_screen()):
        # Backspaces rub text out in a terminal and in a notebook, and leave no trace.
        back, blank, _shown = "\b" * len(_shown), " " * len(_shown), text
        print(back + blank + back + text, end="", file=screen, flush=True)


def _watched_screen() -> TextIO | None:
    if hasattr(sys.stdout, "parent_header"):  # A notebook's cell.
        # A front end with a person at it offers to take typed input. nbval and the
        # book's build do not, so the outputs that they store never depend on the clock.
        shell: Any = sys.modules["IPython"].get_ipython()
        request = getattr(shell, "parent_header", {}).get("content", {})
        return sys.stdout if request.get("allow_stdin") else None
    return sys.stderr if sys.stderr and sys.stderr.isatty() else None


def say(text: str) -> None:
    """Print a line that stays, in place of any line of progress."""
    _rewrite("")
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
    _rewrite("")
    warnings.warn(
        f"Training stopped at max_iter={max_iter} while still making updates. {advice}",
        ConvergenceWarning,
        stacklevel=level,
    )
