"""Call the library's rule on a figure's rows.

A *point* is a row with its class number after it, and a *state* has a list for each
class (or one list for two classes) of the weights with the bias after them.
"""

from perceptron_lib import rules

TIES = {"negative": 0, "positive": 1, "mistake": rules.NEITHER}


def unpack(lists: list) -> tuple:
    """Part the last number of each list from the rest."""
    return [numbers[:-1] for numbers in lists], [numbers[-1] for numbers in lists]


def scores(points: list, state: list) -> list:
    """Return each point's list of scores."""
    weights, biases = unpack(state)
    return [
        [rules.score(x, own, bias) for own, bias in zip(weights, biases)]
        for x in unpack(points)[0]
    ]


def wrong(points: list, state: list, tie: str = "mistake") -> list:
    """Return the numbers of the points on which the rule would update."""
    weights, biases = unpack(state)
    settings = rules.Settings(1, True, 0, TIES[tie])
    return [
        row
        for row, (x, label) in enumerate(zip(*unpack(points)))
        if rules.pick(x, label, weights, biases, settings) != label
    ]


def train(
    points: list, state: list, max_iter: int, fit_bias: bool, tie: str = "mistake"
) -> dict:
    """Train from this state at a rate of 1. Return each update, and how it ended."""
    (X, y), (weights, biases) = unpack(points), unpack(state)
    settings = rules.Settings(1, fit_bias, 0, TIES[tie])
    updates: list = []
    for iteration in range(max_iter):
        earlier = len(updates)
        for row in range(len(X)):
            # One row at a time, so that the state can be noted after each update.
            if rules.one_iteration(X, y, [row], weights, biases, settings):
                after = [own + [bias] for own, bias in zip(weights, biases)]
                visit = iteration * len(X) + row
                updates.append({"visit": visit, "row": row, "state": after})
        if len(updates) == earlier:
            return {"updates": updates, "converged": True}
    return {"updates": updates, "converged": False}
