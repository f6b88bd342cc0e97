"""Check a function that trains an averaged perceptron."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ._experiments import train
from ._learner import Array, Learner
from ._report import Failure, Report, failed, show_named

Case = tuple[Array, Array, int]

# How much of an update a tie brings, for the labels -1 and +1. The last is the rule
# `(label - np.sign(score)) / 2`.
TIE_RULES = ({-1: 1, 1: 1}, {-1: 1, 1: 0}, {-1: 0, 1: 1}, {-1: 0.5, 1: 0.5})

ADVICE = {
    "not-averaged": (
        "These are the last weights, not their mean. Add the weights and the bias to "
        "running totals after every row, and divide at the end."
    ),
    "weights-not-averaged": (
        "The bias is averaged, but the weights are the last ones. If you keep a list "
        "of weights, store `weights.copy()`: `+=` changes the same array every time."
    ),
    "bias-not-averaged": "The weights are averaged, but the bias is not.",
    "divisor": (
        "The totals are right, but they are not divided by the number of states in "
        "them, which is one for every visit to a row."
    ),
    "updates-only": (
        "Only the states just after an update are counted. Add to the totals after "
        "every row, right or wrong, so that weights which last longer count for more."
    ),
    "once-a-pass": (
        "Only the state at the end of each iteration is counted. Add to the totals "
        "after every row, inside the inner loop."
    ),
    "before-row": (
        "Each state is counted before its row's update. Add to the totals after it."
    ),
    "early-stop": (
        "Training stops at the first iteration without a mistake. The mean keeps "
        "moving after that, so run all `max_iter` iterations."
    ),
    "last-pass": (
        "Only the last iteration is averaged. Set the totals to zero once, above both "
        "loops."
    ),
}


def check_average(fit_averaged: Callable[..., Any]) -> Report:
    """Check a function that trains an averaged perceptron.

    Parameters
    ----------
    fit_averaged : callable
        ``fit_averaged(X, y, max_iter)`` takes labels of -1 or +1. It starts from zero,
        uses a learning rate of 1 and any tie rule, and goes over the rows in order,
        exactly `max_iter` times. It returns ``(weights, bias)``: the mean of the
        states taken after each row.

    Returns
    -------
    Report
        The verdict, with the smallest case that failed and the cause, if known.
    """
    learner, cases = Learner(fit_averaged), _cases()
    try:
        # With two features, a bias cannot be mistaken for the weights.
        train(learner, *cases[-2])
        answers = [np.append(*train(learner, *case)) for case in cases]
    except Failure as failure:
        return failure.report

    # For each tie rule, the explanations that fit each answer. None stands for "right".
    fits = [
        [_explanations(c, tie, a) for c, a in zip(cases, answers, strict=True)]
        for tie in TIE_RULES
    ]
    throughout = [set.intersection(*fit) for fit in fits]
    causes = set.union(*throughout)
    if None in causes:
        return Report(True, f"Your function found all {len(cases)} averages.")

    # Show the answer under the tie rule that the learner seems to have chosen.
    rule = max(
        range(len(TIE_RULES)),
        key=lambda i: (bool(throughout[i]), sum(None in fit for fit in fits[i])),
    )
    index = next(i for i, fit in enumerate(fits[rule]) if None not in fit)
    (X, y, max_iter), answer = cases[index], answers[index]
    states = _states(cases[index], TIE_RULES[rule])[1:]
    mean = states.mean(axis=0)
    evidence = {
        "Given": show_named({"X": X, "y": y, "max_iter": max_iter}),
        "Got": show_named({"weights": answer[:-1], "bias": answer[-1]}),
        "Expected": show_named({"weights": mean[:-1], "bias": mean[-1]}),
        "Mean of": show_named({"weights": states[:, :-1], "bias": states[:, -1]}),
    }
    cause = causes.pop() if len(causes) == 1 else None
    return failed("Your function gave a wrong average.", evidence, cause, ADVICE)


def _cases() -> list[Case]:
    square = [[0, 0], [0, 1], [1, 0], [1, 1]]
    chosen: list[tuple[Any, list[int], int]] = [
        ([[1], [2]], [-1, 1], 1),
        ([[1], [2]], [-1, 1], 2),
        ([[1], [2]], [1, -1], 2),
        ([[1], [-1], [2]], [1, -1, 1], 3),
        ([[0.5, 1], [1.5, -0.25], [-1, 0.75]], [1, -1, -1], 4),
        (square, [-1, 1, 1, -1], 3),
        (square, [-1, -1, -1, 1], 12),
        (
            [[2, -1, 0], [1, 3, -2], [0, 1, 1], [-2, 0, 3], [1, 1, 1]],
            [1, -1] * 2 + [1],
            5,
        ),
    ]
    return [(np.array(X, float), np.array(y), max_iter) for X, y, max_iter in chosen]


def _states(case: Case, tie: dict[int, Any]) -> Array:
    """List the start and the state after each row, with the bias as a last column."""
    X, y, max_iter = case
    states = [np.zeros(X.shape[1] + 1)]
    for x, label in list(zip(X, y, strict=True)) * max_iter:
        row = np.append(x, 1)
        score = row @ states[-1]
        step = tie[label] if score == 0 else label * score < 0
        states.append(states[-1] + step * label * row)
    return np.array(states)


def _explanations(case: Case, tie: dict[int, Any], answer: Array) -> set[str | None]:
    n, max_iter = len(case[0]), case[2]
    history = _states(case, tie)
    states = history[1:]
    updated = np.diff(history, axis=0).any(axis=1)
    until_clean = n * (updated.reshape(max_iter, n).any(axis=1).sum() + 1)
    mean, total, last = states.mean(axis=0), states.sum(axis=0), states[-1]
    divisors = (1, n, max_iter, len(history), updated.sum())
    results: dict[str | None, list[Array]] = {
        None: [mean],
        "not-averaged": [last],
        "weights-not-averaged": [np.append(last[:-1], mean[-1])],
        "bias-not-averaged": [np.append(mean[:-1], b) for b in (last[-1], total[-1])],
        "divisor": [total / divisor for divisor in divisors],
        "updates-only": [
            states[updated].mean(axis=0),
            states[updated].sum(axis=0) / len(states),
        ],
        "once-a-pass": [
            states[n - 1 :: n].mean(axis=0),
            states[n - 1 :: n].sum(axis=0) / len(states),
        ],
        "before-row": [history[:-1].mean(axis=0)],
        "early-stop": [
            states[:until_clean].mean(axis=0),
            states[:until_clean].sum(axis=0) / len(states),
        ],
        "last-pass": [states[-n:].mean(axis=0), states[-n:].sum(axis=0) / len(states)],
    }
    return {
        cause
        for cause, options in results.items()
        if any(np.allclose(answer, option, atol=1e-6) for option in options)
    }
