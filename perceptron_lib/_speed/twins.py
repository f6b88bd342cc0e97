"""Quicker routes to the plain functions' answers, with Numba or without it."""

from math import inf, isfinite
from typing import Any

import numpy as np

from .. import _arrays, dual, mistakes, rules, shuffling
from .._arrays import chunks
from .engine import Function, aligned_zeros, compiled, ready, rebuilt
from .rounding import doubt, length
from .skipping import LOOK_AHEAD, doubtful_rows

# Compiled code cannot see Ctrl-C, so it is given about this many products at a time.
WORK_AT_ONCE = 2**22
_SECONDS_PER_SCORE, _SECONDS_PER_PRODUCT = 1e-6, 1e-9
_FITS_IN_CACHE, _TILE_WIDTH = 2**15, 256


def _score(x: Any, weights: Any, bias: float) -> float:
    return float(np.add.accumulate(weights * x)[-1]) + bias


def _add(weights: Any, amount: float, x: Any) -> None:
    weights += amount * x


def _pick(x: Any, label: int, weights: Any, biases: Any, settings: Any) -> int:
    return rules.pick(x, int(label), weights.tolist(), biases.tolist(), settings)


_long_rows_iteration = rebuilt(rules.one_iteration, {"score": _score, "add": _add})
_numpy_dual_iteration = rebuilt(dual.dual_iteration, {"pick": _pick, "add": _add})


def one_iteration(
    X: Any, y: Any, order: Any, weights: Any, biases: Any, settings: rules.Settings
) -> Any:
    # On a small table every tenth of a microsecond here counts.
    run = ready.get("iteration") or compiled(
        "iteration", (len(order) * len(biases) + 10) * _SECONDS_PER_SCORE
    )
    if len(order) > (batch := WORK_AT_ONCE // (weights.size + 64) + 1):
        pairs, copy = bytearray(), _aligned(weights)
        for part in chunks(len(order), 1, batch):
            found = one_iteration(X, y, order[part], copy, biases, settings)
            pairs += np.asarray(found, np.int32).tobytes()
        weights[:] = copy
        return np.frombuffer(pairs, np.int32).reshape(-1, 2)
    if run:  # Numba takes a plain tuple much sooner than a named one.
        return run(X, y, order, weights, biases, (*settings,))
    skipping = len(biases) == 1 and len(order) > LOOK_AHEAD
    if skipping:
        order = doubtful_rows(X, y, order, weights, biases, settings.margin)
    y, biases = memoryview(y), memoryview(biases)
    if skipping or X.shape[1] > 12 or X.size > 10_000:
        return _long_rows_iteration(X, y, order, weights, biases, settings)
    lists = weights.tolist()  # On short rows NumPy costs more than it saves.
    found = rules.one_iteration(X.tolist(), y, order.tolist(), lists, biases, settings)
    weights[:] = lists
    return found


def shuffle(order: Any, seed: int) -> int:
    run = ready.get("shuffle") or compiled("shuffle", len(order) * _SECONDS_PER_SCORE)
    if run:
        return run(order, seed)
    return shuffling.shuffle(memoryview(order), seed)  # type: ignore[arg-type]


def hurry(run: Any) -> None:
    """On a small table, Python's loop costs more than the rule. Make many at a time."""
    most = WORK_AT_ONCE // (len(run.y) * (run.weights.size + 64))
    if most > 1 and ready.get("iteration") and (many := compiled("iterations", inf)):
        arguments = run.X, run.y, run.order, run.weights, run.biases, (*run.settings,)
        most, seed = min(most, run.max_iter - run.n_iter), run.shuffled and run.seed
        n_iter, n_updates, seed = many(most, int(seed), *arguments)
        run.n_iter, run.n_updates = run.n_iter + n_iter, run.n_updates + n_updates
        run.seed = seed or run.seed


def _replaying(function: Function) -> Function:
    """Make the twin of a function that goes through a record of mistakes."""
    with_numpy = rebuilt(function, {"add": _add})

    def twin(X: Any, y: Any, record: mistakes.Mistakes, *rest: Any) -> Any:
        run = compiled(function.__name__, len(record.rows) * 4 * _SECONDS_PER_SCORE)
        return (run or with_numpy)(X, y, record, *rest)

    return twin


repeat = _replaying(mistakes.repeat)


def dual_iteration(columns: Any, y: Any, order: Any, scores: Any, *rest: Any) -> Any:
    seconds = (
        len(order) * (len(scores) / 2 + columns.size / 20_000) * _SECONDS_PER_SCORE
    )
    run = compiled("dual_iteration", seconds)
    if not run or columns.size <= 4 * _FITS_IN_CACHE:
        return (run or _numpy_dual_iteration)(columns, y, order, scores, *rest)
    # Each update would read the whole table. So find the mistakes among these rows
    # alone, and then apply them all to one small part of the table after another.
    steps, (biases, settings, kernel) = np.arange(len(order), dtype=np.int32), rest
    own = columns.take(order, axis=1)
    found = run(own, y[order], steps, scores.take(order, axis=1), *rest)
    at, picked = np.array(found, np.int32).reshape(-1, 2).T.copy()
    record = mistakes.Mistakes(at, steps[: len(at)], picked)
    X, labels, once = own.T[at], y[order[at]], np.ones(len(at))
    for part in chunks(len(y) if found else 0, len(at), 4 * _FITS_IN_CACHE):
        values, sums = kernel_table(columns[:, part], X, kernel), scores[:, part].copy()
        repeat(values, labels, record, once, sums, biases.copy(), settings)
        scores[:, part] = sums
    return np.column_stack([order[at], picked])


def _aligned(numbers: np.ndarray) -> np.ndarray:
    copy = aligned_zeros(*numbers.shape)
    copy[:] = numbers
    return copy


def kernel_table(columns: Any, X: Any, kernel: dual.Kernel) -> np.ndarray:
    run = compiled("kernel_table", len(X) * columns.size * _SECONDS_PER_PRODUCT)
    table, X = np.empty((len(X), columns.shape[1])), np.array(X, order="C")
    for across in chunks(len(table.T), 1, _TILE_WIDTH if run else _FITS_IN_CACHE):
        tile = _aligned(columns[:, across])
        for down in chunks(len(X), tile.shape[1], _FITS_IN_CACHE):
            table[down, across] = (run or dual.kernel_table)(tile, X[down], kernel)
    return table


def all_scores(X: Any, weights: Any, biases: Any) -> np.ndarray:
    run = compiled("all_scores", len(X) * weights.size * 2 * _SECONDS_PER_PRODUCT)
    scores, per_row = np.empty((len(weights), len(X))), X.shape[1] // 32
    for part in chunks(len(X), max(len(weights), per_row)):
        if run:
            scores[:, part] = run(X[part], weights.copy(), biases.copy())
        elif scores[:, part].size < 200:  # Too few to be worth a loop over features.
            sums = np.add.accumulate(weights[:, None] * X[part], axis=2)
            scores[:, part] = sums[..., -1] + biases[:, None]
        else:
            scores[:, part] = _arrays.all_scores(X[part], weights, biases)
    if not np.isfinite(scores).all():
        raise OverflowError
    return scores


def predictions(X: Any, weights: Any, biases: Any, tie_class: int) -> np.ndarray:
    """A matrix product settles most rows. Those too close to call are scored again."""
    n_states, n_vectors, n_features = weights.shape
    weights, biases = weights.reshape(-1, n_features), biases.ravel()
    weights_length, biases_length = length(weights), length(biases)
    picked = np.empty((n_states, len(X)), np.min_scalar_type(n_vectors))
    for part in chunks(len(X), max(len(weights), n_features // 2)):
        rows, picks = X[part], picked[:, part]
        error = doubt(n_features, length(rows) * weights_length + biases_length)
        scores = weights @ rows.T
        scores += biases[:, None]
        if n_vectors == 1:
            picks[:] = scores > 0
            sure = np.abs(scores, out=scores) > error
        else:
            scores = scores.reshape(n_states, n_vectors, -1)
            leaders = scores >= scores.max(axis=1, keepdims=True) - 2 * error
            picks[:] = np.arange(n_vectors, dtype=np.float32) @ leaders
            sure = leaders.sum(axis=1, dtype=np.int32) == 1
        if not (isfinite(error) and sure.all()):
            again = ~sure.all(axis=0) | (not isfinite(error))
            exact = all_scores(rows[again], weights, biases)
            exact = exact.reshape(n_states, n_vectors, -1)
            picks[:, again] = _arrays.classify(exact, tie_class)
    return picked


def distinct(labels: Any) -> tuple[np.ndarray, np.ndarray]:
    """Avoid sorting, which costs more than an iteration over short rows."""
    other = labels != labels[0]
    second = other.argmax()
    if other[second] and np.array_equal(labels == labels[second], other):
        classes = np.sort(labels[[0, second]])
        return classes, (other ^ (labels[0] == classes[1])).view(np.uint8)
    if labels.dtype.kind == "i" and labels.min() >= 0 and labels.max() < 255:
        present = np.bincount(labels) > 0
        numbers = (np.cumsum(present) - 1).astype(np.uint8).take(labels)
        return np.flatnonzero(present).astype(labels.dtype), numbers
    return _arrays.distinct(labels)


TWINS: dict[Function, Function] = {
    rules.one_iteration: one_iteration,
    shuffling.shuffle: shuffle,
    mistakes.replay: _replaying(mistakes.replay),
    mistakes.repeat: repeat,
    dual.dual_iteration: dual_iteration,
    dual.kernel_table: kernel_table,
    _arrays.all_scores: all_scores,
    _arrays.predictions: predictions,
    _arrays.distinct: distinct,
}
