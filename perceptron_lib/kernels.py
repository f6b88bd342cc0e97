"""The perceptron in dual form, which draws curved boundaries."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from . import _inputs as check
from ._classifier import Classifier
from ._compiled import Vector, add, compilable_with_arrays, fastest, finite, read_only
from ._scores import chunks, exact_scores, winners
from ._training import Run, Updates
from .history import public_shape
from .rules import Settings, needs_update, update

_PLAIN_SECONDS_PER_TERM = 3e-10


@compilable_with_arrays
def _exp_of_minus(t: Vector) -> Vector:
    """Return exp(-t) to about 12 digits. NumPy's last digit varies by processor."""
    small = np.minimum(t, 800.0) / 1024
    result = np.ones_like(t)
    for n in range(17, 0, -1):
        result = 1 - result * small * (1 / n)
    for _ in range(10):
        result = result * result
    return result


@compilable_with_arrays
def kernel_values(columns: Vector, x: Vector, settings: Settings) -> Vector:
    """Return the kernel of `x` with each of the rows whose features are `columns`."""
    total = 0.0 * columns[0] * x[0]
    if settings.degree == 0:
        for j in range(len(columns)):
            total = total + (columns[j] - x[j]) * (columns[j] - x[j])
        return _exp_of_minus(settings.gamma * total)
    for j in range(len(columns)):
        add(total, x[j], columns[j])
    power = base = settings.gamma * total + settings.coef0
    for _ in range(settings.degree - 1):
        power = power * base
    return power


@compilable_with_arrays
def kernel_pass(
    columns: Vector,
    y: Vector,
    rows: Vector,
    scores: Vector,
    biases: Vector,
    settings: Settings,
    rivals: Vector,
) -> int:
    """Keep every row's score in place of weights; an update adds kernel values."""
    n_updates = 0
    for step, row in enumerate(rows):
        label = rival = y[row]
        if len(biases) == 1:
            agreement = (2 * label - 1) * finite(scores[0, row] + biases[0])
            if needs_update(agreement, label, settings):
                rival = 1 - label
        else:
            top = -np.inf
            for k in range(len(biases)):
                bias = biases[k] - settings.margin if k == label else biases[k]
                score = finite(scores[k, row] + bias)
                if score > top:
                    rival, top = k, score
        if rival != label:
            values = kernel_values(columns, columns[:, row], settings)
            update(scores, biases, values, label, rival, settings)
            rivals[step] = rival
            n_updates += 1
    return n_updates


@dataclass(eq=False, repr=False, kw_only=True)
class KernelPerceptron(Classifier):
    """A perceptron that scores a row by its likeness to the rows it once got wrong.

    Scale the features to about 1 first: a kernel magnifies differences in their size.

    Each update costs one kernel value per training row, and no table of rows by rows
    is built. Reaching ``max_iter`` gives no warning. Parameters not listed here are
    those of `Perceptron`, less ``initial_weights`` and ``keep_history``.

    Parameters
    ----------
    kernel : {"poly", "rbf", "linear"}, default "poly"
        "poly" is ``(gamma * x·z + coef0) ** degree``, "rbf" (the Gaussian kernel) is
        ``exp(-gamma * |x - z|²)``, and "linear" is ``x·z``.
    degree : int, default 4
        The power in the polynomial kernel.
    gamma : float, default 1.0
        The scale in the polynomial and Gaussian kernels.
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
    """

    kernel: str = "poly"
    degree: int = 4
    gamma: float = 1.0
    coef0: float = 1.0
    average: bool = True
    max_iter: int = 10
    shuffle: bool = True
    initial_weights: Any = field(default=None, init=False)
    keep_history: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        self.support_rows_: np.ndarray
        self.dual_weights_: np.ndarray
        self._kernel: Settings

    def _settings(self) -> Settings:
        degree = check.whole_number("degree", self.degree, 1)
        gamma = check.real_number("gamma", self.gamma)
        coef0 = check.real_number("coef0", self.coef0, zero_allowed=True)
        kernels = {
            "poly": (degree, gamma, coef0),
            "rbf": (0, gamma, 0.0),
            "linear": (1, 1.0, 0.0),
        }
        degree, gamma, coef0 = kernels[check.choice("kernel", self.kernel, kernels)]
        return super()._settings()._replace(degree=degree, gamma=gamma, coef0=coef0)

    def _learn(self, run: Run, history: Any) -> dict[str, Any]:
        check.require_finite(run.X)
        X, average = run.X, check.flag("average", self.average)
        # For each class and row, the visits for which that row's updates were in force.
        counts = np.zeros((max(2, len(run.biases)), len(X)))
        total = float(run.max_visits) if average else 1.0

        def note(updates: Updates) -> None:
            amounts = total - updates.visits if average else 1.0
            np.add.at(counts, (run.y[updates.rows], updates.rows), amounts)
            np.subtract.at(counts, (updates.rivals, updates.rows), amounts)

        run.listeners.append(note)
        run.weights = np.zeros((len(run.biases), len(X)))
        columns = np.ascontiguousarray(X.T)
        while True:
            run.train(kernel_pass, max(1, X.size // 64), data=columns)
            support = np.flatnonzero(counts.any(axis=0))
            kept = counts[-len(run.biases) :, support]
            weights = kept * run.settings.rate / total
            biases = (
                kept.sum(axis=1) * run.settings.rate * run.settings.constant / total
            )
            if average or not run.converged:
                break
            # The running scores were added up in another order than predict's, which
            # can turn a tie. Convergence counts only if predict agrees with it.
            blocks = _kernel_blocks(X[support], X, run.settings)
            sums = [exact_scores(block, weights, 0 * biases) for block in blocks]
            run.weights, run.biases = np.hstack(sums), biases.copy()
            picks = winners(
                run.weights.T, np.eye(len(biases))[None], biases, run.settings.tie_label
            )
            if (picks[0] == run.y).all():
                break
        if not np.isfinite(run.weights).all():
            raise OverflowError
        dual_weights, bias = public_shape(weights, biases)
        return {
            "support_": support,
            "support_rows_": X[support],
            "dual_weights_": dual_weights,
            "bias_": bias,
            "_kernel": run.settings,
        }

    def _model(self) -> tuple[np.ndarray, np.ndarray]:
        return np.atleast_2d(self.dual_weights_), np.atleast_1d(self.bias_)

    def _scores(self, X: np.ndarray) -> np.ndarray:
        blocks = _kernel_blocks(self.support_rows_, X, self._kernel)
        return np.hstack([Classifier._scores(self, block) for block in blocks])

    def _winners(self, X: np.ndarray) -> np.ndarray:
        blocks = _kernel_blocks(self.support_rows_, X, self._kernel)
        return np.hstack([Classifier._winners(self, block) for block in blocks])


@compilable_with_arrays
def _kernel_rows(columns: Vector, X: Vector, settings: Settings) -> Vector:
    block = np.zeros((len(X), columns.shape[1]))
    for row in range(len(X)):
        add(block[row], 1.0, kernel_values(columns, X[row], settings))
    return block


def _kernel_blocks(
    support_rows: np.ndarray, X: np.ndarray, settings: Settings
) -> Iterator[np.ndarray]:
    """Yield the kernel values of `X` with the support rows, a few rows at a time."""
    check.require_finite(X)
    columns = np.ascontiguousarray(support_rows.T)
    kernel_rows = fastest(_kernel_rows, len(X) * columns.size * _PLAIN_SECONDS_PER_TERM)
    for part in chunks(len(X), len(support_rows), 2**15):
        if kernel_rows is _kernel_rows:  # Without Numba, NumPy loops over the rows.
            yield kernel_values(columns, X[part].T[:, :, None], settings)
        else:
            yield kernel_rows(columns, read_only(X[part]), settings)
