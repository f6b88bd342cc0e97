"""What kind of setting a name stands for, and what else a learner might give it."""

import re

# A name that is in neither table is still changed, as kind "other". So a new chapter's
# settings are tried without anybody's having to list them.
KINDS = {
    "seed": r".*seed|random_state",
    "rate": r".*rate|eta0?",
    "limit": r"max_.*|n_iter|.*iterations|.*epochs|.*limit|patience",
    "fraction": r"test_size|train_size|noise|.*fraction",
    "tolerance": r"[ar]?tol|tolerance|nudge",
    "gamma": r"gamma",
    "degree": r"degree",
    "spread": r"spread",
    "margin": r"margin|m|gap",
    "folds": r"n_splits|cv",
    "size": r"n_.*|[nd]|.*size|each|trials|slice|threshold|fewest|height|features",
}
NOT_SETTINGS = {
    "axis": "picks a direction in an array",
    "k": "picks a diagonal or a class",
    "digit": "picks a class",
    "other_digit": "picks a class",
    "n_classes": "is fixed by the labels",
}


def kind_of(name):
    matches = (kind for kind, names in KINDS.items() if re.fullmatch(names, name))
    return next(matches, "other")


def candidates(kind, value):
    match kind:
        case "seed":
            return [0, 1, 7, 42, 2024]
        case "rate":
            return [0.01, 0.2, 1, value / 10, value * 10]
        case "limit":  # One iteration is too few for nearly any run to converge.
            return [1, max(2, value // 10), 2 * value]
        case "fraction":
            return [value / 2, min(2 * value, 0.9)] if value else [0.05, 0.25]
        case "tolerance" | "gamma":
            return [value / 10, value * 10]
        case "spread" | "margin":  # The largest makes classes overlap.
            return [value / 2, 2 * value, 4 * value] if value else [0.5, 2]
        case "folds":
            return [2, 3, 2 * value]
    if isinstance(value, float):
        return [value / 2, 2 * value] if value else [0.5, 1.0]
    if value < 0:
        return [-other for other in candidates(kind, -value)]
    if value < 2:
        return [2, 3] if kind in ("size", "degree") else [0, 1, 2]
    # A tenth finds the figures that count on having plenty to show.
    return [value // 2, 2 * value, *([value // 10] if value >= 20 else [])]


def other_values(kind, value):
    """At least two values, each of which a learner might try in place of this one."""
    values = candidates(kind, value)
    # Rounded as a person would type it: 0.01, and not 0.010000000000000002.
    values = {float(f"{v:.6g}") if isinstance(v, float) else v for v in values}
    return sorted(values - {value})
