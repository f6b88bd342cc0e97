import math

import pytest

from perceptron_lib import _compiled

COMPILED_SO_FAR = {}


@pytest.fixture(params=["plain", "compiled"])
def engine(request, monkeypatch):
    """Run a test in plain Python, and again with Numba from the first row."""
    compiled = request.param == "compiled"
    monkeypatch.setattr(_compiled, "PATIENCE", -1.0 if compiled else math.inf)
    monkeypatch.setattr(_compiled, "_ready", COMPILED_SO_FAR if compiled else {})
    yield request.param
    if compiled:
        assert all(
            hasattr(function, "py_func") for function in COMPILED_SO_FAR.values()
        )
