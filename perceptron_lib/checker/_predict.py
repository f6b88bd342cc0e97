"""Check a function that turns rows into labels."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ._learner import Array, Learner
from ._report import Failure, Report, failed, show, show_named

ADVICE = {
    "zero-one": (
        "The negative class comes out as 0 or `False`, but its label is -1. "
        "A comparison alone gives the wrong two values."
    ),
    "scores": "These are the scores. Turn each into +1 or -1, according to its sign.",
    "flipped": "The two classes are swapped. A positive score predicts +1.",
    "no-bias": "The bias is left out. It is part of every row's score.",
    "bias-flipped": "The bias is subtracted. A larger bias should raise every score.",
    "bias-repeated": (
        "The bias is added once for every feature. Add up the products first, and "
        "then add the bias once."
    ),
    "threshold": "The prediction changes at a score of 0.5. It should change at 0.",
    "sign-of-zero": (
        "A score of exactly 0 gives 0, as `np.sign` does, and 0 is not a label. "
        "Choose a class for a tie: either will do."
    ),
}


def check_predict(predict: Callable[..., Any]) -> Report:
    """Check a function that predicts one of two classes for each row.

    Parameters
    ----------
    predict : callable
        ``predict(X, weights, bias)`` returns one label for each row of `X`, either -1
        or +1. A score of exactly zero may go to either class.

    Returns
    -------
    Report
        The verdict, with the smallest case that failed and the cause, if known.
    """
    learner, cases = Learner(predict), _cases()
    try:
        answers = [learner.call(c, {"labels": (len(c["X"]),)})[0] for c in cases]
    except Failure as failure:
        return failure.report

    for case, labels in zip(cases, answers, strict=True):
        scores = case["X"] @ case["weights"] + case["bias"]
        if _agrees(labels, scores) and (np.abs(labels) == 1).all():
            continue
        wanted = ", ".join(show(np.sign(s)) if s else "-1 or 1" for s in scores)
        evidence = {
            "Given": show_named(case),
            "Got": show(labels),
            "Expected": f"[{wanted}], from the scores {show(scores)}",
        }
        causes = set.intersection(*map(_explanations, cases, answers))
        cause = causes.pop() if len(causes) == 1 else None
        return failed("Your function gave a wrong label.", evidence, cause, ADVICE)
    return Report(True, f"Your function labelled all {len(cases)} data sets correctly.")


def _cases() -> list[dict[str, Any]]:
    chosen: list[tuple[Any, Any, float]] = [
        ([[2, 1], [-1, -3]], [1, 1], 0),
        ([[1, 0], [3, 1]], [1, 1], -2),
        ([[1, 1], [2, 0]], [1, -1], 0),
        ([[0.25], [-0.25], [0.5], [0.75]], [1], 0),
        ([[2**-20], [-(2**-20)]], [1], 0),
        ([[1, 2, 3]], [1, -2, 0.5], 1),
    ]
    rng = np.random.RandomState(0)
    for d in (2, 3, 4, 5):
        chosen.append((rng.randint(-4, 5, (12, d)), rng.randint(-8, 9, d) / 4, d - 3.5))
    return [
        {"X": np.array(X, float), "weights": np.array(w, float), "bias": float(b)}
        for X, w, b in chosen
    ]


def _agrees(labels: Array, scores: Array) -> bool:
    return bool(((labels == np.sign(scores)) | (scores == 0)).all())


def _explanations(case: dict[str, Any], labels: Array) -> set[str]:
    """Name the bugs that would give these labels."""
    sums, bias = case["X"] @ case["weights"], case["bias"]
    scores = sums + bias
    fits = {
        "zero-one": _agrees(2 * labels - 1, scores),
        "scores": np.allclose(labels, scores),
        "flipped": _agrees(labels, -scores),
        "no-bias": _agrees(labels, sums),
        "bias-flipped": _agrees(labels, sums - bias),
        "bias-repeated": _agrees(labels, sums + bias * len(case["weights"])),
        "threshold": _agrees(labels, scores - 0.5),
        "sign-of-zero": np.array_equal(labels, np.sign(scores)),
    }
    return {cause for cause, fit in fits.items() if fit}
