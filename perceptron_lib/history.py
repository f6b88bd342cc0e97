"""The story of a run, update by update, retold from the record of its mistakes."""

from collections.abc import Iterator
from functools import cached_property
from math import isqrt
from typing import Any, NamedTuple

import numpy as np

from ._arrays import all_scores, chunks
from ._faster import faster
from ._run import Run
from .mistakes import Mistakes, per_iteration, replay

MAX_NUMBERS_AT_ONCE = 100_000_000
_FEW_ENOUGH_TO_KEEP = 10_000

States = tuple[np.ndarray, np.ndarray]


def read_only(array: np.ndarray) -> np.ndarray:
    """Return a view through which the array cannot be changed."""
    view = array.view()
    view.flags.writeable = False
    return view


class ReadOnly:
    """An object whose arrays stay read-only when it is copied or unpickled."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            is_array = isinstance(value, np.ndarray)
            setattr(self, name, read_only(value) if is_array else value)


def public_shape(weights: np.ndarray, biases: np.ndarray) -> tuple[np.ndarray, Any]:
    """With two classes, give one weight vector and a plain number for the bias."""
    return (weights[0], float(biases[0])) if len(biases) == 1 else (weights, biases)


class Update(NamedTuple):
    """One update. With three or more classes, scores and weights are per class.

    `label` is the row's true class, and `rival` the class that the update moved away
    from. `iteration` counts from 1 and `row` from 0.
    """

    iteration: int
    row: int
    x: np.ndarray
    label: Any
    rival: Any
    score: Any
    weights_before: np.ndarray
    bias_before: Any
    weights_after: np.ndarray
    bias_after: Any


class History(ReadOnly):
    """Every update of the latest call to ``fit`` or ``partial_fit``.

    Loop over it, or index it, to get each `Update`. It stores a copy of the data and
    16 bytes an update, for up to 10 million updates, and works the weights out again
    when they are asked for. Its arrays are read-only, and an `Update` holds copies.

    Attributes
    ----------
    X : ndarray
        The training rows.
    y : ndarray
        Their labels.
    rows : ndarray
        For each update, the position of the row that caused it.
    iterations : ndarray
        For each update, the iteration that it fell in.
    weights : ndarray
        The starting weights, and then those after each update.
    biases : ndarray
        The same for the bias.
    updates_per_iteration : ndarray
        How many updates each iteration made.
    """

    def __init__(self, run: Run) -> None:
        self.X, self.labels = read_only(run.X.copy()), read_only(run.y)
        self.classes, self.settings = read_only(run.classes), run.settings
        self.visits, self.rows, self.picked = map(read_only, run.mistakes())
        self.n_iter, self._first_state = run.n_iter, run.first_state
        self._stretch: tuple[int, States] | None = None

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<History of {len(self):,} updates in {self.n_iter:,} iterations>"

    @property
    def mistakes(self) -> Mistakes:
        return Mistakes(self.visits, self.rows, self.picked)

    @property
    def y(self) -> np.ndarray:
        return self.classes[self.labels]

    @property
    def iterations(self) -> np.ndarray:
        return self.visits // len(self.X) + 1

    @property
    def updates_per_iteration(self) -> np.ndarray:
        return per_iteration(self.mistakes, len(self.X), self.n_iter)

    def states(self, at_most: int = 1024) -> Iterator[States]:
        """Yield the start and each later state as (weights, biases), in batches.

        Weights are (states, vectors, features), with one vector for two classes.
        """
        if len(self) * self._first_state[0].size > _FEW_ENOUGH_TO_KEEP:
            return self._replayed(at_most)
        weights, biases = self._all_states
        parts = [
            slice(1),
            *(slice(k, k + at_most) for k in range(1, len(biases), at_most)),
        ]
        return ((weights[part].copy(), biases[part].copy()) for part in parts)

    def _replayed(self, at_most: int = 1024) -> Iterator[States]:
        weights, biases = (array.copy() for array in self._first_state)
        yield weights[None].copy(), biases[None].copy()
        size = min(at_most * weights.size, 2**20)
        for part in chunks(len(self), weights.size, size):
            yield self._replay(part, weights, biases)

    def _replay(self, part: slice, weights: np.ndarray, biases: np.ndarray) -> States:
        mistakes, state = self.mistakes.part(part), (weights, biases)
        after = tuple(np.zeros((len(mistakes.rows), *array.shape)) for array in state)
        faster(replay)(self.X, self.labels, mistakes, *state, self.settings, after)
        return after[0], after[1]

    @cached_property
    def _all_states(self) -> States:
        if len(self) * sum(map(np.size, self._first_state)) > MAX_NUMBERS_AT_ONCE:
            raise ValueError(
                f"The weights after all {len(self):,} updates come to more than "
                f"{MAX_NUMBERS_AT_ONCE:,} numbers. Loop over history.states() instead."
            )
        weights, biases = map(np.concatenate, zip(*self._replayed(), strict=True))
        return weights, biases

    @property
    def weights(self) -> np.ndarray:
        weights = read_only(self._all_states[0])
        return weights[:, 0] if len(self.classes) == 2 else weights

    @property
    def biases(self) -> np.ndarray:
        biases = read_only(self._all_states[1])
        return biases[:, 0] if len(self.classes) == 2 else biases

    @cached_property
    def _bookmarks(self) -> list[States]:
        """The state at the start of each stretch, so that any other is soon found."""
        marks: list[States] = [self._first_state]
        for part in chunks(len(self), 1, isqrt(len(self))):
            weights, biases = (array.copy() for array in marks[-1])
            self._replay(part, weights, biases)
            marks.append((weights, biases))
        return marks

    def state(self, n_updates: int) -> States:
        """Return the (weights, biases) after so many updates, a vector to a line."""
        if n_updates == 0:
            return self._first_state[0].copy(), self._first_state[1].copy()
        length = isqrt(len(self))
        number, place = divmod(n_updates - 1, length)
        stretch = self._stretch
        if stretch is None or stretch[0] != number:
            part = slice(number * length, (number + 1) * length)
            start = (array.copy() for array in self._bookmarks[number])
            stretch = self._stretch = number, self._replay(part, *start)
        return stretch[1][0][place].copy(), stretch[1][1][place].copy()

    def __getitem__(self, index: Any) -> Any:
        try:
            k = range(len(self))[index]
        except IndexError:
            raise IndexError(
                f"There is no update {index}: the history holds {len(self):,}, "
                "counted from 0."
            ) from None
        if isinstance(k, range):
            return [self[each] for each in k]
        row, classes, before = int(self.rows[k]), self.classes.tolist(), self.state(k)
        scores = faster(all_scores)(self.X[row : row + 1], *before)[:, 0]
        return Update(
            int(self.visits[k]) // len(self.X) + 1,
            row,
            self.X[row].copy(),
            classes[self.labels[row]],
            classes[self.picked[k]],
            float(scores[0]) if len(scores) == 1 else scores,
            *public_shape(*before),
            *public_shape(*self.state(k + 1)),
        )

    def __iter__(self) -> Iterator[Update]:
        return (self[k] for k in range(len(self)))
