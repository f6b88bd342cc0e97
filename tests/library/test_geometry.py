import itertools
import math
import pickle
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.optimize import linprog
from sklearn.datasets import (
    load_breast_cancer,
    load_digits,
    load_iris,
    make_classification,
)

from perceptron_lib import Perceptron
from perceptron_lib.geometry import (
    UndecidedError,
    _nearest,
    max_margin,
    mistake_bound,
    radius,
    separate,
    widest_separator,
)

GATE = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
AND, XOR = [0, 0, 0, 1], [0, 1, 1, 0]
seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def extend(X, fit_bias):
    return np.column_stack([X, np.ones(len(X))]) if fit_bias else np.asarray(X)


def least_lead(X, y, weights, bias):
    """The least amount by which any row is on its right side."""
    own = np.unique(y, return_inverse=True)[1]
    scores = np.asarray(X) @ weights.T + bias
    if scores.ndim == 1:
        return ((2 * own - 1) * scores).min()
    is_own = own[:, None] == np.arange(len(weights))
    return (scores[is_own] - np.where(is_own, -np.inf, scores).max(axis=1)).min()


def checked(X, y, fit_bias=True):
    """Return the verdict, after checking its evidence as a reader would."""
    result = separate(X, y, fit_bias)
    if result.separable:
        assert result.witness is None
        assert least_lead(X, y, result.weights, result.bias) > 0
        assert fit_bias or not np.any(result.bias)
        return True
    assert result.weights is None and result.bias is None
    X, mix = np.asarray(X, dtype=float), result.witness.mix
    classes, own = np.unique(y, return_inverse=True)
    assert mix.min() >= 0
    if len(classes) == 2 and fit_bias:
        for rows in (own == 0, own == 1):
            assert mix[rows].sum() == pytest.approx(1)
            miss = mix[rows] @ X[rows] - result.witness.point
            assert (abs(miss) <= 1e-12 * abs(X).max(axis=0)).all()
        return False
    assert mix.sum() == pytest.approx(1)
    if len(classes) == 2:
        amounts = (2 * own - 1) * mix
    else:
        assert not mix[np.arange(len(X)), own].any()
        amounts = np.eye(len(classes))[own] * mix.sum(axis=1, keepdims=True) - mix
    X = extend(X, fit_bias)
    assert (abs(amounts.T @ X) <= 1e-12 * abs(X).max(axis=0)).all()
    return False


def separable_by_linear_programming(X, y, fit_bias):
    unit = np.eye(max(y) + 1)
    demands = [
        np.kron(unit[rival] - unit[own], row)
        for row, own in zip(extend(X, fit_bias), y, strict=True)
        for rival in set(y) - {own}
    ]
    cost = np.zeros(len(demands[0]))
    return linprog(cost, demands, -np.ones(len(demands)), bounds=(None, None)).success


@st.composite
def grids(draw):
    """Small whole numbers, which are full of ties, repeats and rows in a line."""
    n, d = draw(st.integers(3, 10)), draw(st.integers(1, 4))
    X = draw(arrays(int, (n, d), elements=st.integers(-2, 2), fill=st.nothing()))
    labels = st.integers(0, draw(st.integers(1, 3)))
    return X, [0, 1, *draw(st.lists(labels, min_size=n - 2, max_size=n - 2))]


def staircase(n):
    """The rows that take (4**n - 1) / 3 updates."""
    signs = (-1) ** np.arange(n)
    return signs[:, None] * (np.eye(n) - np.tri(n, k=-1)), signs


def slab(gap):
    """Two classes that lie `gap` either side of a tilted plane."""
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(100, 4)), rng.choice([-1, 1], 100)
    normal = np.array([0.1, -0.7, 0.5, 0.5])
    return X + np.outer(y * gap - X @ normal, normal), y


def census(n, noise):
    """Counts, large amounts, and dummy columns whose rarest values give the label."""
    rng = np.random.default_rng(0)
    amounts = rng.lognormal(12, 0.5, (n, 2)).round(), rng.integers(17, 90, n)
    dummies = [np.eye(k)[rng.zipf(2.2, n) % k] for k in (9, 16, 7, 15, 42)]
    X = np.column_stack([*amounts, *dummies])
    scores = X / X.max(axis=0, initial=1) @ rng.normal(size=X.shape[1])
    y = scores + noise * rng.normal(size=n) > np.median(scores)
    for column in np.argsort(X.sum(axis=0))[: 30 if noise else 0]:
        y[X[:, column] > 0] = column % 2
    return X, y


def saved(X, digits):
    """The numbers as they come back from a file."""
    return np.char.mod(f"%.{digits}g", X).astype(float)


@pytest.fixture
def no_exact_arithmetic(monkeypatch):
    """Treat a quick test's table as a large one would be treated."""
    monkeypatch.setattr(_nearest, "MAX_EXACT_NUMBERS", 0)


def test_the_hulls_of_xor_cross_in_the_middle():
    witness = separate(GATE, XOR).witness
    assert witness.mix == pytest.approx([0.5] * 4)
    assert witness.point == pytest.approx([0.5, 0.5])


def test_results_read_well():
    assert repr(separate([[-1], [1]], ["no", "yes"])) == (
        "Separation(separable=True, weights=[1], bias=0)"
    )
    assert repr(separate(GATE, XOR)) == (
        "Separation(separable=False, "
        "witness=Witness(mix of rows [0, 1, 2, 3], point=[0.5, 0.5]))"
    )


@pytest.mark.parametrize(("n", "count"), [(1, 4), (2, 14), (3, 104)])
def test_counts_the_published_number_of_threshold_functions(n, count):
    corners = list(itertools.product([0, 1], repeat=n))
    labellings = itertools.product([0, 1], repeat=2**n)
    assert sum(separate(corners, y).separable for y in labellings) == count


@pytest.mark.parametrize(("n", "d", "count"), [(4, 3, 14), (6, 3, 32), (8, 4, 128)])
def test_counts_covers_number_of_labellings(n, d, count):
    X = np.random.default_rng(0).normal(size=(n, d))
    labellings = itertools.product([-1, 1], repeat=n)
    assert sum(separate(X, y, fit_bias=False).separable for y in labellings) == count


@pytest.mark.parametrize("label", [-1, 0, 1, True, False])
def test_one_class_alone_keeps_its_sign(label):
    result = separate(GATE, [label] * 4)
    scores = GATE @ result.weights + result.bias
    assert (np.sign(scores) == (1 if label == 1 else -1)).all()


@seeded
@given(grids(), st.booleans())
def test_agrees_with_linear_programming(data, fit_bias):
    assert checked(*data, fit_bias) == separable_by_linear_programming(*data, fit_bias)


@seeded
@given(grids(), st.integers(-300, 300), st.integers(0, 10**10))
def test_moving_and_stretching_columns_changes_nothing(data, power, shift):
    X, y = data
    stretch = 2.0 ** (power * (-1) ** np.arange(X.shape[1]))
    assert checked((X + shift) * stretch, y) == checked(X, y)


@pytest.mark.parametrize("gap", [1e-3, 1e-7, 1e-10, 1e-13])
@pytest.mark.parametrize("fit_bias", [True, False])
def test_a_thin_gap_is_still_a_gap(gap, fit_bias):
    assert checked(*slab(gap), fit_bias)
    assert max_margin(*slab(gap), fit_bias) == pytest.approx(gap, rel=1e-6, abs=1e-15)


def test_a_thin_overlap_is_still_an_overlap():
    assert not checked([[0], [1 + 1e-15], [1], [2]], [0, 0, 1, 1])


def test_a_number_that_scaling_would_lose_still_counts():
    assert checked([[1e-200], [1e200], [-1e200]], [1, 1, 0], fit_bias=False)


def test_a_gap_as_thin_as_rounding_is_undecided():
    with pytest.raises(UndecidedError, match="as thin as the rounding"):
        separate([[0], [1], [np.nextafter(1, 2)], [2]], [0, 0, 1, 1])


@pytest.mark.parametrize("shift", [0, 1, 100])
def test_decimals_in_a_line_are_touching(shift):
    X = np.array([[0.1, 0.3], [0.2, 0.2], [0.3, 0.1]]) + shift
    witness = separate(X, [0, 1, 0]).witness
    assert witness.mix == pytest.approx([0.5, 1, 0.5])
    assert witness.point == pytest.approx([0.2 + shift] * 2, rel=1e-15)
    with pytest.raises(ValueError, match="not separable"):
        max_margin(X, [0, 1, 0])


def test_whole_numbers_are_exact_so_the_advice_works():
    X = np.array([[1e16], [1e16 + 2]])
    with pytest.raises(UndecidedError, match="subtract its mean"):
        separate(X, [0, 1])
    assert checked(X - X.mean(), [0, 1])


@pytest.mark.usefixtures("no_exact_arithmetic")
def test_a_gap_that_centring_would_lose_is_not_touching():
    with pytest.raises(UndecidedError):
        separate([[1e-20], [2e-20], [1], [1], [1]], [0, 1, 1, 1, 1])


@pytest.mark.usefixtures("no_exact_arithmetic")
@pytest.mark.parametrize("fit_bias", [True, False])
def test_dummy_columns_with_rare_values(fit_bias):
    assert not checked(*census(4000, noise=2), fit_bias)


@pytest.mark.usefixtures("no_exact_arithmetic")
@pytest.mark.parametrize("digits", [6, 10, 12, 15, 17])
@pytest.mark.parametrize(("n_classes", "fit_bias"), [(2, True), (2, False), (3, True)])
def test_columns_that_are_sums_of_others(digits, n_classes, fit_bias):
    X, y = make_classification(
        400, 60, n_informative=4, n_classes=n_classes, flip_y=0.5, random_state=0
    )
    assert not checked(saved(X, digits), y, fit_bias)


@pytest.mark.usefixtures("no_exact_arithmetic")
def test_small_differences_of_large_columns():
    rng = np.random.default_rng(0)
    start, change = rng.uniform(1e6, 2e6, (300, 5)), rng.normal(size=(300, 5))
    start, change = start.round(2), change.round(2)
    X = np.column_stack([start, (start + change).round(2), change])
    assert not checked(X, rng.integers(0, 2, 300))
    assert checked(X, change[:, 0] > 0)


@pytest.mark.usefixtures("no_exact_arithmetic")
def test_few_rows_can_be_separated_by_what_a_file_rounded_off():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(40, 10)), rng.integers(0, 2, 40)
    X = np.column_stack([X, X @ rng.normal(size=(10, 30))])
    assert not checked(X, y)
    assert checked(saved(X, 12), y)


def test_a_thin_margin_of_a_table_too_large_for_exact_arithmetic(monkeypatch):
    X, y = census(16_000, noise=0)
    exact = max_margin(X, y)
    monkeypatch.setattr(_nearest, "MAX_EXACT_NUMBERS", 0)
    assert max_margin(X, y) == pytest.approx(exact, rel=1e-9)


def test_results_are_pickled_under_their_public_names():
    stored = pickle.dumps(separate(GATE, XOR))
    assert b"geometry._" not in stored
    assert pickle.loads(stored).witness.point == pytest.approx([0.5, 0.5])


def test_a_mix_that_only_nearly_cancels_is_no_witness():
    mix = np.array([0.5, 0.5 - 1e-12, 1e-12])
    assert not _nearest.surrounds_origin(np.array([[1, 1e-12], [-1, 0], [0, 1]]), mix)


def test_ordinary_data_need_no_exact_arithmetic(monkeypatch):
    monkeypatch.setattr(_nearest, "MAX_EXACT_WORK", 0)
    X, y = load_digits(return_X_y=True)
    assert not checked(X, y == 8)
    assert not checked(X, y % 3)


@pytest.mark.parametrize("limit", ["MAX_EXACT_WORK", "MAX_EXACT_NUMBERS"])
def test_too_much_exact_work_is_undecided(monkeypatch, limit):
    monkeypatch.setattr(_nearest, limit, 100)
    with pytest.raises(UndecidedError, match="too large to settle"):
        max_margin(*slab(1e-10))


@seeded
@given(grids(), st.booleans())
def test_a_wrong_answer_from_the_solver_is_caught_and_mended(data, fit_bias):
    separable = checked(*data, fit_bias)
    margin = max_margin(*data, fit_bias) if separable else None
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_nearest, "nnls", lambda a, b, maxiter: (np.ones(len(a.T)), 0))
        assert checked(*data, fit_bias) == separable
        if separable:
            assert max_margin(*data, fit_bias) == pytest.approx(margin, rel=1e-9)


def test_a_repeated_row_with_the_other_label_is_the_witness():
    X = np.random.default_rng(0).normal(size=(6, 20))
    result = separate([*X, X[2]], [0, 0, 0, 1, 1, 1, 1])
    assert result.witness.mix == pytest.approx([0, 0, 1, 0, 0, 0, 1])
    assert result.witness.point == pytest.approx(X[2])


@pytest.mark.parametrize(("digit", "separable"), [(1, 1), (3, 1), (8, 0), (9, 0)])
def test_one_digit_against_the_rest(digit, separable):
    X, y = load_digits(return_X_y=True)
    assert checked(X, y == digit) == separable


def test_iris_even_with_a_column_computed_from_others():
    X, y = load_iris(return_X_y=True)
    for rows in (X, np.column_stack([X, X[:, 0] + X[:, 1]])):
        assert checked(rows, y == 0)
        assert not checked(rows[y > 0], y[y > 0])
        assert not checked(rows, y)


def test_highest_score_can_win_where_one_against_the_rest_cannot():
    X = [[0], [1], [2]]
    assert checked(X, ["a", "b", "c"])
    assert not checked(X, [0, 1, 0])


def test_and_gate():
    assert radius(GATE) == pytest.approx(math.sqrt(3))
    assert max_margin(GATE, AND) == pytest.approx(1 / math.sqrt(17), rel=1e-12)
    assert mistake_bound(GATE, AND) == 51
    weights, bias = widest_separator(GATE, AND)
    assert [*weights, bias] == pytest.approx(np.array([2, 2, -3]) / math.sqrt(17))


def test_radius_without_a_bias():
    assert radius([[-3, -4], [1, 1]], fit_bias=False) == 5
    assert radius([[-3], [1]], fit_bias=False) == 3


def test_three_classes_on_three_axes():
    # By symmetry the weights are a multiple of I - 1/3, whose squared length is 2.
    assert max_margin(np.eye(3), [0, 1, 2], False) == pytest.approx(math.sqrt(1 / 2))
    assert mistake_bound(np.eye(3), [0, 1, 2], False) == 4


@pytest.mark.parametrize("n", [2, 9, 20, 40])
def test_the_margin_of_the_exponential_case(n):
    # The best weights are (1, 2, 4, ...), and they give every row a score of 1.
    expected = n * (4**n - 1) / 3
    assert mistake_bound(*staircase(n), False) == pytest.approx(expected, rel=1e-9)


def test_the_margin_of_two_points_far_from_the_origin():
    # The best weights are (2, -(2a + 1)), and they give scores of -1 and 1.
    a = 10**9
    expected = 1 / math.hypot(2, 2 * a + 1)
    assert max_margin([[a], [a + 1]], [0, 1]) == pytest.approx(expected, 1e-9, abs=0)


@pytest.mark.parametrize("name", ["cancer", "digit 1"])
def test_thin_margins_of_real_data_meet_the_conditions_for_the_best(name):
    X, y = (load_breast_cancer if name == "cancer" else load_digits)(return_X_y=True)
    y = y == 1
    assert checked(X, y)
    margin, best = max_margin(X, y), np.append(*widest_separator(X, y))
    signed = np.where(y, 1, -1)[:, None] * extend(X, True)
    assert np.linalg.norm(best) == pytest.approx(1)
    assert (signed @ best).min() == pytest.approx(margin, rel=1e-8)
    # Weights are the best exactly when they are a positive mix of their closest rows.
    closest = signed[signed @ best < margin * (1 + 1e-6)]
    mix = np.linalg.lstsq(closest.T, best)[0]
    assert mix.min() > 0
    assert mix @ closest == pytest.approx(best, abs=1e-6)


@seeded
@given(
    seed=st.integers(0, 2**32 - 1),
    n_classes=st.integers(2, 4),
    fit_bias=st.booleans(),
    shuffle=st.booleans(),
    tie=st.sampled_from(["mistake", "positive", "negative"]),
    learning_rate=st.sampled_from([0.25, 1.0, 8.0]),
)
def test_every_run_keeps_to_its_bound(seed, n_classes, fit_bias, **options):
    rng = np.random.default_rng(seed)
    X = rng.integers(-4, 5, size=(rng.integers(4, 25), rng.integers(1, 5)))
    X = X[X.any(axis=1)]
    rows = extend(X, fit_bias)
    y = (rows @ rng.normal(size=(rows.shape[1], n_classes))).argmax(axis=1)
    assume(len(set(y)) > 1)
    bound = mistake_bound(X, y, fit_bias)
    model = Perceptron(fit_bias=fit_bias, max_iter=int(bound) + 1, **options).fit(X, y)
    assert model.converged_
    assert model.n_updates_ <= bound


@pytest.mark.parametrize("n", range(2, 20))
def test_rows_at_right_angles_meet_the_bound_exactly(n):
    X, y = np.eye(n), np.arange(n) % 2
    model = Perceptron(fit_bias=False).fit(X, y)
    assert model.n_updates_ == mistake_bound(X, y, fit_bias=False) == n


def test_exact_arithmetic_is_exact():
    mix, point = _nearest.solve_exactly(
        np.array([[1, 0], [0, 0.5]]), np.array([1, 0.0])
    )
    assert mix.tolist() == [0.2, 0.8]
    assert point.tolist() == [Fraction(1, 5), Fraction(2, 5)]


@pytest.mark.parametrize("measure", [max_margin, mistake_bound, widest_separator])
def test_inseparable_data_have_no_margin(measure):
    with pytest.raises(ValueError, match=r"not separable.*separate\(X, y\)"):
        measure(GATE, XOR)
    with pytest.raises(ValueError, match="not separable.*fit_bias=False"):
        measure(np.zeros((2, 2)), [0, 1], fit_bias=False)


@pytest.mark.parametrize(("n", "d", "n_classes"), [(1001, 1000, 2), (500, 2, 250)])
def test_refuses_data_past_the_limit(n, d, n_classes):
    with pytest.raises(ValueError, match="too large to solve"):
        separate(np.zeros((n, d)), np.arange(n) % n_classes)


def test_refuses_missing_values_and_the_wrong_number_of_labels():
    with pytest.raises(ValueError, match="(?i)nan|missing"):
        separate([[0], [np.nan]], [0, 1])
    with pytest.raises(ValueError, match="label"):
        separate(GATE, [1, 1])


def test_the_answer_is_true_only_if_separable():
    assert separate(GATE, AND)
    assert not separate(GATE, XOR)
