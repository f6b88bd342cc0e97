"""Train on the playground's points. This module runs in the browser."""

import warnings
from typing import Any

import numpy as np

from perceptron_lib import (
    AveragedPerceptron,
    ConvergenceWarning,
    KernelPerceptron,
    Perceptron,
    PocketPerceptron,
    VotedPerceptron,
)
from perceptron_lib.stepper import recording

State = dict[str, Any]

HISTORY = {"keep_history": True}
VARIANTS: dict[str, tuple[Any, dict[str, Any]]] = {
    "plain": (Perceptron, HISTORY),
    "pocket": (PocketPerceptron, HISTORY),
    "averaged": (AveragedPerceptron, HISTORY),
    "voted": (VotedPerceptron, HISTORY),
    "quadratic": (KernelPerceptron, {"degree": 2, "gamma": 1.0, "average": False}),
    "gaussian": (KernelPerceptron, {"kernel": "rbf", "gamma": 1.0, "average": False}),
}
COARSE_CELLS, REFINEMENTS = 12, 2

_latest: Any = None


def recipe(state: State) -> tuple[Any, dict[str, Any]]:
    """Return the class and the parameters that the playground's settings stand for."""
    kind, options = VARIANTS[state["variant"]]
    return kind, options | {
        "learning_rate": state["rate"],
        "fit_bias": state["bias"] == "on",
        "tie": state["tie"],
        "max_iter": state["limit"],
        "shuffle": state["order"] == "shuffled",
        "random_state": state["seed"],
    }


def data(state: State) -> tuple[np.ndarray, np.ndarray]:
    """Return the points as rows and labels."""
    table = np.array(state["points"], dtype=float)
    return table[:, :2], table[:, 2].astype(int)


def fit(state: State) -> Any:
    """Return the trained model. The page itself says when it has not converged."""
    kind, options = recipe(state)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return kind(**options).fit(*data(state))


def learned(model: Any) -> dict[str, Any]:
    """Return what a model has learned, with every digit."""
    names = ("weights_", "dual_weights_", "votes_", "bias_")
    held = [name for name in names if hasattr(model, name)]
    return {name: np.asarray(getattr(model, name)).tolist() for name in held}


def as_python(state: State) -> str:
    """Return a program that trains the same model."""
    (kind, options), (X, y) = recipe(state), data(state)
    return "\n".join(
        [
            "import numpy as np",
            f"from perceptron_lib import {kind.__name__}",
            "",
            "points = np.array([  # x1, x2, label",
            *(
                f"    [{x1!r}, {x2!r}, {label}],"
                for (x1, x2), label in zip(X.tolist(), y, strict=True)
            ),
            "])",
            "X, y = points[:, :2], points[:, 2].astype(int)",
            "",
            f"model = {kind.__name__}(",
            *(f"    {name}={value!r}," for name, value in options.items()),
            ").fit(X, y)",
            *(f'print("{name}", model.{name})' for name in learned(fit(state))),
            "",
        ]
    )


def leads_at(model: Any, places: np.ndarray) -> np.ndarray:
    """Return how far each class's score is above the best of the others."""
    scores = model.decision_function(places)
    if scores.ndim == 1:
        return np.column_stack([-scores, scores])
    second, top = np.sort(scores)[:, -2:].T[..., None]
    return scores - np.where(scores == top, second, top)


def lead_grid(model: Any, X: np.ndarray, view: list[float]) -> np.ndarray:
    """Return the leads on a grid over the view, for a boundary that is not straight.

    Scoring is the slow part, so each finer grid is scored only in the cells that the
    boundary crosses or that hold a misplaced row. Elsewhere it is interpolated.
    """
    corner, size, cells = np.array(view[:2]), view[2], COARSE_CELLS
    leads = np.empty((cells + 1, cells + 1, len(model.classes_)))
    wanted = np.ones(leads.shape[:2], dtype=bool)
    at_rows = leads_at(model, X).argmax(axis=1)
    for level in range(REFINEMENTS + 1):
        if wanted.any():
            leads[wanted] = leads_at(model, corner + np.argwhere(wanted) * size / cells)
        if level == REFINEMENTS:
            break
        best = leads.argmax(axis=2)
        first = best[:-1, :-1]
        mixed = (
            (first != best[1:, :-1])
            | (first != best[:-1, 1:])
            | (first != best[1:, 1:])
        )
        i, j = np.clip(((X - corner) * cells / size).astype(int), 0, cells - 1).T
        odd = first[i, j] != at_rows
        mixed[i[odd], j[odd]] = True
        leads, wanted, cells = (
            doubled(leads),
            np.zeros((2 * cells + 1,) * 2, bool),
            2 * cells,
        )
        for across, up in np.ndindex(3, 3):
            wanted[across:, up:][:cells:2, :cells:2] |= mixed
        wanted[::2, ::2] = False
    return leads


def doubled(grid: np.ndarray) -> np.ndarray:
    """Put a mean between every two neighbours, along both of the first two axes."""
    for _ in range(2):
        twice = np.repeat(grid, 2, axis=0)
        grid = ((twice[:-1] + twice[1:]) / 2).swapaxes(0, 1)
    return grid


def train(state: State) -> dict[str, Any]:
    """Train, and return all that the page draws."""
    global _latest
    _latest = model = fit(state)
    (X, y), history = data(state), model.history_
    counts = (
        model.updates_per_iteration_
        if history is None
        else history.updates_per_iteration
    )
    result = {
        "labels": model.classes_.tolist(),
        "learned": learned(model),
        "converged": bool(model.converged_),
        "nUpdates": model.n_updates_,
        "nIterations": model.n_iter_,
        "counts": counts.tolist(),
        "wrong": np.flatnonzero(model.predict(X) != y).tolist(),
        "replay": None if history is None else recording.outline(model),
    }
    if not hasattr(model, "weights_"):
        return result | {"leads": lead_grid(model, X, state["view"]).tolist()}
    if state["variant"] != "plain":
        result["last"] = recording.state(*history.state(len(history)))
    return result | {"weights": recording.state(model.weights_, model.bias_)}


def step(index: int) -> dict[str, Any]:
    """Describe one update of the latest run."""
    return recording.step(_latest.history_, index)
