"""nbval ignores images, so these tests check the geometry that is drawn."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path
from numpy.testing import assert_allclose

from perceptron_lib import KernelPerceptron, Perceptron, datasets, plots
from perceptron_lib import sklearn as adapters

plt.switch_backend("agg")
AND = datasets.logic_gate("AND")


@pytest.fixture
def ax():
    yield plt.subplots()[1]
    plt.close("all")


def ends(line):
    return sorted(line.get_xydata().round(9).tolist())


@pytest.mark.parametrize(
    ("weights", "bias", "expected"),
    [
        ([2, 0], -1, [[0.5, -2], [0.5, 2]]),
        ([0, -4], 4, [[-2, 1], [2, 1]]),
        ([1, 1], 0, [[-2, 2], [2, -2]]),
        ([1, 2], -1, [[-2, 1.5], [2, -0.5]]),
        ([1e-200, 0], 0, [[0, -2], [0, 2]]),
    ],
)
def test_boundary_crosses_the_view_and_leaves_it_alone(ax, weights, bias, expected):
    ax.set(xlim=(-2, 2), ylim=(-2, 2))
    assert plots.boundary(weights, bias, ax, shade=True) is ax
    assert [ends(line) for line in ax.lines] == [expected]
    assert ax.get_xlim() == ax.get_ylim() == (-2, 2)
    positive, negative = (patch.get_xy() @ weights + bias for patch in ax.patches)
    assert positive.min() >= 0 >= negative.max()


@pytest.mark.parametrize(
    ("weights", "bias", "note"),
    [
        ([0, 0], 0, "no boundary"),
        ([0, 0], 1, "no boundary"),
        ([1, 0], 99, "out of view"),
    ],
)
def test_an_absent_boundary_is_explained(ax, weights, bias, note):
    plots.boundary(weights, bias, plots.points(*AND, ax), shade=True)
    assert not ax.lines
    assert note in ax.texts[0].get_text()


def test_classes_differ_in_colour_and_marker(ax):
    X, y = datasets.three_clouds()
    groups = plots.points(X, y, ax).collections
    for k, group in enumerate(groups):
        assert_allclose(group.get_offsets(), X[y == k])
    assert len({g.get_facecolor().tobytes() for g in groups}) == 3
    assert len({g.get_paths()[0].vertices.tobytes() for g in groups}) == 3


def test_a_class_keeps_its_colour_when_others_are_absent(ax):
    X, y = datasets.three_clouds()
    plots.decision(Perceptron().fit(X, y), X[y == 2], y[y == 2], ax)
    assert [len(group.get_offsets()) for group in ax.collections] == [0, 0, 20]


def test_names_stay_text(ax):
    plots.points([[0, 0], [1, 1]], ["$\\oops$", "_low"], ax, names=["$\\x$", "b"])
    ax.figure.canvas.draw()
    assert [t.get_text() for t in ax.get_legend().get_texts()] == ["$\\oops$", "_low"]


def test_three_regions_hold_what_the_model_predicts(ax):
    X, y = datasets.three_clouds()
    model = Perceptron().fit(X, y)
    plots.decision(model, X, y, ax)
    probes = np.random.RandomState(0).uniform(X.min(axis=0), X.max(axis=0), (500, 2))
    for k, patch in enumerate(ax.patches):
        assert (
            Path(patch.get_xy()).contains_points(probes) == (model.predict(probes) == k)
        ).all()
    for line in ax.lines:
        scores = np.sort(model.decision_function(line.get_xydata()))
        assert_allclose(scores[:, -1], scores[:, -2], atol=1e-9)
    assert (len(ax.patches), len(ax.lines)) == (3, 6)


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), (1, 5e6)])
def test_boundaries_are_drawn_at_any_scale_and_place(ax, scale, shift):
    view = (shift - scale, shift + scale)
    ax.set(xlim=view, ylim=view)
    weights = np.array([[1, 0], [0, 1], [0, 0]])
    assert plots.linear_regions(weights, [-shift, -shift, 0], ax) is ax
    drawn = [(line.get_xydata() - shift) / scale for line in ax.lines]
    assert {frozenset(map(tuple, line.round(6))) for line in drawn} == {
        frozenset([(0, 0), end]) for end in [(1, 1), (-1, 0), (0, -1)]
    }


def test_linear_regions_explains_the_wrong_shapes(ax):
    with pytest.raises(ValueError, match="there are 3"):
        plots.linear_regions(np.eye(3), [0, 0, 0], ax)
    with pytest.raises(ValueError, match="bias must hold 3 numbers"):
        plots.linear_regions(np.eye(3, 2), 0, ax)


def test_swapped_columns_are_refused_before_anything_is_drawn(ax):
    frame = pd.DataFrame(AND[0], columns=["a", "b"])
    model = Perceptron().fit(frame, AND[1])
    with pytest.raises(ValueError, match="in the same order"):
        plots.decision(model, frame[["b", "a"]], AND[1], ax)
    assert not ax.has_data()


@pytest.mark.filterwarnings("error")
def test_an_adapter_is_given_the_column_names_that_it_learned(ax):
    X, y = datasets.rings()
    frame = pd.DataFrame(X, columns=["a", "b"])
    model = adapters.KernelPerceptron(degree=2).fit(frame, y)
    plots.regions(model, plots.points(frame, y, ax))
    curve = pd.DataFrame(ax.collections[-1].get_paths()[0].vertices, columns=["a", "b"])
    assert abs(model.decision_function(curve)).max() < 0.01


@pytest.mark.parametrize("book_style", [False, True])
def test_many_classes_leave_room_for_the_picture_and_the_legend(book_style):
    X = np.random.default_rng(0).uniform(size=(26, 2))
    with plt.rc_context():
        if book_style:
            plots.use_style()
        ax = plots.points(X, [f"letter {k}" for k in range(26)])
        ax.figure.canvas.draw()
    plt.close(ax.figure)
    page, legend = ax.figure.bbox, ax.get_legend().get_window_extent()
    assert page.contains(*legend.min) and page.contains(*legend.max)
    assert ax.bbox.height > page.height / 2
    looks = {
        (group.get_facecolor().tobytes(), group.get_paths()[0].vertices.tobytes())
        for group in ax.collections
    }
    assert len(looks) == 26


def test_a_curved_boundary_lies_where_the_score_is_zero(ax):
    X, y = datasets.rings()
    model = KernelPerceptron(degree=2).fit(X, y)
    curve = plots.decision(model, X, y, ax).collections[-1].get_paths()[0].vertices
    assert len(curve) > 100
    assert abs(model.decision_function(curve)).max() < 0.01


def test_an_update_shows_its_row_and_both_lines(ax):
    history = Perceptron(keep_history=True).fit(*AND).history_
    step = history[-1]
    before, after = plots.update(history, -1, ax).lines
    assert_allclose(before.get_xydata() @ step.weights_before, -step.bias_before)
    assert_allclose(after.get_xydata() @ [3, 2], 4)
    assert (before.get_linestyle(), after.get_linestyle()) == ("--", "-")
    assert_allclose(ax.collections[-1].get_offsets(), [step.x])


def test_updates_per_iteration(ax):
    history = Perceptron(keep_history=True).fit([[1, 0], [-1, 0]], [1, 0]).history_
    assert ends(plots.updates_per_iteration(history, ax).lines[0]) == [[1, 2], [2, 0]]


def test_arrow_runs_from_start_to_start_plus_vector(ax):
    (arrow,) = plots.arrow([1, 2], (3, 3), ax).texts
    assert (arrow.xyann, arrow.xy) == ((3, 3), (4, 5))


def test_what_cannot_be_drawn_is_explained(ax):
    with pytest.raises(ValueError, match="there are 3"):
        plots.points([[1, 2, 3]], [0], ax)
    with pytest.raises(ValueError, match="keep_history=True"):
        plots.updates_per_iteration(Perceptron().fit(*AND).history_, ax)


def test_a_model_in_the_wrong_place_or_state_is_explained():
    model = Perceptron(keep_history=True).fit(*AND)
    for weights in model, np.eye(3, 2):
        with pytest.raises(ValueError, match="use plots.decision"):
            plots.boundary(weights)
    with pytest.raises(ValueError, match="not been fitted"):
        plots.decision(Perceptron(), *AND)
    with pytest.raises(IndexError, match="no update 18: the history holds 18"):
        plots.update(model.history_, 18)
