"""Which class holds the ground where, for a boundary that is not one straight line.

The view is ruled with lines, first across it and then up it. For each line the answer
is a list of [how far along, the class that begins there].
"""

from math import exp

from perceptron_lib import rules

from .kernels import KernelRun, QuadraticRun
from .run import Run, Work, scores_of, winners
from .variants import add_votes, elected, voters

CELLS, HALVINGS = 32, 2
TICKS = 1000  # the places along a line at which a voter can change its mind
SHADING = "Shading the plane"


def rulings(view: list) -> list:
    """Return the x1 and the x2 of the lines, nudged off all round numbers."""
    left, bottom, size = view
    return [
        [low + size * (k / CELLS + nudge) for k in range(CELLS + 1)]
        for low, nudge in ((left, 2**0.5 * 1e-7), (bottom, 3**0.5 * 1e-7))
    ]


def handovers(start: tuple, end: tuple, first: int, last: int) -> list:
    """Return (how far, from, to) for each change of class between two places."""
    if len(start) == 1:
        return [(start[0] / ((start[0] - end[0]) or 1), first, last)]

    def meeting(a: int, b: int) -> tuple:
        lead = start[a] - start[b]
        return lead / ((lead - (end[a] - end[b])) or 1), a, b

    third, direct = 3 - first - last, meeting(first, last)
    leads = start[third] - start[first], end[third] - end[first]
    if leads[0] + direct[0] * (leads[1] - leads[0]) > 0:
        return [meeting(first, third), meeting(third, last)]
    return [direct]


def of_votes(run: Run) -> Work:
    """A vote changes only on a voter's own line, so those lines are followed."""
    xs, ys = ([v * run.unit for v in values] for values in rulings(run.state["view"]))
    starts = [(xs[0], y, 0) for y in ys] + [(x, ys[0], 0) for x in xs]
    ends = [(xs[-1], y, 0) for y in ys] + [(x, ys[-1], 0) for x in xs]
    opening = [[0] * len(starts) for _ in run.labels]
    swings: list = [{} for _ in starts]
    for lines, votes, progress in voters(run, SHADING):
        at_start, at_end = scores_of(lines, starts), scores_of(lines, ends)
        firsts, lasts = winners(at_start, run.tie_class), winners(at_end, run.tie_class)
        add_votes(opening, firsts, votes)
        for swing, start, end, first, last in zip(
            swings, zip(*at_start), zip(*at_end), firsts, lasts
        ):
            if first != last:
                for along, loser, gainer in handovers(start, end, first, last):
                    change = swing.setdefault(round(along * TICKS), [0, 0, 0])
                    change[loser] -= votes
                    change[gainer] += votes
        yield progress
    ground = []
    for line, swing in enumerate(swings):
        ticks = [tick for tick in range(TICKS + 1) if tick in swing]
        tally = [[counts[line]] for counts in opening]
        for k, counts in enumerate(tally):
            for tick in ticks:
                counts.append(counts[-1] + swing[tick][k])
        held = elected(tally, run.tie_class)
        changes = zip(ticks, held, held[1:])
        ground.append(
            [[0, held[0]]] + [[t / TICKS, b] for t, a, b in changes if a != b]
        )
        yield SHADING, 1
    return ground


class Quadratic:
    """One weight vector's scores. Multiplied out, they have only six terms."""

    def __init__(self, support: list, bias: float) -> None:
        self.bias = bias
        self.terms = [
            sum([gain * z1**i * z2**j for gain, z1, z2 in support])
            for i, j in ((2, 0), (1, 1), (0, 2), (1, 0), (0, 1), (0, 0))
        ]

    def heights(self, xs: list, ys: list) -> Work:
        """Yield the scores along each line across."""
        s11, s12, s22, s1, s2, s0 = self.terms
        for y in ys:
            slope, level = 2 * (s12 * y + s1), (s22 * y + 2 * s2) * y + s0 + self.bias
            yield [(s11 * x + slope) * x + level for x in xs]


class Hills:
    """The same for the Gaussian kernel. A hill is a bell across, times a bell up."""

    def __init__(self, support: list, bias: float) -> None:
        self.support, self.bias = support, bias

    def heights(self, xs: list, ys: list) -> Work:
        bells = [[exp((z1 - x) * (x - z1)) for _, z1, _ in self.support] for x in xs]
        for y in ys:
            peaks = [gain * exp((z2 - y) * (y - z2)) for gain, _, z2 in self.support]
            yield [rules.score(bell, peaks, self.bias) for bell in bells]


def crossings(surfaces: list, ends: list, scores: list, held: list) -> list:
    """Find the changes of class between two places, by halving the way between them."""
    low, high = 0.0, 1.0
    for _ in range(HALVINGS):
        half = (low + high) / 2
        xs, ys = ([a + half * (b - a)] for a, b in zip(*ends))
        found = [next(surface.heights(xs, ys)) for surface in surfaces]
        (winner,) = winners(found, tie_class=0)
        if winner not in held:
            break
        side = held.index(winner)
        (scores[side],) = zip(*found)
        low, high = (low, half) if side else (half, high)
    changes = handovers(scores[0], scores[1], held[0], held[1])
    return [(low + along * (high - low), gainer) for along, _, gainer in changes]


def of_kernel(run: KernelRun) -> Work:
    """Score the places where lines meet, and look between those that disagree."""
    kind = Quadratic if isinstance(run, QuadraticRun) else Hills
    xs, ys = rulings(run.state["view"])
    surfaces, grids = [], []
    for gains in run.gains:
        support = [(gain, z1, z2) for gain, (z1, z2) in zip(gains, run.places) if gain]
        surfaces.append(kind(support, sum(gains) * run.has_bias))
        grid = []
        for line in surfaces[-1].heights(xs, ys):
            grid.append(line)
            yield SHADING, len(grid) / len(ys)
        grids.append(grid + list(zip(*grid)))
    ground = []
    for n, scores in enumerate(zip(*grids)):
        held = winners(scores, run.tie_class)
        ground.append([[0, held[0]]])
        for k in [k for k in range(CELLS) if held[k] != held[k + 1]]:
            pair = k, k + 1
            ends = [
                (xs[i], ys[n]) if n <= CELLS else (xs[n - CELLS - 1], ys[i])
                for i in pair
            ]
            at_ends = [tuple([line[i] for line in scores]) for i in pair]
            for along, gainer in crossings(surfaces, ends, at_ends, held[k : k + 2]):
                ground[-1].append([(k + along) / CELLS, gainer])
            yield SHADING, 1
    return ground
