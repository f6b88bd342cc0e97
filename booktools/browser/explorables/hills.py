"""The dual form with a Gaussian kernel, and no bias."""

from math import exp

from perceptron_lib import rules

SETTINGS = rules.Settings(1, False, 0, rules.NEITHER)


def train(points: list, gamma: float, max_iter: int) -> dict:
    """Return how many updates each row has caused, and the rows still wrong."""
    counts, scores = [0] * len(points), [0.0] * len(points)
    hills: dict = {}

    def is_wrong(row: int) -> bool:
        # A row's score is ready, so it passes for the bias of a row of no features.
        label = points[row][2]
        return rules.pick([], label, [[]], [scores[row]], SETTINGS) != label

    for _ in range(max_iter):
        earlier = sum(counts)
        for row, (z1, z2, label) in enumerate(points):
            if is_wrong(row):
                if row not in hills:
                    gaps = [(x1 - z1) ** 2 + (x2 - z2) ** 2 for x1, x2, _ in points]
                    hills[row] = [exp(-gamma * gap) for gap in gaps]
                rules.update(hills[row], label, 1 - label, [scores], [], SETTINGS)
                counts[row] += 1
        if sum(counts) == earlier:
            break
    return {"counts": counts, "wrong": list(filter(is_wrong, range(len(points))))}
