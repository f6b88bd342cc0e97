"""Each variant against its definition, and against scikit-learn where it has one."""

import math
import warnings
from collections import Counter
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC

from perceptron_lib import (
    AveragedPerceptron,
    KernelPerceptron,
    PocketPerceptron,
    VotedPerceptron,
    datasets,
    kernels,
    variants,
)
from perceptron_lib._arrays import chunks
from perceptron_lib._speed import engine as speed
from perceptron_lib._speed import twins

from . import naive

two_and_three_classes = pytest.mark.parametrize("n_classes", [2, 3])


def cases(n_classes):
    for seed in range(30):
        (X, y), options = naive.tie_rich(seed, n_classes), naive.some_options(seed)
        yield X, y, options | {"max_iter": 6}


def test_hand_worked_average():
    model = AveragedPerceptron(max_iter=2).fit([[1], [2]], [0, 1])
    assert (model.weights_, model.bias_) == ([0.5], -0.5)


@two_and_three_classes
def test_average_is_the_mean_state(engine, n_classes):
    for X, y, options in cases(n_classes):
        mean = np.mean([naive.as_matrix(s) for s in naive.states(X, y, **options)], 0)
        model = AveragedPerceptron(**options).fit(X, y)
        assert_allclose(naive.model_matrix(model), mean, atol=1e-12)
        assert model.history_ is None
        online = AveragedPerceptron(**options | {"shuffle": False})
        for _ in range(6):
            online.partial_fit(X, y)
        whole = AveragedPerceptron(**options | {"shuffle": False}).fit(X, y)
        assert_allclose(online.weights_, whole.weights_, atol=1e-12)


def test_average_equals_scikit_learns(engine):
    for X, y in map(naive.tie_rich, range(30)):
        ours = AveragedPerceptron(max_iter=20).fit(X, y)
        theirs = SGDClassifier(
            loss="perceptron",
            penalty=None,
            learning_rate="constant",
            eta0=1,
            average=True,
            shuffle=False,
            tol=None,
            max_iter=20,
        ).fit(X, y)
        assert_allclose(ours.weights_, theirs.coef_[0], atol=1e-9)
        assert_allclose(ours.bias_, theirs.intercept_[0], atol=1e-9)


@two_and_three_classes
def test_pocket_keeps_the_first_state_with_fewest_errors(monkeypatch, n_classes):
    monkeypatch.setattr(variants, "chunks", partial(chunks, size=200))
    for X, y, options in cases(n_classes):
        seen = naive.states(X, y, **options)
        seen.insert(0, [([0.0] * X.shape[1], 0.0)] * len(seen[0]))
        errors = [
            sum([naive.predict(s, x, options["tie"]) for x in X.tolist()] != y)
            for s in seen
        ]
        model = PocketPerceptron(**options).fit(X, y)
        best = seen[-1] if model.converged_ else seen[np.argmin(errors)]
        assert_array_equal(naive.model_matrix(model), naive.as_matrix(best))
        assert model.n_errors_ == min(errors) == (model.predict(X) != y).sum()


@two_and_three_classes
def test_voting_gives_each_state_one_vote_a_row(n_classes):
    for X, y, options in cases(n_classes):
        seen, tie = naive.states(X, y, **options), options["tie"]
        model = VotedPerceptron(**options).fit(X, y)
        for x, shares, label in zip(
            X.tolist(), model.decision_function(X), model.predict(X), strict=True
        ):
            votes = Counter(naive.predict(state, x, tie) for state in seen)
            tally = (
                [votes[k] for k in range(3)]
                if n_classes == 3
                else [votes[1] - votes[0]]
            )
            assert_allclose(shares, np.divide(tally, len(seen)))
            assert label == naive.pick(tally, tie)


KERNELS = {
    "linear": naive.dot,
    "poly": lambda a, b: (0.5 * naive.dot(a, b) + 2) ** 3,
    "rbf": lambda a, b: math.exp(-0.5 * naive.dot(a - b, a - b)),
}


@two_and_three_classes
@pytest.mark.parametrize("kernel", KERNELS)
def test_kernel_perceptron_equals_the_dual_form(engine, kernel, n_classes):
    for seed in range(6):
        random = np.random.RandomState(seed)
        X, new, y = random.randn(15, 3), random.randn(9, 3), np.arange(15) % n_classes
        options = naive.some_options(seed)
        likeness = np.array([[KERNELS[kernel](a, b) for a in X] for b in [*X, *new]])
        dual, seen = np.zeros((n_classes if n_classes > 2 else 1, 15)), []
        orders = naive.orders(15, options["shuffle"], seed)
        for i in [i for _ in range(5) for i in next(orders)]:
            biases = dual.sum(axis=1) * options["fit_bias"]
            for k, sign in naive.changes(
                dual @ likeness[i], biases, y[i], options["tie"], options["margin"]
            ).items():
                dual[k, i] += sign * options["learning_rate"]
            seen.append(dual.copy())
        for average, kept in (True, np.mean(seen, axis=0)), (False, dual):
            model = KernelPerceptron(
                kernel=kernel,
                degree=3,
                gamma=0.5,
                coef0=2,
                average=average,
                max_iter=5,
                **options,
            ).fit(X, y)
            expected = (likeness[15:] + options["fit_bias"]) @ kept.T
            assert_allclose(model.decision_function(new), expected.squeeze(), atol=1e-8)


@two_and_three_classes
@pytest.mark.parametrize("kernel", KERNELS)
def test_a_converged_kernel_model_gets_every_row_right(engine, kernel, n_classes):
    n_converged = 0
    for seed in range(200):
        X, y = naive.tie_rich(seed, n_classes)
        model = KernelPerceptron(kernel=kernel, average=False, fit_bias=False).fit(X, y)
        n_converged += model.converged_
        assert not model.converged_ or model.score(X, y) == 1
    assert n_converged > 20


@pytest.mark.parametrize("kernel", KERNELS)
def test_kernel_scores_are_the_same_to_the_last_bit(engine, kernel, monkeypatch):
    X, y = np.random.RandomState(0).randn(60, 20), np.arange(60) % 3
    scores = KernelPerceptron(kernel=kernel, gamma=0.1).fit(X, y).decision_function(X)
    monkeypatch.setattr(speed, "PATIENCE", np.inf)
    speed.ready.clear()
    plain = KernelPerceptron(kernel=kernel, gamma=0.1).fit(X, y)
    assert scores.tolist() == [plain.decision_function([x])[0].tolist() for x in X]


def test_digits_match_the_reference_range():
    X, y = load_digits(return_X_y=True)
    linear = AveragedPerceptron(max_iter=10, shuffle=True).fit(X[:1200], y[:1200])
    curved = KernelPerceptron(gamma=1 / 256).fit(X[:1200], y[:1200])
    assert 0.905 <= linear.score(X[1200:], y[1200:]) <= 0.925
    assert 0.935 <= curved.score(X[1200:], y[1200:]) <= 0.95


@pytest.mark.parametrize(
    "kind", [AveragedPerceptron, PocketPerceptron, VotedPerceptron, KernelPerceptron]
)
def test_variants_reach_max_iter_without_a_warning(kind):
    X, _ = datasets.logic_gate("AND")
    with warnings.catch_warnings(action="error"):
        model = kind(max_iter=4).fit(np.vstack([X, X]), [0, 0, 0, 0, 1, 1, 1, 1])
    assert (model.converged_, model.n_iter_) == (False, 4)


@pytest.mark.parametrize("load", [load_breast_cancer, load_wine, load_iris])
@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_the_kernels_defaults_suit_raw_tables(load, kernel):
    X, X_test, y, y_test = train_test_split(*load(return_X_y=True), random_state=0)
    ours = KernelPerceptron(kernel=kernel).fit(X, y).score(X_test, y_test)
    assert ours > max(0.9, SVC().fit(X, y).score(X_test, y_test) - 0.06)


@pytest.mark.parametrize("kernel", ["poly", "rbf"])
@pytest.mark.parametrize(
    ("scale", "shift"), [(1, 0), (1e-200, 0), (1e200, 0), ([1e-3, 1e4], [100, -1e7])]
)
def test_the_default_kernel_is_the_kernel_of_standardised_rows(kernel, scale, shift):
    (X, y), new = datasets.rings(), datasets.rings(seed=1)[0]
    mean, spread = X.mean(axis=0), X.std(axis=0)
    by_hand = KernelPerceptron(kernel=kernel, gamma=1 / 2).fit((X - mean) / spread, y)
    model = KernelPerceptron(kernel=kernel).fit(X * scale + shift, y)
    expected = by_hand.decision_function((new - mean) / spread)
    assert_allclose(model.decision_function(new * scale + shift), expected, rtol=1e-6)
    assert_array_equal(model.support_rows_, (X * scale + shift)[model.support_])


def test_the_default_kernel_ignores_a_feature_that_never_varied():
    X, y = datasets.rings()
    model = KernelPerceptron(kernel="rbf").fit(np.insert(X, 0, 0.1, axis=1), y)
    assert model.score(np.insert(X, 0, 50, axis=1), y) == 1


@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_kernel_batches_change_no_bit(monkeypatch, kernel):
    random = np.random.RandomState(0)
    X, y = random.randint(-3, 4, (300, 19)) / 10, random.randint(3, size=300)
    model = KernelPerceptron(kernel=kernel, gamma=1, learning_rate=0.1, max_iter=4)
    monkeypatch.setattr(speed, "PATIENCE", np.inf)
    speed.ready.clear()
    expected = model.fit(X, y).dual_weights_.tolist(), model.decision_function(X)
    monkeypatch.setattr(speed, "PATIENCE", -1)
    monkeypatch.setattr(twins, "_FITS_IN_CACHE", 200)
    monkeypatch.setattr(kernels, "_VISITS_AT_ONCE", 7)
    assert model.fit(X, y).dual_weights_.tolist() == expected[0]
    assert_array_equal(model.decision_function(X), expected[1])
    assert model.updates_per_iteration_.sum() == model.n_updates_


def test_the_average_is_the_same_however_often_it_is_added_up(monkeypatch):
    X, y = naive.tie_rich(0, 3)
    expected = AveragedPerceptron(shuffle=True, max_iter=40, margin=9).fit(X, y)
    monkeypatch.setattr(variants, "_MISTAKES_AT_ONCE", 5)
    for keep in False, True:
        model = AveragedPerceptron(
            shuffle=True, max_iter=40, margin=9, keep_history=keep
        )
        assert_array_equal(model.fit(X, y).weights_, expected.weights_)
    assert len(model.history_) == model.n_updates_


@pytest.mark.parametrize("kind", [PocketPerceptron, VotedPerceptron])
def test_by_default_a_costly_run_is_cut_short(monkeypatch, kind):
    xor = datasets.logic_gate("XOR")  # 4 rows, and 4 updates in every iteration
    assert kind().fit(*xor).n_iter_ == 1000
    monkeypatch.setattr(variants, "SCORE_BUDGET", 100)
    model, same = kind().fit(*xor), kind(max_iter=7).fit(*xor)
    assert model.n_iter_ == 7
    assert_array_equal(model.decision_function(xor[0]), same.decision_function(xor[0]))
    assert kind(max_iter=50).fit(*xor).n_iter_ == 50


@pytest.mark.parametrize("kind", [PocketPerceptron, VotedPerceptron])
def test_the_defaults_cope_with_many_noisy_rows(kind):
    random = np.random.RandomState(0)
    X, flipped = random.randn(30_000, 6), random.rand(30_000) < 0.15
    model = kind().fit(X, (X.sum(axis=1) > 0) ^ flipped)
    assert model.n_updates_ < 50_000
    assert model.score(X[:2000], X[:2000].sum(axis=1) > 0) > 0.95
