"""What the library imports, how much memory it takes, and that it can be stopped."""

import os
import signal
import subprocess
import sys
import tracemalloc
from importlib.util import find_spec

import numpy as np
import pytest

from perceptron_lib import (
    AveragedPerceptron,
    KernelPerceptron,
    Perceptron,
    VotedPerceptron,
)
from perceptron_lib._speed import engine as speed

LONG_FIT = """
from perceptron_lib import Perceptron
import hashlib, sys, warnings, numpy as np
warnings.simplefilter("ignore")
random = np.random.RandomState(0)
X = random.randint(-3, 4, (150_000, 20)) / 10
model = Perceptron(max_iter=1, fit_bias=False, shuffle=True)
print(hashlib.sha256(model.fit(X, random.randint(2, size=len(X))).weights_).hexdigest())
print(sys.modules.get("numba") is not None)
"""


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, text=True, env=os.environ | environment)


def test_small_fits_load_nothing_but_numpy():
    loaded = python("""
import sys
from importlib.util import find_spec
import perceptron_lib as p
from perceptron_lib import datasets
for kind in p.Perceptron, p.AveragedPerceptron, p.PocketPerceptron, p.KernelPerceptron:
    kind().fit(*datasets.three_clouds()).predict([[0, 0]])
import numpy as np
X = np.random.RandomState(0).rand(1200, 64)
p.KernelPerceptron().fit(X, X[:, :10].argmax(axis=1)).predict(X[:600])
print(*sys.modules)
""").split()
    assert not {"numba", "matplotlib", "scipy", "pandas", "sklearn"} & set(loaded)


@pytest.mark.skipif(not find_spec("numba"), reason="Numba is not installed")
def test_a_large_fit_compiles_by_itself_and_agrees_on_any_processor(tmp_path):
    plain = python("import sys; sys.modules['numba'] = None" + LONG_FIT).split()
    native = python(LONG_FIT).split()
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    first = python(LONG_FIT, **generic).split()
    assert [plain[1], native[1], first[1]] == ["False", "True", "True"]
    assert plain[0] == native[0] == first[0]
    assert "data loaded" in python(LONG_FIT, **generic, NUMBA_DEBUG_CACHE="1")


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_stops_a_fit_that_would_never_end():
    code = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
from perceptron_lib import Perceptron
Perceptron(max_iter=10**15, verbose=True).fit([[0], [0]], [0, 1])
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as child:
        try:
            assert child.stdout.readline().startswith("Iteration")
            child.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in child.communicate(timeout=60)[1]
        finally:
            child.kill()


def peak_bytes(model, X, y):
    model.fit(X, y)  # Compiling is not what is measured.
    tracemalloc.start()
    model.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


@pytest.mark.filterwarnings("ignore::perceptron_lib.ConvergenceWarning")
@pytest.mark.parametrize("kind", [Perceptron, AveragedPerceptron])
def test_no_copy_of_x_and_no_growth_with_passes(kind):
    random = np.random.RandomState(0)
    X, y = random.randn(130_000, 40), random.randint(2, size=130_000)
    few, many = (peak_bytes(kind(max_iter=n, shuffle=True), X, y) for n in (1, 20))
    assert few < X.nbytes / 10
    assert many < 1.2 * few


def test_kernel_builds_no_table_of_rows_by_rows():
    random = np.random.RandomState(0)
    X, y = random.randn(3000, 4), random.randint(2, size=3000)
    assert peak_bytes(KernelPerceptron(max_iter=1), X, y) < len(X) ** 2 / 4


@pytest.mark.skipif(os.name == "nt", reason="Windows has no timer signal")
@pytest.mark.parametrize(
    "kind", [Perceptron, AveragedPerceptron, VotedPerceptron, KernelPerceptron]
)
@pytest.mark.filterwarnings("ignore")
def test_an_interrupt_at_any_moment_stays_an_interrupt(monkeypatch, kind):
    monkeypatch.setattr(speed, "PATIENCE", -1)
    random = np.random.RandomState(0)
    X, y = random.randn(300, 100), random.randint(2, size=300)
    model = kind(max_iter=60).fit(X, y)
    model.predict(X[:2])
    usual = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for delay in random.uniform(0.001, 0.01, 30):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, delay)
                for _ in range(1000):
                    model.fit(X, y).predict(X[:2])
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)
