"""The one loop over iterations, which every classifier runs."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from ._compiled import Vector, compilable, fastest, read_only
from .rules import Settings

SEED_MODULUS = 2**31 - 1

# Python gets control back after each block of visits, to see Ctrl-C and take notes.
_VISITS_PER_BLOCK = 2**16
_WORK_PER_BLOCK = 2**21
_PLAIN_VISITS_PER_BLOCK = 2**12
_PLAIN_SECONDS_PER_SCORE = 2e-6
_VISITS_BEFORE_PROGRESS = 10**6


class Updates(NamedTuple):
    """A stretch of updates, one entry each."""

    visits: np.ndarray  # How many rows had been visited before.
    rows: np.ndarray
    rivals: np.ndarray


@compilable
def shuffle(order: Vector, seed: int) -> int:
    """Shuffle in place (Fisher and Yates), and return the next seed.

    NumPy's own shuffle costs more than a whole pass over narrow data, and may change
    between versions. Park and Miller's generator is one line and the same everywhere.
    """
    for i in range(len(order) - 1, 0, -1):
        seed = seed * 48271 % SEED_MODULUS
        j = seed * (i + 1) >> 31
        order[i], order[j] = order[j], order[i]
    return seed


@cache
def _loop_over(rule: Callable[..., int]) -> Callable[..., Any]:
    def loop(
        X: Vector,
        weights: Vector,
        y: Vector,
        order: Vector,
        biases: Vector,
        visited: Vector,
        rivals: Vector,
        settings: Settings,
        position: int,
        clean: bool,
        seed: int,
    ) -> tuple[int, int, bool, int]:
        """Make ``len(visited)`` visits, or fewer if an iteration makes no update."""
        done = n_updates = 0
        while done < len(visited):
            if position == 0:
                clean = True
                if settings.shuffle:
                    seed = shuffle(order, seed)
            rows = order[position : position + len(visited) - done]
            made = rule(X, y, rows, weights, biases, settings, rivals[done:])
            n_updates, clean = n_updates + made, clean and made == 0
            if made:
                noted = visited[done:]
                for step in range(len(rows)):
                    noted[step] = rows[step]
            done, position = done + len(rows), (position + len(rows)) % len(order)
            if clean and position == 0:
                break
        return done, n_updates, clean, seed

    return loop


class Run:
    """One call's training: the data, the changing weights, and how far it has got."""

    def __init__(
        self,
        X: np.ndarray,
        y: np.ndarray,
        weights: np.ndarray,
        biases: np.ndarray,
        settings: Settings,
        max_iter: int,
        seed: int,
        verbose: bool,
    ) -> None:
        self.X = read_only(X)
        self.y, self.weights, self.biases = y, weights, biases
        self.settings, self.seed, self.verbose = settings, seed, verbose
        self.max_visits = max_iter * len(y)
        self.order = np.arange(len(y), dtype=np.int32)
        self.n_visits = self.n_updates = 0
        self.converged = False
        self.listeners: list[Callable[[Updates], None]] = []
        self.carried: list[np.ndarray] = []  # Running sums from an earlier call.

    @property
    def n_iter(self) -> int:
        return self.n_visits // len(self.y)

    def train(
        self, rule: Callable[..., int], work_per_visit: int, data: Any = None
    ) -> None:
        """Apply `rule` until an iteration is clean or the last one is done.

        `data` stands in for X, for a rule that needs it laid out in another way.
        """
        short_rows = data is None and self.X.shape[1] <= 12 and self.X.size <= 10_000
        data = self.X if data is None else data
        n_rows, plain_loop = len(self.y), _loop_over(rule)
        block = max(1, min(_VISITS_PER_BLOCK, _WORK_PER_BLOCK // work_per_visit))
        visited, rivals = np.empty((2, min(block, self.max_visits)), dtype=np.int32)
        one_pass = n_rows * len(self.biases) * _PLAIN_SECONDS_PER_SCORE
        reports = self._progress_marks(work_per_visit)
        next_report, started, clean = next(reports), perf_counter(), False
        self.converged = False
        while not self.converged and self.n_visits < self.max_visits:
            loop = fastest(plain_loop, one_pass + perf_counter() - started)
            size = min(block, min(next_report, self.max_visits) - self.n_visits)
            if loop is plain_loop:
                size = min(size, _PLAIN_VISITS_PER_BLOCK)
            if self.listeners:
                rivals[:size] = -1
            arrays = [data, self.weights, self.y, self.order, self.biases]
            arrays += [visited[:size], rivals]
            if loop is plain_loop:
                arrays = _for_plain_python(short_rows, *arrays)
            done, made, clean, self.seed = loop(
                *arrays, self.settings, self.n_visits % n_rows, clean, self.seed
            )
            if self.listeners and made:
                at = np.flatnonzero(rivals[:done] >= 0)
                updates = Updates(self.n_visits + at, visited[at], rivals[at])
                for listener in self.listeners:
                    listener(updates)
            self.n_visits += done
            self.n_updates += made
            self.converged = clean and self.n_visits % n_rows == 0
            if self.n_visits == next_report and not self.converged:
                progress = (
                    f"Iteration {self.n_iter:,}: {self.n_updates:,} updates so far"
                )
                print(progress, flush=True)
                next_report = next(reports)

    def _progress_marks(self, work_per_visit: int) -> Iterator[int]:
        """Yield the visits that end iterations 1, 2, 5, 10, ... of a long run.

        They depend on work done and not on the clock, so printed output never varies.
        """
        while not self.verbose:
            yield self.max_visits + 1
        for power in count():
            for digit in (1, 2, 5):
                visits = digit * 10**power * len(self.y)
                long = visits * max(1, work_per_visit // 100) > _VISITS_BEFORE_PROGRESS
                if long and visits > self.n_visits:
                    yield visits


def _for_plain_python(
    short_rows: bool, X: Any, weights: Any, *vectors: Any
) -> list[Any]:
    """Avoid NumPy wherever its cost per call is more than the arithmetic."""
    if short_rows:
        X, weights = X.tolist(), [memoryview(row) for row in weights]
    return [X, weights, *(memoryview(vector) for vector in vectors)]
