"""Everything that the figure shows, worked out here so that its script only draws."""

import math
from typing import Any

import numpy as np

from .._arrays import all_scores, classify
from .._wording import count
from ..history import History, public_shape
from ..rules import NEITHER

FIRST_STEPS, LAST_STEPS, MAX_ROWS = 100, 20, 300
DIGITS = 7  # More than are shown, but not the 17 that would swell the page.


def _short(numbers: Any, digits: int = DIGITS) -> Any:
    """Return numbers as nested lists, rounded to so many digits."""
    if np.ndim(numbers):
        return [_short(number, digits) for number in numbers]
    number = float(f"{numbers:.{digits}g}")
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def state(weights: Any, biases: Any, digits: int = DIGITS) -> list[list[float]]:
    """Return ``[w1, w2, b]`` for each weight vector."""
    vectors = np.column_stack([np.atleast_2d(weights), np.atleast_1d(biases)])
    return _short(vectors, digits)


def step(history: History, index: int, digits: int = DIGITS) -> dict[str, Any]:
    """Describe one update. Classes are given by their positions."""
    row, before, after = history.rows[index], *map(history.state, (index, index + 1))
    x = history.X[row : row + 1]
    scores, new_scores = all_scores(x, *before), all_scores(x, *after)
    tied = scores[0] == 0 if len(scores) == 1 else (scores == scores.max()).sum() > 1
    return {
        "number": index + 1,
        "iteration": int(history.visits[index]) // len(history.X) + 1,
        "row": int(row),
        "x": _short(x[0], digits),
        "label": int(history.labels[row]),
        "rival": int(history.picked[index]),
        "prediction": int(classify(scores, history.settings.tie_class)[0]),
        "tied": bool(tied),
        "before": state(*before, digits),
        "after": state(*after, digits),
        "scores": _short(scores[:, 0], digits),
        "newScores": _short(new_scores[:, 0], digits),
    }


def outline(model: Any) -> dict[str, Any]:
    """Describe a run as a whole."""
    history = model.history_
    settings, classes = history.settings, history.classes.tolist()
    typical_change = settings.rate * float(np.abs(history.X).mean()) or 1.0
    ending = "converged" if model.converged_ else "stopped without converging"
    return {
        "classes": ["−1", "+1"] if classes == [-1, 1] else [str(c) for c in classes],
        "rate": _short(settings.rate),
        "hasBias": settings.fit_bias,
        "tieIsMistake": settings.tie_class == NEITHER and len(classes) == 2,
        "margin": _short(settings.margin),
        "decimals": min(6, max(2, -math.floor(math.log10(min(typical_change, 1))))),
        "nRows": len(history.X),
        "nUpdates": len(history),
        "nIterations": history.n_iter,
        "converged": bool(model.converged_),
        "summary": f"Training {ending} after {count(len(history), 'update')} in "
        f"{count(history.n_iter, 'iteration')}",
    }


def record(model: Any) -> dict[str, Any]:
    """Describe a run, its rows and its updates, in a size that has a limit."""
    history = model.history_
    indices = range(len(history))
    kept = [*indices[:FIRST_STEPS], *indices[FIRST_STEPS:][-LAST_STEPS:]]
    spread = np.linspace(0, len(history.X) - 1, MAX_ROWS).round().astype(int)
    rows = np.union1d(spread, history.rows[kept])
    # Rows that lie close together, far from zero, share their first digits.
    sizes, spans = np.abs(history.X).max(axis=0), np.ptp(history.X, axis=0)
    digits = DIGITS + int(np.log10(max([1, *sizes[spans > 0] / spans[spans > 0]])))
    weights, biases = history.state(0)
    last = public_shape(*history.state(len(history)))[0]
    return outline(model) | {
        "keepsLast": np.array_equal(getattr(model, "weights_", []), last),
        "rows": _short(
            np.column_stack([history.X[rows], history.labels[rows]]), digits
        ),
        "start": state(weights, biases, digits),
        "steps": [step(history, index, digits) for index in kept],
    }
