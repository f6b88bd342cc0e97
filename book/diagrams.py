"""The book's schematic drawings. Figures of data are in `perceptron_lib.plots`."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Ellipse, Rectangle

from perceptron_lib import datasets, plots
from perceptron_lib.plots import BLUE, GREEN, GREY, INK, VERMILION, W_COLOUR, X_COLOUR

Point = tuple[float, float]


def _canvas(width: float, height: float) -> Axes:
    """Return blank axes that measure `width` by `height`, always 6 inches across."""
    _, ax = plt.subplots(figsize=(6, 6 * height / width))
    ax.set(xlim=(0, width), ylim=(0, height), aspect="equal")
    ax.axis("off")
    return ax


def _label(ax: Axes, at: Point, text: str, colour: str = INK, **style: Any) -> None:
    ax.text(*at, text, color=colour, ha="center", va="center", zorder=5).set(**style)


def _unit(ax: Axes, at: Point, text: str, colour: str, radius: float = 0.38) -> None:
    ax.add_patch(Circle(at, radius, fc="white", ec=colour, lw=2, zorder=3))
    _label(ax, at, text)


def _wire(
    ax: Axes, start: Point, end: Point, colour: str, text: str = "", gap: float = 0.4
) -> None:
    """Draw an arrow that stops `gap` short of `end`, with `text` part of the way."""
    along = np.subtract(end, start)
    tip = tuple(end - gap * along / np.hypot(*along))
    style = {"arrowstyle": "-|>", "color": colour, "lw": 1.5, "shrinkB": 0}
    ax.annotate("", tip, start, arrowprops=style, zorder=2)
    if text:
        ground = {"fc": "white", "ec": "none", "pad": 1}
        _label(ax, tuple(start + 0.36 * along), text, bbox=ground)


def _twig(ax: Axes, start: Any, angle: float, length: float, colour: str) -> None:
    end = start + length * np.array([np.cos(angle), np.sin(angle)])
    ax.plot(*np.transpose([start, end]), color=colour, lw=3.2 * length, zorder=2)
    if length > 0.35:
        for turn in (-0.45, 0.4):
            _twig(ax, end, angle + turn, 0.62 * length, colour)


def neuron_and_perceptron() -> None:
    """A nerve cell above a perceptron, with matching parts in matching colours."""
    ax = _canvas(10, 8.4)
    for x, text, colour in [
        (1.9, "receive", BLUE),
        (5.2, "combine and decide", VERMILION),
        (8.6, "pass on", GREEN),
    ]:
        _label(ax, (x, 8.15), text, colour, weight="bold")

    for angle in np.pi + np.array([-0.27, 0, 0.27]):
        root = np.array([4.6, 6.2]) + 1.3 * np.array([np.cos(angle), np.sin(angle)])
        ax.plot([4.6, root[0]], [6.2, root[1]], color=BLUE, lw=3.4, zorder=2)
        _twig(ax, root, angle, 0.85, BLUE)
    ax.add_patch(
        Ellipse((5, 6.2), 1.7, 1.35, fc="#F7DFCC", ec=VERMILION, lw=2, zorder=3)
    )
    ax.add_patch(Circle((4.9, 6.25), 0.24, color=VERMILION, zorder=4))
    along = np.linspace(0, 1, 40)
    ax.plot(5.8 + 3 * along, 6.2 + 0.12 * np.sin(2 * np.pi * along), color=GREEN, lw=4)
    for angle in (-0.7, 0, 0.7):
        _twig(ax, np.array([8.8, 6.2]), angle, 0.5, GREEN)
    for x, text in [(1.9, "dendrites"), (5, "cell body"), (8, "axon")]:
        _label(ax, (x, 4.45), text)
    ax.axhline(4.0, color="#DDDDDD", lw=1)

    for j, height in enumerate((3.2, 2.1, 1.0), 1):
        _unit(ax, (0.8, height), f"$x_{j}$", BLUE)
        ax.texts[-1].set_color(X_COLOUR)
        _wire(ax, (0.8, height), (4.2, 2.1), BLUE, f"$\\times w_{j}$", gap=0.6)
        ax.texts[-1].set_color(W_COLOUR)
    _unit(ax, (4.2, 2.1), "sum", VERMILION, 0.58)
    _wire(ax, (4.2, 3.35), (4.2, 2.1), VERMILION, gap=0.6)
    _label(ax, (4.2, 3.55), "bias $b$")
    _wire(ax, (4.2, 2.1), (6.5, 2.1), VERMILION, gap=0.6)
    _label(ax, (5.3, 2.4), "$s$")
    _unit(ax, (6.5, 2.1), "$s>0$?", VERMILION, 0.58)
    _wire(ax, (6.5, 2.1), (8.5, 2.1), GREEN, gap=0)
    _label(ax, (9.2, 2.1), "yes\nor no")
    for x, text in [
        (1.9, "inputs and weights"),
        (5.35, "score and test"),
        (8.8, "prediction"),
    ]:
        _label(ax, (x, 0.2), text)


def three_layers() -> None:
    """Rosenblatt's retina, association units and response units."""
    ax, random = _canvas(10, 6), np.random.RandomState(3)
    letter = ["#####", "..#..", "..#..", "..#..", "..#.."]
    cells = [(0.45 + 0.5 * j, 4 - 0.5 * i) for i in range(5) for j in range(5)]
    for (x, y), mark in zip(cells, "".join(letter), strict=True):
        shade = "#777777" if mark == "#" else "white"
        ax.add_patch(Rectangle((x - 0.25, y - 0.25), 0.5, 0.5, fc=shade, ec="#BBBBBB"))
    for y in np.linspace(1.3, 4.7, 6):
        for cell in random.choice(len(cells), 3, replace=False):
            x0, y0 = cells[cell]
            ax.plot([x0, 5.2], [y0, y], color=BLUE, lw=0.8, marker=".", ms=5, zorder=2)
        _unit(ax, (5.2, y), "", BLUE, 0.26)
        for response in (2.2, 3.8):
            ax.plot([5.2, 8.6], [y, response], color=W_COLOUR, lw=1.6, zorder=2)
    for y, text in (3.8, "T"), (2.2, "L"):
        _unit(ax, (8.6, y), text, VERMILION)
    for x, text in [
        (1.45, "retina\n(sensory units)"),
        (5.2, "association\narea"),
        (8.6, "response\nunits"),
    ]:
        _label(ax, (x, 5.55), text, weight="bold")
    _label(ax, (3.4, 0.5), "wired at random,\nnever changed", BLUE)
    _label(ax, (7.1, 0.5), "weights that\nare learned", W_COLOUR)


def timeline(events: Sequence[tuple[int, str, bool]]) -> None:
    """Events from top to bottom, each a (year, text, is Rosenblatt's own) triple."""
    ax = _canvas(10, 0.68 * len(events))
    heights = 0.68 * (np.arange(len(events))[::-1] + 0.5)
    ax.plot([1.4, 1.4], heights[[0, -1]], color=GREY, lw=1.5)
    for y, (year, text, own) in zip(heights, events, strict=True):
        ax.plot(1.4, y, "^" if own else "o", color=VERMILION if own else BLUE, ms=9)
        _label(ax, (1.0, y), str(year), ha="right", weight="bold")
        _label(ax, (1.85, y), text, ha="left")


def one_score_per_class() -> None:
    """Two inputs feed three scores, and the highest wins."""
    ax = _canvas(10, 4.6)
    for j, y in enumerate((3.0, 1.6), 1):
        _unit(ax, (0.7, y), f"$x_{j}$", X_COLOUR)
    for k, (y, colour) in enumerate(
        zip((3.8, 2.3, 0.8), (BLUE, VERMILION, GREEN), strict=True)
    ):
        for source in (3.0, 1.6):
            _wire(ax, (0.7, source), (4.2, y), colour, gap=0.5)
        _unit(ax, (4.2, y), f"$s_{k}$", colour, 0.48)
        _wire(ax, (4.2, y), (7.1, 2.3), colour, gap=0.8)
    _unit(ax, (7.1, 2.3), "which is\nhighest?", INK, 0.8)
    _wire(ax, (7.1, 2.3), (8.8, 2.3), INK, gap=0)
    _label(ax, (9.4, 2.3), "class")


def xor_network() -> None:
    """OR and NAND units feed an AND unit."""
    ax = _canvas(10, 5)
    inputs = [(0.7, 3.8), (0.7, 1.2)]
    for j, at in enumerate(inputs, 1):
        _unit(ax, at, f"$x_{j}$", X_COLOUR)
    for y, name, weight, bias in (3.8, "OR", "1", "−0.5"), (1.2, "NAND", "−1", "1.5"):
        for at in inputs:
            _wire(ax, at, (4.2, y), W_COLOUR, weight, gap=0.65)
        _unit(ax, (4.2, y), name, BLUE, 0.62)
        _label(ax, (4.2, y + (0.9 if y > 2 else -0.9)), f"bias {bias}")
        _wire(ax, (4.2, y), (7.4, 2.5), W_COLOUR, "1", gap=0.65)
    _unit(ax, (7.4, 2.5), "AND", VERMILION, 0.62)
    _label(ax, (7.4, 1.55), "bias −1.5")
    _wire(ax, (7.4, 2.5), (8.9, 2.5), INK, gap=0)
    _label(ax, (9.4, 2.5), "XOR")


def blame(net: dict[str, Any], row: dict[str, Any]) -> None:
    """A network of two hidden units, with one row's values and blames."""
    ax, heights, output = _canvas(10, 5.6), (4.1, 1.5), (8.8, 2.8)

    def number(value: float) -> str:
        return f"{round(value, 3):g}".replace("-", "−")

    for k, y in enumerate(heights):
        _unit(ax, (0.8, y), number(row["x"][k]), X_COLOUR, 0.5)
        for source, weight in zip(heights, net["W"][k], strict=True):
            _wire(ax, (0.8, source), (5, y), W_COLOUR, f"× {number(weight)}", gap=0.55)
        _unit(ax, (5, y), number(row["h"][k]), INK, 0.5)
        _wire(ax, (5, y), output, W_COLOUR, f"× {number(net['v'][k])}", gap=0.55)
        words = f"blame {number(row['blames'][k])}"
        _label(ax, (5, y + (-0.9 if k else 0.9)), words, weight="bold")
    _unit(ax, output, number(row["score"]), INK, 0.5)
    _label(ax, (8.8, 3.7), "score")
    _label(ax, (8.8, 1.9), f"blame {number(row['blame'])}", weight="bold")


def lifted_sheet(X: np.ndarray, y: np.ndarray, ax: Axes) -> None:
    """Rows on a sheet at height 1, which a plane cuts along x1 + x2 = 5.5."""

    def seen(places: Any, height: float) -> np.ndarray:
        x1, x2 = np.transpose(places)
        across, away = 0.87 * x1 + 0.5 * x2, 0.87 * x2 - 0.5 * x1
        return np.column_stack([across, 0.42 * away + 2.8 * height])

    def cut(height: float) -> np.ndarray:
        return seen(2.75 * height + np.array([[-3, 3], [3, -3]]), height)

    square = [[-1, -1], [6, -1], [6, 6], [-1, 6]]
    plots.points(seen(X, 1), y, ax, legend=False)
    ax.fill(*seen(square, 0).T, fill=False, ec="#CCCCCC")
    ax.fill(*seen(square, 1).T, fc=GREY, ec=INK, alpha=0.2, zorder=2)
    ax.fill(*np.vstack([cut(0), cut(1.3)[::-1]]).T, color=W_COLOUR, alpha=0.2)
    ax.plot(*cut(1).T, color=INK, lw=2.2)
    ax.plot([0, 0], [0, 2.8], "--X", color=INK, lw=1, markevery=[0])
    _label(ax, (-0.3, -0.45), "origin", ha="right")
    ax.autoscale()
    ax.set_aspect("equal")
    ax.axis("off")


def bent_plane(net: dict[str, Any], ax: Axes) -> None:
    """XOR and a grid over its inputs, where two hidden units put them."""

    def bent(places: np.ndarray) -> np.ndarray:
        return np.tanh(places @ np.transpose(net["W"]) + net["b"])

    X, y = datasets.logic_gate("XOR")
    plots.points(bent(X), y, ax, limits=(-1.2, 1.2), names=["h₁", "h₂"], legend=False)
    along = np.linspace(-0.5, 1.5, 60)
    for at in np.linspace(-0.5, 1.5, 9):
        thread = np.column_stack([np.full_like(along, at), along])
        for places in thread, thread[:, ::-1]:
            ax.plot(*bent(places).T, color=GREY, lw=0.6)
    plots.boundary(net["v"], net["c"][0], ax, shade=True)
    ax.set(xticks=[], yticks=[])
