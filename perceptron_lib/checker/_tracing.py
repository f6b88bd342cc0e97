"""Count the lines that a learner's code runs, and stop it when they run out.

Counting lines needs no thread, signal or second process, so it works in a browser and
on Windows. It also gives the same verdict on a slow machine as on a fast one.
"""

import dis
import sys
import traceback
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import numpy as np

# One import or one call into pandas can run more lines than a whole training run.
_INSTALLED = (
    str(Path(traceback.__file__).parent),
    str(Path(np.__file__).parents[1]),
    str(Path(__file__).parent),
    "<frozen",
)


def is_learners(filename: str) -> bool:
    """Tell the learner's own code from Python's and from installed packages."""
    return not filename.startswith(_INSTALLED)


@lru_cache(maxsize=256)
def _spins(code: CodeType) -> bool:
    """Spot `while True: pass`, which jumps to itself and so never starts a new line."""
    steps = dis.get_instructions(code)
    return any("JUMP" in step.opname and step.argval == step.offset for step in steps)


class OutOfLines(BaseException):
    """Raised inside the learner's code, past the reach of ``except Exception``."""

    def __init__(self, resume: Callable[[], None]) -> None:
        self.resume = resume

    def __del__(self) -> None:
        # Python stops tracing when a trace function raises. If a bare `except:`
        # throws this away, the loop would otherwise go on with nobody watching.
        self.resume()


class LineCounter:
    """A context that raises `OutOfLines` once the learner's code passes a limit."""

    def __init__(
        self, limit: int, on_line: Callable[[FrameType], None] | None = None
    ) -> None:
        self.limit = limit
        self.on_line = on_line
        self.lines = 0
        self.active = False

    def __enter__(self) -> None:
        self.previous = sys.gettrace()
        self.active = True
        sys.settrace(self._on_call)

    def __exit__(self, *_: object) -> None:
        self.active = False
        sys.settrace(self.previous)

    def _on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        if not is_learners(frame.f_code.co_filename):
            return None
        frame.f_trace_opcodes = _spins(frame.f_code)
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, arg: object) -> Any:
        if event in ("line", "opcode"):
            self.lines += 1
            if self.lines > self.limit:
                raise OutOfLines(self._resume)
            if self.on_line:
                self.on_line(frame)
        return self._on_event

    def _resume(self) -> None:
        if not self.active:
            return
        frame: FrameType | None = sys._getframe()
        while frame:
            frame.f_trace = frame.f_trace or self._on_call(frame, "call", None)
            frame = frame.f_back
        sys.settrace(self._on_call)
