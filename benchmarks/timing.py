"""Time calls side by side, and print the results as Markdown tables."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import numpy as np


def race(*calls: Callable[[], Any]) -> list[float]:
    """Return each call's best time. They take turns, so both meet the same noise."""
    best, started, rounds = [np.inf] * len(calls), perf_counter(), 0
    while rounds < 3 or perf_counter() - started < 0.5:
        for k, call in enumerate(calls):
            start = perf_counter()
            call()
            best[k] = min(best[k], perf_counter() - start)
        rounds += 1
    return best


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def ms(seconds: float) -> str:
    return f"{seconds * 1e3:,.0f}" if seconds >= 0.1 else f"{seconds * 1e3:.3g}"


def versus(ours: float, theirs: float) -> tuple[str, str, str]:
    return ms(ours), ms(theirs), f"{theirs / ours:.{1 if theirs > ours / 5 else 2}f}x"
