"""Hand a cell's results to a live figure. A cell tagged ``figure-data`` calls this."""

import json
from typing import Any

import numpy as np
from IPython.display import publish_display_data

KEY = "figure_data"


def give(name: str, **values: Any) -> None:
    """Make these values the `given` of the figure's script. Arrays become lists."""
    text = json.dumps(
        values,
        default=lambda array: array.tolist(),
        allow_nan=False,
        separators=(",", ":"),
    )
    # As metadata, they are neither stored in book/outputs nor compared by nbval.
    publish_display_data({"text/plain": f"<Data for {name}>"}, {KEY: {name: text}})


def as_points(X: Any, y: Any) -> list[list[float]]:
    """Return each row with its class's number after it, as the figures take them."""
    classes = np.unique(y, return_inverse=True)[1].tolist()
    return [[*x, k] for x, k in zip(np.asarray(X).tolist(), classes, strict=True)]
