"""Labelled rows, restated as signed rows that must all get a positive score.

With two classes, a signed row is a row times its label's sign. With K classes, the
weights are laid end to end in K blocks, and each row makes one demand for each rival
class: the row in its own class's block, and minus the row in the rival's. That is
Kesler's construction.
"""

import numpy as np
from numpy.typing import ArrayLike

from .._inputs import as_labels, as_table, encode_labels, flag, require_finite
from ._nearest import Floats

MAX_NUMBERS = 20_000_000
MAX_SIDE = 1_000
# Counting labellings meets the two with one class, and these labels carry their sign.
ONE_SIDED = ({-1}, {0}, {1})


def extended_rows(X: ArrayLike, fit_bias: bool) -> Floats:
    """Check the rows, and give each the constant 1 if there is a bias."""
    rows = as_table(X)
    require_finite(rows)
    if flag("fit_bias", fit_bias):
        return np.column_stack([rows, np.ones(len(rows))])
    return rows


class Demands:
    """What a data set asks of the weights."""

    def __init__(self, X: ArrayLike, y: ArrayLike, fit_bias: bool) -> None:
        self.fit_bias = fit_bias
        self.rows = extended_rows(X, fit_bias)
        labels = as_labels(y, len(self.rows))
        if set(labels.tolist()) in ONE_SIDED:
            self.n_classes, self.indices = 2, (labels > 0).astype(np.intp)
        else:
            classes, self.indices = encode_labels(labels, len(self.rows))
            self.n_classes = len(classes)
        self._require_within_limits()
        self.rivals = self.indices[:, None] != np.arange(self.n_classes)

    def _require_within_limits(self) -> None:
        n_rows, width = self.rows.shape
        n_demands = n_rows * (self.n_classes - 1)
        n_weights = width * (1 if self.n_classes == 2 else self.n_classes)
        if n_demands * n_weights > MAX_NUMBERS or min(n_demands, n_weights) > MAX_SIDE:
            raise ValueError(
                f"These data are too large to solve: {n_rows:,} rows in "
                f"{self.n_classes:,} classes put {n_demands:,} conditions on "
                f"{n_weights:,} weights. One of those two numbers must be at most "
                f"{MAX_SIDE:,}, and their product at most {MAX_NUMBERS:,}. Try fewer "
                "rows, features or classes: if a part is not separable, neither is "
                "the whole."
            )

    def signed(self, rows: Floats) -> Floats:
        """Return one signed row for each demand, given the rows in any units."""
        if self.n_classes == 2:
            return np.where(self.indices[:, None] == 1, rows, -rows)
        row, rival = np.nonzero(self.rivals)
        demand = np.arange(len(row))
        blocks = np.zeros((len(row), self.n_classes, rows.shape[1]))
        blocks[demand, self.indices[row]] = rows[row]
        blocks[demand, rival] = -rows[row]
        return blocks.reshape(len(row), -1)

    def without_spare_block(self, signed: Floats) -> Floats:
        """Drop one block in use: the blocks sum to zero, so the rest imply it."""
        if self.n_classes == 2:
            return signed
        blocks = signed.reshape(len(signed), self.n_classes, -1)
        spare = blocks.any(axis=(0, 2)).argmax()
        return np.delete(blocks, spare, axis=1).reshape(len(signed), -1)

    def weights_and_bias(self, flat: Floats) -> tuple[Floats, float | Floats]:
        """Shape a solution as `Perceptron` shapes its weights and bias."""
        blocks = flat.reshape(-1, self.rows.shape[1])
        weights = blocks[:, :-1] if self.fit_bias else blocks
        bias = blocks[:, -1] if self.fit_bias else np.zeros(len(blocks))
        return (weights[0], float(bias[0])) if self.n_classes == 2 else (weights, bias)
