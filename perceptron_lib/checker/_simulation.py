"""Every answer that a training loop could give, with or without a known bug.

The rows here stand for rows so long that, after one update, the starting weights and
the bias no longer count. All that those can still do is to settle a tie. So one
simulation that follows each tie both ways covers every start, bias and tie rule.
"""

from collections.abc import Callable
from functools import cache
from itertools import permutations
from typing import NamedTuple

Weights = tuple[float, float]
Row = tuple[int, int, int]  # two features, then the label


class Loop(NamedTuple):
    """A way to write the training loop, and the name of its bug if it has one."""

    cause: str | None
    # How many times label * row is added, given the label and whether it was missed.
    step: Callable[[int, bool], float] = lambda label, missed: missed
    # Whether training ends, given which rows of the latest iteration were missed.
    stops: Callable[[tuple[bool, ...]], bool] = lambda missed: not any(missed)
    # Whether the rest of an iteration is skipped, given which rows so far were missed.
    skips: Callable[[tuple[bool, ...]], bool] = lambda missed: False


def _never(missed: tuple[bool, ...]) -> bool:
    return False


CORRECT = Loop(None)
BUGS = (
    Loop("one-pass", stops=lambda missed: True),
    Loop("last-row", stops=lambda missed: not missed[-1]),
    Loop("inner-break", skips=lambda missed: not any(missed)),
    Loop("inner-break", skips=lambda missed: not missed[-1]),
    Loop("flipped", lambda label, missed: -missed),
    Loop("zero-one", lambda label, missed: missed or label < 0, _never),
    Loop("zero-one", lambda label, missed: missed + (label < 0), _never),
    Loop("correct-rows", lambda label, missed: 1, _never),
    Loop("correct-rows", lambda label, missed: 1),
    Loop("correct-rows", lambda label, missed: not missed, _never),
    # When rows are shuffled these can pass for "last-row". If one fits, name neither.
    Loop(None, stops=lambda missed: not missed[0]),
    Loop(None, stops=lambda missed: sum(missed) <= 1),
)


@cache
def outcomes(
    loop: Loop, rows: tuple[Row, ...], max_iter: int, shuffled: bool
) -> frozenset[Weights]:
    """Find all the weights that the loop might return, at a learning rate of 1."""
    orders = list(permutations(rows)) if shuffled else [rows]
    running: set[Weights] = {(0, 0)}
    finished: set[Weights] = set()
    for _ in range(max_iter):
        ends = {end for order in orders for end in _iterate(loop, order, running)}
        finished |= {weights for weights, missed in ends if loop.stops(missed)}
        running = {weights for weights, missed in ends if not loop.stops(missed)}
    return frozenset(finished | running)


def _iterate(
    loop: Loop, rows: tuple[Row, ...], starts: set[Weights]
) -> set[tuple[Weights, tuple[bool, ...]]]:
    states: set[tuple[Weights, tuple[bool, ...]]] = {(start, ()) for start in starts}
    for x1, x2, label in rows:
        skipping = {state for state in states if state[1] and loop.skips(state[1])}
        states = skipping | {
            ((w1 + step * label * x1, w2 + step * label * x2), (*history, missed))
            for (w1, w2), history in states - skipping
            for step, missed in _choices(loop, label, w1 * x1 + w2 * x2)
        }
    return states


def _choices(loop: Loop, label: int, score: float) -> list[tuple[float, bool]]:
    if score != 0:
        missed = label * score < 0
        return [(loop.step(label, missed), missed)]
    wrong, right = loop.step(label, True), loop.step(label, False)
    # An update by `label - np.sign(score)` takes half a step on a tie.
    return [(wrong, True), (right, False), (wrong / 2, True)]
