"""What the page calls. A job is begun, and then advanced a slice at a time."""

from time import time_ns

from . import ground, replay
from .kernels import KernelRun
from .run import EXACT, ROUNDED, Work, finish, winners
from .variants import Model, fit

_job: Work
_latest: Model  # the one whose result the page was last given


def verdict(model: Model) -> dict:
    """Say how a run ended."""
    return {
        "converged": model.run.converged,
        "nUpdates": len(model.run.rows),
        "nIterations": len(model.run.counts),
        "wrong": model.wrong,
    }


def result(state: dict) -> Work:
    """Train, and return all that the page draws."""
    global _latest
    model = yield from fit(state, ROUNDED if state.get("rounded") else EXACT)
    run = model.run
    found = verdict(model) | {"labels": run.labels, "counts": run.counts}
    found["tieClass"] = winners([[0]] * run.n_vectors, run.tie_class)[0]
    if isinstance(run, KernelRun):
        found["ground"] = yield from ground.of_kernel(run)
    else:
        found["replay"] = replay.outline(run)
        if model.lines is None:
            found["ground"] = yield from ground.of_votes(run)
        else:
            found["weights"] = replay.shown(run, model.lines, model.share)
            found["decimals"] = replay.decimals(run, 1)
            if state["variant"] != "plain":
                found["last"] = replay.shown(run, run.lines(run.weights, run.biases))
    if run.arithmetic == ROUNDED:
        exact = yield from fit(state, EXACT)
        if not exact.agrees_with(model):
            found["pencil"] = verdict(exact)
    _latest = model
    return found


def program(wheel: str) -> Work:
    """Write the program for the latest result."""
    from .program import write  # Compiling it would delay the first result.

    return write(_latest, wheel)


JOBS: dict = {"result": result, "program": program}


def begin(name: str, argument: object, milliseconds: int) -> dict:
    """Drop any job in hand, and make a start on this one."""
    global _job
    _job = JOBS[name](argument)
    return advance(milliseconds)


def advance(milliseconds: int) -> dict:
    """Work for about so long. Return the job's answer, or else its progress."""
    deadline = time_ns() + milliseconds * 10**6
    try:
        while True:
            task, done = next(_job)
            if time_ns() >= deadline:
                return {"task": task, "done": done}
    except StopIteration as end:
        return {"answer": end.value}


def step(index: int) -> dict:
    """Describe one update of the latest result."""
    return replay.step(_latest.run, index)


def train(state: dict) -> dict:
    """Return the result in one go, for callers that have no page to keep moving."""
    return finish(result(state))
