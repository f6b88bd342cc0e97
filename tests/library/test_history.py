import numpy as np
import pytest
from numpy.testing import assert_array_equal

from perceptron_lib import Perceptron, _run, datasets, history

from . import naive

pytestmark = pytest.mark.filterwarnings("ignore::perceptron_lib.ConvergenceWarning")


def test_hand_worked_updates():
    record = Perceptron(keep_history=True).fit([[1], [2]], ["low", "top"]).history_
    second = record[1]
    assert (second.iteration, second.row, second.label, second.rival) == (
        1,
        1,
        "top",
        "low",
    )
    assert (second.weights_before, second.bias_before, second.score) == ([-1], -1, -3)
    assert (second.weights_after, second.bias_after) == ([1], 0)
    assert record.updates_per_iteration.tolist() == [2, 2, 1, 2, 2, 1, 2, 1, 0]
    assert len(list(record)) == len(record) == 13
    assert [update.row for update in record[:3]] == [0, 1, 0]


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("kept", [0, 10**6])
def test_replayed_states_are_the_states_of_training(
    engine, monkeypatch, n_classes, kept
):
    monkeypatch.setattr(history, "_FEW_ENOUGH_TO_KEEP", kept)
    for seed in range(20):
        (X, y), options = naive.tie_rich(seed, n_classes), naive.some_options(seed)
        record = Perceptron(max_iter=5, keep_history=True, **options).fit(X, y).history_
        seen = naive.states(X, y, 5, **options)
        weights, biases = map(
            np.concatenate, zip(*record.states(at_most=3), strict=True)
        )
        for k, visit in enumerate(record.visits, 1):
            assert_array_equal(
                np.column_stack([weights[k], biases[k]]), naive.as_matrix(seen[visit])
            )
        assert_array_equal(record.weights.ravel(), weights.ravel())


def test_a_run_with_no_update():
    model = Perceptron(initial_weights=[1], keep_history=True).fit([[-1], [1]], [0, 1])
    assert list(model.history_) == []
    assert model.history_.weights.tolist() == [[1]]


def test_limits_are_refused_clearly(monkeypatch):
    monkeypatch.setattr(_run, "MAX_HISTORY", 100)
    monkeypatch.setattr(history, "MAX_NUMBERS_AT_ONCE", 100)
    xor = datasets.logic_gate("XOR")
    with pytest.raises(ValueError, match="more than 100 updates.*Lower max_iter"):
        Perceptron(keep_history=True, max_iter=26).fit(*xor)
    with pytest.raises(ValueError, match="history.states"):
        Perceptron(keep_history=True, max_iter=25).fit(*xor).history_.weights  # noqa: B018


@pytest.mark.parametrize("n_classes", [2, 3])
def test_any_update_is_found_without_holding_every_state(monkeypatch, n_classes):
    X, y = naive.tie_rich(3, n_classes)
    record = Perceptron(max_iter=30, margin=9, keep_history=True).fit(X, y).history_
    seen = naive.states(X, y, 30, margin=9)
    monkeypatch.setattr(history, "MAX_NUMBERS_AT_ONCE", 0)
    assert len(record) > 100
    for k in np.random.RandomState(0).permutation(len(record)):
        after = np.column_stack(
            [
                np.atleast_2d(record[k].weights_after),
                np.atleast_1d(record[k].bias_after),
            ]
        )
        assert_array_equal(after, naive.as_matrix(seen[record.visits[k]]))
