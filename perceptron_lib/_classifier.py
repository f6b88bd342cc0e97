"""What all the classifiers share: parameters, starting, finishing and predicting."""

from dataclasses import dataclass, fields
from typing import Any, NoReturn

import numpy as np

from . import _inputs as check
from ._arrays import all_scores, predictions
from ._faster import faster
from ._feedback import say, watching
from ._run import Run
from .history import History, ReadOnly


class NotFittedError(ValueError, AttributeError):
    """A model was asked to predict before it was trained."""


@dataclass(eq=False, repr=False, kw_only=True)
class Classifier(ReadOnly):
    """The part of a perceptron that its variants have in common."""

    learning_rate: float = 1.0
    fit_bias: bool = True
    tie: str = "mistake"
    margin: float = 0.0
    initial_weights: Any = None
    max_iter: int | None = 1000
    shuffle: bool = False
    random_state: int | None = 0
    keep_history: bool = False
    verbose: bool = False

    def __post_init__(self) -> None:
        # For the type checker only: these do not exist until the model is fitted.
        self.weights_: np.ndarray
        self.bias_: Any

    def __repr__(self) -> str:
        pairs = [(field, repr(getattr(self, field.name))) for field in fields(self)]
        changed = [f"{f.name}={text}" for f, text in pairs if text != repr(f.default)]
        return f"{type(self).__name__}({', '.join(changed)})"

    def start(self, X: Any, y: Any, **options: Any) -> Run:
        """Check the data and the parameters, and set up a run of training."""
        return Run(self, X, y, **options)

    def finish(
        self, run: Run, *kept: np.ndarray, history: History | None = None
    ) -> None:
        """Note how a run went, and lock the arrays that the model will keep from it.

        Pass the run's `history` if it has been made already.
        """
        for array in run.weights, run.biases, *kept:
            if not np.isfinite(array).all():
                raise OverflowError
            array.flags.writeable = False
        if history is None and run.keep_history:
            history = History(run)
        if self.verbose and not run.partial:
            say(
                f"Finished training at iteration {run.n_iter}"
                if run.converged
                else f"Stopped at iteration {run.n_iter}, still making updates"
            )
        self.n_iter_: int = run.n_iter + (self.n_iter_ if run.resumed else 0)
        self.n_updates_: int = run.n_updates + (self.n_updates_ if run.resumed else 0)
        self.converged_ = run.converged
        self.history_: Any = history
        self.classes_, self.columns_ = run.classes, run.columns
        self.classes_.flags.writeable = False
        self.n_features_in_, self.settings_ = run.X.shape[1], run.settings
        self.shuffler_ = run.random_state, run.seed

    def predict(self, X: Any) -> np.ndarray:
        """Return the predicted label of each row of `X`."""
        table = self.check_rows(X)
        with watching(table):
            return self.classes_.take(self.class_numbers(table))

    def decision_function(self, X: Any) -> np.ndarray:
        """Return each row's score, or with three or more classes one score a class."""
        table = self.check_rows(X)
        with watching(table):
            scores = self.class_scores(table)
        return scores[0] if len(scores) == 1 else scores.T

    def score(self, X: Any, y: Any) -> float:
        """Return the accuracy: the fraction of rows that are predicted correctly."""
        predicted = self.predict(X)
        labels = check.as_labels(y, len(predicted))
        accuracy = float(np.mean(predicted == labels))
        if accuracy == 0 and set(self.classes_.tolist()).isdisjoint(labels.tolist()):
            raise ValueError(
                f"y holds labels such as {labels[:1].tolist()[0]!r}, but the model "
                f"learned the classes {self.classes_.tolist()}. Use the same labels."
            )
        return accuracy

    def class_scores(self, X: np.ndarray) -> np.ndarray:
        """Return the scores of rows that have been checked, as (vectors, rows)."""
        weights, biases = np.atleast_2d(self.weights_), np.atleast_1d(self.bias_)
        return faster(all_scores)(X, weights, biases)

    def class_numbers(self, X: np.ndarray) -> np.ndarray:
        """Return the class that `class_scores` gives to each row."""
        weights, biases = np.atleast_2d(self.weights_), np.atleast_1d(self.bias_)
        tie_class = self.settings_.tie_class
        return faster(predictions)(X, weights[None], biases[None], tie_class)[0]

    def check_rows(self, X: Any) -> np.ndarray:
        """Return `X` as an array, if it has the features that the model knows."""
        if not hasattr(self, "classes_"):
            raise NotFittedError(
                f"This {type(self).__name__} has not been fitted yet. Call fit(X, y) "
                "before asking it to predict."
            )
        table = check.as_table(X, order="K")
        if table.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {table.shape[1]} features, but the model was trained on "
                f"{self.n_features_in_}. Give the same features, in the same order."
            )
        columns = tuple(getattr(X, "columns", ()))
        if columns and self.columns_ and columns != self.columns_:
            raise ValueError(
                f"X has the columns {list(columns)}, but the model was trained on "
                f"{list(self.columns_)}. Give the same columns, in the same order."
            )
        return table

    def __sklearn_tags__(self) -> NoReturn:
        raise TypeError(
            "scikit-learn's pipelines and searches need the adapter of the same name. "
            f"Use: from perceptron_lib.sklearn import {type(self).__name__}"
        )

    __sklearn_clone__ = __sklearn_tags__
