"""The library trains and plots when it is installed away from this checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from booktools.pages import ROOT

PIP = [sys.executable, "-m", "pip"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"]
LEARNER = """
import perceptron_lib
from perceptron_lib import Perceptron, datasets, plots
from perceptron_lib.geometry import separate
from perceptron_lib.stepper import stepper

X, y = datasets.logic_gate("AND")
model = Perceptron(keep_history=True).fit(X, y)
plots.use_style()
ax = plots.boundary(model.weights_, model.bias_, plots.points(X, y))
ax.figure.savefig("and.png")
print(perceptron_lib.__file__)
print(model.weights_, model.bias_)
page = stepper(model)._repr_mimebundle_()["text/html"]
print(separate(X, y).separable, "defineStepper" in page)
"""


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def wheel(project):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", project / "dist", project)
    return next(project.glob("dist/*.whl"))


def git_url(project):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run("git", "init", cwd=project)
    run("git", "add", ".", cwd=project)
    run("git", *author, "commit", "--no-gpg-sign", "-m", "Copy", cwd=project)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_installed_library_trains_and_plots(package, tmp_path):
    project, target = tmp_path / "project", tmp_path / "installed"
    for name in ("perceptron_lib", "booktools"):
        shutil.copytree(ROOT / name, project / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, project)
    run(*PIP, "install", *OFFLINE, "--target", target, package(project))
    installed = [path.name for path in target.iterdir() if path.suffix != ".dist-info"]
    assert installed == ["perceptron_lib"]

    # -S skips the hook by which this environment finds the checkout.
    path = os.pathsep.join([str(target), sysconfig.get_path("platlib")])
    env = {**os.environ, "PYTHONPATH": path, "MPLBACKEND": "agg"}
    printed = run(sys.executable, "-S", "-c", LEARNER, cwd=tmp_path, env=env)

    assert printed.splitlines() == [
        str(target / "perceptron_lib" / "__init__.py"),
        "[3. 2.] -4.0",
        "True True",
    ]
    assert (tmp_path / "and.png").read_bytes().startswith(b"\x89PNG")
