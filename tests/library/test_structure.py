"""The library stays readable: a short road to the rule, and parts that keep apart."""

import ast
import doctest
import graphlib
import importlib
import os
import shutil
import subprocess
import sys
import sysconfig
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import pytest

import perceptron_lib

LIBRARY = Path(perceptron_lib.__file__).parent
SOURCES = sorted(
    [*LIBRARY.rglob("*.py"), *LIBRARY.with_name("booktools").rglob("*.py")]
)
FILES = {
    ".".join(path.relative_to(LIBRARY.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    ): path
    for path in SOURCES
}
TRACE = """
import sys
from perceptron_lib import Perceptron, __path__, datasets

def note(frame, event, _):
    if frame.f_code.co_filename.startswith(__path__[0]):
        if event == "call":
            stack.append((frame.f_code.co_filename, frame.f_code.co_qualname))
            roads.add(tuple(stack))
        elif event == "return":
            stack.pop()

stack, roads, model, data = [], set(), Perceptron(), datasets.logic_gate("AND")
sys.setprofile(note)
model.fit(*data)
sys.setprofile(None)
print(roads)
"""
EVERY_MODEL = """
import hashlib, warnings, numpy as np, perceptron_lib as p
from perceptron_lib._faster import TWINS
warnings.simplefilter("ignore")
random, digest = np.random.RandomState(0), hashlib.sha256()
for n_features, n_classes in (2, 2), (17, 2), (17, 4):
    X, y = random.randint(-3, 4, (30, n_features)) / 10, np.arange(30) % n_classes
    for kind in (getattr(p, name) for name in p.__all__ if "Perceptron" in name):
        model = kind(max_iter=6, shuffle=True, learning_rate=0.1).fit(X, y)
        digest.update(model.decision_function(X).tobytes() + model.predict(X).tobytes())
print(digest.hexdigest(), len(TWINS))
"""


def python(code, folder):
    # -S skips the hook by which this environment finds the checkout.
    environment = os.environ | {"PYTHONPATH": sysconfig.get_path("platlib")}
    command = [sys.executable, "-S", "-c", code]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True)


@cache
def nodes(module):
    return list(ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))))


def imports(module):
    """Yield (module, name) for everything imported. A whole module has no name."""
    is_package = FILES[module].name == "__init__.py"
    package = module if is_package else module.rpartition(".")[0]
    for node in nodes(module):
        if isinstance(node, ast.Import):
            yield from ((alias.name, "") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                whole = f"{source}.{alias.name}"
                yield (whole, "") if whole in FILES else (source, alias.name)


def is_private(name):
    return name.startswith("_") and not name.endswith("_")


@cache
def own_private_names(module):
    """The private functions, classes and attributes that a module defines."""
    found = nodes(module)
    names = {n.name for n in found if isinstance(n, ast.FunctionDef | ast.ClassDef)}
    stored = [n for n in found if isinstance(getattr(n, "ctx", None), ast.Store)]
    names |= {getattr(n, "attr", None) or getattr(n, "id", "") for n in stored}
    return set(filter(is_private, names))


def test_the_road_from_fit_to_the_rule_is_short():
    roads = ast.literal_eval(python(TRACE, LIBRARY.parent))
    assert any([name for _, name in road[-2:]] == ["update", "add"] for road in roads)
    assert max(map(len, roads)) <= 5
    assert len({road[-1] for road in roads}) <= 25


@pytest.mark.parametrize("name", ["rules", "shuffling"])
def test_the_rule_needs_only_the_standard_library(name):
    needed = {source for source, _ in imports(f"perceptron_lib.{name}")}
    assert needed <= {"collections", "math"}


def test_imports_form_no_circle():
    needs = {module: {source for source, _ in imports(module)} for module in FILES}
    assert "perceptron_lib.rules" in needs["perceptron_lib.perceptron"]
    graphlib.TopologicalSorter(needs).prepare()


@pytest.mark.parametrize("module", FILES)
def test_no_module_uses_anothers_private_names(module):
    for source, name in imports(module):
        if source in FILES:
            assert not is_private(name), f"{name} of {source}"
            # A private module serves the package that holds it, and no other.
            holder, private, _ = source.rpartition("._")
            assert not private or f"{module}.".startswith(f"{holder}."), source
    others = set().union(*map(own_private_names, set(FILES) - {module}))
    used = {node.attr for node in nodes(module) if isinstance(node, ast.Attribute)}
    assert used & (others - own_private_names(module)) == set()


def test_speed_has_one_door():
    users = {m for m in FILES for source, _ in imports(m) if "._speed" in source}
    assert {m for m in users if "._speed" not in m} == {"perceptron_lib._faster"}


def test_without_the_speed_package_every_answer_is_the_same(tmp_path):
    leave_out = shutil.ignore_patterns("_speed", "__pycache__")
    shutil.copytree(LIBRARY, tmp_path / "perceptron_lib", ignore=leave_out)
    slow, fast = (python(EVERY_MODEL, at).split() for at in (tmp_path, LIBRARY.parent))
    assert slow[1] == "0" != fast[1]
    assert slow[0] == fast[0]


@pytest.mark.parametrize(
    "module", [m for m, path in FILES.items() if ">>>" in path.read_text("utf-8")]
)
def test_docstring_examples_are_true(module):
    results = doctest.testmod(importlib.import_module(module))
    assert results.attempted and not results.failed


def test_the_recipe_for_a_variant_works():
    page = (LIBRARY.parent / "docs" / "library.md").read_text("utf-8")
    names = {}
    exec(page.split("```python")[1].split("```")[0], names)
    assert (
        names["model"].weights_.tolist() == names["model"].history_.weights[9].tolist()
    )
    with pytest.raises(ValueError, match="keep_history=True"):
        names["Halfway"]().fit([[0], [1]], [0, 1])
