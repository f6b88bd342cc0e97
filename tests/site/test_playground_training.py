"""The playground's Python, run here in CPython, against the library and a pencil."""

import json
import random
from collections import Counter
from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest

from booktools.browser.playground import ground, program, training
from booktools.browser.playground.run import EXACT, ROUNDED, finish
from booktools.browser.playground.variants import VARIANTS, fit
from booktools.pages import ROOT, read_presets
from perceptron_lib.stepper import recording

pytestmark = pytest.mark.filterwarnings("ignore::perceptron_lib.ConvergenceWarning")
PRESETS = read_presets(ROOT)
every_variant = pytest.mark.parametrize("variant", VARIANTS)


def tie_rich(seed, variant):
    """A few points on a small grid of tenths, where scores of 0 are common."""
    pick = random.Random(seed).choice
    steps = range(-(reach := pick([2, 3, 6])), reach + 1)
    labels = pick([[0, 1], [0, 2], [0, 1, 2]])
    labels += [pick(labels) for _ in range(pick(range(6)))]
    return {
        "variant": variant,
        "bias": pick(["on", "on", "off"]),
        "tie": pick(["mistake", "negative", "positive"]),
        "rate": pick([0.01, 0.1, 0.25, 0.5, 1, 2, 10]),
        "limit": pick([1, 2, 5, 10, 20]),
        "order": pick(["listed", "shuffled"]),
        "seed": seed % 10,
        "view": [-1, -1, 2],
        "points": [[pick(steps) / 10, pick(steps) / 10, k] for k in labels],
    }


def copied(state):
    training.train(state)
    return finish(training.program("the.whl"))


def library_model(state):
    """Fit the library's class, by the program that an old link would give."""
    names = {"print": lambda *_: None}
    exec(program.with_library(finish(fit(state, ROUNDED)), scaled=False), names)
    return names["model"], names["X"], names["y"]


def in_fractions(state):
    """Return the points, and the kernel (with the bias in it) of every two of them."""
    X = [(Fraction(str(x1)), Fraction(str(x2))) for x1, x2, _ in state["points"]]

    def kernel(x, z):
        dot = x[0] * z[0] + x[1] * z[1]
        if state["variant"] != "gaussian":
            return (dot + 1) ** 2 if state["variant"] == "quadratic" else dot
        gap = (x[0] - z[0]) ** 2 + (x[1] - z[1]) ** 2
        with localcontext(prec=60):
            return Fraction((-Decimal(gap.numerator) / gap.denominator).exp())

    return [[kernel(x, z) + (state["bias"] == "on") for x in X] for z in X]


def by_pencil(state):
    """Return the updates in each iteration and the wrong rows, for rows in order."""
    table, labels = in_fractions(state), [point[2] for point in state["points"]]
    classes = sorted(set(labels))
    binary, rows = len(classes) == 2, range(len(labels))
    favoured = classes[::-1] if binary and state["tie"] == "positive" else classes

    def predict(scores):
        return [max(favoured, key=lambda k: scores[k][row]) for row in rows]

    def wrong(scores):
        return [row for row, k in enumerate(predict(scores)) if k != labels[row]]

    states, counts = [{k: np.zeros(len(rows), object) for k in classes}], []
    for _ in range(state["limit"]):
        counts.append(0)
        for row, label in enumerate(labels):
            scores = dict(states[-1])
            rival = predict(scores)[row]
            tied = binary and len({scores[k][row] for k in classes}) == 1
            if tied and state["tie"] == "mistake":
                rival = sum(classes) - label
            if rival != label:
                change = Fraction(str(state["rate"])) * np.array(table[row])
                scores |= {label: scores[label] + change, rival: scores[rival] - change}
                counts[-1] += 1
            states.append(scores)
    kept = states[-1]
    if state["variant"] == "pocket":
        kept = min(states, key=lambda scores: len(wrong(scores)))
    elif state["variant"] == "averaged":
        kept = {k: sum(scores[k] for scores in states[1:]) for k in classes}
    elif state["variant"] == "voted":
        picks = np.array([predict(scores) for scores in states[1:]])
        kept = {k: (picks == k).sum(axis=0) for k in classes}
    return counts[: counts.index(0) + 1] if 0 in counts else counts, wrong(kept)


@every_variant
def test_rounded_arithmetic_is_the_librarys_to_the_last_bit(variant):
    for seed in range(100):
        state = tie_rich(seed, variant) | {"rounded": True}
        found, (model, X, y) = training.train(state), library_model(state)
        counted = model.history_ if model.history_ is not None else model
        name = "updates_per_iteration" + "_" * (counted is model)
        assert found["counts"] == getattr(counted, name).tolist(), seed
        assert found["converged"] == model.converged_, seed
        assert found["wrong"] == np.flatnonzero(model.predict(X) != y).tolist(), seed
        if "weights" in found:
            table = np.column_stack([np.atleast_2d(model.weights_), model.bias_])
            assert found["weights"] == table.tolist(), seed


@every_variant
def test_exact_arithmetic_agrees_with_a_pencil_where_rounding_does_not(variant):
    n_misled = 0
    for seed in range(500 if variant == "gaussian" else 150):
        state = tie_rich(seed, variant) | {"order": "listed"}
        exact, rounded = (finish(fit(state, kind)) for kind in (EXACT, ROUNDED))
        assert (exact.run.counts, exact.wrong) == by_pencil(state), seed
        n_misled += not exact.agrees_with(rounded)
    assert n_misled, "These cases hold no tie that rounding decides."


def test_a_distant_point_still_pulls_under_the_gaussian_kernel():
    points = [[0, 0, 1], [100, 0, 1], [-100, 0, 0]]
    state = PRESETS["and"] | {"variant": "gaussian", "bias": "off", "points": points}
    assert training.train(state)["counts"] == by_pencil(state)[0]


@pytest.mark.parametrize("variant", ["plain", "averaged", "quadratic"])
def test_whole_numbers_too_long_for_a_float_stay_exact(variant):
    for seed in range(30):
        state = tie_rich(seed, variant) | {"order": "listed", "bias": "off"}
        stretch = Decimal("1.23456789012")
        for point in state["points"]:
            point[:2] = [float(Decimal(str(value)) * stretch) for value in point[:2]]
        found = training.train(state)
        assert (found["counts"], found["wrong"]) == by_pencil(state), seed


def test_a_step_is_the_steppers_and_its_arithmetic_is_exact():
    for seed in range(40):
        state = tie_rich(seed, "plain")
        history = library_model(state)[0].history_
        for index in range(training.train(state | {"rounded": True})["nUpdates"]):
            ours = json.loads(json.dumps(training.step(index)))
            assert ours == recording.step(history, index, digits=17), seed
        for index in range(training.train(state)["nUpdates"]):
            step = json.loads(json.dumps(training.step(index)), parse_float=Fraction)
            x1, x2 = step["x"]
            for lines, scores in ("before", "scores"), ("after", "newScores"):
                sums = [w1 * x1 + w2 * x2 + b for w1, w2, b in step[lines]]
                assert sums == step[scores], seed


@pytest.mark.parametrize("name", ["and", "xor", "rings", "three-classes"])
@pytest.mark.parametrize("variant", ["voted", "quadratic", "gaussian"])
def test_the_shading_agrees_with_predict(name, variant):
    state = PRESETS[name] | {"variant": variant}
    lines, model = training.train(state)["ground"], library_model(state)[0]
    xs, ys = ground.rulings(state["view"])
    ends = [((xs[0], y), (xs[-1], y)) for y in ys]
    ends += [((x, ys[0]), (x, ys[-1])) for x in xs]
    along, places, drawn = np.linspace(0, 1, 201), [], []
    for (start, end), line in zip(ends, lines, strict=True):
        starts, classes = np.array(line).T
        clear = along[np.abs(along[:, None] - starts).min(axis=1) > 0.002]  # a pixel
        places += [start + clear[:, None] * np.subtract(end, start)]
        drawn += [classes[np.searchsorted(starts, clear) - 1]]
    assert np.mean(model.predict(np.vstack(places)) == np.hstack(drawn)) > 0.9995


def test_the_copied_program_prints_what_the_page_shows():
    kinds = Counter()
    for seed in range(1500):
        variant = list(VARIANTS)[seed % len(VARIANTS)]
        state = tie_rich(seed, variant)
        if seed > 60 and finish(fit(state, EXACT)).agrees_with(
            finish(fit(state, ROUNDED))
        ):
            continue
        found, code, printed = training.train(state), copied(state), []
        exec(code, {"print": lambda *words, to=printed: to.append(words)})
        assert "pip install the.whl" in code
        assert printed[0][1::2] == (found["nUpdates"], found["nIterations"]), seed
        assert printed[1][1] == [row + 1 for row in found["wrong"]], seed
        if "weights" in found:
            parts = [
                np.reshape(p, (len(found["weights"]), -1)) for p in printed[2][1::2]
            ]
            assert np.allclose(np.hstack(parts), found["weights"]), seed
        kinds["own" if "own code" in code else "Rounding" in code] += 1
    assert len(kinds) == 3, "Each of the three kinds of program must be tried."


def test_a_job_in_slices_gives_the_same_answer_and_says_how_far_it_has_got():
    for variant in VARIANTS:
        state = PRESETS["one-outlier"] | {"variant": variant}
        replies = [training.begin("result", state, 0)]
        while "answer" not in replies[-1]:
            replies.append(training.advance(0))
        assert replies.pop()["answer"] == training.train(state)
        assert len(replies) > 20
        assert all(0 <= reply["done"] <= 1 for reply in replies)
