"""Can a perceptron get every row right, and how many updates might that take?

No answer here rests on a solver's tolerance. Each is checked with rounding allowed
for, and where that check fails the question is put again in exact arithmetic. Classes
that only rounding keeps apart are *touching*, and not separable: see `separate`.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _nearest, _touching
from ._demands import Demands, extended_rows
from ._nearest import DUST, EPSILON, Floats

__all__ = [
    "Separation",
    "UndecidedError",
    "Witness",
    "max_margin",
    "mistake_bound",
    "radius",
    "separate",
    "widest_separator",
]

MARGIN_ACCURACY = 1e-9
_TOO_LARGE = (
    "Cannot decide: rounding leaves the solver's answer in doubt, and these data are "
    "too large to settle it in exact arithmetic. Try standardising the columns, and "
    "leaving out any that are computed from the others."
)


class UndecidedError(ArithmeticError):
    """Raised in place of an answer that could not be verified."""


@dataclass(frozen=True, eq=False)
class Witness:
    """Evidence that no weights get every row right.

    Attributes
    ----------
    mix : ndarray of shape (n,), or (n, K) for three or more classes
        Shares, none negative, that make the rows cancel, to within rounding.

        With two classes and a bias, each class's shares sum to 1, and mixing either
        class's rows gives `point`. Without a bias all the shares sum to 1, and
        ``mix @ (signs[:, None] * X)`` is zero.

        With more classes, ``mix[i, k]`` is the share of the update that adds row
        ``i`` to its own class and subtracts it from class ``k``. The shares sum to
        1, and those updates add up to no change at all.
    point : ndarray of shape (d,), or None
        With two classes and a bias, a point in the convex hulls of both.
    """

    mix: Floats
    point: Floats | None = None

    def __repr__(self) -> str:
        rows = np.unique(np.nonzero(self.mix)[0])
        point = "" if self.point is None else f", point={_show(self.point)}"
        return f"Witness(mix of rows {_show(rows)}{point})"


@dataclass(frozen=True, eq=False)
class Separation:
    """The answer of `separate`, with its evidence. It is true if `separable` is.

    Attributes
    ----------
    separable : bool
        Whether some weights get every row right, with no ties.
    weights : ndarray of shape (d,) or (K, d), or None
        Such weights, if there are any. Of two labels, the later is positive.
    bias : float, ndarray of shape (K,), or None
        The bias that goes with them.
    witness : Witness or None
        If there are no such weights, the reason.
    """

    separable: bool
    weights: Floats | None = None
    bias: float | Floats | None = None
    witness: Witness | None = None

    def __bool__(self) -> bool:
        return self.separable

    def __repr__(self) -> str:
        if self.weights is None or self.bias is None:
            return f"Separation(separable=False, witness={self.witness})"
        evidence = f"weights={_show(self.weights)}, bias={_show(self.bias)}"
        return f"Separation(separable=True, {evidence})"


def separate(X: ArrayLike, y: ArrayLike, fit_bias: bool = True) -> Separation:
    """Find weights that get every row right, or evidence that there are none.

    Classes that *touch* are not separable. They touch if a mix of the rows cancels
    in every column to within rounding: that of adding up a score, and that of storing
    a decimal such as 0.1. Whole numbers are taken to be stored exactly.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The rows. They need no scaling.
    y : array-like of shape (n,)
        The labels. With three or more classes, a row is right when its own class has
        the highest score. One class alone is allowed if its label is 1 (positive),
        or 0 or -1 (negative).
    fit_bias : bool, default True
        If false, the boundary must pass through the origin.

    Returns
    -------
    Separation
        ``separable``, and then ``weights`` and ``bias``, or ``witness``.

    Raises
    ------
    UndecidedError
        If neither kind of evidence can be verified, as when the classes do not
        touch, but the gap between them is as thin as the rounding of a score.
    ValueError
        If the data are too large: the number of weights and n (K - 1) may not both
        pass 1,000, and their product may not pass 20 million. Near both limits at
        once, an answer can take a minute.

    Examples
    --------
    >>> separate([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]).witness
    Witness(mix of rows [0, 1, 2, 3], point=[0.5, 0.5])
    """
    return _separate(Demands(X, y, fit_bias))


def radius(X: ArrayLike, fit_bias: bool = True) -> float:
    """Return R, the length of the longest row.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The rows.
    fit_bias : bool, default True
        Whether to extend each row by the constant 1 first.

    Returns
    -------
    float
    """
    return float(np.hypot.reduce(extended_rows(X, fit_bias), axis=1, initial=0).max())


def max_margin(X: ArrayLike, y: ArrayLike, fit_bias: bool = True) -> float:
    """Return gamma, the largest margin of any weights of length 1.

    The bias counts as one of the weights, as it does in the convergence proof, so
    this is not the margin of a support vector machine. With three or more classes,
    the margin is the least lead of a row's own class over another, and the length is
    taken over all the classes' weights together.

    Parameters
    ----------
    X, y, fit_bias
        As for `separate`.

    Returns
    -------
    float
        The margin, to within one part in a billion.

    Raises
    ------
    ValueError
        If the data are not separable, or are too large for `separate`.
    UndecidedError
        If that accuracy cannot be verified.
    """
    return _widest(Demands(X, y, fit_bias))[1]


def widest_separator(
    X: ArrayLike, y: ArrayLike, fit_bias: bool = True
) -> tuple[Floats, float | Floats]:
    """Return the weights and bias, together of length 1, that attain `max_margin`.

    Parameters
    ----------
    X, y, fit_bias
        As for `max_margin`, which raises the same errors.

    Returns
    -------
    weights : ndarray of shape (d,) or (K, d)
    bias : float or ndarray of shape (K,)
    """
    demands = Demands(X, y, fit_bias)
    return demands.weights_and_bias(_widest(demands)[0])


def mistake_bound(X: ArrayLike, y: ArrayLike, fit_bias: bool = True) -> float:
    """Return the most updates that a perceptron can make from a zero start.

    Parameters
    ----------
    X, y, fit_bias
        As for `max_margin`, which raises the same errors.

    Returns
    -------
    float
        (R / gamma) ** 2 for two classes, and twice that for more.

    Examples
    --------
    >>> mistake_bound([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1])
    51.0
    """
    demands = Demands(X, y, fit_bias)
    ratio = radius(X, fit_bias) / _widest(demands)[1]
    bound = ratio * ratio * (1 if demands.n_classes == 2 else 2)
    # A run can meet its bound exactly, so 5 must not come out as 4.999999999999999.
    return float(f"{bound:.12g}")


# An overflow only makes a check fail, which sends the question to the next method.
@np.errstate(all="ignore")
def _separate(demands: Demands) -> Separation:
    signed = demands.signed(demands.rows)
    for evidence in _evidence(demands, signed):
        if isinstance(evidence, Witness):
            return Separation(False, witness=evidence)
        if _nearest.lowest_score(signed, evidence) > 0:
            return Separation(True, *demands.weights_and_bias(evidence))
    raise UndecidedError(
        "Cannot decide whether these data are separable. There is a gap between the "
        "classes, but it is as thin as the rounding of their numbers, so a score "
        "could fall on either side. If a column is far from zero, subtract its mean. "
        "If not, treat the classes as touching."
    )


def _evidence(demands: Demands, signed: Floats) -> Iterator[Witness | Floats]:
    """Yield verified witnesses, or weights to try, by one method after another."""
    # Moving and stretching columns cannot change the answer, and helps the solver.
    rows, n_weights = demands.rows, signed.shape[1]
    centre = np.zeros(rows.shape[1])
    if demands.fit_bias:
        centre[:-1] = np.sort(rows[:, :-1], axis=0)[len(rows) // 2]
    scale = _power_of_two(np.abs(rows - centre).max(axis=0))
    scaled = (rows - centre) / scale
    nothing_underflowed = np.array_equal(scaled * scale, rows - centre)

    def unscaled(level: Floats) -> Floats:
        blocks = _without_dust(level, abs(level).max()).reshape(-1, len(scale)) / scale
        blocks[:, -1] = _without_dust(blocks[:, -1] - blocks @ centre, blocks[:, -1])
        return blocks.ravel()

    tidy = demands.signed(scaled)
    mix = _nearest.solve(tidy)
    trimmed = _without_dust(mix, 1.0)
    used = np.flatnonzero(trimmed)
    support = demands.without_spare_block(tidy[used])
    if nothing_underflowed and _nearest.surrounds_origin(support, mix[used]):
        yield _witness(demands, trimmed)
    yield unscaled(_nearest.level_weights(tidy[mix > 0]))

    # An exact answer is the best kind, if it comes cheaply.
    if exact := _nearest.solve_exactly(signed, trimmed, effort=0.1):
        yield _exact_evidence(demands, *exact)

    # Columns that nearly depend on others mislead the solver, so give it new axes.
    noise = _nearest.rounding(scaled, n_weights) + _touching.half_ulp(rows) / scale
    basis = _touching.even_basis(scaled, noise)
    even = demands.signed(scaled @ basis)
    mix = _nearest.solve(even)
    used = np.flatnonzero(mix)
    level = _nearest.level_weights(even[used])
    yield unscaled(level.reshape(-1, basis.shape[1]) @ basis.T)

    # Rounding can hide a gap either before centring or after, so both must cancel.
    both = np.hstack([signed[used], demands.signed(rows - centre)[used]])
    noise = _nearest.rounding(both, n_weights)
    noise += np.tile(_touching.half_ulp(signed[used]), 2)
    if (shares := _touching.cancelling_mix(both, noise, mix[used])) is not None:
        mix[used] = shares
        yield _witness(demands, mix)
    if not exact:
        if not (exact := _nearest.solve_exactly(signed, trimmed)):
            raise UndecidedError(_TOO_LARGE)
        yield _exact_evidence(demands, *exact)


def _exact_evidence(demands: Demands, mix: Floats, point: NDArray) -> Witness | Floats:
    return _direction_and_length(point)[0] if point.any() else _witness(demands, mix)


def _witness(demands: Demands, mix: Floats) -> Witness:
    mix = mix / mix.sum()
    if demands.n_classes > 2:
        table = np.zeros(demands.rivals.shape)
        table[demands.rivals] = mix
        return Witness(table)
    if not demands.fit_bias:
        return Witness(mix)
    # The constant input cancels only if each class holds half of the mix.
    return Witness(2 * mix, point=mix @ demands.rows[:, :-1])


def _widest(demands: Demands) -> tuple[Floats, float]:
    """Return the best weights of length 1, and their margin."""
    signed = demands.signed(demands.rows)
    scale = float(_power_of_two(np.abs(signed).max()))
    tidy = signed / scale
    mix = _nearest.solve(tidy)
    support, shares = tidy[mix > 0], mix[mix > 0]
    weights = _nearest.level_weights(support)
    weights /= np.linalg.norm(weights) or 1

    # The best margin is at least that of these weights, and at most any mix's length.
    at_least = _nearest.lowest_score(tidy, weights)
    rounding = len(shares) * EPSILON * (shares @ np.abs(support))
    at_most = np.linalg.norm(np.abs(shares @ support) + rounding)
    if at_most < at_least * (1 + MARGIN_ACCURACY):
        return weights, float((tidy @ weights).min()) * scale

    if not _separate(demands).separable:
        raise ValueError(
            "These data are not separable, so they have no margin, and there is no "
            "limit to the updates that a perceptron makes. separate(X, y"
            f"{'' if demands.fit_bias else ', fit_bias=False'}).witness shows why."
        )
    if exact := _nearest.solve_exactly(signed, mix):
        return _direction_and_length(exact[1])

    # The same bounds are far closer if each sum is rounded only once.
    at_least = min(math.fsum(t) - EPSILON * abs(t).sum() for t in tidy * weights)
    misses = [abs(math.fsum(t)) + EPSILON * abs(t).sum() for t in support.T * shares]
    if math.hypot(*misses) < at_least * (1 + MARGIN_ACCURACY):
        return weights, float(at_least) * scale
    raise UndecidedError(_TOO_LARGE)


def _direction_and_length(point: NDArray) -> tuple[Floats, float]:
    """Convert an exact point, which may be too short to square as a float."""
    largest = np.abs(point).max()
    direction = (point / largest).astype(np.float64)
    length = math.hypot(*direction)
    return direction / length, length * float(largest)


def _without_dust(values: Floats, beside: ArrayLike) -> Floats:
    """Zero what is probably only rounding. The result is verified afterwards."""
    return np.where(np.abs(values) > DUST * np.abs(beside), values, 0.0)


def _power_of_two(sizes: ArrayLike) -> Floats:
    """Return scales near these sizes that divide without rounding."""
    return np.ldexp(0.5, np.frexp(sizes)[1])


def _show(values: ArrayLike) -> str:
    text = np.array2string(
        np.asarray(values),
        separator=", ",
        threshold=12,
        formatter={"float": "{:.4g}".format, "int": str},
    )
    return " ".join(text.split())
