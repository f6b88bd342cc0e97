"""Other perceptrons. Each makes `passes` passes over the rows."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import numpy as np


def numpy_loop(X: np.ndarray, y: np.ndarray, passes: int) -> None:
    """The loop that most tutorials write."""
    n_classes = y.max() + 1
    weights, biases = np.zeros((n_classes, X.shape[1])), np.zeros(n_classes)
    w, bias = weights[0], 0.0
    for _ in range(passes):
        if n_classes == 2:
            for x, sign in zip(X, 2.0 * y - 1, strict=True):
                if sign * (x @ w + bias) <= 0:
                    w += sign * x
                    bias += sign
            continue
        for x, label in zip(X, y, strict=True):
            rival = (weights @ x + biases).argmax()
            if rival != label:
                weights[label] += x
                weights[rival] -= x
                biases[label] += 1
                biases[rival] -= 1


def mlxtend(X: np.ndarray, y: np.ndarray, passes: int) -> None:
    from mlxtend.classifier import Perceptron

    Perceptron(eta=1.0, epochs=passes, random_seed=0).fit(X, y)


def mlpack(X: np.ndarray, y: np.ndarray, passes: int) -> None:
    from mlpack import perceptron

    perceptron(training=X, labels=y, max_iterations=passes)


def installed(peer: Callable[..., Any]) -> bool:
    return peer is numpy_loop or find_spec(peer.__name__) is not None
