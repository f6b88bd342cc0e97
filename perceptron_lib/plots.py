"""Figures of rows, boundaries and updates. Each takes an `ax` and returns it."""

import math
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ._inputs import as_labels, as_table, require_finite
from .history import History

BLUE, VERMILION, GREEN, INK, GREY = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#222222",
    "#888888",
)
W_COLOUR, X_COLOUR = "#7B35B5", "#8A6100"  # of the weights and of a row, everywhere
COLOURS = (BLUE, VERMILION, GREEN, "#CC79A7", "#E69F00", "#56B4E9", "#555555")
MARKERS = "o^sDvPX<>d"  # With the 7 colours, these make 70 different pairs.
_TINT = 0.12
_LEGEND_ROWS = 13


def use_style() -> None:
    """Give every later figure the book's look."""
    plt.style.use(Path(__file__).with_name("book.mplstyle"))


def _axes(ax: Axes | None, layout: str | None = None) -> Axes:
    return plt.subplots(layout=layout)[1] if ax is None else ax


def _need_two_features(n_features: int) -> None:
    if n_features != 2:
        raise ValueError(
            f"A flat picture shows 2 features, but there are {n_features}. Choose two "
            "columns, as in X[:, [0, 1]], and train on those."
        )


def points(
    X: Any,
    y: Any,
    ax: Axes | None = None,
    *,
    names: Sequence[str] | None = None,
    limits: tuple[float, float] | None = None,
    classes: Any = None,
    legend: bool = True,
    equal: bool = True,
) -> Axes:
    """Draw the rows, with a colour and a marker for each class.

    `names` labels the two axes, and `limits` sets the range of both. With `equal` they
    share one scale, so that angles are true, unless that would flatten the picture.
    `classes` lists classes that keep their colour even if `y` has no row of them.
    """
    table = as_table(X)
    require_finite(table)
    _need_two_features(table.shape[1])
    labels = as_labels(y, len(table))
    classes = np.unique(labels if classes is None else [*classes, *labels])
    # A long legend goes in columns, in small type, and the figure makes room for it.
    columns = math.ceil(len(classes) / _LEGEND_ROWS)
    ax = _axes(ax, "compressed" if columns > 1 else None)
    size = 90 if len(table) <= 12 else 30 if len(table) <= 150 else 16
    marks = []
    for label, colour, marker in zip(classes, cycle(COLOURS), cycle(MARKERS)):
        x1, x2 = table[labels == label].T
        marks.append(ax.scatter(x1, x2, size, colour, marker=marker, zorder=3))
    plt.setp(marks, edgecolor="white", linewidth=0.5)
    low, high = table.min(axis=0), table.max(axis=0)
    span = np.where(high > low, high - low, (high - low).max() or 1.0)
    pad = span * (0.4 if len(table) <= 12 else 0.12)
    ax.set_xlim(limits or (low[0] - pad[0], high[0] + pad[0]))
    ax.set_ylim(limits or (low[1] - pad[1], high[1] + pad[1]))
    if equal and (limits or span.max() < 5 * span.min()):
        ax.set_aspect("equal")
    names = getattr(X, "columns", None) if names is None else names
    for axis, name in zip(
        (ax.xaxis, ax.yaxis), ("x₁", "x₂") if names is None else names, strict=True
    ):
        axis.set_label_text(str(name), parse_math=False)
    if legend:
        signs = classes.tolist() == [-1, 1]
        texts = ["−1", "+1"] if signs else [str(label) for label in classes]
        style: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1)}
        if columns > 1:
            style |= {"fontsize": 8, "markerscale": math.sqrt(40 / size)}
            style |= {"handlelength": 1, "handletextpad": 0.4, "columnspacing": 0.8}
        box = ax.legend(marks, texts, title="label", ncols=columns, **style)
        plt.setp(box.get_texts(), parse_math=False)
    return ax


def _view(ax: Axes) -> np.ndarray:
    """Fix the present view, and return its corners."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    ax.set_autoscale_on(False)
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])


def _cut(polygon: np.ndarray, weights: np.ndarray, bias: float) -> tuple[Any, Any]:
    """Return the part of a convex polygon that scores 0 or more, and the cut's ends."""
    scores = polygon @ weights + bias
    kept, ends = [], []
    for i, (corner, score) in enumerate(zip(polygon, scores, strict=True)):
        previous, previous_score = polygon[i - 1], scores[i - 1]
        if min(score, previous_score) < 0 < max(score, previous_score):
            ends.append(corner + (previous - corner) * score / (score - previous_score))
            kept.append(ends[-1])
        if score >= 0:
            kept.append(corner)
        if score == 0:
            ends.append(corner)
    return np.reshape(kept, (-1, 2)), np.reshape(ends, (-1, 2))


def _tint(ax: Axes, polygon: np.ndarray, k: int) -> None:
    if len(polygon):
        ax.fill(
            *polygon.T, color=COLOURS[k % len(COLOURS)], alpha=_TINT, lw=0, zorder=0
        )


def _note(ax: Axes, text: str) -> None:
    ax.text(0.5, 0.02, text, transform=ax.transAxes, ha="center", va="bottom", size=9)


def boundary(
    weights: Any,
    bias: float = 0.0,
    ax: Axes | None = None,
    *,
    shade: bool = False,
    **line_style: Any,
) -> Axes:
    """Draw the line where the score is zero across the present view, or say why not.

    With `shade`, tint each side in its class's colour. Other keywords style the line.
    """
    if np.ndim(weights) != 1:
        raise ValueError(
            "boundary takes one weight for each feature, and then the bias. To draw a "
            "model, or more than two classes, use plots.decision(model, X, y)."
        )
    weights = as_table([weights])[0]
    _need_two_features(len(weights))
    ax = _axes(ax)
    view = _view(ax)
    positive, ends = _cut(view, weights, bias)
    if shade and (weights.any() or bias):
        _tint(ax, positive, 1)
        _tint(ax, _cut(view, -weights, -bias)[0], 0)
    if not weights.any():
        _note(ax, "no boundary: weights are zero")
    elif len(ends) < 2:
        _note(ax, "boundary is out of view")
    else:
        ax.plot(*ends.T, color=INK, zorder=2)[0].set(**line_style)
    return ax


def arrow(
    vector: Any,
    start: Any = (0, 0),
    ax: Axes | None = None,
    *,
    text: str = "",
    colour: str = INK,
    offset: tuple[float, float] = (4, 4),
) -> Axes:
    """Draw `vector` as an arrow from `start`, with `text` near its tip."""
    ax, tip = _axes(ax), tuple(np.add(start, vector))
    style = {"arrowstyle": "-|>", "color": colour, "lw": 2, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tip, tuple(start), arrowprops=style, zorder=4)
    if text:
        ax.annotate(
            text, tip, offset, textcoords="offset points", color=colour, zorder=5
        )
    return ax


def linear_regions(weights: Any, bias: Any, ax: Axes | None = None) -> Axes:
    """Tint the present view by the class that wins, and draw the boundaries.

    `weights` and `bias` are shaped as a model's `weights_` and `bias_`: a pair of
    weights and one bias for two classes, or a pair and a bias for each of more.
    """
    if np.ndim(weights) == 1:
        return boundary(weights, bias, ax, shade=True)
    weights = as_table(weights)
    _need_two_features(weights.shape[1])
    if np.shape(bias) != (len(weights),):
        raise ValueError(f"bias must hold {len(weights)} numbers, one for each class.")
    ax, bias = _axes(ax), np.asarray(bias, dtype=float)
    view = _view(ax)
    for k in range(len(weights)):
        region = view
        for rival in range(len(weights)):
            lead, lead_bias = weights[k] - weights[rival], bias[k] - bias[rival]
            if lead.any() or lead_bias:
                region, _ = _cut(region, lead, lead_bias)
            elif rival < k:  # Equal scores everywhere, and the first class wins.
                region = region[:0]
        _tint(ax, region, k)
        for start, end in zip(region, np.roll(region, 1, axis=0), strict=True):
            # A cut along the frame copies the frame's coordinate, with no rounding.
            if not ((view == start) & (view == end)).any():
                ax.plot(*np.transpose([start, end]), color=INK, zorder=2)
    return ax


def regions(model: Any, ax: Axes | None = None) -> Axes:
    """Tint the present view by the class that a fitted model predicts.

    Straight boundaries are exact. Curved ones are traced on a fine grid.
    """
    _need_two_features(getattr(model, "n_features_in_", 2))
    ax = _axes(ax)
    if hasattr(model, "weights_"):
        return linear_regions(model.weights_, model.bias_, ax)
    low, _, high, _ = _view(ax)
    x1, x2 = np.meshgrid(*np.linspace(low, high, 250).T)
    grid = np.column_stack([x1.ravel(), x2.ravel()])
    if hasattr(model, "feature_names_in_"):
        from pandas import DataFrame  # Slow to load, and few figures need it.

        grid = DataFrame(grid, columns=model.feature_names_in_)
    scores = model.decision_function(grid)
    scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
    for k in range(scores.shape[1]):
        lead = (scores[:, k] - np.delete(scores, k, axis=1).max(axis=1)).reshape(
            x1.shape
        )
        if lead.max() > 0:
            colours = [COLOURS[k % len(COLOURS)]]
            ax.contourf(
                x1, x2, lead, [0, np.inf], colors=colours, alpha=_TINT, zorder=0
            )
        if lead.min() < 0 < lead.max():
            ax.contour(x1, x2, lead, [0], colors=INK, linewidths=1.5, zorder=2)
    return ax


def decision(
    model: Any, X: Any, y: Any, ax: Axes | None = None, **options: Any
) -> Axes:
    """Draw the rows over a fitted model's regions. Keywords go to `points`."""
    model.predict(X)  # Whatever the model refuses would make a misleading picture.
    return regions(model, points(X, y, ax, classes=model.classes_, **options))


def _need_history(history: History | None) -> History:
    if not isinstance(history, History):
        raise ValueError(
            "This needs a history. Fit with keep_history=True, and pass model.history_."
        )
    return history


def update(
    history: History, index: int, ax: Axes | None = None, **options: Any
) -> Axes:
    """Draw one update: its row ringed, the old boundary dashed, and the new one solid.

    `index` counts from 0. Keywords go to `points`.
    """
    step = _need_history(history)[index]
    ax = points(history.X, history.y, ax, classes=history.classes, **options)
    if step.weights_before.ndim == 1 and step.weights_before.any():
        n_notes = len(ax.texts)
        boundary(step.weights_before, step.bias_before, ax, color=GREY, linestyle="--")
        for note in ax.texts[n_notes:]:  # It would seem to speak of the new boundary.
            note.remove()
    linear_regions(step.weights_after, step.bias_after, ax)
    x1, x2 = step.x
    ax.scatter(x1, x2, 300, facecolor="none", edgecolor=INK, linewidth=1.5, zorder=4)
    return ax


def updates_per_iteration(history: History, ax: Axes | None = None) -> Axes:
    """Draw how many updates each iteration made."""
    counts, ax = _need_history(history).updates_per_iteration, _axes(ax)
    marker = "o" if len(counts) <= 60 else ""
    ax.plot(np.arange(1, len(counts) + 1), counts, marker=marker, ms=5, clip_on=False)
    ax.set(xlabel="iteration", ylabel="updates", ylim=(0, 1.1 * max(1, counts.max())))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    return ax
