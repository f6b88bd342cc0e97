"""The tutorials' results, hand-worked cases, and what a fit reports."""

import pickle
import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_digits

from perceptron_lib import ConvergenceWarning, Perceptron, datasets

from . import naive

AND = datasets.logic_gate("AND")
XOR = datasets.logic_gate("XOR")
TEST_POINTS = [[1, 1], [-3, 2], [5, 5], [-4, -2], [1, -3], [-3, 1]]


def test_and_gate_tutorial(engine):
    start = np.random.RandomState(21041971).rand(2)
    model = Perceptron(
        learning_rate=0.1, tie="negative", initial_weights=start, keep_history=True
    ).fit(*AND)
    assert_allclose(model.weights_, [0.20163156, 0.42922185], atol=5e-9)
    assert model.bias_ == -0.6
    assert (model.n_updates_, model.history_[-1].iteration, model.n_iter_) == (6, 4, 5)
    assert model.decision_function(AND[0]).round(2).tolist() == [
        -0.6,
        -0.17,
        -0.4,
        0.03,
    ]
    assert_allclose(start, [0.40163156, 0.82922185], atol=5e-9)


@pytest.mark.parametrize(("fit_bias", "bias"), [(False, 0), (True, -1)])
def test_sign_rule_tutorial(engine, capsys, fit_bias, bias):
    model = Perceptron(fit_bias=fit_bias, tie="positive", verbose=True)
    model.fit(*datasets.two_clouds())
    assert capsys.readouterr().out == "Finished training at iteration 2\n"
    assert_allclose(model.weights_, [1.88635436, 0.92489723], atol=5e-9)
    assert model.bias_ == bias
    assert model.predict(TEST_POINTS).tolist() == [1, -1, 1, -1, -1, -1]


def test_multiclass_tutorial(engine, capsys):
    model = Perceptron(tie="positive", verbose=True).fit(*datasets.three_clouds())
    assert capsys.readouterr().out == "Finished training at iteration 22\n"
    expected = [
        (4.16634027, 7.07534433),
        (-35.63937548, -4.84342407),
        (31.4730352, -2.23192027),
    ]
    assert_allclose(model.weights_, expected, atol=5e-8)
    assert model.bias_.tolist() == [-17, 11, 6]
    assert model.predict([[-3, 3], [5, 2], [0, 10]]).tolist() == [1, 2, 0]


def test_multiclass_count_over_draws():
    counts = [Perceptron().fit(*datasets.three_clouds(s)).n_iter_ for s in range(2000)]
    assert (min(counts), np.median(counts), max(counts)) == (3, 15, 69)


SMALL_CASES = [
    (AND, [([3, 2], -4, 18, 9), ([2, 1], -3, 11, 6), ([2, 1], -2, 10, 6)]),
    (([[1], [2]], [0, 1]), [([2], -3, 13, 9), ([1], -2, 8, 6), ([1], -1, 5, 5)]),
    (
        ([[10], [11]], [0, 1]),
        [([2], -21, 445, 234), ([1], -11, 233, 123), ([1], -10, 212, 113)],
    ),
    (
        ([[1, 0], [-1, 0]], [1, 0]),
        [([2, 0], 0, 2, 2), ([1, 0], -1, 1, 2), ([1, 0], 1, 1, 2)],
    ),
]


@pytest.mark.parametrize(("data", "results"), SMALL_CASES)
def test_small_cases(engine, data, results):
    for tie, expected in zip(["mistake", "positive", "negative"], results, strict=True):
        model = Perceptron(tie=tie).fit(*data)
        found = model.weights_.tolist(), model.bias_, model.n_updates_, model.n_iter_
        assert found == expected
        assert model.converged_
        assert model.score(*data) == 1


@pytest.mark.parametrize(
    ("digit", "expected"), [(0, (70, 6)), (3, (72_492, 7_316)), (1, (866_602, 59_808))]
)
def test_one_digit_against_the_rest(digit, expected):
    X, y = load_digits(return_X_y=True)
    model = Perceptron(max_iter=60_000).fit(X, y == digit)
    assert (model.n_updates_, model.n_iter_) == expected


def test_unchanged_weights_are_not_convergence(engine, capsys):
    with pytest.warns(ConvergenceWarning, match="max_iter=7.*standardising") as caught:
        model = Perceptron(max_iter=7, verbose=True).fit(*XOR)
    assert caught[0].filename == __file__
    assert (model.converged_, model.n_iter_, model.n_updates_) == (False, 7, 28)
    assert not model.weights_.any()
    assert "Finished" not in capsys.readouterr().out


def test_the_clean_iteration_is_counted():
    assert Perceptron(max_iter=9).fit(*AND).converged_
    with pytest.warns(ConvergenceWarning):
        assert not Perceptron(max_iter=8).fit(*AND).converged_


def test_a_correct_last_row_does_not_end_training(engine):
    X, y = [[1, 0], [1, 1], [0, 1]], [1, -1, -1]
    assert Perceptron(fit_bias=False, tie="positive").fit(X, y).score(X, y) == 1


def test_rate_rescales_exactly_only_for_powers_of_two():
    assert Perceptron(learning_rate=0.25).fit(*AND).weights_.tolist() == [0.75, 0.5]
    assert Perceptron(learning_rate=0.1).fit(*AND).n_updates_ == 8


def test_small_integers_do_not_wrap_around():
    X = np.array([[200, 100], [0, 0]], dtype=np.uint8)
    model = Perceptron(fit_bias=False, tie="negative").fit(X, [1, 0])
    assert model.decision_function(X)[0] == 50_000


@pytest.mark.parametrize(
    ("tie", "label"), [("mistake", 0), ("negative", 0), ("positive", 1)]
)
def test_prediction_on_the_boundary(tie, label):
    model = Perceptron(tie=tie, fit_bias=False).fit([[1], [-1]], [1, 0])
    assert model.predict([[0]]) == [label]


def test_margin_keeps_every_row_away_from_the_boundary():
    X, y = datasets.offset_clouds()
    assert (y * Perceptron(margin=5).fit(X, y).decision_function(X)).min() > 5


@pytest.mark.parametrize("data", [datasets.offset_clouds(), datasets.three_clouds()])
def test_partial_fit_in_batches_equals_fit(data):
    X, y = data
    whole, online = Perceptron().fit(X, y), Perceptron()
    for _ in range(whole.n_iter_):
        for batch in np.array_split(np.arange(len(y)), 7):
            online.partial_fit(X[batch], y[batch], classes=np.unique(y))
    assert_array_equal(online.weights_, whole.weights_)
    assert online.n_updates_ == whole.n_updates_


def test_partial_fit_leaves_earlier_weights_alone():
    model = Perceptron().partial_fit(*AND)
    earlier = model.weights_
    saved = earlier.copy()
    assert (model.partial_fit(*AND).weights_ != saved).any()
    assert_array_equal(earlier, saved)


def test_shuffling_is_seeded_and_leaves_numpy_alone():
    data, before = datasets.three_clouds(), pickle.dumps(np.random.get_state())  # noqa: NPY002
    fits = [
        Perceptron(shuffle=True, random_state=s).fit(*data) for s in (1, 1, 2, None)
    ]
    assert len({fit.weights_.tobytes() for fit in fits}) == 3
    assert pickle.dumps(np.random.get_state()) == before  # noqa: NPY002


def test_every_order_is_equally_likely():
    # With no features to learn from and a huge margin, every visit is an update.
    model = Perceptron(shuffle=True, margin=1e9, max_iter=6000, keep_history=True)
    with warnings.catch_warnings(action="ignore"):
        model.fit([[0]] * 3, [0, 1, 1])
    _, counts = np.unique(
        model.history_.rows.reshape(-1, 3), axis=0, return_counts=True
    )
    assert len(counts) == 6
    assert abs(counts - 1000).max() < 100


def test_progress_depends_on_work_and_not_on_time(capsys):
    X, y = load_digits(return_X_y=True)
    Perceptron(max_iter=10_000, verbose=True).fit(X, y == 3)
    lines = capsys.readouterr().out.splitlines()
    assert [line.split(":")[0] for line in lines] == [
        "Iteration 1,000",
        "Iteration 2,000",
        "Iteration 5,000",
        "Finished training at iteration 7316",
    ]


def test_repr_shows_what_differs_from_the_defaults():
    assert repr(Perceptron(tie="positive")) == "Perceptron(tie='positive')"


@pytest.mark.parametrize("first", [{}, {"shuffle": True, "random_state": 9}])
def test_partial_fit_obeys_a_seed_that_is_set_later(first):
    data = datasets.three_clouds()
    model = Perceptron(keep_history=True, **first).fit(*data)
    # So large a margin makes every visit an update, and so shows the whole order.
    model.margin, model.shuffle, model.random_state = 1e9, True, 4
    orders = naive.orders(60, shuffle=True, random_state=4)
    assert model.partial_fit(*data).history_.rows.tolist() == next(orders)


def test_partial_fit_carries_on_from_weights_that_were_assigned():
    model = Perceptron().fit([[1], [-1]], [1, 0])
    model.weights_, model.bias_ = np.array([-5.0]), 0.0
    assert model.partial_fit([[1]], [1]).weights_.tolist() == [-4]
