"""Separating line or witness, for two classes in the plane.

Points on a grid of halves, quarters and so on multiply without rounding, so whether
the hulls meet is decided exactly.
"""


def turn(a: list, b: list, c: list) -> float:
    """Positive if c lies to the left of the way from a to b, and zero if in line."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def hull(places: list) -> list:
    """Return the corners, anticlockwise: the lower chain and then the upper."""
    ordered = [list(place) for place in sorted({tuple(place) for place in places})]
    corners = []
    for sweep in ordered, ordered[::-1]:
        chain: list = []
        for place in sweep:
            while len(chain) > 1 and turn(chain[-2], chain[-1], place) <= 0:
                chain.pop()
            chain.append(place)
        corners += chain[:-1]
    return corners or ordered


def edges(corners: list) -> list:
    """Return each side, as its two ends."""
    return [(corners[k - 1], corners[k]) for k in range(len(corners))]


def holds(corners: list, place: list) -> bool:
    """Say whether a hull holds a place. The box settles it for a hull with no area."""
    boxed = all(
        min(c[j] for c in corners) <= place[j] <= max(c[j] for c in corners)
        for j in (0, 1)
    )
    return boxed and all(turn(a, b, place) >= 0 for a, b in edges(corners))


def along(a: list, b: list, share: float) -> list:
    """Return the place that lies this share of the way from a to b."""
    return [a[j] + share * (b[j] - a[j]) for j in (0, 1)]


def shared_places(first: list, second: list) -> list:
    """Return the corners of what two hulls have in common."""
    shared = [place for place in first if holds(second, place)]
    shared += [place for place in second if holds(first, place)]
    for a, b in edges(first):
        for c, d in edges(second):
            of_a, of_b = turn(c, d, a), turn(c, d, b)
            if of_a * of_b < 0 and turn(a, b, c) * turn(a, b, d) < 0:
                shared.append(along(a, b, of_a / (of_a - of_b)))
    return shared


def squared_gap(ends: list) -> float:
    """Return the squared length of a segment."""
    return sum((ends[0][j] - ends[1][j]) ** 2 for j in (0, 1))


def foot(place: list, a: list, b: list) -> list:
    """Return the nearest place on the segment from a to b."""
    reach = sum((place[j] - a[j]) * (b[j] - a[j]) for j in (0, 1))
    return along(a, b, min(1, max(0, reach / (squared_gap([a, b]) or 1))))


def mixture(corners: list, place: list) -> list:
    """Return [x1, x2, share] for up to three corners that mix to make a place."""
    if len(corners) < 3:
        a, b = corners[0], corners[-1]
        share = (squared_gap([a, place]) / (squared_gap([a, b]) or 1)) ** 0.5
        return [a + [1 - share], b + [share]]
    # Of a fan of triangles, take the one that holds the place most surely.
    a, fan = corners[0], []
    for b, c in zip(corners[1:], corners[2:]):
        opposite = (a, b, c), (b, c, a), (c, a, b)
        fan.append([p + [turn(q, r, place) / turn(a, b, c)] for p, q, r in opposite])
    return max(fan, key=lambda parts: min(part[2] for part in parts))


def evidence(points: list) -> dict:
    """Return both hulls, and a witness or else the shortest segment and its line."""
    first, second = (hull([p[:2] for p in points if p[2] == k]) for k in (0, 1))
    found: dict = {"hulls": [first, second]}
    if not (first and second):
        return found
    if shared := shared_places(first, second):
        found["witness"] = [sum(p[j] for p in shared) / len(shared) for j in (0, 1)]
        found["mixtures"] = [mixture(own, found["witness"]) for own in (first, second)]
        found["crossed"] = not any(place in first + second for place in shared)
        return found
    segments = [[p, foot(p, *side)] for p in first for side in edges(second)]
    segments += [[foot(q, *side), q] for q in second for side in edges(first)]
    p, q = found["segment"] = min(segments, key=squared_gap)
    bias = (p[0] ** 2 + p[1] ** 2 - q[0] ** 2 - q[1] ** 2) / 2
    found["state"] = [[q[0] - p[0], q[1] - p[1], bias]]
    return found
