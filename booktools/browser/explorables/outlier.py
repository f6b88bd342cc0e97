"""The last and the averaged weights of one run."""

from .rule import train, wrong


def last_and_averaged(points: list, max_iter: int) -> list:
    """Return both states, each with the numbers of the points that it gets wrong."""
    state, total, since = [0, 0, 0], [0, 0, 0], 0
    n_visits = max_iter * len(points)
    updates = train(points, [state], max_iter, True)["updates"]
    for update in updates + [{"visit": n_visits, "state": [None]}]:
        lifetime = update["visit"] - since
        total = [so_far + lifetime * value for so_far, value in zip(total, state)]
        last, state, since = state, update["state"][0], update["visit"]
    ends = [last], [[value / n_visits for value in total]]
    return [{"state": end, "wrong": wrong(points, end, "negative")} for end in ends]
