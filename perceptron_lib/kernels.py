"""The perceptron in dual form, which draws curved boundaries."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np

from . import _inputs as check
from ._arrays import all_scores, chunks, classify
from ._classifier import Classifier
from ._faster import faster
from ._feedback import show_progress, watching
from ._run import Run
from .dual import Kernel, dual_iteration, kernel_table
from .history import public_shape
from .mistakes import per_iteration, row_counts

_VISITS_AT_ONCE = 1024


class Units(NamedTuple):
    """What to subtract from each feature, and then divide it by."""

    centre: Any = 0.0
    spread: Any = 1.0

    def of(self, X: np.ndarray) -> np.ndarray:
        return (X - self.centre) / self.spread


def standard_units(X: np.ndarray) -> Units:
    """Return each feature's mean and standard deviation."""
    size = np.abs(X).max(axis=0).clip(1e-300)  # Their squares might not fit in a float.
    small = X / size
    centre, spread = small.mean(axis=0) * size, small.std(axis=0) * size
    # A feature that never varies has nothing to teach, so it is shrunk to nothing.
    return Units(centre, np.where(np.ptp(X, axis=0) > 0, spread, np.inf))


def dual_weights(run: Run, average: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the support rows' positions, the weights on them, and the biases."""
    mistakes, total = run.mistakes(), float(run.max_iter * len(run.y) if average else 1)
    # In a mean, an update counts once for each visit from its own to the last.
    times = total - mistakes.visits if average else 1.0
    counts = row_counts(mistakes, run.y, len(run.classes), times)
    support = np.flatnonzero(counts.any(axis=0))
    kept, (rate, fit_bias, *_) = counts[-len(run.biases) :, support], run.settings
    return support, kept * rate / total, kept.sum(axis=1) * rate * fit_bias / total


def kernel_scores(
    X: np.ndarray, rows: np.ndarray, weights: Any, biases: Any, kernel: Kernel
) -> np.ndarray:
    """Score `X` by its kernel values with the support `rows`, a few rows at a time."""
    columns, scores = rows.T.copy(), np.empty((len(weights), len(X)))
    for part in chunks(len(X), len(rows), 2**21):
        table = faster(kernel_table)(columns, X[part], kernel)
        scores[:, part] = faster(all_scores)(table, weights, biases)
        show_progress("Scored {:,} of {:,} rows", part.start, len(X))
    return scores


@dataclass(eq=False, repr=False, kw_only=True)
class KernelPerceptron(Classifier):
    """A perceptron that scores a row by its likeness to the rows it once got wrong.

    Each update costs one kernel value per training row, and no table of rows by rows
    is built. Reaching ``max_iter`` gives no warning. Parameters not listed here are
    those of `Perceptron`, less ``initial_weights`` and ``keep_history``.

    Parameters
    ----------
    kernel : {"poly", "rbf", "linear"}, default "poly"
        "poly" is ``(gamma * x·z + coef0) ** degree``, "rbf" (the Gaussian kernel) is
        ``exp(-gamma * |x - z|²)``, and "linear" is ``x·z``. A power magnifies outliers,
        so try "rbf" if a feature has some, as prices do.
    degree : int, default 4
        The power in the polynomial kernel.
    gamma : float or None, default None
        The scale in the polynomial and Gaussian kernels. A kernel magnifies differences
        in the features' sizes, so None standardises each feature by the training rows,
        and uses 1 / features. Given a number, the features are taken as they are.
    coef0 : float, default 1.0
        The constant in the polynomial kernel.
    average : bool, default True
        Whether to predict with the mean state, like `AveragedPerceptron`, or the last.
    max_iter : int, default 10
        The most iterations to make.
    shuffle : bool, default True
        Whether each iteration visits the rows in a new random order.

    Attributes
    ----------
    support_ : ndarray
        The positions of the training rows that caused an update.
    support_rows_ : ndarray
        Those rows.
    dual_weights_ : ndarray
        The weight on each of those rows; per class, with three or more classes.
    bias_ : float or ndarray
        One number for two classes, and one per class for more.
    updates_per_iteration_ : ndarray
        How many updates each iteration made.
    """

    kernel: str = "poly"
    degree: int = 4
    gamma: float | None = None
    coef0: float = 1.0
    average: bool = True
    max_iter: int | None = 10
    shuffle: bool = True
    initial_weights: Any = field(default=None, init=False)
    keep_history: bool = field(default=False, init=False)

    def fit(self, X: Any, y: Any) -> Self:
        """Learn afresh from the rows `X` and their labels `y`, and return the model."""
        run, average = self.start(X, y), check.flag("average", self.average)
        run.keep_mistakes, run.work_per_visit = True, run.X.size // 64
        run.weights = np.zeros((len(run.biases), len(run.y)))  # every row's scores
        with watching(run.X):
            check.require_finite(run.X)
            kernel, units = self._choose_kernel(run.X)
            columns = np.ascontiguousarray(units.of(run.X).T)
            while run.n_iter < run.max_iter and not run.converged:
                if self.shuffle:
                    run.shuffle()
                run.record(_iterate(run, columns, kernel))
                if run.converged and not average:
                    run.converged = _predict_agrees(run, columns.T, kernel)
            support, weights, biases = dual_weights(run, average)
            rows = run.X[support]
            counts = per_iteration(run.mistakes(), len(run.y), run.n_iter)
            self.finish(run, support, rows, weights, biases, counts)
        self.support_, self.support_rows_ = support, rows
        self.dual_weights_, self.bias_ = public_shape(weights, biases)
        self.updates_per_iteration_, self._kernel, self._units = counts, kernel, units
        return self

    def _choose_kernel(self, X: np.ndarray) -> tuple[Kernel, Units]:
        name = check.choice("kernel", self.kernel, ("poly", "rbf", "linear"))
        degree = check.whole_number("degree", self.degree, 1)
        coef0 = check.real_number("coef0", self.coef0, zero_allowed=True)
        gamma = 1 / X.shape[1] if self.gamma is None else self.gamma
        gamma = check.real_number("gamma", gamma)
        if name == "linear":
            return Kernel(1, 1.0, 0.0), Units()
        units = standard_units(X) if self.gamma is None else Units()
        return Kernel(degree if name == "poly" else 0, gamma, coef0), units

    def class_scores(self, X: np.ndarray) -> np.ndarray:
        weights, biases = np.atleast_2d(self.dual_weights_), np.atleast_1d(self.bias_)
        check.require_finite(X)
        X, rows = self._units.of(X), self._units.of(self.support_rows_)
        return kernel_scores(X, rows, weights, biases, self._kernel)

    def class_numbers(self, X: np.ndarray) -> np.ndarray:
        return classify(self.class_scores(X), self.settings_.tie_class)


def _iterate(run: Run, columns: np.ndarray, kernel: Kernel) -> np.ndarray:
    """Make one iteration. It can take minutes, so it shows progress as it goes."""
    found, state = [], (run.weights, run.biases, run.settings, kernel)
    for part in chunks(len(run.y), 1, _VISITS_AT_ONCE):
        mistakes = faster(dual_iteration)(columns, run.y, run.order[part], *state)
        found.append(np.array(mistakes, np.int32).reshape(-1, 2))
        done = part.start / len(run.y)
        show_progress("Iteration {:,}: {:.0%} done", run.n_iter + 1, done)
    return np.concatenate(found)


def _predict_agrees(run: Run, X: np.ndarray, kernel: Kernel) -> bool:
    """Say whether ``predict`` too would get every row right, and adopt its scores.

    The running scores were added up in another order, which can turn a tie.
    """
    support, weights, run.biases = dual_weights(run, average=False)
    run.weights = kernel_scores(X, X[support], weights, 0 * run.biases, kernel)
    scores = run.weights + run.biases[:, None]
    return bool((classify(scores, run.settings.tie_class) == run.y).all())
