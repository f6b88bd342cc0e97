"""What the stepper records, and the output that carries it. tests/browser drives it."""

import base64
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from perceptron_lib import (
    AveragedPerceptron,
    KernelPerceptron,
    Perceptron,
    VotedPerceptron,
    datasets,
    history,
)
from perceptron_lib.stepper import stepper

pytestmark = pytest.mark.filterwarnings("ignore::perceptron_lib.ConvergenceWarning")
AND = datasets.logic_gate("AND")


def fitted(X, y, **options):
    return Perceptron(keep_history=True, **options).fit(X, y)


def page(model, names=None):
    bundle = stepper(model, names)._repr_mimebundle_()
    return BeautifulSoup(bundle["text/html"], "html.parser")


def recorded(model, names=None):
    return json.loads(page(model, names).find("perceptron-stepper")["data-record"])


def test_a_step_worked_by_hand():
    # Three updates leave w = (1, 1) and b = -1, so the row (0, 1) scores exactly 0.
    assert recorded(fitted(*AND))["steps"][3] == {
        "number": 4,
        "iteration": 2,
        "row": 1,
        "x": [0, 1],
        "label": 0,
        "rival": 1,
        "prediction": 0,
        "tied": True,
        "before": [[1, 1, -1]],
        "after": [[1, 0, -2]],
        "scores": [0],
        "newScores": [-2],
    }


@pytest.mark.parametrize("n_classes", [2, 3, 4])
@pytest.mark.parametrize("fit_bias", [True, False])
def test_the_arithmetic_adds_up(n_classes, fit_bias):
    random = np.random.RandomState(n_classes)
    X, y = random.normal(size=(12, 2)).round(1), np.arange(12) % n_classes
    start = random.rand(2) if n_classes == 2 else random.rand(n_classes, 2)
    options = {"initial_weights": start, "learning_rate": 0.3, "shuffle": True}
    run = recorded(fitted(X, y, fit_bias=fit_bias, max_iter=5, **options))
    state = np.array(run["start"])
    assert np.allclose(state[:, :2], start)
    assert len(run["steps"]) == run["nUpdates"] > 10
    for step in run["steps"]:
        x = np.append(X[step["row"]], fit_bias)
        assert np.allclose(step["before"], state)
        assert np.allclose(step["scores"], state @ x, atol=1e-5)
        if n_classes == 2:
            assert step["prediction"] == (state[0] @ x > 0)
            state += (2 * y[step["row"]] - 1) * 0.3 * x
        else:
            assert step["prediction"] == (state @ x).argmax()
            state[y[step["row"]]] += 0.3 * x
            state[step["prediction"]] -= 0.3 * x
        assert np.allclose(step["after"], state)
        assert np.allclose(step["newScores"], state @ x, atol=1e-5)


def test_a_long_run_on_many_rows_stays_small_and_keeps_both_ends():
    X, y = datasets.clouds([(0, 0), (0.2, 0.2)], size=2000)
    model = fitted(X, y, shuffle=True, max_iter=10)
    run, total = recorded(model), model.n_updates_
    assert total > 10_000
    numbers = [step["number"] for step in run["steps"]]
    assert numbers == [*range(1, 101), *range(total - 19, total + 1)]
    assert all([*step["x"], step["label"]] in run["rows"] for step in run["steps"])
    assert len(json.dumps(run)) < 60_000
    assert "without converging" in run["summary"]


def test_output_is_the_same_every_time_and_has_a_still_picture():
    first, second = (stepper(fitted(*AND))._repr_mimebundle_() for _ in range(2))
    assert first == second
    assert base64.b64decode(first["image/png"]).startswith(b"\x89PNG")
    assert page(fitted(*AND)).img["src"].endswith(first["image/png"])


def test_names_stay_text():
    names = ["</script><b>$a", 'it\'s &amp; "x" <!--end of stepper assets-->']
    model = fitted(AND[0], [names[k] for k in AND[1]])
    run = recorded(model, names)
    assert run["names"] == run["classes"] == names
    tags = [tag.name for tag in page(model, names).find_all()]
    assert tags == ["perceptron-stepper", "img", "script", "p"]


def test_a_data_frame_names_the_axes():
    table = pd.DataFrame(AND[0], columns=["rain", "wind"])
    assert recorded(fitted(table, AND[1]))["names"] == ["rain", "wind"]


def test_a_run_with_no_updates():
    run = recorded(fitted([[1, 0], [-1, 0]], [1, -1], initial_weights=[2, 0]))
    assert (run["steps"], run["start"]) == ([], [[2, 0, 0]])


@pytest.mark.parametrize("kind", [Perceptron, AveragedPerceptron, VotedPerceptron])
def test_it_knows_when_the_model_keeps_other_weights(kind):
    model = kind(keep_history=True).fit(*AND)
    assert recorded(model)["keepsLast"] == (kind is Perceptron)


@pytest.mark.parametrize(
    ("model", "names", "complaint"),
    [
        (Perceptron(keep_history=True), None, "needs a fitted model"),
        (Perceptron().fit(*AND), None, "keep_history=True"),
        (KernelPerceptron().fit(*AND), None, "KernelPerceptron has none"),
        (fitted([[1], [-1]], [1, 0]), None, "2 features, but the model has 1"),
        (fitted(*AND), "ab", "must hold two names"),
        (fitted(*AND), ["a"], "must hold two names"),
    ],
)
def test_refusals(model, names, complaint):
    with pytest.raises(ValueError, match=complaint):
        stepper(model, names)


def test_matplotlib_waits_until_the_still_is_drawn():
    code = """
import sys
from perceptron_lib import Perceptron
from perceptron_lib.stepper import stepper
stepper(Perceptron(keep_history=True).fit([[1, 0], [-1, 0]], [1, 0]))
sys.exit("matplotlib" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_run_too_long_to_hold_every_state_is_trimmed(monkeypatch):
    monkeypatch.setattr(history, "MAX_NUMBERS_AT_ONCE", 1000)
    model = fitted(*datasets.clouds([(k, 0) for k in range(10)], spread=2), max_iter=50)
    steps = recorded(model)["steps"]
    assert (len(steps), steps[-1]["number"]) == (120, model.n_updates_)
    assert np.allclose(np.array(steps[-1]["after"])[:, :2], model.weights_)


def test_rows_far_from_zero_keep_their_places():
    X, y = datasets.three_clouds()
    rows = recorded(fitted(X + 5e6, y, max_iter=2))["rows"]
    assert abs(np.array(rows)[:, :2] - 5e6 - X).max() < 1e-4
