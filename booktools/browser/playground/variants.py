"""What each variant keeps of a run, and what it then predicts for the points."""

from perceptron_lib import rules

from .kernels import GaussianRun, QuadraticRun
from .run import EXACT, Run, Work, scores_of, winners


class Model:
    """A finished run. `lines`, if there are any, are still to be divided by `share`."""

    def __init__(
        self, run: Run, predicted: list, lines: list | None = None, share: int = 1
    ) -> None:
        self.run, self.lines, self.share = run, lines, share
        self.wrong = [row for row, k in enumerate(predicted) if k != run.y[row]]
        self.kept_state = 0  # for the pocket: after how many updates it was filled

    def agrees_with(self, other: "Model") -> bool:
        """Say whether two kinds of arithmetic made all the same decisions."""
        ours, theirs = (
            (m.run.visits, m.run.picked, m.run.counts, m.wrong, m.kept_state)
            for m in (self, other)
        )
        return ours == theirs


def straight(run: Run, lines: list, share: int = 1) -> Model:
    """Return the model that predicts with these lines."""
    return Model(run, winners(scores_of(lines, run.X), run.tie_class), lines, share)


def plain(run: Run) -> Work:
    """Keep the last state."""
    yield "Training", 1
    return straight(run, run.lines(run.weights, run.biases))


def pocket(run: Run) -> Work:
    """Keep the first state to get fewest rows wrong, or the last if it converged."""
    best = yield from plain(run)
    for k, lines in enumerate(() if run.converged else run.states()):
        tried = straight(run, lines)
        if k == 0 or len(tried.wrong) < len(best.wrong):
            best, tried.kept_state = tried, k
        yield "Trying every state", k / (len(run.rows) + 1)
    return best


def averaged(run: Run) -> Work:
    """Keep the mean state. An update made after v visits is missing from v states."""
    missed, (rate, fit_bias, margin, tie_class) = run.zeros(3), run.settings
    for k, visit in enumerate(run.visits):
        run.repeat(
            k, *missed, rules.Settings(visit * rate, fit_bias, margin, tie_class)
        )
        if k % 100 == 0:
            yield "Averaging", k / len(run.rows)
    n, exact = run.n_visits, run.arithmetic == EXACT

    def mean(last: list, missing: list) -> list:
        sums = [n * value - less for value, less in zip(last, missing)]
        return sums if exact else [total / n for total in sums]  # Dividing rounds.

    weights = list(map(mean, run.weights, missed[0]))
    lines = run.lines(weights, mean(run.biases, missed[1]))
    return straight(run, lines, n if exact else 1)


def voters(run: Run, task: str) -> Work:
    """Yield each state's lines, its votes, and the progress of a task."""
    since = 0
    for k, (lines, until) in enumerate(zip(run.states(), run.visits + [run.n_visits])):
        yield lines, until - since, (task, k / (len(run.rows) + 1))
        since = until


def add_votes(tally: list, picks: list, votes: int) -> None:
    """Give one voter's votes to the class that it picks in each place."""
    for place, k in enumerate(picks):
        tally[k][place] += votes


def elected(tally: list, tie_class: int) -> list:
    """Return the class with most votes in each place."""
    leads = tally if len(tally) > 2 else [[ayes - noes for noes, ayes in zip(*tally)]]
    return winners(leads, tie_class)


def voted(run: Run) -> Work:
    """Let every state vote, once for each visit after which it was the latest."""
    tally = [[0] * len(run.y) for _ in run.labels]
    for lines, votes, progress in voters(run, "Counting the votes"):
        add_votes(tally, winners(scores_of(lines, run.X), run.tie_class), votes)
        yield progress
    return Model(run, elected(tally, run.tie_class))


def curved(run: GaussianRun | QuadraticRun) -> Work:
    """Keep a kernel's last state."""
    return Model(run, (yield from run.predict()))


VARIANTS: dict = {
    "plain": (Run, plain),
    "pocket": (Run, pocket),
    "averaged": (Run, averaged),
    "voted": (Run, voted),
    "quadratic": (QuadraticRun, curved),
    "gaussian": (GaussianRun, curved),
}


def fit(state: dict, arithmetic: str) -> Work:
    """Train on the playground's points with its settings, and return the model."""
    kind, keep = VARIANTS[state["variant"]]
    run = kind(state, arithmetic)
    yield from run.train()
    return (yield from keep(run))
