"""Small data sets. Each function returns the rows ``X`` and their labels ``y``.

Random ones use NumPy's ``RandomState``, whose numbers never change between versions.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ._inputs import choice, whole_number

Data = tuple[np.ndarray, np.ndarray]

_GATES = {
    "AND": (0, 0, 0, 1),
    "OR": (0, 1, 1, 1),
    "NAND": (1, 1, 1, 0),
    "NOR": (1, 0, 0, 0),
    "XOR": (0, 1, 1, 0),
    "XNOR": (1, 0, 0, 1),
}


def logic_gate(name: str) -> Data:
    """Return the truth table of AND, OR, NAND, NOR, XOR or XNOR, labelled 0 and 1."""
    gate = choice("name", str(name).upper(), _GATES)
    return np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array(_GATES[gate])


def clouds(
    centres: Any,
    labels: Sequence[Any] | None = None,
    size: int = 30,
    spread: float = 0.5,
    seed: int = 123,
) -> Data:
    """Scatter `size` rows around each centre, with standard deviation `spread`.

    Rows come one cloud after another. Labels are 0, 1, 2, ... unless given.
    """
    labels = range(len(centres)) if labels is None else labels
    if len(labels) != len(centres):
        raise ValueError(f"There are {len(centres)} centres but {len(labels)} labels.")
    size, random = whole_number("size", size, 1), np.random.RandomState(seed)
    columns = [[random.normal(mean, spread, size) for mean in c] for c in centres]
    return np.ascontiguousarray(np.hstack(columns).T), np.repeat(labels, size)


def two_clouds(seed: int = 123) -> Data:
    """Return 30 rows of +1 around (1.5, 1.5), then 30 of -1 around (-1.5, -1.5)."""
    return clouds([(1.5, 1.5), (-1.5, -1.5)], [1, -1], seed=seed)


def offset_clouds(seed: int = 123) -> Data:
    """Return two clouds, around (4, 4) and (1.5, 1.5), that need a bias."""
    return clouds([(4, 4), (1.5, 1.5)], [1, -1], seed=seed)


def three_clouds(seed: int = 123) -> Data:
    """Return classes 0, 1 and 2: 20 rows each around (0, 8), (-2, 4) and (2, 4)."""
    return clouds([(0, 8), (-2, 4), (2, 4)], size=20, seed=seed)


def rings(size: int = 50, spread: float = 0.12, seed: int = 0) -> Data:
    """Return a ring of radius 1 labelled -1, inside a ring of radius 2 labelled +1."""
    size, random = whole_number("size", size, 1), np.random.RandomState(seed)
    x1, x2 = random.normal(size=(2, 2 * size))
    radius = np.repeat([1.0, 2.0], size) + random.normal(0, spread, 2 * size)
    stretch = radius / np.sqrt(x1 * x1 + x2 * x2)
    return np.column_stack([x1 * stretch, x2 * stretch]), np.repeat([-1, 1], size)
