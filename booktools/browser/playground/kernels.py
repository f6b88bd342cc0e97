"""The rule in dual form, as in the library's dual.py: it keeps every row's score.

The scores are floats. In exact arithmetic, a call that is too close for them is settled
afresh from the whole numbers.
"""

from math import exp

from perceptron_lib import rules

from .run import EXACT, Run, Work, winners

# Far more than rounding can add in one update, as a part of the largest kernel value.
DOUBT = 1e-9


class KernelRun(Run):
    """`weights` holds each row's score, and `gains` how often each row was added."""

    rows_at_once = 5
    largest = 1.0  # of the kernel's values

    def __init__(self, state: dict, arithmetic: str) -> None:
        super().__init__(state, arithmetic)
        self.settings = rules.Settings(
            self.settings.rate, self.has_bias, 0, self.tie_class
        )
        self.weights, self.biases = self.zeros(len(self.y))
        self.gains = self.zeros(len(self.y))[0]
        self.known: dict = {}

    def kernel(self, z1: float, z2: float) -> list:
        """Return the kernel of one place with every row."""
        raise NotImplementedError

    def exact_score(self, gains: list, row: int) -> float:
        """Return a number with the sign of a row's true score, or 0 for a true tie."""
        raise NotImplementedError

    def values(self, row: int) -> list:
        if row not in self.known:
            self.known[row] = self.kernel(*self.places[row])
        return self.known[row]

    def scores(self, row: int) -> list:
        """Return a row's scores or, in a close call, numbers in their true order."""
        scores = [sums[row] + bias for sums, bias in zip(self.weights, self.biases)]
        if self.arithmetic != EXACT:
            return scores
        doubt = DOUBT * self.largest * (len(self.rows) + self.rows_at_once)
        if len(scores) == 1:
            if abs(scores[0]) > doubt:
                return scores
            return [self.exact_score(self.gains[0], row)]
        _, second, top = sorted(scores)
        if top - second > doubt:
            return scores
        return [
            sum([self.beats(own, other, row) for other in self.gains])
            for own in self.gains
        ]

    def beats(self, own: list, other: list, row: int) -> bool:
        return self.exact_score([a - b for a, b in zip(own, other)], row) > 0

    def visit(self, rows: list) -> list:
        mistakes, settings, zeros = [], self.settings, [0] * self.n_vectors
        for row in rows:
            # The scores are ready, so they pass for the biases of a row of no features.
            label, scores = self.y[row], self.scores(row)
            picked = rules.pick([], label, zeros, scores, settings)
            if picked != label:
                values = self.values(row)
                rules.update(values, label, picked, self.weights, self.biases, settings)
                self.count(row, label, picked)
                mistakes.append((row, picked))
        return mistakes

    def count(self, row: int, label: int, picked: int) -> None:
        """Make the same update to `gains`, where a row stands for itself alone."""
        column = [[gains[row]] for gains in self.gains]
        rules.update([1], label, picked, column, [], rules.Settings(1, False, 0, 0))
        for gains, (gain,) in zip(self.gains, column):
            gains[row] = gain

    def predict(self) -> Work:
        """Add up the scores afresh, in the library's order, and predict every row."""
        rate, n_rows = self.settings.rate, len(self.y)
        self.weights = self.zeros(n_rows)[0]
        self.biases = [sum(gains) * rate * self.has_bias for gains in self.gains]
        for sums, gains in zip(self.weights, self.gains):
            for row, gain in enumerate(gains):
                if gain:
                    rules.add(sums, gain * rate, self.values(row))
                    yield "Predicting", row / n_rows
        predicted = []
        for row in range(n_rows):
            predicted += winners([[s] for s in self.scores(row)], self.tie_class)
            yield "Predicting", row / n_rows
        return predicted

    def confirm(self) -> Work:
        """Rounded sums can turn a tie when they are added in another order."""
        return self.arithmetic == EXACT or (yield from self.predict()) == self.y


class QuadraticRun(KernelRun):
    """The kernel (x·z + 1)²."""

    def __init__(self, state: dict, arithmetic: str) -> None:
        super().__init__(state, arithmetic)
        self.largest = max([x1 * x1 + x2 * x2 + 1 for x1, x2 in self.places]) ** 2

    def kernel(self, z1: float, z2: float) -> list:
        bases = [x1 * z1 + x2 * z2 + 1 for x1, x2 in self.places]
        return [base * base for base in bases]

    def exact_score(self, gains: list, row: int) -> float:
        (z1, z2, _), one, total = self.X[row], self.unit**2, 0
        for gain, (x1, x2, _) in zip(gains, self.X):
            if gain:
                total += gain * (
                    (x1 * z1 + x2 * z2 + one) ** 2 + self.has_bias * one**2
                )
        return (total > 0) - (total < 0)


class GaussianRun(KernelRun):
    """The kernel exp(−|x − z|²)."""

    def kernel(self, z1: float, z2: float) -> list:
        gaps = [(x1 - z1) * (x1 - z1) + (x2 - z2) * (x2 - z2) for x1, x2 in self.places]
        if self.arithmetic == EXACT:
            return [exp(-gap) for gap in gaps]
        return [library_exp(gap) for gap in gaps]

    def exact_score(self, gains: list, row: int) -> float:
        """Powers of e can cancel only where their distances are equal."""
        (z1, z2, _), at_gap = self.X[row], {0: sum(gains) * self.has_bias}
        for gain, (x1, x2, _) in zip(gains, self.X):
            if gain:
                gap = (x1 - z1) ** 2 + (x2 - z2) ** 2
                at_gap[gap] = at_gap.get(gap, 0) + gain
        left = [gap for gap in at_gap if at_gap[gap]]
        # Measured from the nearest, or the pull of a distant row would round to 0.
        nearest, one = min(left, default=0), self.unit**2
        return sum([at_gap[gap] * exp((nearest - gap) / one) for gap in left])


def library_exp(gap: float) -> float:
    """Return exp(−gap), rounded just as the library's `exp_of_minus` rounds it."""
    step, value = min(gap, 800.0) / 1024, 1.0
    for term in range(17, 0, -1):
        value = 1 - value * step * (1 / term)
    for _ in range(10):
        value *= value
    return value
