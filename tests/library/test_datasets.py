import numpy as np
import pytest

from perceptron_lib import datasets


def test_gates_follow_pythons_own_operators():
    a, b = datasets.logic_gate("and")[0].T
    expected = {"AND": a & b, "OR": a | b, "XOR": a ^ b}
    expected |= {"NAND": 1 - (a & b), "NOR": 1 - (a | b), "XNOR": 1 - (a ^ b)}
    for name, labels in expected.items():
        assert (datasets.logic_gate(name)[1] == labels).all()


def test_clouds_and_rings_lie_where_they_are_said_to():
    X, y = datasets.clouds([(0, 5, 1), (3, -1, 0)], ["a", "b"], size=2000, spread=0.2)
    assert np.allclose(X[y == "b"].mean(axis=0), (3, -1, 0), atol=0.02)
    assert np.allclose(X[y == "a"].std(axis=0), 0.2, atol=0.02)
    X, y = datasets.rings(spread=0)
    assert np.allclose(np.hypot(*X.T), np.where(y == 1, 2, 1))


def test_bad_requests():
    with pytest.raises(ValueError, match="one of 'AND'"):
        datasets.logic_gate("MAYBE")
    with pytest.raises(ValueError, match="2 centres but 1 labels"):
        datasets.clouds([(0, 0), (1, 1)], [1])
