"""Draw exam questions at random, and have the library work out their answers.

Each function keeps drawing until a question meets fixed conditions, such as the number
of updates. That is what makes one variant as hard as another.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from perceptron_lib import Perceptron
from perceptron_lib.geometry import max_margin, mistake_bound, radius, separate

Numbers = NDArray[Any]


class Step(NamedTuple):
    """One row's turn, with the score before it and the state after it."""

    x: Numbers
    label: int
    score: Any
    updated: bool
    weights: Numbers
    bias: Any


@dataclass
class Trace:
    """Rows to train on by hand, and every step of the run."""

    X: Numbers
    y: Numbers
    start: Numbers
    steps: list[Step]
    final_scores: Numbers


@dataclass
class Cloud:
    """Rows that a line separates, or else two segments that share their midpoint."""

    X: Numbers
    y: Numbers
    weights: Numbers | None = None
    bias: float = 0
    crossing: Numbers | None = None
    ends: Numbers | None = None


@dataclass
class Bound:
    """Rows, the direction that separates them best, and what follows from those."""

    X: Numbers
    y: Numbers
    direction: Numbers
    radius_squared: int
    margin: int
    bound: float
    updates: int


@dataclass
class Exam:
    """One variant's questions."""

    binary: Trace
    clouds: list[Cloud]
    bound: Bound
    multiclass: Trace


def draw_exam(seed: int, variant: int) -> Exam:
    """Draw a variant, which does not depend on how many others are drawn."""
    random = RandomState([seed, variant])
    clouds = [separable_cloud(random), crossed_cloud(random)]
    return Exam(
        binary_trace(random),
        [clouds[i] for i in random.permutation(2)],
        bound_question(random),
        multiclass_trace(random),
    )


def run(X: Numbers, y: Numbers, start: Numbers, iterations: int) -> Trace:
    """Train the library's perceptron one row at a time."""
    model = Perceptron(initial_weights=start)
    weights, bias, steps = start, 0.0, []
    for x, label in list(zip(X, y, strict=True)) * iterations:
        score = weights @ x + bias
        model.partial_fit([x], [label], classes=np.unique(y))
        weights, bias = model.weights_, model.bias_
        steps.append(Step(x, label, score, not model.converged_, weights, bias))
    return Trace(X, y, start, steps, model.decision_function(X))


def distinct(X: Numbers) -> bool:
    """Say whether the rows all differ, and none is the origin."""
    return len({(0, 0), *map(tuple, X)}) == len(X) + 1


def binary_trace(random: RandomState) -> Trace:
    """Two iterations over four rows, with three updates and then two."""
    while True:
        X, y = random.randint(-3, 4, (4, 2)), random.permutation([-1, -1, 1, 1])
        if not distinct(X):
            continue
        trace = run(X, y, np.zeros(2), 2)
        updated = [step.updated for step in trace.steps]
        scores = np.array([step.score for step in trace.steps])
        if (
            (sum(updated[:4]), sum(updated[4:])) == (3, 2)
            # Every run starts with a tie. One more shows who knows the tie rule.
            and sum(scores == 0) == 2
            and np.abs([*scores, *trace.final_scores]).max() <= 15
            and trace.final_scores.all()
            and trace.steps[-1].weights.all()
            and np.abs(trace.steps[-1].weights).max() <= 5
        ):
            return trace


def five_points(random: RandomState) -> Numbers:
    """Draw a parallelogram's corners, in order, and one more point."""
    while True:
        centre, u, v, extra = random.randint(-3, 4, (4, 2))
        X = np.array([centre + u, centre + v, centre - u, centre - v, extra])
        slanted = u.all() and v.all() and abs(u[0] * v[1] - u[1] * v[0]) >= 3
        if slanted and distinct(X) and np.abs(X).max() <= 4 and (extra != centre).any():
            return X


def labelled(random: RandomState, corners: list[int]) -> tuple[Numbers, Numbers]:
    """Label five points, and shuffle them."""
    order = random.permutation(5)
    return five_points(random)[order], np.append(corners, random.choice([-1, 1]))[order]


def separable_cloud(random: RandomState) -> Cloud:
    """Five rows that need a slanted line which misses the origin."""
    while True:
        X, y = labelled(random, [1, 1, -1, -1])
        too_easy = [X[:, :1], X[:, 1:]]
        if (
            not separate(X, y).separable
            or separate(X, y, fit_bias=False).separable
            or any(separate(column, y).separable for column in too_easy)
        ):
            continue
        # The simplest line with whole numbers, which the perceptron's seldom is.
        lines = np.mgrid[-2:3, -2:3, -5:6].reshape(3, -1).T
        right = lines[(y * (lines[:, :2] @ X.T + lines[:, 2:]) > 0).all(axis=1)]
        if len(right) >= 3:
            simplest = right[np.abs(right).sum(axis=1).argmin()]
            return Cloud(X, y, weights=simplest[:2], bias=simplest[2])


def crossed_cloud(random: RandomState) -> Cloud:
    """Five rows, of which two from each class have the same midpoint."""
    while True:
        X, y = labelled(random, [1, -1, 1, -1])
        witness = separate(X, y).witness
        assert witness is not None and witness.point is not None
        ends = np.isclose(witness.mix, 0.5)
        if ends.sum() == 4 and np.allclose(witness.point, witness.point.round()):
            return Cloud(X, y, crossing=witness.point.round(), ends=ends)


def bound_question(random: RandomState) -> Bound:
    """Four rows whose best boundary through the origin has a whole margin."""
    direction = random.permutation([3, 4]) * random.choice([-1, 1], 2)
    margin = random.randint(1, 4)
    grid = np.mgrid[-6:7, -6:7].reshape(2, -1).T
    nearest = grid[grid @ direction == 5 * margin]
    further = grid[grid @ direction > 5 * margin]
    while True:
        signed = [*random.permutation(nearest)[:2], *random.permutation(further)[:2]]
        y = random.permutation([-1, -1, 1, 1])
        X = random.permutation(signed) * y[:, None]
        if not np.isclose(max_margin(X, y, fit_bias=False), margin):
            continue
        return Bound(
            X,
            y,
            direction,
            round(radius(X, fit_bias=False) ** 2),
            margin,
            mistake_bound(X, y, fit_bias=False),
            Perceptron(fit_bias=False).fit(X, y).n_updates_,
        )


def multiclass_trace(random: RandomState) -> Trace:
    """One iteration over three rows, with two mistakes and no ties."""
    while True:
        X, y = random.randint(-2, 3, (3, 2)), random.permutation(3)
        start = random.randint(-2, 3, (3, 2))
        if not (distinct(X) and distinct(start) and X.all()):
            continue
        trace = run(X, y, start, 1)
        if sum(step.updated for step in trace.steps) == 2 and all(
            len(set(step.score)) == 3 and np.abs(step.score).max() <= 12
            for step in trace.steps
        ):
            return trace
