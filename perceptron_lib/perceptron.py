"""The classifier that the book is about. Skip to `def fit`, then read rules.py."""

from dataclasses import dataclass
from typing import Any, Self

from . import rules
from ._classifier import Classifier, NotFittedError
from ._faster import faster
from ._feedback import ConvergenceWarning, warn_unfinished, watching
from ._run import Run
from .history import public_shape

__all__ = ["ConvergenceWarning", "NotFittedError", "Perceptron"]

# A quicker twin of the function in rules.py, which gives the same answers.
# If you change that file, see "To change the rule" in docs/library.md.
one_iteration = faster(rules.one_iteration)


@dataclass(eq=False, repr=False, kw_only=True)
class Perceptron(Classifier):
    """A linear classifier that learns from its mistakes.

    With two classes, the label that sorts later is the positive one. With more, each
    class has its own weights and the first highest score wins. Training ends with the
    first iteration that makes no update, and that iteration is counted.

    The arrays that a fitted model holds are read-only. To change one, take a copy.

    Parameters
    ----------
    learning_rate : float, default 1.0
        The multiple of a row that an update adds to the weights.
    fit_bias : bool, default True
        Whether to learn a bias. Without one the boundary passes through the origin.
    tie : {"mistake", "negative", "positive"}, default "mistake"
        What a score of exactly zero means with two classes. "mistake" predicts the
        negative class and always updates. The others predict the class they name, and
        update only when that is wrong.
    margin : float, default 0.0
        Also update on correct rows, until the label times the score (with more
        classes, the true class's lead) is beyond this number.
    initial_weights : array, optional
        The weights to start from, shaped like ``weights_``. Zero by default. The bias
        always starts at zero.
    max_iter : int, default 1000
        The most iterations (passes over the data) to make.
    shuffle : bool, default False
        Whether each iteration visits the rows in a new random order.
    random_state : int or None, default 0
        The seed for shuffling. None gives other orders on every fit.
    keep_history : bool, default False
        Whether to record every update in ``history_``.
    verbose : bool, default False
        Whether to print how training ended, and the milestones of a long run. Either
        way, a person who waits for a fit sees a line of progress, which then goes.

    Attributes
    ----------
    weights_ : ndarray
        Shaped (features,) for two classes, and (classes, features) for more.
    bias_ : float or ndarray
        One number for two classes, and one per class for more.
    classes_ : ndarray
        The labels, sorted.
    converged_ : bool
        Whether the last iteration made no update.
    n_iter_ : int
        How many iterations were made.
    n_updates_ : int
        How many updates were made.
    history_ : History or None
        The record of updates, if it was kept.

    Examples
    --------
    >>> model = Perceptron().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1])
    >>> model.weights_, model.bias_
    (array([3., 2.]), -4.0)
    """

    def fit(self, X: Any, y: Any) -> Self:
        """Learn afresh from the rows `X` and their labels `y`, and return the model.

        `X` is a table of numbers: a list of rows, an array or a DataFrame. Labels are
        anything sortable. If the call fails, the model stays as it was.
        """
        run = self.start(X, y)  # checks the data, and sets the starting weights
        with watching(run.X):  # puts errors into plain words
            while run.n_iter < run.max_iter:
                if self.shuffle:
                    run.shuffle()
                # The learning, in rules.py. It changes run.weights and run.biases.
                mistakes = one_iteration(
                    run.X, run.y, run.order, run.weights, run.biases, run.settings
                )
                run.record(mistakes)  # brings run.n_iter up to date
                if len(mistakes) == 0:  # a clean iteration
                    break
                del mistakes  # to save memory while the next list is made
            self.keep(run)  # stores the result in the model
        return self

    def keep(self, run: Run) -> None:
        """Keep the last weights. The classifiers in variants.py keep something else."""
        if not (run.converged or run.partial):  # fit has given up
            warn_unfinished(run.n_iter, self.fit_bias)
        self.finish(run)  # stores converged_, n_iter_ and the like
        # With two classes, this takes the one list of weights out of its table.
        self.weights_, self.bias_ = public_shape(run.weights, run.biases)

    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> Self:
        """Make one iteration over these rows, carrying on from the present weights.

        If the first batch lacks some of the classes, list them all in `classes`.
        ``n_iter_`` and ``n_updates_`` add up over the calls, while ``converged_`` and
        ``history_`` describe the latest.
        """
        run = self.start(X, y, partial=True, classes=classes)
        with watching(run.X):
            if self.shuffle:
                run.shuffle()
            mistakes = one_iteration(
                run.X, run.y, run.order, run.weights, run.biases, run.settings
            )
            run.record(mistakes)
            self.keep(run)
        return self
