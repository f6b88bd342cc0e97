"""A run's numbers in the reader's own units, shaped for the stepper's scripts."""

from .run import ROUNDED, Run, as_decimal, copied, scores_of, winners

MOST_DECIMALS = (
    8  # A score has as many, with three in each coordinate and two in the rate.
)


def in_units(run: Run, number: float, power: int, share: int = 1) -> float:
    """Undo the scaling of a weight (`power` 1), or of a bias or a score (2)."""
    if run.arithmetic == ROUNDED:
        return number
    rate, decimals = as_decimal(run.state["rate"])
    return number * rate / (run.unit**power * 10**decimals * share)


def shown(run: Run, lines: list, share: int = 1) -> list:
    """Return [w1, w2, b] for each weight vector."""
    return [
        [in_units(run, number, power, share) for number, power in zip(line, (1, 1, 2))]
        for line in lines
    ]


def decimals(run: Run, power: int) -> int:
    """Return how many decimal places write a weight, or a score, without rounding."""
    needed = power * run.decimals + as_decimal(run.state["rate"])[1]
    return max(2, min(needed, MOST_DECIMALS))


def outline(run: Run) -> dict:
    """Describe a run as a whole."""
    return {
        "classes": [str(label) for label in run.labels],
        "rate": run.state["rate"],
        "hasBias": run.has_bias,
        "tieIsMistake": run.state["tie"] == "mistake" and run.n_vectors == 1,
        "margin": 0,
        "decimals": decimals(run, 2),
        "nRows": len(run.y),
        "nUpdates": len(run.rows),
        "nIterations": len(run.counts),
        "converged": run.converged,
    }


def step(run: Run, index: int) -> dict:
    """Describe one update. Classes are given by their positions."""
    row, iteration = run.rows[index], run.visits[index] // len(run.y)
    weights, biases = copied(*run.openings[iteration])
    for k in range(sum(run.counts[:iteration]), index):
        run.repeat(k, weights, biases, run.settings)
    before = run.lines(weights, biases)
    run.repeat(index, weights, biases, run.settings)
    after = run.lines(weights, biases)
    old, new = (scores_of(lines, [run.X[row]]) for lines in (before, after))
    return {
        "number": index + 1,
        "iteration": iteration + 1,
        "row": row,
        "x": run.places[row],
        "label": run.y[row],
        "rival": run.picked[index],
        "prediction": winners(old, run.tie_class)[0],
        "tied": old[0][0] == 0 if len(old) == 1 else old.count(max(old)) > 1,
        "before": shown(run, before),
        "after": shown(run, after),
        "scores": [in_units(run, score, 2) for (score,) in old],
        "newScores": [in_units(run, score, 2) for (score,) in new],
    }
