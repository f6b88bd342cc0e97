"""The text of rules.py gives the same weights under MicroPython, to the last bit."""

import json
import os
import shutil
import struct
import subprocess
from pathlib import Path

import pytest

from perceptron_lib import Perceptron, rules, shuffling

from . import naive

ROOT = Path(__file__).parents[2]
PACKAGE = "@micropython/micropython-webassembly-pyscript"
NODE = f"""
import {{ readFileSync }} from "node:fs";
import {{ loadMicroPython }} from "{PACKAGE}/micropython.mjs";
(await loadMicroPython({{ heapsize: 2 ** 26 }})).runPython(readFileSync(0, "utf8"));
"""
# Numbers come back as their bytes, so that no printing can hide a difference.
TRAIN = """
import json, struct, sys
print(sys.implementation.name)
for X, y, n_vectors, settings, seed in json.loads(CASES):
    weights = [[0.0] * len(X[0]) for _ in range(n_vectors)]
    biases, order, n_updates = [0.0] * n_vectors, list(range(len(X))), 0
    for _ in range(8):
        seed = seed and shuffle(order, seed)
        mistakes = one_iteration(X, y, order, weights, biases, Settings(*settings))
        n_updates += len(mistakes)
    numbers = [w for vector in weights for w in vector] + biases
    print(n_updates, b"".join(struct.pack("<d", n) for n in numbers).hex())
"""


@pytest.mark.skipif(
    not (os.environ.get("CI") or shutil.which("npm")), reason="MicroPython needs npm"
)
@pytest.mark.filterwarnings("ignore::perceptron_lib.ConvergenceWarning")
def test_micropython_finds_the_same_weights():
    cases, expected = [], ["micropython"]
    for seed in range(200):
        X, y = naive.tie_rich(seed, n_classes=2 + seed % 3)
        options = naive.some_options(seed)
        model = Perceptron(max_iter=8, **options).fit(X, y)
        table = naive.model_matrix(model)
        start = naive.first_seed(seed) if options["shuffle"] else 0
        cases.append([X.tolist(), y.tolist(), len(table), model.settings_, start])
        numbers = [*table[:, :-1].ravel(), *table[:, -1]]
        bits = struct.pack(f"<{len(numbers)}d", *numbers).hex()
        expected.append(f"{model.n_updates_} {bits}")
    texts = [Path(module.__file__).read_text("utf-8") for module in (rules, shuffling)]
    program = "\n".join([*texts, f"CASES = {json.dumps(cases)!r}", TRAIN])
    command = ["node", "--input-type=module", "--eval", NODE]
    result = subprocess.run(
        command, input=program, cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, f"Has `npm ci` been run?\n{result.stderr[-2000:]}"
    assert result.stdout.splitlines() == expected
