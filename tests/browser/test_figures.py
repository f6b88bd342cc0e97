"""Do what each live figure invites, and check what it says against the library."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from perceptron_lib import AveragedPerceptron, KernelPerceptron, Perceptron, geometry

from .live_figures import Figure, centre

pytestmark = pytest.mark.filterwarnings("ignore::perceptron_lib.ConvergenceWarning")
# The corners of the drawn boundary, in the picture's own units.
BOUNDARY = """(picture, [low, high]) => {
    const size = picture.viewBox.baseVal.width;
    const path = picture.querySelector(".boundary").getAttribute("d");
    const shares = path.match(/[^ML,]+/g).map((n) => n / size);
    return shares.map((share, k) => low + (high - low) * (k % 2 ? 1 - share : share));
}"""


def data(points):
    table = np.array(points)
    return table[:, :-1], table[:, -1].astype(int)


def drawn_boundary(figure, view):
    places = figure.host.locator(".plane").first.evaluate(BOUNDARY, view)
    return np.reshape(places, (-1, 2))


def test_learning_and_learning_again_and_failing(visit):
    figure = Figure(visit, "learning")
    (X, y), start = data(figure.given["points"]), figure.given["start"][0][:2]
    model = Perceptron(initial_weights=start).fit(X, y)
    figure.says(f"Every point is right, after {model.n_updates_} mistakes")

    place, earlier = figure.walk(0, 0, 0), model.n_updates_
    expect(figure.host.get_by_text("tap here")).to_be_visible()
    figure.handles.press("Enter")
    for _ in range(1000):
        model.partial_fit([*X, place], [*y, 0])
    figure.says(f"right, after {model.n_updates_ - earlier} mistake")

    figure.press("Clear")
    for kind, steps in [("circle", (0, -8)), ("triangle", (8, 0)), ("circle", (0, 8))]:
        figure.choose(kind)
        figure.walk(0, *steps)
        figure.handles.press("Enter")
        figure.says("right")
    figure.choose("triangle")
    figure.walk(0, -8, 0)
    figure.handles.press("Enter")
    figure.says("No straight line can do this")
    expect(figure.host.locator(".star")).to_have_count(1)
    figure.handles.press("Enter")  # takes that point away again
    figure.says("right")


def test_cards(visit):
    figure, cards, sides = Figure(visit, "cards"), [], []
    for steps in (0, 0), (1, 0), (4, 1), (-1, -2), (-2, 2):
        across, up = figure.walk(0, *steps)
        figure.handles.press("Enter")
        cards.append(np.zeros((6, 10)))
        cards[-1][5 - up : 7 - up, across - 1 : across + 1] = 1
        sides.append(across > 5)
    model = Perceptron(fit_bias=False).partial_fit(np.reshape(cards, (5, -1)), sides)
    windows = np.lib.stride_tricks.sliding_window_view(
        model.weights_.reshape(6, 10), (2, 2)
    )
    known = np.sum(windows.sum(axis=(2, 3)) * np.sign(np.arange(9) - 4) > 0)
    figure.says(f"After 5 cards, it would get {known} of the 40 possible")
    shown = figure.host.locator(".writing.plain").all_text_contents()
    assert shown == [f"{w:g}".replace("-", "−") for w in model.weights_ if w]
    figure.press("Show 50")
    figure.says("After 55 cards")
    figure.choose("ends or middle")
    figure.says("Every weight starts at 0")


def test_by_hand(visit):
    figure = Figure(visit, "by-hand")
    for name, tenths in ("w₁", 1), ("w₂", 2), ("bias b", -3):
        figure.slide(name, tenths)
    figure.says("1 row wrong, and ringed: (1, 1)")  # In floats, 0.1 + 0.2 - 0.3 > 0.
    figure.slide("bias b", -2)
    figure.says("That is AND, in 3 moves")
    figure.press("one step")
    figure.says("The row (0, 0) had scored too high, so bias b fell by 0.1")
    figure.press("Let it finish")
    (X, y), start = data(figure.given["points"]), figure.given["start"]
    model = Perceptron(
        initial_weights=np.round(np.multiply(start, 10)), fit_bias=False, tie="negative"
    ).fit(np.column_stack([X, np.ones(4)]), y)
    figure.says(f"in {model.n_updates_} corrections. You took 3 moves")


def test_shadow(visit):
    figure = Figure(visit, "shadow")
    x, w = figure.walk(0, -4, -3), figure.given["w"]
    model = Perceptron(fit_bias=False, initial_weights=w)
    figure.says(f"= {np.dot(w, x):g}. The shadow falls behind w")
    figure.press("Update")
    model.partial_fit([x], [1], classes=[0, 1])
    assert figure.walk(1, 0, 0) == model.weights_.tolist()
    figure.says(f"= {model.decision_function([x])[0]:g}.")
    figure.says("That update was not enough")


def test_bias(visit):
    figure = Figure(visit, "bias")
    figure.says("ahead of the origin, at a distance of 2 ")
    assert figure.walk(0, -3, -4) == [1.5, 2]
    figure.slide("bias b", 5)
    figure.says("behind the origin, at a distance of 2 ")
    figure.walk(0, -3, -4)
    figure.says("There is no boundary")


def test_lift(visit):
    figure = Figure(visit, "lift")
    X, y = data(figure.given["points"])
    for bias in -3, -7:
        figure.slide("bias b", bias)
        figure.says(
            f"gets {np.sum((2 * y - 1) * (X.sum(axis=1) + bias) <= 0)} rows wrong"
        )
    figure.slide("bias b", -5.5)
    figure.says("every row right")


def test_three_arrows(visit):
    figure = Figure(visit, "three-arrows")
    X, y = data(figure.given["points"])
    tips = np.array([figure.walk(k, -2, 1) for k in range(3)])
    figure.says(f"{np.sum((X @ tips.T).argmax(axis=1) != y)} rows wrong")
    boundary = figure.host.locator(".boundary").get_attribute("d")
    figure.press("Shift all three")
    assert figure.walk(0, 0, 0) != tips[0].tolist()
    expect(figure.host.locator(".boundary")).to_have_attribute("d", boundary)


@pytest.mark.parametrize("hundredths", [10, 27])
def test_squeeze(visit, hundredths):
    figure, gap = Figure(visit, "squeeze"), hundredths / 100
    figure.slide("margin", hundredths)
    (depths, heights), y = (
        data(figure.given["layout"])[0].T,
        data(figure.given["layout"])[1],
    )
    x2 = heights * np.sqrt(1 - gap**2)
    X = np.column_stack([(2 * y - 1) * (gap + depths * (np.sqrt(1 - x2**2) - gap)), x2])
    assert geometry.max_margin(X, y, fit_bias=False) == pytest.approx(gap)
    bound = int(geometry.mistake_bound(X, y, fit_bias=False) + 1e-6)
    model = Perceptron(fit_bias=False).fit(X, y)
    figure.says(f"makes {model.n_updates_} updates, and the bound is {bound}.")
    figure.says(f"on u is {round(model.weights_[0], 2):g},")
    figure.slide("Updates t", bound + 1)
    figure.says("nowhere to be")


def test_hulls(visit):
    figure = Figure(visit, "hulls")
    (X, y), verdicts = data(figure.given["points"]), set()
    for _ in range(6):
        X[2] = figure.walk(2, 3, 0)
        verdicts.add(separable := geometry.separate(X, y).separable)
        figure.says("The hulls are apart" if separable else "The hulls meet")
    assert verdicts == {True, False}
    figure.walk(2, 20, 12)  # right through the other hull
    figure.says("no point is inside the other hull")


def test_weight_space(visit):
    figure = Figure(visit, "weight-space")
    for n in range(4, len(figure.given["rows"]) + 1):
        figure.press("Add a row")
        figure.says(f"2 of the {2 * n - 2} old slices in two")
        figure.says(f"{n} rows make {2 * n} slices")
    assert figure.walk(0, -7, 1) == [-0.5, -2.5]  # opposite the second row
    figure.says("it cuts nothing")


def test_outlier(visit):
    figure = Figure(visit, "outlier")
    place = figure.walk(1, 38, -4)
    for turn in 41, 9:
        figure.slide("Its place", turn)
        points = figure.given["points"]
        X, y = data([*points[: turn - 1], [*place, 0], *points[turn - 1 :]])
        for name, kind in ("last", Perceptron), ("averaged", AveragedPerceptron):
            model = kind(max_iter=figure.given["iterations"]).fit(X, y)
            figure.says(f"{name} weights get {np.sum(model.predict(X) != y)} row")


def test_retina(visit):
    figure = Figure(visit, "retina")
    given, page = figure.given, figure.page
    wires = np.array(given["wires"])

    def check(picture):
        fired = picture.ravel()[wires].sum(axis=2) @ [1, -1] > 0
        answer = given["letters"][np.argmax(given["weights"] @ fired + given["biases"])]
        figure.says(f"The machine says {answer}")
        return fired.sum()

    for move in 0, 1, 3, -4:
        figure.slide("Move it", move)
        check(np.roll(np.reshape(given["pictures"][0], (20, 20)), move, axis=1))
    figure.says("which is wrong")

    figure.press("Draw a new letter")
    stage = figure.host.locator(".stage").first
    (x, y), cell = centre(stage), stage.bounding_box()["width"] / 20
    page.mouse.move(x - 4 * cell, y - 6 * cell)
    page.mouse.down()
    page.mouse.move(
        x - 4 * cell, y + 6 * cell
    )  # one quick stroke, which leaves no gaps
    page.mouse.move(x + 5 * cell, y + 6 * cell)
    page.mouse.up()
    drawn = np.zeros((20, 20), dtype=int)
    drawn[3:17, 5:7] = drawn[15:17, 5:16] = 1
    figure.says(f"says L. The picture fires {check(drawn)} of")


@pytest.mark.parametrize(("notch", "width"), [(4, 0.65), (9, 2)])
def test_hills(visit, notch, width):
    figure = Figure(visit, "hills")
    figure.slide("Width", notch)
    options = {"fit_bias": False, "shuffle": False, "average": False}
    model = KernelPerceptron(
        kernel="rbf", gamma=width**-2, max_iter=figure.given["iterations"], **options
    ).fit(*data(figure.given["points"]))
    figure.says(f"remembers {len(model.support_)} of")
    X, y = data(figure.given["fresh"])
    figure.says(f"new rows, it gets {np.sum(model.predict(X) == y)} right")
    shore = drawn_boundary(figure, [-3, 3])
    nearby = shore[:, None] + 0.02 * np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])
    sides = model.predict(nearby.reshape(-1, 2)).reshape(-1, 4)
    assert len(shore) > 50
    assert np.all(np.ptp(sides, axis=1) == 1)


def test_bend(visit):
    figure = Figure(visit, "bend")
    lucky = figure.given["runs"][0]
    figure.slide("Iteration", len(lucky) - 1)
    figure.says("gets every row right")
    net, boundary = lucky[-1], drawn_boundary(figure, [-0.5, 1.5])
    scores = np.tanh(boundary @ np.transpose(net["W"]) + net["b"]) @ net["v"] + net["c"]
    assert len(boundary) > 50
    assert abs(scores).max() < 0.05
    figure.choose("unlucky")
    expect(figure.words).to_contain_text(re.compile(r"gets \d rows? wrong"))
    figure.says("have landed almost together")


def test_blame(visit):
    figure = Figure(visit, "blame")
    figure.slide("v₁", 2)
    given = figure.given["networks"][2]["net"]
    net = {name: np.array(value) for name, value in given.items()}

    def loss(nudge):  # of the row (1, 1), whose label is -1
        return np.log1p(np.exp(np.tanh(net["W"].sum(axis=1) + nudge) @ net["v"]))

    upper, lower = [(loss(nudge) - loss(-nudge)) / 2e-6 for nudge in 1e-6 * np.eye(2)]
    figure.choose("hidden")
    figure.says(f"≈ {upper:.2g} above")
    figure.says(f"≈ {lower:.2g} below")
    figure.choose("weights")
    figure.choose("(0, 1)")
    assert figure.host.locator("text").all_text_contents().count("slope 0") == 2
