"""The record of updates, from which plots, steppers, pocket and voting are derived."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ._compiled import exact_score
from ._scores import chunks
from ._training import Run, Updates

MAX_UPDATES = 10_000_000
MAX_NUMBERS_AT_ONCE = 100_000_000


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


class History:
    """Every update of the latest call to ``fit`` or ``partial_fit``.

    Loop over it, or index it, to get each `Update`. It stores a copy of the data and
    16 bytes an update, for up to 10 million updates, and works the weights out again
    when they are asked for.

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

    def __init__(self, run: Run, classes: np.ndarray) -> None:
        self.X, self.classes, self.settings = run.X.copy(), classes, run.settings
        self._labels = run.y
        self._start = np.column_stack([run.weights, run.biases])
        self._blocks = [Updates(np.empty(0, np.int64), *np.empty((2, 0), np.int32))]
        self._length = 0
        run.listeners.append(self._record)

    def _record(self, updates: Updates) -> None:
        self._length += len(updates.rows)
        if self._length > MAX_UPDATES:
            raise ValueError(
                f"This run makes more than {MAX_UPDATES:,} updates, the most that a "
                "history holds. Lower max_iter, or train a Perceptron or an "
                "AveragedPerceptron without keep_history."
            )
        self._blocks.append(updates)

    def _close(self, run: Run) -> None:
        columns = map(np.concatenate, zip(*self._blocks, strict=True))
        self.visits, self.rows, self._rivals = columns
        self.n_iter = run.n_iter
        del self._blocks

    def __len__(self) -> int:
        return self._length

    def __repr__(self) -> str:
        return f"<History of {len(self):,} updates in {self.n_iter:,} iterations>"

    @property
    def y(self) -> np.ndarray:
        return self.classes[self._labels]

    @property
    def iterations(self) -> np.ndarray:
        return self.visits // len(self.X) + 1

    @property
    def updates_per_iteration(self) -> np.ndarray:
        return np.bincount(self.iterations - 1, minlength=self.n_iter)

    def states(self, at_most: int = 1024) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield the start and each later state as (weights, biases), in batches.

        Weights are (states, vectors, features), with one vector for two classes.
        """
        rate, state = self.settings.rate, self._start
        yield state[None, :, :-1], state[None, :, -1]
        size = min(at_most * state.size, 2**20)
        for part in chunks(len(self), state.size, size):
            rows = self.rows[part]
            constant = np.full(len(rows), self.settings.constant)
            steps = rate * np.column_stack([self.X[rows], constant])
            changes = np.zeros((len(rows), len(self.classes), steps.shape[1]))
            changes[np.arange(len(rows)), self._labels[rows]] = steps
            changes[np.arange(len(rows)), self._rivals[part]] = -steps
            changes = changes[:, -len(state) :]
            # One running sum, in training's own order, gives training's own rounding.
            changes[0] += state
            batch = np.cumsum(changes, axis=0)
            state = batch[-1]
            yield batch[..., :-1], batch[..., -1]

    @cached_property
    def _all_states(self) -> tuple[np.ndarray, np.ndarray]:
        if len(self) * self._start.size > MAX_NUMBERS_AT_ONCE:
            raise ValueError(
                f"The weights after all {len(self):,} updates come to more than "
                f"{MAX_NUMBERS_AT_ONCE:,} numbers. Loop over history.states() instead."
            )
        weights, biases = map(np.concatenate, zip(*self.states(), strict=True))
        weights.flags.writeable = biases.flags.writeable = False
        return weights, biases

    @property
    def weights(self) -> np.ndarray:
        return self._all_states[0][:, 0 if len(self._start) == 1 else slice(None)]

    @property
    def biases(self) -> np.ndarray:
        return self._all_states[1][:, 0 if len(self._start) == 1 else slice(None)]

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
        (weights, biases), row = self._all_states, int(self.rows[k])
        x, classes = self.X[row], self.classes.tolist()
        scores = [
            exact_score(x, *pair)
            for pair in zip(weights[k], biases[k].tolist(), strict=True)
        ]
        return Update(
            int(self.visits[k]) // len(self.X) + 1,
            row,
            x,
            classes[self._labels[row]],
            classes[self._rivals[k]],
            scores[0] if len(scores) == 1 else np.array(scores),
            *public_shape(weights[k], biases[k]),
            *public_shape(weights[k + 1], biases[k + 1]),
        )

    def __iter__(self) -> Iterator[Update]:
        return (self[k] for k in range(len(self)))
