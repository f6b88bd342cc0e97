"""The data that the benchmark trains on."""

import numpy as np

Data = tuple[np.ndarray, np.ndarray]
NOISE = 0.2


def labelled(rows: int, features: int, classes: int = 2, noise: float = 0.0) -> Data:
    """Return Gaussian rows labelled by a random linear rule, some relabelled at random.

    A small set gets features of very unequal size, or it would converge too soon.
    """
    random = np.random.default_rng(rows + features)
    X = random.standard_normal((rows, features))
    y = (X @ random.standard_normal((features, classes))).argmax(axis=1)
    y = np.where(random.random(rows) < noise, random.integers(classes, size=rows), y)
    if rows < 1000:
        X *= np.geomspace(1, 1e-4, features)
    return X, y
