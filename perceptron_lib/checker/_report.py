"""The outcome of a check, as text and as HTML."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any

from numpy.typing import ArrayLike

MAX_CHARACTERS = 2_000
HOW_TO_CALL = (
    "To watch it, add some `print` lines and call it yourself, since the checker hides "
    "them. If it takes arrays, put each list above inside `np.array(...)`."
)
UNKNOWN_CAUSE = (
    "The checker cannot name the cause. Work the start of this case by hand, and "
    f"find the first step at which your function differs. {HOW_TO_CALL}"
)


@dataclass(frozen=True, repr=False)
class Report:
    """What a check found. It displays itself in a notebook, and is true if passed.

    Attributes
    ----------
    passed : bool
        Whether the function got every case right.
    summary : str
        The verdict in one sentence.
    evidence : mapping of str to str
        The case that failed, what came out and what should have.
    advice : str
        The likely cause, or a plain statement that it is not known.
    cause : str or None
        A short name for the cause, such as ``"last-row"``, if one was found.
    """

    passed: bool
    summary: str
    evidence: Mapping[str, str] = field(default_factory=dict)
    advice: str = ""
    cause: str | None = None

    @property
    def message(self) -> str:
        """The whole report as plain text."""
        facts = "\n".join(
            f"{title + ':':<10}" + text.replace("\n", "\n" + " " * 10)
            for title, text in self.evidence.items()
        )
        opening = f"{self._verdict} {self.summary}"
        advice = [textwrap.fill(part, 80) for part in self.advice.split("\n\n")]
        parts = [textwrap.fill(opening, 80), facts, *advice]
        return "\n\n".join(part for part in parts if part)

    @property
    def _verdict(self) -> str:
        return "Passed." if self.passed else "Not yet."

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        # Text and ground take the page's own colours, so either theme suits them.
        colour = "#009e73" if self.passed else "#d55e00"
        blocks = [f"<strong>{self._verdict}</strong> {_prose(self.summary)}"]
        blocks += [
            f"<strong>{escape(title)}</strong><br>{_code(text)}"
            for title, text in self.evidence.items()
        ]
        blocks += [_prose(part) for part in self.advice.split("\n\n") if part]
        body = "".join(f'<div style="margin:.5em 0">{block}</div>' for block in blocks)
        return (
            f'<div class="checker-report" style="border-left:4px solid {colour};'
            f'padding:.1em .8em;max-width:46em;line-height:1.45">{body}</div>'
        )


class Failure(Exception):
    """Ends a check early, carrying its report."""

    def __init__(
        self, summary: str, evidence: Mapping[str, str], cause: str | None, advice: str
    ) -> None:
        self.report = Report(False, summary, evidence, advice, cause)


def failed(
    summary: str,
    evidence: Mapping[str, str],
    cause: str | None,
    advice_by_cause: Mapping[str, str],
) -> Report:
    """Report a wrong answer, with the advice for its cause if that is known."""
    advice = advice_by_cause[cause] if cause else UNKNOWN_CAUSE
    return Report(False, summary, evidence, advice, cause)


def plain(value: Any) -> Any:
    """Turn one of NumPy's arrays or numbers into Python's own."""
    # Asked of the type, since a learner may return the class `np.ndarray` itself.
    return value.tolist() if hasattr(type(value), "tolist") else value


def tidy(text: str) -> str:
    """Drop the addresses in memory, and NumPy's wrapping of single values."""
    text = re.sub(r"np\.(?:[a-z]+\d+|str_)\((.*?)\)|np\.(True|False)_", r"\1\2", text)
    return re.sub(r" at 0x\w+", "", text)


def show(value: Any) -> str:
    """Write a value as a person would type it, cut short if it is very long."""
    value = plain(value)
    if isinstance(value, float):
        text = f"{value + 0:.7g}"  # adding zero turns -0.0 into 0.0
    elif isinstance(value, dict):
        text = "{" + ", ".join(f"{show(k)}: {show(v)}" for k, v in value.items()) + "}"
    elif isinstance(value, list):
        text = "[" + ", ".join(map(show, value)) + "]"
    elif isinstance(value, tuple):
        text = "(" + ", ".join(map(show, value)) + (",)" if len(value) == 1 else ")")
    else:
        text = getattr(value, "__name__", None) or tidy(repr(value))
    return text if len(text) <= MAX_CHARACTERS else f"{text[:MAX_CHARACTERS]} ..."


def show_named(values: Mapping[str, ArrayLike]) -> str:
    """Write one assignment a line."""
    return "\n".join(f"{name} = {show(value)}" for name, value in values.items())


def _code(text: str) -> str:
    return (
        '<code style="white-space:pre-wrap;overflow-wrap:anywhere;color:inherit;'
        f'background:none;border:0;padding:0">{escape(text)}</code>'
    )


def _prose(text: str) -> str:
    parts = re.split("`(.*?)`", text)
    return "".join(_code(p) if i % 2 else escape(p) for i, p in enumerate(parts))
