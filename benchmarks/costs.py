"""What the library costs apart from warm fits: memory, starting, stopping, reading."""

import os
import signal
import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path
from time import perf_counter, sleep

import pandas as pd
from timing import ms, race, row, table, versus
from workloads import NOISE, labelled

import perceptron_lib as lib
from perceptron_lib.tables import load_csv


def growth() -> None:
    table(
        "Ten times the size: 5 noisy, shuffled passes",
        "Rows × features",
        "X, MB",
        "Fit, ms",
        "Memory beyond X, MB",
    )
    for rows, features in (10**6, 2), (10**7, 2), (200_000, 100), (2_000_000, 100):
        X, y = labelled(rows, features, noise=NOISE)
        fit = partial(lib.Perceptron(max_iter=5, shuffle=True).fit, X, y)
        (seconds,) = race(fit)
        tracemalloc.start()
        fit()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        row(
            f"{rows:,} × {features}",
            f"{X.nbytes / 1e6:,.0f}",
            ms(seconds),
            f"{peak / 1e6:.1f}",
        )


def first_calls() -> None:
    table("First call in a new process", "Call", "ms")
    ready = "import perceptron_lib as p; X = np.random.rand({}, 2); y = X[:, 0] > 0.5"
    fit = "p.Perceptron(max_iter=5).fit(X, y)"
    with tempfile.TemporaryDirectory() as cache:
        for name, setup, call in [
            ("`import perceptron_lib`, after NumPy", "pass", "import perceptron_lib"),
            ("fit 100 × 2", ready.format(100), fit),
            ("fit 1,000,000 × 2, compiling", ready.format(10**6), fit),
            ("fit 1,000,000 × 2, compiled code cached", ready.format(10**6), fit),
        ]:
            code = (
                f"import numpy as np; from time import perf_counter as now; {setup}; "
                f"start = now(); {call}; print(now() - start)"
            )
            environment = os.environ | {"NUMBA_CACHE_DIR": cache}
            command = [sys.executable, "-W", "ignore", "-c", code]
            row(name, ms(float(subprocess.check_output(command, env=environment))))


def stopping() -> None:
    table("Ctrl-C, three seconds into a long fit", "Model", "Rows × features", "ms")
    for model, rows, features in [
        ("Perceptron", 1_000_000, 2),
        ("Perceptron", 30_000, 784),
        ("KernelPerceptron", 50_000, 64),
    ]:
        code = (
            "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
            f"import numpy as np, perceptron_lib as p; y = np.arange({rows}) % 2; "
            f"X = np.random.rand({rows}, {features}); print(flush=True); "
            f"p.{model}(max_iter=10**9).fit(X, y)"
        )
        with subprocess.Popen(
            [sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE
        ) as child:
            assert child.stdout and child.stderr
            child.stdout.readline()
            sleep(3)
            start = perf_counter()
            child.send_signal(signal.SIGINT)
            child.stderr.readline()
            row(f"`{model}`", f"{rows:,} × {features}", ms(perf_counter() - start))
            child.communicate()


SHAPES = (300, 6), (13_000, 10), (170, 784), (1_300_000, 10), (17_000, 784)


def reading() -> None:
    columns = "`load_csv`, ms", "`pandas.read_csv`, ms", "Speed-up"
    table("Reading a CSV file", "Rows × features", "File, MB", *columns)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for rows, features in SHAPES:
            X, y = labelled(rows, features)
            frame = pd.DataFrame(X.round(4)).add_prefix("x").assign(label=y)
            frame.to_csv(path, index=False)
            times = race(partial(load_csv, path, "label"), partial(pd.read_csv, path))
            megabytes = f"{path.stat().st_size / 1e6:.2g}"
            row(f"{rows:,} × {features}", megabytes, *versus(*times))
