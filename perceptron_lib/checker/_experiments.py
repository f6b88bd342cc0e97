"""Experiments that show how a learner's training loop works, and name its bug."""

from collections.abc import Callable
from functools import cache, cached_property
from types import FrameType

import numpy as np
from numpy.typing import ArrayLike

from ._learner import Array, Learner
from ._simulation import BUGS, CORRECT, Loop, Row, outcomes

# Rows this long drown the start and the bias, as the simulation assumes.
HUGE = 2.0**30


def train(
    learner: Learner,
    X: ArrayLike,
    y: ArrayLike,
    max_iter: int,
    on_line: Callable[[FrameType], None] | None = None,
) -> tuple[Array, float]:
    """Call a training function, and return its weights and bias."""
    table = np.asarray(X)
    weights, bias = learner.call(
        {"X": table, "y": np.asarray(y), "max_iter": max_iter},
        {"weights": (table.shape[1],), "bias": ()},
        on_line=on_line,
    )
    return weights, float(bias)


@cache
def _probes() -> list[tuple[tuple[Row, ...], int]]:
    """Make three-row data sets, each with the iterations to allow it."""
    rng = np.random.RandomState(0)
    probes = []
    for index in range(200):
        X = rng.randint(1, 20, (3, 2)) * rng.choice([-1, 1], (3, 2))
        y = rng.permutation([-1, 1, rng.choice([-1, 1])])
        rows = tuple(map(tuple, np.column_stack([X, y]).tolist()))
        probes.append((rows, (1, 2, 4, 5)[index % 4]))
    return probes


class Experiments:
    """What can be learnt about one training function. Any method may raise Failure."""

    def __init__(self, learner: Learner, nudged: bool = False) -> None:
        self.learner = learner
        self.nudged = nudged

    @cached_property
    def answers(self) -> list[tuple[tuple[Row, ...], int, Array]]:
        """Each probe, with the weights that the function found for it."""
        answers = []
        for rows, max_iter in _probes():
            table = np.array(rows)
            nudge = _nudge_once() if self.nudged else None
            weights, _ = train(
                self.learner, table[:, :2] * HUGE, table[:, 2], max_iter, nudge
            )
            answers.append((rows, max_iter, weights / HUGE))
        return answers

    @cached_property
    def rate(self) -> float | None:
        """The learning rate, if the weights follow the perceptron's rule."""
        return self._rate_for(CORRECT, False) or self._rate_for(CORRECT, True)

    def cause(self) -> str | None:
        """Name the one bug that explains every answer, if there is just one."""
        if self._rounds_weights():
            return "integer-weights"
        if not any(weights.any() for *_, weights in self.answers):
            # From zero, a strict test looks just like a missing update. Only a
            # different start can tell them apart.
            moved = Experiments(self.learner, nudged=True)
            if moved.rate:
                return "strict"
            return "correct-rows" if moved._loop_bug() == "correct-rows" else None
        if self.rate:
            return self._bias_bug(self.rate)
        cause = self._loop_bug()
        return "reset" if cause == "one-pass" and self._repeats_rows() else cause

    def stops_when_updates_cancel(self, X: ArrayLike, y: ArrayLike) -> bool:
        """Whether it stops on these rows, but not where no iteration cancels out."""
        never_cancel = [[1.0], [3.0], [7.0]], [1, -1, 1]
        full_run = self._lines(*never_cancel, 200)
        return (
            full_run > 4 * self._lines(*never_cancel, 20)
            and self._lines(X, y, 200) < full_run / 8
        )

    def ignores_max_iter(self) -> bool:
        """Whether it makes far more updates than two iterations have room for."""
        # Every update on these rows adds the same amount to the second weight.
        X = np.array([[np.sqrt(2) * 1e5, 1], [1e5, -1]]) * HUGE
        weights, _ = train(self.learner, X, [1, -1], 2)
        one_update, _ = train(self.learner, [[HUGE], [HUGE], [-HUGE]], [1, 1, -1], 2)
        return bool(one_update[0] > 1e3 and weights[1] > 15 * one_update[0])

    def skips_an_iteration(self) -> bool:
        """Whether it learns nothing with a `max_iter` of 1, but something with 2."""
        # These rows are not separable, and no updates on them can cancel.
        X, y = np.pi ** np.linspace(0, 1, 40)[:, None] * HUGE, [1, -1] * 20
        one, two = (abs(train(self.learner, X, y, n)[0][0]) for n in (1, 2))
        return bool(one < 1e3 < two)

    def never_stops_early(self) -> bool:
        """Whether it goes on and on with rows that it already gets right."""
        easy = [[HUGE], [-HUGE]], [1, -1]
        return self._lines(*easy, 200) > 4 * self._lines(*easy, 20)

    def misuses_the_bias(self) -> bool:
        """Whether it keeps updating on a row that the bias alone has put right."""
        for label in (1, -1):
            X, y = [[0.0], [0.0]], [label, label]
            early, late = (label * train(self.learner, X, y, n)[1] for n in (500, 1000))
            if self.rate and early > 0 and late - early > 500 * self.rate:
                return True
        return False

    def _rate_for(self, loop: Loop, shuffled: bool) -> float | None:
        """Find a learning rate at which the loop could have given every answer."""
        rates = None
        for rows, max_iter, weights in self.answers:
            possible = np.array(list(outcomes(loop, rows, max_iter, shuffled)))
            if rates is None:
                size = np.abs(weights).max()
                if size < 1e-7:  # still at the start, which says nothing of the rate
                    continue
                sizes = np.abs(possible).max(axis=1)
                rates = size / np.unique(sizes[sizes > 0])
            gaps = np.abs(weights / rates[:, None, None] - possible).max(axis=2)
            rates = rates[gaps.min(axis=1) < 0.02]
            if not rates.size:
                return None
        return None if rates is None else float(rates.min())

    def _loop_bug(self) -> str | None:
        for shuffled in (False, True):
            causes = {bug.cause for bug in BUGS if self._rate_for(bug, shuffled)}
            if "one-pass" in causes:  # A lucky order lets the other mimic it.
                causes.discard("inner-break")
            if causes:
                return causes.pop() if len(causes) == 1 else None
        return None

    def _rounds_weights(self) -> bool:
        row = np.sqrt([2, 3, 5, 7, 11]) * 10_007
        weights, _ = train(self.learner, [row, row, -row], [1, -1, -1], 3)
        others, _ = train(self.learner, [row, row / 3], [1, -1], 1)
        found = np.concatenate([weights, others])
        # Whole numbers that differ from each other came from the row, not the start.
        return len(set(found)) >= len(row) and bool((found % 1 == 0).all())

    def _bias_bug(self, rate: float) -> str | None:
        # No weight suits both of the first two rows, so updates go on, and they push
        # the bias one way. The third makes sure of a first update under any tie rule.
        X = np.array([[np.sqrt(2)], [-1], [np.pi / 100]]) * HUGE

        def bias(label: int, max_iter: int) -> float:
            return train(self.learner, X, [label, label, -label], max_iter)[1]

        early = [bias(label, 2) for label in (1, -1) * 6]
        spread = max(np.ptp(early), rate)
        if not spread / rate < 10_000:
            return None
        iterations = int(20 + 12 * spread / rate)
        late = np.array([bias(1, iterations), bias(-1, iterations)])
        up, down = (late - np.mean(early)) / spread
        if up < -3 and down > 3:
            return "bias-flipped"
        if min(up, down) > 3 or max(up, down) < -3:
            return "bias-one-way"
        # An untouched bias is either one constant, or a fresh random number each time.
        untouched = len({*early, *late}) in (1, len(early) + len(late))
        return "bias-fixed" if untouched and max(abs(up), abs(down)) < 3 else None

    def _repeats_rows(self) -> bool:
        X, y = np.ones((40, 1)) * HUGE, [1, -1] * 20
        return self._lines(X, y, 21) - self._lines(X, y, 1) > 20 * len(X)

    def _lines(self, X: ArrayLike, y: ArrayLike, max_iter: int) -> int:
        train(self.learner, X, y, max_iter)
        return self.learner.lines


def _nudge_once() -> Callable[[FrameType], None]:
    """Make a hook that turns the function's new, all-zero weights into ones."""
    done = False

    def nudge(frame: FrameType) -> None:
        nonlocal done
        if done:
            return
        for value in frame.f_locals.values():
            numbers = isinstance(value, np.ndarray) and value.size in (2, 3)
            if numbers and value.flags.writeable and not value.any():
                value[...] = 1
                done = True
            elif isinstance(value, list) and repr(value) in _ZERO_LISTS:
                value[:] = [1.0] * len(value)
                done = True

    return nudge


_ZERO_LISTS = {repr([zero] * size) for zero in (0, 0.0) for size in (2, 3)}
