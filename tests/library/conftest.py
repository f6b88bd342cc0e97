import math

import pytest

from perceptron_lib._speed import engine as speed


@pytest.fixture(params=["plain", "compiled"])
def engine(request, monkeypatch):
    """Run a test in plain Python, and again with Numba from the first row."""
    compiled = request.param == "compiled"
    if compiled:
        pytest.importorskip("numba")
    monkeypatch.setattr(speed, "PATIENCE", -1.0 if compiled else math.inf)
    speed.ready.clear()
    if compiled:
        assert hasattr(speed.compiled("shuffle", 0), "py_func")
    return request.param
