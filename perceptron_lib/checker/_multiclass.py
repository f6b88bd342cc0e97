"""Check one row's update for three or more classes."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ._learner import Array, Learner
from ._report import Failure, Report, failed, show, show_named

ADVICE = {
    "no-loss": (
        "The true class gains the row, but the predicted class never loses it. A "
        "mistake changes two classes."
    ),
    "no-gain": (
        "The predicted class loses the row, but the true class never gains it. A "
        "mistake changes two classes."
    ),
    "flipped": (
        "The update is the wrong way round. The true class gains the row, and the "
        "predicted class loses it."
    ),
    "bias-fixed": (
        "The weights are right, but the biases never move. A mistake changes the "
        "biases of the same two classes."
    ),
    "bias-flipped": (
        "The weights are right, but the biases move the wrong way. The true class's "
        "bias goes up, and the predicted class's goes down."
    ),
    "times-label": (
        "The step is multiplied by the label, as it is with two classes. But here the "
        "label is only a class's number. Add and subtract the row itself."
    ),
    "bias-times-label": (
        "The weights are right, but the biases move by the label. Here the label is "
        "only a class's number. Each bias moves by 1."
    ),
    "bias-both-up": (
        "The weights are right, but both biases go up. The predicted class's bias "
        "must go down."
    ),
    "all-rivals": (
        "Every other class loses the row. Only the predicted class should: the rest "
        "had no part in the mistake."
    ),
    "lowest": "The prediction is the class with the lowest score. Use the highest.",
    "no-bias": (
        "The prediction is made without the biases. Each class's bias is part of its "
        "score."
    ),
    "correct-rows": (
        "The weights change even when the prediction is right. Update only when the "
        "predicted class differs from the label."
    ),
    "strict": (
        "When all the scores tie, no label brings an update, so training could never "
        "leave zero. Even in a tie, one class must be the prediction."
    ),
}


def check_multiclass_update(update: Callable[..., Any]) -> Report:
    """Check a function that makes one row's update for several classes.

    Any tie rule and any positive learning rate will do.

    Parameters
    ----------
    update : callable
        ``update(weights, biases, x, label)`` returns ``(weights, biases)``, changed in
        place or as copies. `weights` has one row for each class, and `label` is the
        index of the true class. A right prediction changes nothing.

    Returns
    -------
    Report
        The verdict, with the smallest case that failed and the cause, if known.
    """
    learner, cases = Learner(update), _cases()
    zero = {"weights": np.zeros((3, 2)), "biases": np.zeros(3), "x": np.array([1.0, 2])}
    ties = [{**zero, "label": label} for label in range(3)]
    try:
        changes = [_change(learner, case) for case in cases]
        tie_changes = [_change(learner, case) for case in ties]
    except Failure as failure:
        return failure.report

    for case, change in zip(cases, changes, strict=True):
        if not _matches(change, _changes(case)[None]):
            causes = set.intersection(*map(_explanations, cases, changes))
            return _wrong(case, change, causes.pop() if len(causes) == 1 else None)
    if not np.any(tie_changes):
        return _wrong(ties[1], tie_changes[1], "strict")
    for case, change in zip(ties, tie_changes, strict=True):
        if not any(_matches(change, _step(case, rival)) for rival in range(3)):
            return _wrong(case, change, None)
    total = len(cases) + len(ties)
    return Report(True, f"Your function took the right step for all {total} rows.")


def _cases() -> list[dict[str, Any]]:
    """List rows whose scores do not tie, smallest first."""
    small = np.array([[1.0, 0], [0, 1], [-1, -1]])
    states: list[tuple[Array, ...]] = [(small, np.zeros(3), np.array([2.0, 1]))]
    states.append((small, np.array([0.0, 3, 0]), np.array([2.0, 1])))
    rng = np.random.RandomState(0)
    for K, d in [(3, 2), (3, 3), (4, 2), (4, 3), (5, 3)]:
        weights, x = rng.randint(-3, 4, (K, d)) * 1.0, rng.choice([-1.5, 0.5, 2], d)
        # The fractions keep the scores apart, with or without the biases.
        weights[:, 0] += np.arange(K) / 64
        states.append((weights, rng.randint(-6, 7, K) * 1.0, x))
    # Scores that are all negative catch a search for the highest that starts at 0.
    states.append((small, np.array([-8.0, -5, -4]), np.array([2.0, 1])))
    return [
        {"weights": weights, "biases": biases, "x": x, "label": label}
        for weights, biases, x in states
        for label in range(len(biases))
    ]


def _change(learner: Learner, case: dict[str, Any]) -> Array:
    """Run the function, and return what it added, with the biases as a last column."""
    shapes = {name: case[name].shape for name in ("weights", "biases")}
    weights, biases = learner.call(case, shapes, may_change=("weights", "biases"))
    return np.column_stack([weights - case["weights"], biases - case["biases"]])


def _step(case: dict[str, Any], predicted: int) -> Array:
    classes = np.eye(len(case["biases"]))
    return np.outer(classes[case["label"]] - classes[predicted], [*case["x"], 1])


def _changes(case: dict[str, Any]) -> dict[str | None, Array]:
    """Work out the right change, under None, and the change that each bug makes."""
    sums = case["weights"] @ case["x"]
    scores = sums + case["biases"]
    right = _step(case, scores.argmax())
    is_label = (np.arange(len(scores)) == case["label"])[:, None]
    is_bias = np.arange(right.shape[1]) == len(case["x"])
    return {
        None: right,
        "no-loss": right * is_label,
        "no-gain": right * ~is_label,
        "flipped": -right,
        "bias-fixed": right * ~is_bias,
        "bias-flipped": np.where(is_bias, -right, right),
        "times-label": right * case["label"],
        "bias-times-label": np.where(is_bias, right * case["label"], right),
        "bias-both-up": np.where(is_bias, np.abs(right), right),
        "all-rivals": np.where(is_label, 1, -1) * right[case["label"]],
        "lowest": _step(case, scores.argmin()),
        "no-bias": _step(case, sums.argmax()),
    }


def _matches(change: Array, wanted: Array) -> bool:
    """Whether the change is the wanted one, times some positive learning rate."""
    size = np.abs(change).max()
    if not wanted.any():
        return bool(size < 1e-12)
    unit = wanted / np.abs(wanted).max()
    return bool(1e-12 < size < np.inf) and np.allclose(change / size, unit, atol=1e-4)


def _explanations(case: dict[str, Any], change: Array) -> set[str | None]:
    changes = _changes(case)
    causes = {cause for cause, wanted in changes.items() if _matches(change, wanted)}
    if None in causes if changes[None].any() else change.any():
        causes.add("correct-rows")
    return causes


def _wrong(case: dict[str, Any], change: Array, cause: str | None) -> Report:
    def after(step: Array) -> str:
        weights, biases = case["weights"] + step[:, :-1], case["biases"] + step[:, -1]
        return show_named({"weights": weights, "biases": biases})

    scores = case["weights"] @ case["x"] + case["biases"]
    evidence = {
        "Given": show_named(case),
        "Scores": f"{show(scores)}, so the prediction is class {scores.argmax()}",
        "Got": after(change),
        "Expected": after(_changes(case)[None]) + "\n(at a learning rate of 1)",
    }
    return failed("Your function took a wrong step.", evidence, cause, ADVICE)
