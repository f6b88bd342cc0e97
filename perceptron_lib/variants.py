"""Three ways to get a steady classifier from a run that never settles.

All make the same updates as `Perceptron`, and take its parameters. They differ in what
they keep. None warns on reaching ``max_iter``, since that is how they are meant to end.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ._arrays import chunks, classify, predictions
from ._faster import faster
from ._feedback import show_progress
from ._run import Run
from .history import History, public_shape
from .mistakes import lifetimes, repeat
from .perceptron import Perceptron

# With max_iter=None, pocket and voting stop before they owe many more scores than this.
SCORE_BUDGET = 10**9
_MISTAKES_AT_ONCE = 2**12


def pocket(history: History) -> tuple[int, int]:
    """Return which state is the first to get fewest rows wrong, and how many."""
    best, fewest, done = 0, len(history.X) + 1, 0
    for states in history.states(_batch(history)):
        errors = np.zeros(len(states[0]), dtype=int)
        for part in chunks(len(history.X), states[1].size):
            picks = _predictions(history.X[part], *states, history.settings.tie_class)
            errors += np.count_nonzero(picks != history.labels[part], axis=1)
            if errors.min() >= fewest:  # None of these states can beat the record.
                break
        else:
            best, fewest = done + int(errors.argmin()), int(errors.min())
        done += len(errors)
        show_progress("Tried {:,} of {:,} states", done, len(history) + 1)
    return best, fewest


def tally(history: History, votes: np.ndarray, X: np.ndarray) -> np.ndarray:
    """Return how many votes each class gets for each row of `X`."""
    # Votes are whole numbers, so they add up exactly in any order.
    totals, done = np.zeros((len(history.classes), len(X))), 0
    for states in history.states(_batch(history)):
        their_votes = votes[done : done + len(states[0])]
        for part in chunks(len(X), states[1].size):
            picks = _predictions(X[part], *states, history.settings.tie_class)
            for k in range(1, len(totals)):
                totals[k, part] += their_votes @ (picks == k)
            show_progress("Asked {:,} of {:,} voters", done, len(votes))
        done += len(their_votes)
    totals[0] = votes.sum() - totals.sum(axis=0)
    return totals


def average(last: np.ndarray, missed: np.ndarray, n_visits: float) -> np.ndarray:
    """Return the mean of the states after each of `n_visits` visits.

    An update made after v visits was missed by v of those states. So their sum is the
    last state once for each visit, less `missed`: the sum of v times each update.
    """
    return (n_visits * last - missed) / n_visits


_predictions = faster(predictions)


def _batch(history: History) -> int:
    """Return how many states to score at once: about 256 weight vectors' worth."""
    return 256 // len(history.classes) + 1


class _AveragingRun(Run):
    """A run that adds up its mistakes as it goes, and so need not store them all."""

    keep_mistakes = True

    def __init__(self, model: Any, X: Any, y: Any, **options: Any) -> None:
        super().__init__(model, X, y, **options)
        self.missed = [np.zeros_like(self.weights), np.zeros_like(self.biases)]
        self.earlier_visits, self.n_added = 0.0, 0
        if self.resumed:
            self.first_state, missed, self.earlier_visits = model._sums
            self.weights[:], self.biases[:] = self.first_state
            self.missed = [array.copy() for array in missed]

    def record(self, mistakes: Any) -> None:
        super().record(mistakes)
        if self.n_updates - self.n_added > _MISTAKES_AT_ONCE and not self.keep_history:
            self.add_up()

    def add_up(self) -> None:
        mistakes, self.n_added = self.mistakes(not self.keep_history), self.n_updates
        times = mistakes.visits + self.earlier_visits
        faster(repeat)(self.X, self.y, mistakes, times, *self.missed, self.settings)


@dataclass(eq=False, repr=False, kw_only=True)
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

    def start(self, X: Any, y: Any, **options: Any) -> Run:
        return _AveragingRun(self, X, y, **options)

    def keep(self, run: Any) -> None:
        run.add_up()
        n_visits = run.earlier_visits + float(run.max_iter * len(run.y))
        weights = average(run.weights, run.missed[0], n_visits)
        biases = average(run.biases, run.missed[1], n_visits)
        self.finish(run, weights, biases)
        self.weights_, self.bias_ = public_shape(weights, biases)
        self._sums = (run.weights, run.biases), run.missed, n_visits


@dataclass(eq=False, repr=False, kw_only=True)
class _EveryState(Perceptron):
    """A variant that scores rows with every state, so that long runs cost it dearly."""

    max_iter: int | None = None

    def start(self, X: Any, y: Any, **options: Any) -> Run:
        run = super().start(X, y, usual_max_iter=1000, **options)
        run.keep_history = True
        if self.max_iter is None:
            run.max_updates = SCORE_BUDGET / (len(run.y) * len(run.biases))
        return run

    @property
    def partial_fit(self) -> Any:  # type: ignore[override]
        raise AttributeError(
            f"{type(self).__name__} has no partial_fit, since it needs the whole run. "
            "Call fit, or use AveragedPerceptron."
        )


@dataclass(eq=False, repr=False, kw_only=True)
class PocketPerceptron(_EveryState):
    """Keep the weights that made the fewest errors on the training data.

    The start and the state after every update are all tried on every row, so the time
    grows as updates times rows. The earliest of the best is kept, or the last state if
    training converged. Parameters not listed here are those of `Perceptron`.

    Parameters
    ----------
    max_iter : int or None, default None
        The most iterations to make. None allows 1000, but begins no new one once
        updates × rows × weight vectors has passed a billion. ``n_iter_`` says how many
        were made.

    Attributes
    ----------
    weights_ : ndarray
        The weights of the best state.
    bias_ : float or ndarray
        Its bias.
    n_errors_ : int
        How many training rows it gets wrong.
    """

    def keep(self, run: Run) -> None:
        history = History(run)
        best, n_errors = (len(history), 0) if run.converged else pocket(history)
        weights, biases = history.state(best)
        self.finish(run, weights, biases, history=history)
        self.weights_, self.bias_ = public_shape(weights, biases)
        self.n_errors_ = n_errors


@dataclass(eq=False, repr=False, kw_only=True)
class VotedPerceptron(_EveryState):
    """Let every state vote, once for each row after which it was the current one.

    As in `AveragedPerceptron`, the iterations after a clean one count too. Predicting
    replays the history, so its time grows as updates times rows. ``decision_function``
    gives each class's share of the vote or, with two classes, the positive share less
    the negative. Parameters are those of `PocketPerceptron`. If the rows are sorted by
    class, pass ``shuffle=True``, or the longest-lived voters will favour one class.

    Attributes
    ----------
    history_ : History
        The voters.
    votes_ : ndarray
        How many votes the start and each later state has.
    """

    def keep(self, run: Run) -> None:
        votes = lifetimes(run.mistakes(), run.max_iter * len(run.y))
        self.finish(run, votes)
        self.votes_ = votes

    def class_scores(self, X: np.ndarray) -> np.ndarray:
        totals = tally(self.history_, self.votes_, X)
        leads = totals[1:] - totals[0] if len(totals) == 2 else totals
        return leads / self.votes_.sum()

    def class_numbers(self, X: np.ndarray) -> np.ndarray:
        return classify(self.class_scores(X), self.settings_.tie_class)
