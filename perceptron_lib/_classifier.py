"""What all the classifiers share: parameters, input checks, labels and prediction."""

import random
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np

from . import _inputs as check
from ._scores import exact_scores, winners
from ._training import SEED_MODULUS, Run
from .history import History, public_shape
from .rules import Settings, binary_pass, multiclass_pass

TIE_LABELS = {"mistake": -1, "negative": 0, "positive": 1}


class NotFittedError(ValueError, AttributeError):
    """A model was asked to predict before it was trained."""


@dataclass(eq=False, repr=False, kw_only=True)
class Classifier:
    """The part of a perceptron that its variants have in common."""

    learning_rate: float = 1.0
    fit_bias: bool = True
    tie: str = "mistake"
    margin: float = 0.0
    initial_weights: Any = None
    max_iter: int = 1000
    shuffle: bool = False
    random_state: int | None = 0
    keep_history: bool = False
    verbose: bool = False

    def __post_init__(self) -> None:
        # For the type checker only: these do not exist until the model is fitted.
        self.classes_: np.ndarray
        self.weights_: np.ndarray
        self.bias_: Any
        self.history_: Any
        self.converged_: bool
        self.n_iter_: int
        self.n_updates_: int
        self.n_features_in_: int
        self._columns: list[Any] | None
        self._tie_label: int
        self._seed: int

    def __repr__(self) -> str:
        pairs = [(field, repr(getattr(self, field.name))) for field in fields(self)]
        changed = [f"{f.name}={text}" for f, text in pairs if text != repr(f.default)]
        return f"{type(self).__name__}({', '.join(changed)})"

    def fit(self, X: Any, y: Any) -> Self:
        """Learn afresh from the rows `X` and their labels `y`, and return the model.

        `X` is a table of numbers: a list of rows, an array or a DataFrame. Labels are
        anything sortable. If the call fails, the model stays as it was.
        """
        table = check.as_table(X)
        classes, labels = check.encode_labels(y, len(table))
        max_iter = check.whole_number("max_iter", self.max_iter, 1)
        run = self._new_run(table, labels, len(classes), max_iter)
        fitted = self._train(run, classes) | {"_columns": column_names(X)}
        self._report(run)
        vars(self).update(fitted)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """Return the predicted label of each row of `X`."""
        table = self._check_rows(X)
        with check.finite_scores(table):
            return self.classes_.take(self._winners(table))

    def decision_function(self, X: Any) -> np.ndarray:
        """Return each row's score, or with three or more classes one score a class."""
        table = self._check_rows(X)
        with check.finite_scores(table):
            scores = self._scores(table)
        return scores[0] if len(scores) == 1 else scores.T

    def score(self, X: Any, y: Any) -> float:
        """Return the accuracy: the fraction of rows that are predicted correctly."""
        predictions = self.predict(X)
        labels = check.as_labels(y, len(predictions))
        accuracy = float(np.mean(predictions == labels))
        if accuracy == 0 and set(self.classes_.tolist()).isdisjoint(labels.tolist()):
            raise ValueError(
                f"y holds labels such as {labels[:1].tolist()[0]!r}, but the model "
                f"learned the classes {self.classes_.tolist()}. Use the same labels."
            )
        return accuracy

    def _settings(self) -> Settings:
        return Settings(
            rate=check.real_number("learning_rate", self.learning_rate),
            constant=float(check.flag("fit_bias", self.fit_bias)),
            margin=check.real_number("margin", self.margin, zero_allowed=True),
            tie_label=TIE_LABELS[check.choice("tie", self.tie, TIE_LABELS)],
            shuffle=check.flag("shuffle", self.shuffle),
        )

    def _new_run(
        self, X: np.ndarray, labels: np.ndarray, n_classes: int, max_iter: int
    ) -> Run:
        weights = np.zeros((n_classes if n_classes > 2 else 1, X.shape[1]))
        if self.initial_weights is not None:
            weights[:] = check.starting_weights(self.initial_weights, weights.shape)
        settings, seed = self._settings(), self.random_state
        if seed is not None:
            seed = check.whole_number("random_state", seed, 0)
        # Scrambled, since neighbouring seeds would give related orders.
        fraction = random.Random(seed).random() if settings.shuffle else 0
        seed = 1 + int(fraction * (SEED_MODULUS - 1))
        biases, verbose = np.zeros(len(weights)), check.flag("verbose", self.verbose)
        return Run(X, labels, weights, biases, settings, max_iter, seed, verbose)

    def _train(self, run: Run, classes: np.ndarray) -> dict[str, Any]:
        """Return the fitted attributes, and leave the model itself untouched."""
        history = History(run, classes) if self._needs_history() else None
        with check.finite_scores(run.X):
            fitted = self._learn(run, history)
            numbers = [v for v in fitted.values() if isinstance(v, np.ndarray | float)]
            if not all(np.isfinite(value).all() for value in numbers):
                raise OverflowError
        return fitted | {
            "classes_": classes,
            "converged_": run.converged,
            "n_iter_": run.n_iter,
            "n_updates_": run.n_updates,
            "n_features_in_": run.X.shape[1],
            "history_": history,
            "_tie_label": run.settings.tie_label,
            "_seed": run.seed,
        }

    def _needs_history(self) -> bool:
        return check.flag("keep_history", self.keep_history)

    def _learn(self, run: Run, history: Any) -> dict[str, Any]:
        """Run the rule, and return what the model predicts with."""
        rule = binary_pass if len(run.biases) == 1 else multiclass_pass
        run.train(rule, work_per_visit=run.weights.size)
        if history is not None:
            history._close(run)
        return weight_attributes(run.weights, run.biases)

    def _report(self, run: Run) -> None:
        if self.verbose and run.converged:
            print(f"Finished training at iteration {run.n_iter}")
        elif self.verbose:
            print(f"Stopped at iteration {run.n_iter}, still making updates")

    def _check_rows(self, X: Any) -> np.ndarray:
        if "classes_" not in vars(self):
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
        columns = column_names(X)
        if columns and self._columns and columns != self._columns:
            raise ValueError(
                f"X has the columns {columns}, but the model was trained on "
                f"{self._columns}. Give the same columns, in the same order."
            )
        return table

    def _model(self) -> tuple[np.ndarray, np.ndarray]:
        return np.atleast_2d(self.weights_), np.atleast_1d(self.bias_)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return exact_scores(X, *self._model())

    def _winners(self, X: np.ndarray) -> np.ndarray:
        weights, biases = self._model()
        return winners(X, weights[None], biases, self._tie_label)[0]


def column_names(X: Any) -> list[Any] | None:
    return list(X.columns) if hasattr(X, "columns") else None


def weight_attributes(weights: np.ndarray, biases: np.ndarray) -> dict[str, Any]:
    return dict(zip(("weights_", "bias_"), public_shape(weights, biases), strict=True))
