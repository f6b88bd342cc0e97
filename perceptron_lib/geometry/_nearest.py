"""The point of a convex hull that is nearest to the origin.

Every question in `geometry` comes down to this point. If it is the origin, no
weights give all the rows a positive score. Otherwise it points along the best
weights, and its length is their margin.

SciPy finds it quickly, in floating point. When rounding leaves that answer in
doubt, `solve_exactly` carries on from it in whole numbers.
"""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lstsq, svdvals
from scipy.optimize import nnls

Floats = NDArray[np.float64]

EPSILON = float(np.finfo(np.float64).eps)
DUST = 1e-14
MAX_ROUNDS = 200
MAX_EXACT_NUMBERS = 4_000_000
# Counted in products of 64-bit words, not seconds, so every machine gives up alike.
MAX_EXACT_WORK = 5e9


def solve(rows: Floats) -> Floats:
    """Estimate the mix of the rows, summing to 1, that is nearest to the origin."""
    # The answer rests on few rows, so solve for a batch and add the worst outsiders.
    batch = max(200, rows.shape[1])
    chosen = np.arange(0, len(rows), max(1, len(rows) // batch))
    target = np.append(np.zeros(rows.shape[1]), 1.0)
    for _ in range(MAX_ROUNDS):
        system = np.vstack([rows[chosen].T, np.ones(len(chosen))])
        amounts, distance = nnls(system, target, maxiter=50 * len(chosen))
        support, amounts = chosen[amounts > 0], amounts[amounts > 0]
        if len(chosen) == len(rows) or distance < 100 * EPSILON:
            break
        scores = rows @ level_weights(rows[support])
        scores[chosen] = np.inf
        worst = np.argsort(scores)[:batch]
        if scores[worst[0]] >= 1:
            break
        chosen = np.union1d(support, worst)
    mix = np.zeros(len(rows))
    mix[support] = amounts / amounts.sum()
    return mix


def level_weights(rows: Floats) -> Floats:
    """Return the shortest weights that give every row a score of 1.

    For the rows of the nearest mix, these point the same way as the mix itself, but
    they keep their digits when the mix is a tiny difference of long rows.
    """
    return lstsq(rows, np.ones(len(rows)), lapack_driver="gelsy", check_finite=False)[0]


def rounding(sizes: Floats, n_terms: int) -> Floats:
    """Return the most that terms of these sizes can add to the error of a score."""
    return (n_terms + 1) * EPSILON / 2 * np.abs(sizes)


def lowest_score(rows: Floats, weights: Floats) -> float:
    """Return a number that no score is below, however its sum is rounded."""
    error = rounding(np.abs(rows) @ np.abs(weights), len(weights))
    return float(np.min(rows @ weights - error))


def surrounds_origin(rows: Floats, mix: Floats) -> bool:
    """Tell whether an exact, positive mix near this one must be the origin."""
    system = np.vstack([rows.T[rows.any(axis=0)], np.ones(len(rows))])
    if len(system) != len(rows):
        return False
    residual = system @ mix
    residual[-1] -= 1
    # The exact solution is within (residual / least singular value) of the mix.
    error = 4 * len(rows) * EPSILON * np.linalg.norm(system)
    least = svdvals(system, check_finite=False)[-1] - error
    return bool(mix.min() * least > np.linalg.norm(residual) + error)


def solve_exactly(
    rows: Floats, estimate: Floats, effort: float = 1.0
) -> tuple[Floats, NDArray] | None:
    """Return the nearest mix and its exact point, or None if that is too much work.

    This is Wolfe's method: add the row that scores worst, move to the nearest point
    on the flat through the chosen rows, and drop any row whose share runs out.
    `effort` is the fraction of `MAX_EXACT_WORK` that it may use.
    """
    if rows.size > MAX_EXACT_NUMBERS:
        return None
    support = np.flatnonzero(estimate)
    # Every float is a whole number times a power of two.
    values, places = np.unique(rows, return_inverse=True)
    ratios = [value.as_integer_ratio() for value in values.tolist()]
    unit = max(bottom for _, bottom in ratios)
    numbers = np.array([top * (unit // bottom) for top, bottom in ratios], dtype=object)
    whole = numbers[places]
    mix = np.array([Fraction(share) for share in estimate[support]])
    bits = int(np.abs(numbers).max()).bit_length() + 1
    work = 0.0
    while True:
        size = len(support)
        words = size * bits / 64 + 4
        work += size**3 * words**2 / 3 + 4 * rows.size * words
        if work > effort * MAX_EXACT_WORK:
            return None
        shares = _solve_for_ones(whole[support] @ whole[support].T + 1)
        total = shares.sum()
        goal = shares * Fraction(1, total)
        if (goal < 0).any():
            step = min(mix[goal < 0] / (mix - goal)[goal < 0])
            mix = mix + step * (goal - mix)
            kept = (mix > 0) | (goal > 0)
            support, mix = support[kept], mix[kept]
            continue
        point = shares @ whole[support]
        scores = whole @ point
        if scores.min() * total >= point @ point:
            answer = np.zeros(len(rows))
            answer[support] = goal
            return answer, point * Fraction(1, total * unit)
        support = np.append(support[goal > 0], scores.argmin())
        mix = np.array([*goal[goal > 0], Fraction(0)])


def _solve_for_ones(gram: NDArray) -> NDArray:
    """Return a positive whole multiple of x in `gram @ x = 1` (Bareiss's method)."""
    size = len(gram)
    table = np.column_stack([gram, np.ones(size, dtype=object)])
    # A zero pivot marks a row that depends on earlier ones; its share stays zero.
    pivots, determinant = [], 1
    for k in range(size):
        if table[k, k]:
            # The table is symmetric, so only its upper half is kept up to date.
            for i in range(k + 1, size):
                crossed = table[i, i:] * table[k, k] - table[k, i:] * table[k, i]
                table[i, i:] = crossed // determinant
            pivots.append(k)
            determinant = table[k, k]
    x = np.zeros(size, dtype=object)
    for k in reversed(pivots):
        x[k] = (table[k, -1] * determinant - table[k, :-1] @ x) // table[k, k]
    return x
