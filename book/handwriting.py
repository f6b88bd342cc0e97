"""The handwritten digits that the chapters keep coming back to, and how to draw them.

They are E. Alpaydin and C. Kaynak's, and come with scikit-learn.
"""

from collections.abc import Sequence
from math import ceil
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from sklearn.datasets import load_digits

from perceptron_lib import plots

N_TRAINING = 1200
FULL_INK = 16
TINTS = LinearSegmentedColormap.from_list("", [plots.BLUE, "white", plots.VERMILION])

Data = tuple[np.ndarray, np.ndarray]


def _choose(part: slice, wanted: Sequence[int]) -> Data:
    pictures, digits = load_digits(return_X_y=True)
    pictures, digits = pictures[part], digits[part]
    keep = np.isin(digits, wanted or range(10))
    return pictures[keep].astype(int), digits[keep]


def training(*wanted: int) -> Data:
    """Return the pictures to learn from, and their digits. Name digits to get fewer."""
    return _choose(slice(N_TRAINING), wanted)


def unseen(*wanted: int) -> Data:
    """Return the pictures that are kept back, and their digits."""
    return _choose(slice(N_TRAINING, None), wanted)


def everything(*wanted: int) -> Data:
    """Return both kinds together."""
    return _choose(slice(None), wanted)


def draw(picture: Any, ax: Axes, title: Any = "") -> None:
    """Draw 64 ink levels as a square."""
    _square(picture, ax, title, cmap="Greys", vmin=0, vmax=FULL_INK)


def draw_weights(weights: Any, ax: Axes, title: Any = "", top: float = 0) -> None:
    """Draw 64 weights as a square, from blue at `-top` to orange at `top`."""
    top = top or abs(weights).max() or 1
    _square(weights, ax, title, cmap=TINTS, vmin=-top, vmax=top)


def _square(values: Any, ax: Axes, title: Any, **colours: Any) -> None:
    ax.imshow(np.reshape(values, (8, 8)), **colours)
    ax.set(title=str(title), xticks=[], yticks=[])
    ax.spines[:].set(visible=True, color="#BBBBBB")


def show(pictures: Any, titles: Any, across: int = 6) -> None:
    """Draw some pictures side by side, each under its title."""
    down = ceil(len(pictures) / across) or 1
    figure = plt.figure(figsize=(6.2, down * (6.2 / across + 0.3)))
    for place, (picture, title) in enumerate(zip(pictures, titles, strict=False), 1):
        draw(picture, figure.add_subplot(down, across, place), title)
