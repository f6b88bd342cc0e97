"""Each rule written straight from its definition, sharing no code with the library."""

import random

import numpy as np


def dot(a, b):
    total = 0.0
    for p, q in zip(a, b, strict=True):
        total += p * q
    return total


def pick(scores, tie="mistake"):
    if len(scores) > 1:
        return scores.index(max(scores))
    return int(scores[0] > 0 or (scores[0] == 0 and tie == "positive"))


def predict(state, x, tie="mistake"):
    return pick([dot(x, w) + b for w, b in state], tie)


def first_seed(random_state):
    return 1 + int(random.Random(random_state).random() * (2**31 - 2))


def orders(n_rows, shuffle, random_state):
    order = list(range(n_rows))
    seed = first_seed(random_state)
    while True:
        for i in reversed(range(1, n_rows)) if shuffle else ():
            seed = seed * 48271 % (2**31 - 1)
            j = seed * (i + 1) // 2**31
            order[i], order[j] = order[j], order[i]
        yield order


def changes(sums, biases, label, tie, margin):
    """Return {weight vector: +1 or -1} for one row."""
    if len(sums) > 1:
        biases = [b - margin if k == label else b for k, b in enumerate(biases)]
        rival = pick([s + b for s, b in zip(sums, biases, strict=True)])
        return {} if rival == label else {label: 1, rival: -1}
    sign = 1 if label else -1
    agreement = sign * (sums[0] + biases[0])
    forgiven = tie == ("positive" if label else "negative")
    return (
        {0: sign}
        if agreement < margin or (agreement == margin and not forgiven)
        else {}
    )


def states(
    X,
    y,
    max_iter,
    learning_rate=1.0,
    fit_bias=True,
    tie="mistake",
    margin=0.0,
    shuffle=False,
    random_state=0,
):
    """Return the state after every row of every pass. A state is [(weights, bias)]."""
    X, y = np.asarray(X, float).tolist(), list(y)
    state = [([0.0] * len(X[0]), 0.0)] * (max(y) + 1 if max(y) > 1 else 1)
    seen = []
    for _, order in zip(
        range(max_iter), orders(len(X), shuffle, random_state), strict=False
    ):
        for i in order:
            sums, state = [dot(X[i], w) for w, _ in state], list(state)
            for k, sign in changes(
                sums, [b for _, b in state], y[i], tie, margin
            ).items():
                w, b = state[k]
                step = sign * learning_rate
                state[k] = (
                    [p + step * q for p, q in zip(w, X[i], strict=True)],
                    b + step * fit_bias,
                )
            seen.append(state)
    return seen


def as_matrix(state):
    return np.array([[*w, b] for w, b in state])


def model_matrix(model):
    return np.column_stack([np.atleast_2d(model.weights_), np.atleast_1d(model.bias_)])


def tie_rich(seed, n_classes=2):
    """Sparse one-decimal rows, where the order of a sum decides many a mistake."""
    random = np.random.RandomState(seed)
    n_rows, n_features = random.randint(8, 30), random.choice([1, 2, 5, 9, 17, 40])
    X = random.randint(-3, 4, (n_rows, n_features)) / 10
    X *= random.rand(n_rows, n_features) < 0.7
    return X, random.permutation(np.arange(n_rows) % n_classes)


def some_options(seed):
    chance = random.Random(seed)
    return {
        "learning_rate": chance.choice([1.0, 0.1]),
        "fit_bias": chance.random() < 0.5,
        "tie": chance.choice(["mistake", "negative", "positive"]),
        "margin": chance.choice([0.0, 0.0, 0.1]),
        "shuffle": chance.random() < 0.5,
        "random_state": seed,
    }
