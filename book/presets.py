"""The playground's presets. Each name is also a heading's anchor in playground.md."""

from typing import Any

import numpy as np

from perceptron_lib import datasets

SETTINGS = {
    "variant": "plain",
    "bias": "on",
    "tie": "mistake",
    "rate": 1,
    "limit": 20,
    "order": "listed",
    "seed": 0,
}


def preset(data: datasets.Data, view: list[float], **settings: Any) -> dict[str, Any]:
    """Return a playground state. `view` is the left edge, the bottom and the width."""
    X, y = data
    labels = np.unique(y, return_inverse=True)[1].tolist()
    rows = zip(X.round(3).tolist(), labels, strict=True)
    return SETTINGS | settings | {"view": view, "points": [[*x, k] for x, k in rows]}


def thin_margin() -> datasets.Data:
    """Return two loose groups, with one row that almost reaches the other group."""
    below = [
        (-3, -1),
        (-2, -3),
        (-1, 0),
        (0, -2),
        (1, -2.5),
        (-3, 1),
        (-2, -1),
        (1, 0.9),
    ]
    above = [(-1, 3), (0, 4), (1.5, 3), (2.5, 4), (3, 2), (4, 0.5), (4, 3), (3, -1)]
    return np.array(below + above), np.repeat([0, 1], 8)


def one_outlier() -> datasets.Data:
    """Return two clouds, and last of all a row deep inside the wrong one."""
    X, y = datasets.clouds([(-1.5, -1.5), (1.5, 1.5)], size=20, spread=0.8)
    return np.vstack([X, [2.5, 2.5]]), np.append(y, 0)


PRESETS = {
    "and": preset(datasets.logic_gate("AND"), [-0.75, -0.75, 2.5]),
    "xor": preset(datasets.logic_gate("XOR"), [-0.75, -0.75, 2.5]),
    "needs-a-bias": preset(datasets.offset_clouds(), [-1, -1, 7], bias="off", limit=50),
    "thin-margin": preset(thin_margin(), [-5, -5, 10], limit=500),
    "one-outlier": preset(one_outlier(), [-5, -5, 10]),
    "three-classes": preset(datasets.three_clouds(), [-5, 1, 10], limit=50),
    "rings": preset(datasets.rings(), [-3, -3, 6]),
}
