"""What Numba compiles: the plain functions themselves, with a few quicker parts."""

import hashlib
from collections import namedtuple
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.np.unsafe.ndarray import to_fixed_tuple

from .. import dual, mistakes, rules
from .._arrays import dot_products
from ..rules import one_iteration, score
from ..shuffling import MODULUS, MULTIPLIER, shuffle
from .engine import Function, aligned_zeros, rebuilt
from .processor import LANES, borrowed, prefetch, quick_sums
from .rounding import doubt

_ROWS_AHEAD, _CACHE_LINE, _FETCHED_AT_ONCE = 6, 8, 128
_BLOCK, _STRIP = 96, 48  # The rows, and the features, that are turned at a time.
# The rule hands its settings on unopened, so they can carry what a prefetch needs.
Journey = namedtuple("Journey", "rate fit_bias margin tie_class X y order step")

_plain_pick, _plain_repeat, _plain_exp = rules.pick, mistakes.repeat, dual.exp_of_minus


def _pick(x: Any, label: int, weights: Any, biases: Any, settings: Any) -> int:
    """Pick a class that leads by more than rounding. Leave close calls to the rule."""
    _, _, margin, _, X, y, order, step = settings
    step[0] += 1
    row = order[min(step[0] + _ROWS_AHEAD, len(order) - 1)]
    upcoming = X[row]
    prefetch(y, row)
    prefetch(upcoming, len(x) - 1)
    for j in range(0, min(len(x), _FETCHED_AT_ONCE), _CACHE_LINE):
        prefetch(upcoming, j)
    if len(x) >= LANES and len(weights) == 1:
        total, size = quick_sums(x, weights[0])
        lead = total + (biases[0] - (margin if label == 1 else -margin))
        if abs(lead) > doubt(len(x), size + abs(biases[0]) + margin):
            return int(lead > 0)
    elif len(x) >= LANES:
        leader, top, second, sizes = 0, -np.inf, -np.inf, 0.0
        for k in range(len(weights)):
            if len(x) > _FETCHED_AT_ONCE:  # The classes take turns to fetch the rest.
                start = _FETCHED_AT_ONCE + k * _CACHE_LINE
                for j in range(start, len(x), len(weights) * _CACHE_LINE):
                    prefetch(upcoming, j)
            total, size = quick_sums(x, weights[k])
            bias = biases[k] - margin if k == label else biases[k]
            total, sizes = total + bias, sizes + (size + abs(bias))
            leader = k if total > top else leader
            top, second = max(top, total), max(second, min(top, total))
        if top - second > doubt(len(x), sizes):
            return leader
    return _plain_pick(x, label, weights, biases, settings)


def _next_seed(seed: int) -> int:
    """2**31 leaves a remainder of 1, so the high bits can be added to the low ones."""
    folded = (seed * MULTIPLIER & MODULUS) + (seed * MULTIPLIER >> 31)
    return (folded & MODULUS) + (folded >> 31)


def iteration(X: Any, y: Any, order: Any, weights: Any, biases: Any, plain: Any) -> Any:
    pairs = np.empty((len(order) + 1, 2), np.int32)
    X, y, order, step = borrowed(X), borrowed(y), borrowed(order), borrowed(pairs[-1])
    step[0] = 0  # The spare line counts the visits.
    settings: Any = Journey(*(*plain, X, y, order, step))
    found = one_iteration(X, y, order, borrowed(weights), borrowed(biases), settings)
    for k, (row, picked) in enumerate(found):
        pairs[k, 0], pairs[k, 1] = row, picked
    return pairs[: len(found)]


def iterations(most: int, seed: int, *arguments: Any) -> tuple[int, int, int]:
    """Stop short of a clean iteration. A seed of 0 means no shuffling."""
    n_updates = 0
    for done in range(most):
        next_seed = shuffle(arguments[2], seed) if seed else 0
        found = iteration(*arguments)
        if len(found) == 0:  # It changed nothing, so `fit` can make it again.
            return done, n_updates, seed
        n_updates, seed = n_updates + len(found), next_seed
    return most, n_updates, seed


def repeat(
    X: Any, y: Any, record: Any, times: Any, weights: Any, biases: Any, settings: Any
) -> None:
    weights, biases = borrowed(weights), borrowed(biases)
    _plain_repeat(borrowed(X), borrowed(y), record, times, weights, biases, settings)


def _table_of_sums(term: Function) -> Function:
    """Make the twin of a sum over features. It takes eight between load and store."""
    term = _inlined(term)

    def sums(columns: Any, X: Any) -> Any:
        table, whole = np.zeros((len(X), columns.shape[1])), len(columns) // 8 * 8
        lines, columns, X = borrowed(table), borrowed(columns), borrowed(X)
        for j in range(0, whole, 8):
            for row, line in enumerate(lines):
                x: Any = to_fixed_tuple(X[row, j:], 8)  # type: ignore[call-arg]
                for i in range(len(line)):
                    total = line[i]
                    for k in range(8):
                        total += term(columns[j + k, i], x[k])
                    line[i] = total
        for j in range(whole, len(columns)):
            for row, line in enumerate(lines):
                value = X[row, j]
                for i in range(len(line)):
                    line[i] += term(columns[j, i], value)
        return table

    return _inlined(sums)


def _exp_of_minus(table: Any) -> Any:
    numbers = table.ravel()
    for i in range(len(numbers)):
        numbers[i] = _plain_exp(numbers[i])
    return table


def all_scores(X: Any, weights: Any, biases: Any) -> Any:
    scores, X = np.empty((len(weights), len(X))), borrowed(X)
    if len(weights) == 1:  # Too little arithmetic to repay turning X on its side.
        vector, bias = borrowed(weights)[0], biases[0]
        for row in range(len(X)):
            scores[0, row] = score(X[row], vector, bias)
        return scores
    room = aligned_zeros(min(_BLOCK, len(X)), X.shape[1]).ravel()
    for start in range(0, len(X), _BLOCK):
        rows = X[start : start + _BLOCK]
        columns = room[: rows.size].reshape(rows.T.shape)
        for first in range(0, len(columns), _STRIP):
            for i in range(len(rows)):
                x, strip = rows[i, first : first + _STRIP], borrowed(columns)[first:]
                for j in range(0, len(x), _CACHE_LINE):
                    prefetch(x, j + 16 * len(columns))
                for j in range(len(x)):
                    strip[j, i] = x[j]
        for k, sums in enumerate(dot_products(columns, weights)):
            np.add(sums, biases[k], scores[k, start : start + _BLOCK])
    return scores


def _inlined(function: Function) -> Function:
    options: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(function, forceinline=True, **options)


_PARTS = {
    "dot_products": _table_of_sums(lambda a, b: a * b),
    "squared_distances": _table_of_sums(lambda a, b: (a - b) * (a - b)),
    "exp_of_minus": _inlined(rebuilt(_exp_of_minus, {}, _inlined)),
}
_RULE = {
    "pick": _inlined(rebuilt(_pick, {}, _inlined)),
    "next_seed": _inlined(_next_seed),
}
# None may return a tuple of arrays: Numba would turn Ctrl-C into a SystemError.
_ENTRIES = {
    "iteration": (iteration, _RULE),
    "shuffle": (shuffle, _RULE),
    "replay": (mistakes.replay, {}),
    "repeat": (repeat, {}),
    "dual_iteration": (dual.dual_iteration, _PARTS),
    "kernel_table": (dual.kernel_table, _PARTS),
    "all_scores": (all_scores, _PARTS),
    "iterations": (iterations, _RULE),
}
_SOURCES = sorted(Path(__file__).parents[1].rglob("*.py"))
_VERSION = hashlib.sha256(b"".join(map(Path.read_bytes, _SOURCES))).hexdigest()[:12]


@cache
def entry(name: str) -> Function | None:
    """Return a function that compiles on its first call, and keeps its code on disk."""
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        return None
    function = rebuilt(*_ENTRIES[name], _inlined)
    # Numba notices edits to the function's own file only. Its cache is filed by name,
    # so a name that depends on every source file keeps stale code from being loaded.
    function.__qualname__ = f"{name}_{_VERSION}"
    try:
        return numba.njit(function, cache=True, nogil=True)
    except RuntimeError:  # There is no folder that the cache may be written to.
        return numba.njit(function, nogil=True)
