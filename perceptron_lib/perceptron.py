"""The classifier that the book is about."""

import warnings
from typing import Any, Self

import numpy as np

from . import _inputs as check
from ._classifier import Classifier, NotFittedError, column_names
from ._training import Run

__all__ = ["ConvergenceWarning", "NotFittedError", "Perceptron"]


class ConvergenceWarning(UserWarning):
    """Training reached ``max_iter`` while it was still making updates."""


class Perceptron(Classifier):
    """A linear classifier that learns from its mistakes.

    With two classes, the label that sorts later is the positive one. With more, each
    class has its own weights and the first highest score wins. Training ends with the
    first iteration that makes no update, and that iteration is counted.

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
        Whether to print how training ended, and the progress of a long run.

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

    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> Self:
        """Make one iteration over these rows, carrying on from the present weights.

        If the first batch lacks some of the classes, list them all in `classes`.
        ``n_iter_`` and ``n_updates_`` add up over the calls, while ``converged_`` and
        ``history_`` describe the latest.
        """
        resuming = "classes_" in vars(self)
        table = check.as_table(self._check_rows(X) if resuming else X)
        labels = check.as_labels(y, len(table))
        known = self._classes_for(labels, classes, resuming)
        run = self._new_run(table, check.class_numbers(labels, known), len(known), 1)
        if resuming:
            self._resume(run)
        fitted = self._train(run, known)
        if resuming:
            fitted["n_iter_"] += self.n_iter_
            fitted["n_updates_"] += self.n_updates_
        else:
            fitted["_columns"] = column_names(X)
        vars(self).update(fitted)
        return self

    def _classes_for(
        self, labels: np.ndarray, classes: Any, resuming: bool
    ) -> np.ndarray:
        if classes is None:
            if not resuming and (labels == labels[0]).all():
                raise ValueError(
                    "This first batch holds only one class. Name them all, as in "
                    "partial_fit(X, y, classes=[0, 1])."
                )
            return (
                self.classes_
                if resuming
                else check.encode_labels(labels, len(labels))[0]
            )
        named, _ = check.encode_labels(classes, np.size(classes))
        if resuming and named.tolist() != self.classes_.tolist():
            raise ValueError(
                f"classes is {named.tolist()}, but the model has been learning "
                f"{self.classes_.tolist()}. Call fit to start again."
            )
        return named

    def _resume(self, run: Run) -> None:
        run.weights[:], run.biases[:], run.seed = self.weights_, self.bias_, self._seed

    def _report(self, run: Run) -> None:
        if not run.converged:
            advice = (
                "The classes may not be separable, or may need longer. Try "
                "standardising the features, raising max_iter, or AveragedPerceptron."
                if self.fit_bias
                else "There may be no boundary through the origin that separates the "
                "classes. Try fit_bias=True, or raising max_iter."
            )
            warnings.warn(
                f"Training stopped at max_iter={run.n_iter} while still making "
                f"updates. {advice}",
                ConvergenceWarning,
                stacklevel=3,
            )
        super()._report(run)
