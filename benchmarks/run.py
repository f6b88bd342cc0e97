"""Time the library beside its peers, and print what docs/performance.md sums up."""

import subprocess
import sys
import warnings
from collections.abc import Callable
from functools import partial
from itertools import product
from time import perf_counter
from typing import Any

import costs
import numpy as np
import peers
from sklearn import linear_model, svm
from sklearn.datasets import load_digits
from timing import ms, race, row, table, versus
from workloads import NOISE, Data, labelled

import perceptron_lib as lib
from perceptron_lib import datasets

# Rows, features, classes, passes.
SIZES = [
    (90, 4, 2, 2000),
    (350, 34, 2, 2000),
    (4000, 12, 2, 100),
    (800_000, 3, 2, 4),
    (250_000, 54, 2, 4),
    (25_000, 1000, 2, 4),
    (1800, 64, 10, 100),
    (120_000, 16, 10, 4),
    (60_000, 100, 10, 4),
    (12_000, 900, 10, 4),
]
SLOW_PEER_VISITS = 20_000


def fits(
    data: Data, passes: int, shuffle: bool = False
) -> tuple[Any, Any, list[float]]:
    """Race whole fits with equal passes, and check that the weights agree."""
    ours = lib.Perceptron(max_iter=passes, shuffle=shuffle).fit(*data)
    theirs = linear_model.Perceptron(max_iter=ours.n_iter_, shuffle=shuffle, tol=None)
    times = race(partial(ours.fit, *data), partial(theirs.fit, *data))
    if not shuffle and len(ours.classes_) == 2:
        np.testing.assert_array_equal(ours.weights_, theirs.coef_[0])
    return ours, theirs, times


def other_peer(peer: Callable[..., None], data: Data, passes: int, ours: float) -> str:
    X, y = data
    if not peers.installed(peer) or (peer is peers.mlxtend and y.max() > 1):
        return "n/a"
    visits = len(X) * passes
    if peer is not peers.mlpack:  # The Python loops are timed on a part, and scaled.
        X, y = X[:SLOW_PEER_VISITS], y[:SLOW_PEER_VISITS]
        passes = min(passes, SLOW_PEER_VISITS // len(X))
    (seconds,) = race(partial(peer, X, y, passes))
    return f"{seconds * visits / (len(X) * passes) / ours:,.1f}x"


def tutorials(title: str) -> None:
    table(title, "Data", "Ours, ms", "scikit-learn, ms", "Speed-up")
    for name, data in [
        ("AND", datasets.logic_gate("AND")),
        ("two clouds", datasets.two_clouds()),
        ("three clouds", datasets.three_clouds()),
    ]:
        row(name, *versus(*fits(data, 1000)[2]))


def fitting() -> None:
    others = peers.mlpack, peers.mlxtend, peers.numpy_loop
    columns = "Ours, ms", "scikit-learn, ms", "Speed-up", "Over mlpack", "Over mlxtend"
    table(
        "Fitting",
        "Rows × features, classes, passes",
        "Data",
        *columns,
        "Over NumPy loop",
    )
    for (rows, features, classes, passes), noise in product(SIZES, (0, NOISE)):
        data = labelled(rows, features, classes, noise)
        for shuffle in False, True:
            model, _, times = fits(data, passes, shuffle)
            kind = ("noisy" if noise else "clean") + (", shuffled" if shuffle else "")
            rest = [
                "" if shuffle else other_peer(peer, data, model.n_iter_, times[0])
                for peer in others
            ]
            row(
                f"{rows:,} × {features}, {classes}, {model.n_iter_:,}",
                kind,
                *versus(*times),
                *rest,
            )


def predicting() -> None:
    table(
        "Predicting",
        "Call",
        "Rows × features, classes",
        "Ours, ms",
        "scikit-learn, ms",
        "Speed-up",
    )
    for features, classes in (2, 2), (100, 2), (64, 10), (25, 10):
        X, y = labelled(1_000_000, features, classes)
        *models, _ = fits((X[:2000], y[:2000]), 5)
        for method, rows in product(("predict", "decision_function"), (X[:1], X)):
            times = race(*(partial(getattr(m, method), rows) for m in models))
            row(
                f"`{method}`", f"{len(rows):,} × {features}, {classes}", *versus(*times)
            )


def averaging() -> None:
    table(
        "Averaged, on noisy data",
        "Rows × features, classes, passes",
        "Ours, ms",
        "SGDClassifier, ms",
        "Speed-up",
    )
    same_rule = {"loss": "perceptron", "penalty": None, "learning_rate": "constant"}
    for rows, features, classes, passes in SIZES:
        data = labelled(rows, features, classes, NOISE)
        ours = lib.AveragedPerceptron(max_iter=passes).fit(*data)
        theirs = linear_model.SGDClassifier(
            **same_rule, eta0=1, average=True, max_iter=passes, tol=None, shuffle=False
        )
        times = race(partial(ours.fit, *data), partial(theirs.fit, *data))
        if classes == 2:
            np.testing.assert_allclose(ours.weights_, theirs.coef_[0], atol=1e-6)
        row(f"{rows:,} × {features}, {classes}, {passes:,}", *versus(*times))


def held_out(model: Any, X: np.ndarray, y: np.ndarray) -> float:
    cut = len(X) * 2 // 3
    return model.fit(X[:cut], y[:cut]).score(X[cut:], y[cut:])


def kernels(largest: int = 18_000) -> None:
    table(
        "Kernel: fit on two thirds, predict the rest",
        "Data",
        "Ours, ms",
        "SVC, ms",
        "Speed-up",
        "Ours, accuracy",
        "SVC, accuracy",
    )
    digits, large = load_digits(return_X_y=True), labelled(18_000, 64, 10)
    polynomial = {"kernel": "poly", "gamma": 1 / 256}
    cases: list[tuple[str, Data, dict[str, Any]]] = [
        ("18,000 × 64, polynomial", large, polynomial),
        (
            "18,000 × 30, Gaussian",
            labelled(18_000, 30),
            {"kernel": "rbf", "gamma": 0.03},
        ),
        ("digits, polynomial", digits, polynomial),
        ("digits, Gaussian", digits, {"kernel": "rbf", "gamma": 1 / 1024}),
    ]
    for name, data, options in (c for c in cases if len(c[1][0]) <= largest):
        models = lib.KernelPerceptron(**options), svm.SVC(degree=4, coef0=1, **options)
        calls = [partial(held_out, model, *data) for model in models]
        accuracies = [f"{call():.1%}" for call in calls]
        row(name, *versus(*race(*calls)), *accuracies)


def pocket_and_voted() -> None:
    table(
        "Pocket and voted under their defaults: fit noisy rows, then score them all",
        "Rows × features, classes",
        "Iterations",
        "Pocket, ms",
        "Voted, ms",
    )
    for rows, features, classes in (
        (1000, 6, 2),
        (30_000, 6, 2),
        (30_000, 100, 2),
        (30_000, 20, 10),
    ):
        data, times = labelled(rows, features, classes, NOISE), []
        for model in lib.PocketPerceptron(), lib.VotedPerceptron():
            start = perf_counter()
            model.fit(*data).score(*data)
            times.append(ms(perf_counter() - start))
        row(f"{rows:,} × {features}, {classes}", model.n_iter_, *times)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if "--without-numba" in sys.argv:
        sys.modules["numba"] = None  # type: ignore[assignment]
        tutorials("The tutorials' data, without Numba")
        kernels(largest=2000)
        sys.exit()
    subprocess.run([sys.executable, __file__, "--without-numba"], check=True)
    fitting()
    tutorials("The tutorials' data, once a larger fit has loaded Numba")
    for section in (
        predicting,
        averaging,
        kernels,
        pocket_and_voted,
        costs.growth,
        costs.first_calls,
        costs.stopping,
        costs.reading,
    ):
        section()
