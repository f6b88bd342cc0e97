"""Call a learner's function safely, and turn whatever goes wrong into a report."""

import io
import random
import re
import textwrap
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from types import FrameType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._report import HOW_TO_CALL, Failure, show, show_named, tidy
from ._tracing import LineCounter, OutOfLines, is_learners

Array = NDArray[Any]
Shape = tuple[int, ...]

# A row takes about ten lines, so these leave room for the most long-winded style.
SPARE_LINES = 200_000
LINES_PER_ROW = 500

ADVICE = {
    "not-a-function": (
        "Give the checker the function itself, by name and with no brackets after it."
    ),
    "unwritten": (
        "Put your own code in place of the `...`, and end it with `return`. Printing "
        "an answer does not return it."
    ),
    "no-return": "Check that every way out of the function ends at a `return`.",
    "endless": (
        "Look for a loop whose condition never changes. A training loop must also "
        "give up after `max_iter` iterations, because on data that are not separable "
        "the mistakes never stop."
    ),
    "crash": HOW_TO_CALL,
    "integer-weights": (
        "Something holds whole numbers only, most likely the weights, and so the "
        "fractions in an update do not fit. `np.array([0, 0])` is an array of "
        "integers, and so is `np.zeros_like` of a row of integers. Start from an array "
        "of floats."
    ),
    "changes-data": (
        "An array is shared with the caller, not copied. `*=`, `+=` and shuffling in "
        "place all change the original, even through another name such as "
        "`weights = X[0]`. Work on a `.copy()`, or shuffle the row numbers instead."
    ),
    "shape": "Compare your `return` line with the shapes above.",
}
# Errors that beginners often meet, and that NumPy words for experts. The first to
# match is used.
PLAIN_ERRORS = {
    "matmul: .* mismatch|could not be broadcast|not aligned": (
        "The sizes of two arrays do not fit. Print the `.shape` of each. A score "
        "needs one weight for each feature, and with `@` the order matters."
    ),
    "truth value of an array": (
        "An `if` was given a whole array, but it can test only one value. Use "
        "`np.where(test, a, b)` to choose for every entry at once, or `np.all(test)` "
        "to ask about them all."
    ),
    "bitwise_xor|for \\^": "In Python a power is written `**`, and not `^`.",
    "for @: 'list' and": "`@` needs NumPy arrays, and these are plain lists.",
    "RecursionError": "Your function calls itself, and never stops doing so.",
    "name 'np' is not": "Put the line `import numpy as np` at the top.",
    "only integers, slices|indices must be integers": (
        "A position in square brackets must be a whole number. `np.max` gives the "
        "highest value, and `np.argmax` gives its position."
    ),
    "NameError": (
        "Python does not know that name. Check its spelling. In the book's web pages, "
        "only what is in this editor is known, and not the chapter's own functions."
    ),
}


class Learner:
    """A learner's function, with the names and shapes of what it should return."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.calls = 0
        self.lines = 0
        self.printed = False
        self._answered = False
        self._case: Callable[[], Mapping[str, str]] = dict

    def call(
        self,
        given: Mapping[str, Any],
        returns: Mapping[str, Shape],
        may_change: tuple[str, ...] = (),
        on_line: Callable[[FrameType], None] | None = None,
    ) -> list[Array]:
        """Run the function on copies of `given`. Raise `Failure` if it misbehaves."""
        copies = deepcopy(dict(given))
        rows = len(given.get("X", ())) * given.get("max_iter", 1)
        limit = SPARE_LINES + LINES_PER_ROW * rows
        result = self.run(
            copies.values(), limit, lambda: {"Given": show_named(given)}, on_line
        )
        self.reject_starter(result)
        for name, copy in copies.items():
            if name not in may_change and not np.array_equal(copy, given[name]):
                raise self.failure(
                    f"Your function changed the caller's `{name}`.",
                    "changes-data",
                    Got=f"{name} = {show(copy)} afterwards",
                    Expected=f"{name} as it was",
                )
        return self._unpack(result, returns)

    def run(
        self,
        arguments: Iterable[Any],
        limit: int,
        case: Callable[[], Mapping[str, str]],
        on_line: Callable[[FrameType], None] | None = None,
    ) -> object:
        """Return what the function does, unless it crashes or runs over `limit` lines.

        `case` writes the evidence with which any failure of this call begins.
        """
        if not callable(self.function):
            summary = f"The checker was given {_describe(self.function)}."
            raise Failure(summary, {}, "not-a-function", ADVICE["not-a-function"])
        self._case = case
        counter = LineCounter(limit, on_line)
        self.calls += 1
        result = None
        try:
            with _quiet_and_seeded(self.calls) as output, counter:
                result = self.function(*arguments)
        except OutOfLines:
            pass
        except NotImplementedError:
            result = ...
        except (Exception, SystemExit) as error:
            raise self._crash(error) from None
        self.lines, self.printed = counter.lines, output.tell() > 0
        self._answered |= result is not None
        if counter.lines > counter.limit:
            raise self.failure(
                "Your function ran far longer than this case needs, so it was stopped.",
                "endless",
            )
        return result

    def reject_starter(self, result: object) -> None:
        """Raise `Failure` if the latest call shows that nothing is written yet."""
        if result is ... or (self.lines <= 1 and not self._answered):
            summary = "Your function does not return anything yet."
            raise Failure(summary, {}, "unwritten", ADVICE["unwritten"])

    def failure(
        self, summary: str, cause: str, advice: str | None = None, **evidence: str
    ) -> Failure:
        """Describe what went wrong in the latest call."""
        evidence = {**self._case(), **evidence}
        return Failure(summary, evidence, cause, advice or ADVICE[cause])

    def _crash(self, error: BaseException) -> Failure:
        text = tidy(f"{type(error).__name__}: {error}")[:300]
        evidence = {"Error": text}
        for frame in traceback.extract_tb(error.__traceback__):
            if is_learners(frame.filename) and frame.line:
                evidence["Line"] = frame.line
        for pattern, meaning in PLAIN_ERRORS.items():
            if re.search(pattern, text):
                evidence["Meaning"] = textwrap.fill(meaning.replace("`", ""), 70)
                break
        into_integers = re.search(
            r"output from dtype\('float\d+'\) to dtype\('int", text
        )
        cause = "integer-weights" if into_integers else "crash"
        return self.failure("Your function stopped with an error.", cause, **evidence)

    def _unpack(self, result: object, returns: Mapping[str, Shape]) -> list[Array]:
        parts = [result] if len(returns) == 1 else result
        if isinstance(parts, tuple | list) and len(parts) == len(returns):
            arrays = list(map(_as_array, parts, returns.values()))
            if all(array is not None for array in arrays):
                return [array for array in arrays if array is not None]
        raise self.failure(
            f"Your function should return `{', '.join(returns)}`.",
            "no-return" if result is None else "shape",
            Got=_describe(result),
            Expected="\n".join(
                f"{name}: {_describe(np.zeros(shape))}"
                for name, shape in returns.items()
            ),
        )


@contextmanager
def _quiet_and_seeded(seed: int) -> Iterator[io.StringIO]:
    """Hide output, and make the global generators repeatable without using them up."""
    numpy_state, python_state = np.random.get_state(), random.getstate()  # noqa: NPY002
    np.random.seed(seed)  # noqa: NPY002
    random.seed(seed)
    try:
        with (
            redirect_stdout(io.StringIO()) as output,
            redirect_stderr(io.StringIO()),
            warnings.catch_warnings(action="ignore"),
        ):
            yield output
    finally:
        np.random.set_state(numpy_state)  # noqa: NPY002
        random.setstate(python_state)


def _as_array(value: Any, shape: Shape) -> Array | None:
    """Read numbers of the given shape, allowing a column in place of a flat array."""
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        return None
    same_shape = array.squeeze().shape == np.empty(shape).squeeze().shape
    if array.dtype.kind not in "biuf" or not same_shape:
        return None
    return array.astype(float).reshape(shape)


def _describe(value: Any) -> str:
    if value is None:
        return "None"
    if isinstance(value, np.ndarray) and value.ndim:
        kind = "" if value.dtype.kind in "biuf" else " that does not hold numbers"
        return f"an array of shape {value.shape}{kind}"
    if isinstance(value, int | float | np.number | np.ndarray):
        return "a single number"
    if isinstance(value, tuple) and 0 < len(value) <= 4:
        return "(" + ", ".join(map(_describe, value)) + ")"
    if isinstance(value, tuple | list):
        return f"a {type(value).__name__} of length {len(value)}"
    return f"a value of type {type(value).__name__}"
