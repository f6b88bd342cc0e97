"""Run a reader's code as a notebook would. This module runs in the browser."""

import ast
import functools
import inspect
import io
import json
import linecache
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

from perceptron_lib import checker
from perceptron_lib.checker import Report

FILENAME = "your code"
MAX_CHARACTERS = 20_000
CHECKS = {n: f for n in checker.__all__ if inspect.isfunction(f := getattr(checker, n))}


class Output(io.TextIOBase):
    """Pass text on as it is printed, until there is more than anyone would read."""

    def __init__(self, post: Callable[..., None]) -> None:
        self.post, self.room, self.shown = post, MAX_CHARACTERS, ""

    def write(self, text: str) -> int:
        if self.room >= 0:
            self.shown += text[: self.room]
            self.post(printed=text[: self.room])
            self.room -= len(text)
            if self.room < 0:
                notice = f"Only the first {MAX_CHARACTERS:,} characters are shown."
                self.post(printed=f"\n[{notice}]")
        return len(text)


class Verdicts:
    """Pass each verdict on as it is reached, since a later line may never end."""

    def __init__(self, output: Output) -> None:
        self.output, self.sent = output, ""
        self.calls: dict[tuple[int, str], Report] = {}

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Hear of every check that the code makes, whatever it does with the report."""
        vars(checker).update({name: self.watched(c) for name, c in CHECKS.items()})
        try:
            yield
        finally:
            vars(checker).update(CHECKS)
            self.send()

    def watched(self, check: Callable[..., Report]) -> Callable[..., Report]:
        @functools.wraps(check)
        def call(*arguments: Any, **options: Any) -> Report:
            report = check(*arguments, **options)
            stack = traceback.extract_stack()
            *_, line = (f.lineno or 0 for f in stack if f.filename == FILENAME)
            self.calls[line, report.message] = report
            self.send()
            return report

        return call

    def send(self) -> None:
        """Send each different verdict once, unless the reader has printed it."""
        blocks = []
        for message, report in {r.message: r for r in self.calls.values()}.items():
            if message in self.output.shown:
                continue
            if len(self.calls) > 1:
                lines = [f"line {n}" for n, said in self.calls if said == message]
                blocks.append(f'<p class="hint">From {" and ".join(lines)}:</p>')
            blocks.append(report._repr_html_())
        if (markup := "".join(blocks)) != self.sent:
            self.sent = markup
            self.output.post(verdicts=markup)


def no_input(prompt: object = "") -> str:
    raise RuntimeError("input() does not work here. Put the value in a variable.")


def last_value(code: str) -> object:
    """Run code from a clean start. Return the value of its last line, if it has one."""
    # Tracebacks and the checker quote lines from this cache.
    linecache.cache[FILENAME] = (len(code), None, code.splitlines(True), FILENAME)
    tree = ast.parse(code, FILENAME)
    names = {"__name__": "__main__", "input": no_input}
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(tree, FILENAME, "exec"), names)
        return None
    tree.body.pop()
    exec(compile(tree, FILENAME, "exec"), names)
    return eval(compile(ast.Expression(last.value), FILENAME, "eval"), names)


def readers_traceback(error: BaseException) -> str:
    """Return the traceback from the reader's first line on."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != FILENAME:
        frames = frames.tb_next
    text = "".join(traceback.format_exception(type(error), error, frames))
    if isinstance(error, ModuleNotFoundError):
        text += "This page has NumPy and perceptron_lib, and no other packages.\n"
    return text[-MAX_CHARACTERS:]


def run(code: str, send: Callable[[str], None]) -> dict[str, object]:
    """Run code, and return its traceback if it has one.

    Meanwhile `send` gets JSON, with more text ``printed`` or all ``verdicts`` so far.
    """
    output = Output(lambda **news: send(json.dumps(news)))
    verdicts = Verdicts(output)
    try:
        with redirect_stdout(output), redirect_stderr(output), verdicts.watching():
            value = last_value(code)
            if not (value is None or isinstance(value, Report) and verdicts.calls):
                print(repr(value))
    except BaseException as error:  # Even exit() must leave Python running.
        return {"traceback": readers_traceback(error)}
    return {}
