"""The regions into which rows of two features divide the weights, with no bias."""

from math import atan2, cos, pi, sin

from perceptron_lib import rules


def labelling(rows: list, weights: list) -> list:
    """Return the class that these weights give each row, or None for a tie."""
    scores = [rules.score(x, weights, 0) for x in rows]
    return [int(score > 0) if score else None for score in scores]


def wedges(rows: list) -> list:
    """Return each region's first and last angle, and the labelling that it gives."""
    walls: list = []
    for x in rows:
        # Rows in line with the origin share a wall, and a row of zeros has none.
        if any(x) and all(x[0] * other[1] != x[1] * other[0] for other in walls):
            walls.append(x)
    angles = sorted(atan2(x[0], -x[1]) % pi for x in walls)
    angles += [angle + pi for angle in angles]
    found = []
    for start, end in zip(angles, angles[1:] + [a + 2 * pi for a in angles[:1]]):
        middle = (start + end) / 2
        labels = labelling(rows, [cos(middle), sin(middle)])
        found.append({"start": start, "end": end, "labels": labels})
    return found


def one_more_row(rows: list) -> list:
    """Return the regions, and mark the halves of those that the last row cut."""
    regions = wedges(rows)
    earlier = [region["labels"][:-1] for region in regions]
    for region, labels in zip(regions, earlier):
        region["halved"] = earlier.count(labels) == 2
    return regions
