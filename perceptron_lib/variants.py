"""Three ways to get a steady classifier from a run that never settles.

All make the same updates as `Perceptron`, and take its parameters. They differ in what
they keep. None warns on reaching ``max_iter``, since that is how they are meant to end.
"""

from time import perf_counter
from typing import Any

import numpy as np

from ._classifier import Classifier, weight_attributes
from ._compiled import Vector, compilable, fastest
from ._scores import chunks, winners
from ._training import Run, Updates
from .perceptron import Perceptron
from .rules import Settings, update

# How many (state, row) decisions pocket and voting hold at a time.
_DECISIONS_AT_ONCE = 2**18


class PocketPerceptron(Classifier):
    """Keep the weights that made the fewest errors on the training data.

    The start and the state after every update are all tried on every row, so the time
    grows as updates times rows. The earliest of the best is kept, or the last state if
    training converged. Parameters are those of `Perceptron`.

    Attributes
    ----------
    weights_ : ndarray
        The weights of the best state.
    bias_ : float or ndarray
        Its bias.
    n_errors_ : int
        How many training rows it gets wrong.
    """

    def _needs_history(self) -> bool:
        return True

    def _learn(self, run: Run, history: Any) -> dict[str, Any]:
        last = super()._learn(run, history)
        if run.converged:
            return last | {"n_errors_": 0}
        fewest, best = len(run.y) + 1, last
        for weights, biases in history.states(at_most=256):
            errors = np.zeros(len(weights), dtype=np.intp)
            hopeful = np.arange(len(weights))
            for part in chunks(len(run.y), len(weights), _DECISIONS_AT_ONCE):
                picks = winners(
                    run.X[part],
                    weights[hopeful],
                    biases[hopeful],
                    run.settings.tie_label,
                )
                errors[hopeful] += np.count_nonzero(picks != run.y[part], axis=1)
                hopeful = hopeful[errors[hopeful] < fewest]
                if not len(hopeful):
                    break
            else:
                k = hopeful[errors[hopeful].argmin()]
                fewest = int(errors[k])
                best = weight_attributes(weights[k].copy(), biases[k].copy())
        return best | {"n_errors_": fewest}


@compilable
def _replay(
    X: Vector,
    y: Vector,
    updates: Updates,
    times: Vector,
    weights: Vector,
    biases: Vector,
    settings: Settings,
) -> None:
    for k, row in enumerate(updates.rows):
        update(weights, biases, X[row], y[row], updates.rivals[k], settings, times[k])


class AveragedPerceptron(Perceptron):
    """Use the mean of the weights, taken after every row of ``max_iter`` iterations.

    If an iteration is clean, the later ones would be too: they are counted in the mean
    without being run. Parameters are those of `Perceptron`.

    Attributes
    ----------
    weights_ : ndarray
        The mean of the weights.
    bias_ : float or ndarray
        The mean of the bias.
    """

    _sums: tuple[np.ndarray, ...]

    def _resume(self, run: Run) -> None:
        run.weights[:], run.biases[:], *run.carried = self._sums
        run.seed = self._seed

    def _learn(self, run: Run, history: Any) -> dict[str, Any]:
        # An update made after v visits is missing from v of the states. So the sum of
        # the states is the last state, once per visit, less v times each update.
        missing_weights, missing_biases, earlier_visits = (
            map(np.copy, run.carried)
            if run.carried
            else (np.zeros_like(run.weights), np.zeros_like(run.biases), np.zeros(()))
        )
        started = perf_counter()

        def note(updates: Updates) -> None:
            times = updates.visits + earlier_visits
            replay = fastest(_replay, perf_counter() - started)
            replay(
                run.X,
                run.y,
                updates,
                times,
                missing_weights,
                missing_biases,
                run.settings,
            )

        run.listeners.append(note)
        super()._learn(run, history)
        visits = earlier_visits + float(run.max_visits)
        mean = weight_attributes(
            (visits * run.weights - missing_weights) / visits,
            (visits * run.biases - missing_biases) / visits,
        )
        sums = run.weights, run.biases, missing_weights, missing_biases, visits
        return mean | {"_sums": sums}

    def _report(self, run: Run) -> None:
        Classifier._report(self, run)


class VotedPerceptron(Classifier):
    """Let every state vote, once for each row after which it was the current one.

    As in `AveragedPerceptron`, all ``max_iter`` iterations count. Predicting replays
    the history, so its time grows as updates times rows. ``decision_function`` gives
    each class's share of the vote or, with two classes, the positive share less the
    negative. Parameters are those of `Perceptron`.

    Attributes
    ----------
    history_ : History
        The voters.
    votes_ : ndarray
        How many votes the start and each later state has.
    """

    votes_: np.ndarray

    def _needs_history(self) -> bool:
        return True

    def _learn(self, run: Run, history: Any) -> dict[str, Any]:
        super()._learn(run, history)
        if not np.isfinite(run.weights).all():
            raise OverflowError
        return {
            "votes_": np.diff(history.visits, prepend=0, append=float(run.max_visits))
        }

    def _tally(self, X: np.ndarray) -> np.ndarray:
        # Votes are whole numbers, so they add up exactly in any order.
        tally, first = np.zeros((len(self.classes_), len(X))), 0
        for weights, biases in self.history_.states():
            votes = self.votes_[first : first + len(weights)]
            first += len(weights)
            for part in chunks(len(X), len(weights), _DECISIONS_AT_ONCE):
                picks = winners(X[part], weights, biases, self._tie_label)
                for k in range(1, len(tally)):
                    tally[k, part] += votes @ (picks == k)
        tally[0] = self.votes_.sum() - tally.sum(axis=0)
        return tally

    def _scores(self, X: np.ndarray) -> np.ndarray:
        tally = self._tally(X)
        return (tally[1:] - tally[0] if len(tally) == 2 else tally) / self.votes_.sum()

    def _winners(self, X: np.ndarray) -> np.ndarray:
        tally = self._tally(X)
        if len(tally) == 2 and self._tie_label == 1:
            return (tally[1] >= tally[0]).astype(np.intp)
        return tally.argmax(axis=0)
