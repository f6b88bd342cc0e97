"""What the live figures work out in Python, against the library."""

from itertools import product

import numpy as np
import pytest

from booktools.browser.explorables import (
    hills,
    hulls,
    outlier,
    retina,
    rule,
    weight_space,
)
from booktools.figure_data import as_points
from perceptron_lib import AveragedPerceptron, KernelPerceptron, Perceptron
from perceptron_lib.geometry import separate

pytestmark = pytest.mark.filterwarnings("ignore::perceptron_lib.ConvergenceWarning")
seeds = pytest.mark.parametrize("seed", range(10))


def on_a_grid(random, n_rows, n_classes=2):
    """Rows so coarse that ties, repeats and rows in line are common."""
    X = random.randint(-3, 4, (n_rows, 2)) / 2
    return X, random.permutation(np.arange(n_rows) % n_classes)


@seeds
@pytest.mark.parametrize("tie", list(rule.TIES))
def test_training_makes_the_librarys_updates(seed, tie):
    n_classes, fit_bias = 2 + seed % 2, seed % 3 > 0
    X, y = on_a_grid(np.random.RandomState(seed), 3 + seed, n_classes)
    zero = [[0, 0, 0]] * (1 if n_classes == 2 else n_classes)
    run = rule.train(as_points(X, y), zero, 12, fit_bias, tie)

    model = Perceptron(max_iter=12, fit_bias=fit_bias, tie=tie, keep_history=True)
    history = model.fit(X, y).history_
    assert run["converged"] == model.converged_
    assert [update["visit"] for update in run["updates"]] == history.visits.tolist()
    for k, update in enumerate(run["updates"], 1):
        assert update["state"] == np.column_stack(history.state(k)).tolist()
    last = run["updates"][-1]["state"] if run["updates"] else zero
    scores = np.reshape(model.decision_function(X), (len(X), -1))
    assert rule.scores(as_points(X, y), last) == scores.tolist()
    if tie != "mistake":
        wrong = np.flatnonzero(model.predict(X) != y).tolist()
        assert rule.wrong(as_points(X, y), last, tie) == wrong


def test_hulls_give_the_librarys_verdict_with_true_evidence():
    random, verdicts = np.random.RandomState(0), []
    for _ in range(200):
        X, y = on_a_grid(random, random.randint(2, 8))
        found = hulls.evidence(as_points(X, y))
        verdicts.append(separate(X, y).separable)
        assert ("witness" not in found) == verdicts[-1]
        if verdicts[-1]:
            *weights, bias = found["state"][0]
            distances = (2 * y - 1) * (X @ weights + bias) / np.hypot(*weights)
            # Only the shortest segment leaves half its length clear on both sides.
            assert distances.min() == pytest.approx(np.hypot(*weights) / 2)
        else:
            for k, parts in enumerate(map(np.array, found["mixtures"])):
                rows, shares = parts[:, :2], parts[:, 2]
                assert all(row in X[y == k].tolist() for row in rows.tolist())
                assert shares.min() > -1e-9 and shares.sum() == pytest.approx(1)
                assert shares @ rows == pytest.approx(found["witness"])
    assert 50 < sum(verdicts) < 150


def test_a_missing_class_has_no_evidence():
    assert hulls.evidence([[1, 2, 1]]) == {"hulls": [[], [[1, 2]]]}


@seeds
def test_each_region_of_weight_space_is_one_separable_labelling(seed):
    rows = np.random.RandomState(seed).choice([-2, -1, 1, 2], (2 + seed % 3, 2))
    regions = weight_space.one_more_row(rows.tolist())
    separable = [
        list(labels)
        for labels in product([0, 1], repeat=len(rows))
        if separate(rows, 2 * np.array(labels) - 1, fit_bias=False).separable
    ]
    assert sorted(region["labels"] for region in regions) == separable
    gained = len(regions) - len(weight_space.wedges(rows[:-1].tolist()))
    assert sum(region["halved"] for region in regions) == 2 * gained


@seeds
def test_last_and_averaged_weights_are_the_librarys(seed):
    X, y = on_a_grid(np.random.RandomState(seed), 3 + 2 * seed)
    ends = outlier.last_and_averaged(as_points(X, y), 20)
    for end, kind in zip(ends, [Perceptron, AveragedPerceptron], strict=True):
        model = kind(max_iter=20).fit(X, y)
        assert end["state"][0] == pytest.approx([*model.weights_, model.bias_])
        assert end["wrong"] == np.flatnonzero(model.predict(X) != y).tolist()


@seeds
def test_hills_stand_on_the_librarys_support_rows(seed):
    random = np.random.RandomState(seed)
    X, y, gamma = random.randn(25, 2), np.arange(25) % 2, 2.0 ** (seed - 5)
    found = hills.train(as_points(X, y), gamma, 30)
    options = {"fit_bias": False, "shuffle": False, "average": False, "max_iter": 30}
    model = KernelPerceptron(kernel="rbf", gamma=gamma, **options).fit(X, y)
    assert np.flatnonzero(found["counts"]).tolist() == model.support_.tolist()
    assert sum(found["counts"]) == model.n_updates_
    assert found["wrong"] == np.flatnonzero(model.predict(X) != y).tolist()


def test_the_retinas_machine_answers_as_the_librarys_model_does():
    random = np.random.RandomState(0)
    wiring, pictures = random.randint(-1, 2, (40, 25)), random.randint(0, 2, (30, 25))
    fired = (pictures @ wiring.T > 0).astype(int)
    model = Perceptron(max_iter=2).fit(fired, np.arange(30) % 4)
    wires = [[np.flatnonzero(unit > 0), np.flatnonzero(unit < 0)] for unit in wiring]
    retina.build(wires, model.weights_, model.bias_)
    seen = [retina.look(picture) for picture in pictures]
    assert [look["fired"] for look in seen] == fired.tolist()
    assert [look["scores"] for look in seen] == model.decision_function(fired).tolist()
    assert [look["winner"] for look in seen] == model.predict(fired).tolist()
