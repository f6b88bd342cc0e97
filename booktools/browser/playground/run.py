"""One run of training on the playground's points, and the record of its mistakes."""

from perceptron_lib import rules, shuffling

# Long work is a generator. It often yields what it is doing and how far it has got.
try:
    from collections.abc import Generator, Sequence
    from typing import Any, TypeAlias

    Work: TypeAlias = Generator[Any, None, Any]
except ImportError:  # MicroPython, which ignores annotations
    globals()["Work"] = None

# Three kinds of arithmetic. ROUNDED is the library's, on the points as they are. SCALED
# is the library's too, on points multiplied up to whole numbers and at a rate of 1: the
# weights start from zero, so the rate only scales them. EXACT is SCALED in Python's own
# whole numbers, which are never rounded.
ROUNDED, SCALED, EXACT = "rounded", "scaled", "exact"
TIE_CLASSES = {"mistake": rules.NEITHER, "negative": 0, "positive": 1}
# What the library makes of random_state=0 to 9, by a generator that MicroPython lacks.
FIRST_SEEDS = [
    1813382117,
    288545017,
    2053067964,
    511025146,
    506909413,
    1337671203,
    1703684856,
    695425567,
    486847126,
    994300729,
]


def as_decimal(number: object) -> tuple[int, int]:
    """Return a number's digits as written, and how many of them follow the point."""
    digits, _, exponent = str(number).partition("e")
    whole, _, fraction = digits.partition(".")
    fraction = fraction.rstrip("0")
    return int(whole + fraction), len(fraction) - int(exponent or 0)


def copied(weights: list, biases: list) -> tuple[list, list]:
    """Return weights and biases that can be changed without harm to these."""
    return [list(vector) for vector in weights], list(biases)


def finish(work: Work) -> Any:
    """Do some long work without a pause, and return its answer."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value


class Run:
    """The plain rule, which every variant with a straight boundary starts from."""

    rows_at_once = 200

    def __init__(self, state: dict, arithmetic: str) -> None:
        points, self.state, self.arithmetic = state["points"], state, arithmetic
        self.labels = sorted({label for _, _, label in points})
        self.y = [self.labels.index(label) for _, _, label in points]
        self.n_vectors = 1 if len(self.labels) == 2 else len(self.labels)
        self.has_bias, self.tie_class = state["bias"] == "on", TIE_CLASSES[state["tie"]]
        self.n_visits = state["limit"] * len(points)

        written = [(as_decimal(x1), as_decimal(x2)) for x1, x2, _ in points]
        self.decimals = max([max(x1[1], x2[1]) for x1, x2 in written])
        self.places = [(float(x1), float(x2)) for x1, x2, _ in points]
        self.X: list
        if arithmetic == ROUNDED:
            self.unit, self.X = 1, [[x1, x2, 0] for x1, x2 in self.places]
            rate, fit_bias = float(state["rate"]), self.has_bias
        else:  # The bias is the weight of a third feature, which is scaled up too.
            self.unit, kind = 10**self.decimals, int if arithmetic == EXACT else float
            self.X = [
                [kind(digits * 10 ** (self.decimals - n)) for digits, n in point]
                + [self.unit * self.has_bias]
                for point in written
            ]
            rate, fit_bias = 1, False
        self.settings = rules.Settings(rate, fit_bias, 0, self.tie_class)
        self.weights, self.biases = self.zeros(3)

        # For each mistake: how many visits came before it, its row, and the wrong pick.
        self.visits: list[int] = []
        self.rows: list[int] = []
        self.picked: list[int] = []
        self.counts: list[int] = []  # of the mistakes in each iteration
        self.openings: list = []  # the weights and biases as each iteration began
        self.converged = False

    def zeros(self, width: int) -> tuple[list, list]:
        """Return weights and biases to start from."""
        return [[0] * width for _ in range(self.n_vectors)], [0] * self.n_vectors

    def train(self) -> Work:
        """Make iterations until one is clean, or there may be no more."""
        order, seed = list(range(len(self.y))), FIRST_SEEDS[self.state["seed"]]
        while len(self.counts) < self.state["limit"] and not self.converged:
            if self.state["order"] == "shuffled":
                seed = shuffling.shuffle(order, seed)
            self.openings.append(copied(self.weights, self.biases))
            visited, earlier, place = len(self.counts) * len(order), len(self.rows), 0
            for start in range(0, len(order), self.rows_at_once):
                for row, picked in self.visit(order[start : start + self.rows_at_once]):
                    place = order.index(row, place)
                    self.visits.append(visited + place)
                    self.rows.append(row)
                    self.picked.append(picked)
                yield "Training", (visited + start) / self.n_visits
            self.counts.append(len(self.rows) - earlier)
            self.converged = self.counts[-1] == 0 and (yield from self.confirm())

    def visit(self, rows: list) -> list:
        """Learn from these rows, and return the mistakes."""
        X, y, weights, biases = self.X, self.y, self.weights, self.biases
        return rules.one_iteration(X, y, rows, weights, biases, self.settings)

    def confirm(self) -> Work:
        """Say whether a clean iteration ends the run."""
        yield "Training", 1
        return True

    def repeat(
        self, k: int, weights: list, biases: list, settings: rules.Settings
    ) -> None:
        """Make update number `k` again, on these weights and biases."""
        row = self.rows[k]
        rules.update(
            self.X[row], self.y[row], self.picked[k], weights, biases, settings
        )

    def lines(self, weights: list, biases: list) -> list:
        """Return (w1, w2, b) for each weight vector, in the units of `X`."""
        return [(w[0], w[1], w[2] * self.unit + b) for w, b in zip(weights, biases)]

    def states(self) -> Work:
        """Yield the lines at the start, and then after each update."""
        weights, biases = self.zeros(3)
        yield self.lines(weights, biases)
        for k in range(len(self.rows)):
            self.repeat(k, weights, biases, self.settings)
            yield self.lines(weights, biases)


def scores_of(lines: list, X: list) -> list:
    """Return each line's score for every row. This is `rules.score`, many at a time."""
    return [[w1 * x1 + w2 * x2 + b for x1, x2, _ in X] for w1, w2, b in lines]


def winners(scores: Sequence, tie_class: int) -> list:
    """Turn the scores of one weight vector, or of three, into predicted classes."""
    if len(scores) > 1:
        return [0 if b <= a >= c else 1 if b >= c else 2 for a, b, c in zip(*scores)]
    if tie_class == 1:
        return [1 if score >= 0 else 0 for score in scores[0]]
    return [1 if score > 0 else 0 for score in scores[0]]
