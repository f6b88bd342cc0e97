"""Check a function that trains a two-class perceptron."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from . import _learner
from ._experiments import HUGE, Experiments, train
from ._learner import Array, Learner
from ._report import Failure, Report, failed, show, show_named

ITERATIONS = 200

ADVICE = {
    "last-row": (
        "Training stops as soon as the last row of an iteration is right, even if "
        "earlier rows were wrong. Set a count of mistakes to zero before each "
        "iteration, add to it at every update, and stop only if it is still zero."
    ),
    "inner-break": (
        "An iteration ends as soon as a row is right, so later rows are never looked "
        "at. The test for stopping belongs after the loop over the rows, and not "
        "inside it. Check its indentation."
    ),
    "unchanged": (
        "Training stops when an iteration leaves the weights where they began. But "
        "updates can cancel each other out, so unchanged weights do not mean that "
        "every row is right. Count the mistakes, and stop only when there are none."
    ),
    "strict": (
        "The weights never leave zero. At the start every score is exactly 0, and a "
        "strict test calls none of those a mistake. Decide what your test should do "
        "with a tie."
    ),
    "flipped": (
        "The update has the wrong sign, so each one makes its mistake worse. An update "
        "should move the row's score towards its label. If you use an error, check "
        "which way round you subtract."
    ),
    "bias-fixed": (
        "The weights learn, but the bias that you return never moves, so the boundary "
        "cannot shift to where it is needed. The bias must learn from each mistake "
        "too. Check that it does, and that it is the one you return."
    ),
    "bias-flipped": (
        "The weights move the right way, but the bias moves the wrong way. A mistake "
        "on a +1 row must raise the bias, and a mistake on a -1 row must lower it."
    ),
    "bias-one-way": (
        "The bias moves the same way whatever the label. It should rise for a +1 row "
        "and fall for a -1 row."
    ),
    "bias-misused": (
        "The bias is learned, but your test for a mistake does not use it properly. "
        "The test is about the whole score, and the bias is part of that. If it is "
        "there already, check your brackets."
    ),
    "zero-one": (
        "Rows labelled -1 bring an update even when they are right. That happens when "
        "a prediction of 0 or 1 is compared with a label of -1 or +1, because 0 never "
        "equals -1. Predict -1 for the negative class."
    ),
    "correct-rows": (
        "Rows that are already right bring an update. The perceptron learns from its "
        "mistakes alone: check that the update is inside your test for a mistake, and "
        "that the test is the right way round."
    ),
    "one-pass": (
        "Training goes over the rows only once. A later update can undo an earlier "
        "one, so go round again, up to `max_iter` times. If you have that loop "
        "already, look for a `return` or a `break` that is reached too soon."
    ),
    "reset": (
        "Each iteration starts afresh and forgets what the one before had learnt. Set "
        "the starting weights and bias once, above both loops."
    ),
    "max-iter": (
        "The number of iterations does not follow `max_iter`. Go over the rows up "
        "to that many times, and check where your count starts and ends."
    ),
    "integer-weights": _learner.ADVICE["integer-weights"],
}
NEVER_STOPS = (
    "One thing is left to improve. It makes all `max_iter` iterations, even when the "
    "rows were right long before. The weights are the same, but time is wasted. Count "
    "the mistakes afresh in each iteration, and stop when there are none."
)


def check_fit(fit: Callable[..., Any]) -> Report:
    """Check a function that trains a perceptron on two classes.

    Any tie rule, learning rate, starting weights and order of rows will do.

    Parameters
    ----------
    fit : callable
        ``fit(X, y, max_iter)`` takes an array of rows and an array of labels, each -1
        or +1, and returns ``(weights, bias)``. It goes over the rows until it makes no
        mistake, and at most `max_iter` times.

    Returns
    -------
    Report
        The verdict, with the smallest case that failed and the cause, if known.
    """
    learner = Learner(fit)
    try:
        return _check(learner)
    except Failure as failure:
        return failure.report


def _check(learner: Learner) -> Report:
    # With two features, a bias cannot be mistaken for the weights.
    train(learner, [[1.0, 2.0], [-2.0, -1.0]], [1, -1], 10)
    train(learner, [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]], [-1, 1, 1, -1], 10)

    experiments = Experiments(learner)
    cause, patience = None, 20_000
    # The experiments use odd data, which a correct function is free to refuse.
    with suppress(Failure):
        cause = experiments.cause()
        if experiments.rate:
            # A small rate needs many iterations to outweigh a random start.
            patience = int(np.clip(400 / experiments.rate, 20_000, 1_000_000))
    habit = _stopping_fault(experiments)
    if habit is not None:
        cause = cause or habit.cause

    cases = _cases()
    if cause == "integer-weights":
        # A large learning rate can hide the rounding on every other case.
        cases.append((np.array([[0.001], [-0.001]]), np.array([1, -1])))
    for X, y in cases:
        evidence = _mistakes(learner, X, y, ITERATIONS)
        if evidence and (cause or not _merely_slow(learner, X, y, patience)):
            with suppress(Failure):
                if not cause and experiments.misuses_the_bias():
                    cause = "bias-misused"
            summary = "A boundary can separate these rows, but yours does not."
            return failed(summary, evidence, cause, ADVICE)
    if habit is not None:
        return habit
    summary = (
        f"Your function separated all {len(cases)} separable data sets, stopped on "
        "data that are not separable, and left its inputs alone."
    )
    with suppress(Failure):
        if experiments.never_stops_early():
            return Report(True, summary, advice=NEVER_STOPS)
    return Report(True, summary)


def _merely_slow(learner: Learner, X: Array, y: Array, patience: int) -> bool:
    """Say whether more iterations are all that the function needs on this case."""
    max_iter = ITERATIONS
    while max_iter < patience:
        max_iter *= 10
        if not _mistakes(learner, X, y, max_iter):
            return True
    return False


def _cases() -> list[tuple[Array, Array]]:
    """List separable data sets, smallest first."""
    chosen: list[tuple[list[list[float]], list[int]]] = [
        ([[1.0], [-1.0]], [1, -1]),
        ([[0.25], [-0.25]], [1, -1]),
        ([[1.0], [2.0]], [-1, 1]),
        ([[1.0], [2.0]], [1, -1]),
        ([[0.25], [0.75]], [-1, 1]),
        ([[1.0], [2.0], [3.0]], [1, -1, -1]),
        ([[1.0, 0.0], [1.0, 1.0], [0.0, 1.0]], [1, -1, -1]),
        ([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1]),  # integers, on purpose
        ([[-4.0], [0.0], [1.0], [2.0]], [-1, -1, -1, 1]),
    ]
    cases = [(np.array(X), np.array(y)) for X, y in chosen]
    # A bug in a loop that shuffles shows only now and then, so give it many chances.
    rng = np.random.RandomState(0)
    for n, d in [(4, 2)] * 8 + [(6, 3)] * 12 + [(30, 6)]:
        X = rng.randint(-3, 4, (n, d)).astype(float)
        scores = X @ rng.choice([-1, 1], d) + rng.choice([-1.5, 1.5])
        if scores.min() < 0 < scores.max():
            cases.append((X, np.where(scores > 0, 1, -1)))
    return cases


def _mistakes(
    learner: Learner, X: Array, y: Array, max_iter: int
) -> dict[str, str] | None:
    """Train on one case, and describe the result if it leaves a row wrong."""
    weights, bias = train(learner, X, y, max_iter)
    with np.errstate(all="ignore"):
        scores = X @ weights + bias
        rounding = 1e-9 * (np.abs(X) @ np.abs(weights) + abs(bias))
        wrong = ~(y * scores >= -rounding) | ~np.isfinite(scores)
        exact = (np.append(weights, bias) * 1024 % 1 == 0).all()
    # A row on the boundary is right under some tie rule, but no rule suits both labels.
    if exact and len(set(y[scores == 0])) == 2:
        wrong |= scores == 0
    if not wrong.any():
        return None
    row = wrong.argmax()
    return {
        "Given": show_named({"X": X, "y": y, "max_iter": max_iter}),
        "Got": show_named({"weights": weights, "bias": bias, "scores": scores}),
        "Expected": f"a {'positive' if y[row] > 0 else 'negative'} score for the row "
        f"{show(X[row])}, whose label is {y[row]:+d}",
    }


def _stopping_fault(experiments: Experiments) -> Report | None:
    """Look for the faults that the weights for separable data may never show."""
    with suppress(Failure):
        if experiments.ignores_max_iter():
            evidence = {
                "Given": "two rows that are hard to separate\nmax_iter = 2",
                "Got": "more than 15 updates",
                "Expected": "at most 4 updates",
            }
            return failed("Your function ran too long.", evidence, "max-iter", ADVICE)
        if experiments.skips_an_iteration():
            evidence = {
                "Given": "rows that are not separable\nmax_iter = 1",
                "Got": "no update at all",
                "Expected": "one iteration",
            }
            summary = "Your function makes one iteration too few."
            return failed(summary, evidence, "max-iter", ADVICE)
        for size in (1.0, HUGE):
            X, y = [[size], [size]], [1, -1]
            if experiments.rate and experiments.stops_when_updates_cancel(X, y):
                evidence = {
                    "Given": show_named({"X": X, "y": y, "max_iter": 200}),
                    "Got": "an early stop, with a row still wrong",
                    "Expected": "all 200 iterations, since each one has a mistake",
                }
                summary = "Your function stopped as though it had finished."
                return failed(summary, evidence, "unchanged", ADVICE)
    return None
