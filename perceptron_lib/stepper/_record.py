"""Everything that the figure shows, worked out here so that its script only draws."""

import math
from typing import Any

import numpy as np

from .._scores import exact_scores, winners
from ..history import History

FIRST_STEPS, LAST_STEPS, MAX_ROWS = 100, 20, 300


def _short(numbers: Any) -> Any:
    """Return numbers as nested lists, with more digits than are shown but not 17."""
    if np.ndim(numbers):
        return [_short(number) for number in numbers]
    number = float(f"{numbers:.7g}")
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def state(weights: Any, biases: Any) -> list[list[float]]:
    """Return ``[w1, w2, b]`` for each weight vector."""
    return _short(np.column_stack([np.atleast_2d(weights), np.atleast_1d(biases)]))


def step(history: History, index: int) -> dict[str, Any]:
    """Describe one update. Classes are given by their positions."""
    update, classes = history[index], history.classes.tolist()
    label, x = classes.index(update.label), update.x[None]
    before = np.atleast_2d(update.weights_before), np.atleast_1d(update.bias_before)
    after = np.atleast_2d(update.weights_after), np.atleast_1d(update.bias_after)
    scores = np.atleast_1d(update.score)
    tie_label = history.settings.tie_label
    prediction = int(winners(x, before[0][None], before[1], tie_label)[0, 0])
    tied = scores[0] == 0 if len(scores) == 1 else (scores == scores.max()).sum() > 1
    return {
        "number": index + 1,
        "iteration": update.iteration,
        "row": update.row,
        "x": _short(update.x),
        "label": label,
        "rival": classes.index(update.rival),
        "prediction": prediction,
        "tied": bool(tied),
        "before": state(*before),
        "after": state(*after),
        "scores": _short(scores),
        "newScores": _short(exact_scores(x, *after)[:, 0]),
    }


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def outline(model: Any) -> dict[str, Any]:
    """Describe a run as a whole."""
    history = model.history_
    settings, classes = history.settings, history.classes.tolist()
    typical_change = settings.rate * float(np.abs(history.X).mean()) or 1.0
    ending = "converged" if model.converged_ else "stopped without converging"
    return {
        "classes": ["−1", "+1"] if classes == [-1, 1] else [str(c) for c in classes],
        "rate": _short(settings.rate),
        "hasBias": bool(settings.constant),
        "tieIsMistake": settings.tie_label == -1 and len(classes) == 2,
        "margin": _short(settings.margin),
        "decimals": min(6, max(2, -math.floor(math.log10(min(typical_change, 1))))),
        "nRows": len(history.X),
        "nUpdates": len(history),
        "nIterations": history.n_iter,
        "converged": bool(model.converged_),
        "summary": f"Training {ending} after {_count(len(history), 'update')} in "
        f"{_count(history.n_iter, 'iteration')}",
    }


def record(model: Any) -> dict[str, Any]:
    """Describe a run, its rows and its updates, in a size that has a limit."""
    history = model.history_
    indices = range(len(history))
    kept = [*indices[:FIRST_STEPS], *indices[FIRST_STEPS:][-LAST_STEPS:]]
    spread = np.linspace(0, len(history.X) - 1, MAX_ROWS).round().astype(int)
    rows = np.union1d(spread, history.rows[kept])
    labels = np.searchsorted(history.classes, history.y[rows])
    last = history.weights[-1]
    return outline(model) | {
        "keepsLast": np.array_equal(getattr(model, "weights_", []), last),
        "rows": _short(np.column_stack([history.X[rows], labels])),
        "start": state(history.weights[0], history.biases[0]),
        "steps": [step(history, index) for index in kept],
    }
