"""Call a learner's function safely, and turn whatever goes wrong into a report."""

import io
import random
import re
import textwrap
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from types import FrameType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._report import HOW_TO_CALL, Failure, show, show_named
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
        "integers, and so is `np.zeros_like` of a row of integers. Start from "
        "`np.zeros(X.shape[1])`, which holds floats."
    ),
    "changes-data": (
        "An array is shared with the caller, not copied. `*=`, `+=` and shuffling in "
        "place all change the original, even through another name such as "
        "`weights = X[0]`. Work on a `.copy()`, or shuffle the row numbers instead."
    ),
    "shape": "Compare your `return` line with the shapes above.",
}
# Errors that beginners often meet, and that NumPy words for experts.
PLAIN_ERRORS = {
    "matmul: .* mismatch|could not be broadcast|not aligned": (
        "The sizes of two arrays do not fit. There must be one weight for each "
        "feature, and the number of features varies. With `@`, put the table first."
    ),
    "truth value of an array": (
        "An `if` was given a whole array, but it can test only one value. Use "
        "`np.where(test, a, b)` to choose for every entry at once."
    ),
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
        self._given: Mapping[str, Any] = {}

    def call(
        self,
        given: Mapping[str, Any],
        returns: Mapping[str, Shape],
        may_change: tuple[str, ...] = (),
        on_line: Callable[[FrameType], None] | None = None,
    ) -> list[Array]:
        """Run the function on copies of `given`. Raise `Failure` if it misbehaves."""
        self._given = given
        if not callable(self.function):
            summary = f"The checker was given {_describe(self.function)}."
            raise Failure(summary, {}, "not-a-function", ADVICE["not-a-function"])
        copies = deepcopy(dict(given))
        result = self._run(copies, on_line)
        for name, copy in copies.items():
            if name not in may_change and not np.array_equal(copy, given[name]):
                raise self._failure(
                    f"Your function changed the caller's `{name}`.",
                    "changes-data",
                    Got=f"{name} = {show(copy)} afterwards",
                    Expected=f"{name} as it was",
                )
        return self._unpack(result, returns)

    def _run(
        self, given: Mapping[str, Any], on_line: Callable[[FrameType], None] | None
    ) -> object:
        rows = len(given.get("X", ())) * given.get("max_iter", 1)
        counter = LineCounter(SPARE_LINES + LINES_PER_ROW * rows, on_line)
        self.calls += 1
        result = None
        try:
            with _quiet_and_seeded(self.calls), counter:
                result = self.function(*given.values())
        except OutOfLines:
            pass
        except NotImplementedError:
            result = ...
        except (Exception, SystemExit) as error:
            raise self._crash(error) from None
        self.lines = counter.lines
        if counter.lines > counter.limit:
            raise self._failure(
                "Your function ran far longer than this case needs, so it was stopped.",
                "endless",
            )
        if result is ... or (result is None and counter.lines <= 1):
            summary = "Your function does not return anything yet."
            raise Failure(summary, {}, "unwritten", ADVICE["unwritten"])
        return result

    def _crash(self, error: BaseException) -> Failure:
        text = re.sub(r" at 0x\w+", "", f"{type(error).__name__}: {error}")[:300]
        evidence = {"Error": text}
        for frame in traceback.extract_tb(error.__traceback__):
            if is_learners(frame.filename) and frame.line:
                evidence["Line"] = frame.line
        for pattern, meaning in PLAIN_ERRORS.items():
            if re.search(pattern, text):
                evidence["Meaning"] = textwrap.fill(meaning.replace("`", ""), 70)
        into_integers = re.search(
            r"output from dtype\('float\d+'\) to dtype\('int", text
        )
        cause = "integer-weights" if into_integers else "crash"
        return self._failure("Your function stopped with an error.", cause, **evidence)

    def _unpack(self, result: object, returns: Mapping[str, Shape]) -> list[Array]:
        parts = [result] if len(returns) == 1 else result
        if isinstance(parts, tuple | list) and len(parts) == len(returns):
            arrays = list(map(_as_array, parts, returns.values()))
            if all(array is not None for array in arrays):
                return [array for array in arrays if array is not None]
        raise self._failure(
            f"Your function should return `{', '.join(returns)}`.",
            "no-return" if result is None else "shape",
            Got=_describe(result),
            Expected="\n".join(
                f"{name}: {_describe(np.zeros(shape))}"
                for name, shape in returns.items()
            ),
        )

    def _failure(self, summary: str, cause: str, **evidence: str) -> Failure:
        evidence = {"Given": show_named(self._given), **evidence}
        return Failure(summary, evidence, cause, ADVICE[cause])


@contextmanager
def _quiet_and_seeded(seed: int) -> Iterator[None]:
    """Hide output, and make the global generators repeatable without using them up."""
    numpy_state, python_state = np.random.get_state(), random.getstate()  # noqa: NPY002
    np.random.seed(seed)  # noqa: NPY002
    random.seed(seed)
    try:
        with (
            redirect_stdout(io.StringIO()),
            redirect_stderr(io.StringIO()),
            warnings.catch_warnings(action="ignore"),
        ):
            yield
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
