"""Every step of a stepper can be read: its sums check, and its words are legible."""

import itertools
import re
from decimal import Context, Decimal
from fractions import Fraction

import numpy as np
import pytest

from perceptron_lib import Perceptron, datasets
from perceptron_lib.stepper import Stepper, stepper

pytestmark = pytest.mark.filterwarnings("ignore::perceptron_lib.ConvergenceWarning")
NUMBER = r"\d+(?:\.\d+)?(?:e[+-]\d+)?"
CALCULATOR = Context(prec=14)
EVERY_STEP = """(figures) => figures.flatMap((figure) => {
    const all = (selector) => [...figure.querySelectorAll(selector)];
    const box = (node) => {
        const {left, top, right, bottom} = node.getBoundingClientRect();
        return [left, top, right, bottom];
    };
    const isShown = (node) => getComputedStyle(node).visibility === "visible";
    const [slider] = all("input");
    const {steps} = JSON.parse(figure.getRootNode().host.dataset.record);
    return steps.map((step, position) => {
        if (slider) slider.value = position;
        slider?.dispatchEvent(new Event("input"));
        const texts = all(".plane text");
        return {
            ...step,
            lines: all(".formula").map((line) => line.textContent).slice(1),
            words: figure.querySelector(".working").textContent,
            texts: texts.filter(isShown).map((text) => [text.textContent, box(text)]),
            leftOut: texts.filter((t) => !isShown(t)).map((t) => t.textContent),
            points: all(".plane :is(.marker, .ring)").map(box),
            smallest: Math.min(...all("text, p, dt, dd, sub, button").map(
                (node) => parseFloat(getComputedStyle(node).fontSize))),
        };
    });
})"""


def read_steps(page):
    # A picture is first drawn a frame after it has been given its width.
    page.wait_for_function("""[...document.querySelectorAll("perceptron-stepper")]
        .every((figure) => figure.shadowRoot?.querySelector(".frame"))""")
    return page.locator(".stepper").evaluate_all(EVERY_STEP)


def sums_in(line):
    """Yield what a calculator makes of a line's terms, with the result shown."""
    line = line.replace("−", "-").replace("×", "*")
    _, terms, result = re.split(" [=←≈] ", line)
    for j, shown in enumerate(re.findall(f"-?{NUMBER}", result)):
        part = re.sub(r"\(([^(),]+), ([^(),]+)\)", rf"(\{j + 1})", terms)
        exact = re.sub(NUMBER, r"Fraction('\g<0>')", part)
        value = eval(exact, {"Fraction": Fraction})
        yield Fraction(CALCULATOR.divide(*value.as_integer_ratio())), shown


def rounds_to(value, shown):
    last_place = Fraction(10) ** Decimal(shown).as_tuple().exponent
    return abs(value - Fraction(shown)) <= last_place / 2


def check_arithmetic(step):
    """Return the lines that say that they are approximate. The others must check."""
    approximate = [line for line in step["lines"] if "≈" in line]
    assert bool(approximate) == ("is approximate" in step["words"])
    for line in set(step["lines"]) - set(approximate):
        assert all(rounds_to(*pair) for pair in sums_in(line)), line
    scores = [shown for s in step["lines"] if s[0] == "s" for _, shown in sums_in(s)]
    for true, shown in zip(step["scores"] + step["newScores"], scores, strict=True):
        assert rounds_to(Fraction(str(true)), shown)
        assert np.sign(true) == np.sign(float(shown))
    return approximate


def overlap(a, b):
    """A line of text has an empty pixel or two above and below its letters."""
    return all(min(a[j + 2], b[j + 2]) - max(a[j], b[j]) > 2 * j for j in (0, 1))


def check_labels(step):
    assert step["smallest"] >= 11
    for (one, a), (other, b) in itertools.combinations(step["texts"], 2):
        assert not overlap(a, b), (step["number"], one, other)
    for words, box in step["texts"]:
        assert not any(overlap(box, p) for p in step["points"]), (step["number"], words)


@pytest.mark.parametrize("width", [390, 1280])
def test_every_step_in_the_book(visit, site, width):
    pages = [p for p in site.glob("book/**/*.html") if b"data-record" in p.read_bytes()]
    assert pages
    for path in pages:
        name = path.relative_to(site).as_posix()
        steps = read_steps(visit(name, width, reduced_motion="reduce").page)
        assert steps
        for step in steps:
            assert check_arithmetic(step) == step["leftOut"] == [], (
                name,
                step["number"],
            )
            check_labels(step)


def awkward_model(seed):
    random = np.random.RandomState(seed)
    X = random.normal(size=(12, 2))
    X = X.round(1) if seed % 3 == 0 else X
    X = X * 10.0 ** random.choice([-8, -3, -1, 0, 0, 2, 4, 7], size=1 + seed % 2)
    X = X + X.std(axis=0) * random.choice([0, 0, 0, 30, 1e5])
    return Perceptron(
        learning_rate=random.choice([1, 0.1, 1 / 3, 0.125, 1e-4, 250]),
        fit_bias=seed % 5 > 0,
        max_iter=2,
        keep_history=True,
    ).fit(X, np.arange(12) % random.choice([2, 2, 3]))


@pytest.fixture
def draw(visit, monkeypatch):
    """Put steppers on a phone's page of their own, without their slow stills."""
    monkeypatch.setattr(Stepper, "_still", lambda self: b"")

    def draw(*models, style="", **options):
        page = visit("_static/logo.svg", 390, reduced_motion="reduce", **options).page
        page.goto("about:blank")
        figures = [stepper(m)._repr_mimebundle_()["text/html"] for m in models]
        page.set_content(f"<body style='{style}'>{''.join(figures)}")
        return page

    return draw


def test_every_step_of_runs_with_awkward_scales(draw):
    steps = read_steps(draw(*map(awkward_model, range(60))))
    approximate = [line for step in steps for line in check_arithmetic(step)]
    n_lines = sum(len(step["lines"]) for step in steps)
    assert len(approximate) < 0.02 * n_lines
    for step in steps:
        check_labels(step)


def test_a_score_that_only_binary_fractions_explain_is_called_approximate(draw):
    X, y = [[3, 1], [-1, 0]], [0, 1]
    model = Perceptron(keep_history=True, initial_weights=[0.1, -0.3]).fit(X, y)
    (line,) = check_arithmetic(read_steps(draw(model))[0])
    assert line.strip() == "s = 0.1 × 3 + (−0.3) × 1 + 0 ≈ 5.6e−17"


def test_rounding_does_not_make_a_tie_of_scores_that_differ(draw):
    runs = [
        Perceptron(keep_history=True).fit(*datasets.three_clouds(s)) for s in range(8)
    ]
    for step in read_steps(draw(*runs)):
        shown = [text for line in step["lines"][:3] for _, text in sums_in(line)]
        assert len(set(shown)) >= len(set(np.round(step["scores"], 2)))


def test_short_numbers_are_not_rounded(draw):
    model = Perceptron(keep_history=True).fit([[0.125, 1], [-1, -1]], [1, 0])
    assert "x = (0.125, 1)" in read_steps(draw(model))[0]["words"]


INKS = """(figure) => {
    const pen = document.createElement("canvas").getContext("2d");
    const rgb = (colour) => {
        for (pen.fillStyle of ["white", colour]) pen.fillRect(0, 0, 1, 1);
        return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
    };
    const inks = (selector, property) => [...figure.querySelectorAll(selector)].map(
        (node) => rgb(getComputedStyle(node)[property]));
    return {
        ground: rgb(getComputedStyle(figure).backgroundColor),
        halos: inks(".label, .marker", "stroke"),
        words: inks(".title, dt", "color"),
        w: inks(".w", "color").concat(inks(".arrow:not(.update) .head", "fill")),
        x: inks(".x", "color").concat(inks(".ring, .update > :first-child", "stroke")),
    };
}"""
DARK_LAB = "--jp-layout-color0: #111; --jp-content-font-color1: #fff"
LIGHT_LAB = "--jp-layout-color0: #fff; --jp-content-font-color1: rgba(0, 0, 0, 0.87)"


def contrast(*colours):
    shares = np.array(colours) / 255
    linear = np.where(
        shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4
    )
    low, high = sorted(linear @ [0.2126, 0.7152, 0.0722] + 0.05)
    return high / low


@pytest.mark.parametrize("media", ["screen", "print"])
@pytest.mark.parametrize("look", ["light", "dark", LIGHT_LAB, DARK_LAB])
def test_w_and_x_keep_one_legible_colour_each(visit, draw, look, media):
    if look in ("light", "dark"):
        page = visit("book/03-sign-rule.html", theme=look, reduced_motion="reduce").page
    else:
        model = Perceptron(keep_history=True, fit_bias=False)
        page = draw(model.fit(*datasets.two_clouds()), style=look)
    read_steps(page)
    page.emulate_media(media=media)
    inks = page.locator(".stepper").first.evaluate(INKS)
    ground = [255] * 3 if media == "print" else inks["ground"]
    (w,), (x,) = (np.unique(inks[name], axis=0).tolist() for name in "wx")
    assert w != x
    assert all(contrast(ink, ground) >= 4.5 for ink in [w, x, *inks["words"]])
    assert np.unique(inks["halos"], axis=0).tolist() == [ground]
