"""Every route to a decision gives the one that the definition gives."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn import linear_model

from perceptron_lib import Perceptron
from perceptron_lib._speed import skipping, twins

from . import naive

pytestmark = pytest.mark.filterwarnings("ignore::perceptron_lib.ConvergenceWarning")


@pytest.mark.parametrize("n_classes", [2, 3, 5])
def test_equals_a_left_to_right_loop(engine, n_classes):
    for seed in range(150):
        (X, y), options = naive.tie_rich(seed, n_classes), naive.some_options(seed)
        model = Perceptron(max_iter=12, **options).fit(X, y)
        state = naive.states(X, y, 12, **options)[-1]
        assert_array_equal(naive.model_matrix(model), naive.as_matrix(state))
        expected = [naive.predict(state, x, options["tie"]) for x in X.tolist()]
        assert model.predict(X).tolist() == expected
        assert not model.converged_ or expected == y.tolist()


@pytest.mark.parametrize("engine", ["plain"], indirect=True)
@pytest.mark.parametrize("scale", [1.0, 1e-160, 1e150])
def test_skipping_rows_that_look_right_skips_no_mistake(engine, monkeypatch, scale):
    monkeypatch.setattr(twins, "LOOK_AHEAD", 0)
    monkeypatch.setattr(skipping, "LOOK_AHEAD", 5)
    monkeypatch.setattr(skipping, "WORTH_SKIPPING", 1)
    for seed in range(150):
        (X, y), options = naive.tie_rich(seed), naive.some_options(seed)
        model = Perceptron(max_iter=12, **options).fit(X * scale, y)
        state = naive.states(X * scale, y, 12, **options)[-1]
        assert_array_equal(naive.model_matrix(model), naive.as_matrix(state))


def test_the_data_really_are_sensitive_to_the_order_of_a_sum():
    def weights(X, y):
        return Perceptron(max_iter=12, fit_bias=False).fit(X, y).weights_

    cases = [naive.tie_rich(seed) for seed in range(150)]
    assert (
        sum((weights(X, y) != weights(X[:, ::-1], y)[::-1]).any() for X, y in cases) > 5
    )


@pytest.mark.parametrize("rate", [1.0, 0.1])
def test_equals_scikit_learn_bit_for_bit(engine, rate):
    for seed in range(150):
        X, y = naive.tie_rich(seed)
        bias = seed % 2 == 0
        ours = Perceptron(max_iter=15, learning_rate=rate, fit_bias=bias).fit(X, y)
        theirs = linear_model.Perceptron(
            max_iter=15, eta0=rate, fit_intercept=bias, shuffle=False, tol=None
        ).fit(X, y)
        assert_array_equal(ours.weights_, theirs.coef_[0])
        assert ours.bias_ == theirs.intercept_[0]


@pytest.mark.parametrize("n_classes", [2, 4])
def test_memory_layout_and_block_size_do_not_matter(engine, monkeypatch, n_classes):
    for seed in range(30):
        X, y = naive.tie_rich(seed, n_classes)
        model = Perceptron(max_iter=10, shuffle=True)
        monkeypatch.setattr(twins, "WORK_AT_ONCE", 10**9)
        expected = model.fit(X, y).weights_, model.n_iter_, model.predict(X)
        monkeypatch.setattr(twins, "WORK_AT_ONCE", 100 * seed)
        strided = np.repeat(X, 2, axis=1)[:, ::2]
        for layout in np.asfortranarray(X), strided, X.astype(">f8"), X.tolist():
            assert_array_equal(model.fit(layout, y).weights_, expected[0])
            assert model.n_iter_ == expected[1]
            assert_array_equal(model.predict(layout), expected[2])


@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize("scale", [1.0, 1e-160, 1e150])
def test_a_row_scores_the_same_in_any_batch(engine, n_classes, scale):
    for seed in range(20):
        X, y = naive.tie_rich(seed, n_classes)
        model = Perceptron(max_iter=3, fit_bias=False).fit(X * scale, y)
        rows = (
            np.random.RandomState(seed).randint(-2, 3, (300, X.shape[1])) / 10 * scale
        )
        weights = np.atleast_2d(model.weights_).tolist()
        scores = [[naive.dot(x, w) for w in weights] for x in rows.tolist()]
        assert model.decision_function(rows).reshape(300, -1).tolist() == scores
        assert model.predict(rows).tolist() == [naive.pick(s) for s in scores]
        for i in range(30):
            assert model.decision_function(rows[[i]]).ravel().tolist() == scores[i]
            assert model.predict(rows[[i]]) == [naive.pick(scores[i])]


@pytest.mark.parametrize("n_classes", [2, 3])
def test_iterations_made_many_at_a_time_are_counted_alike(engine, n_classes):
    n_long_and_clean = 0
    for seed in range(40):
        (X, y), options = naive.tie_rich(seed, n_classes), naive.some_options(seed)
        # A run that keeps its history makes one iteration at a time.
        models = [
            Perceptron(max_iter=200, keep_history=keep, **options).fit(X, y)
            for keep in (False, True)
        ]
        n_long_and_clean += models[0].converged_ and models[0].n_iter_ > 25
        for _ in range(2):
            many, single = ((m.n_iter_, m.n_updates_, m.converged_) for m in models)
            assert many == single
            assert_array_equal(*map(naive.model_matrix, models))
            models = [model.partial_fit(X, y[::-1]) for model in models]
    assert n_long_and_clean > 2
