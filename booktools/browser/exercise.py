"""Run a reader's code as a notebook would. This module runs in the browser."""

import ast
import io
import linecache
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout

from perceptron_lib.checker import Report

FILENAME = "your code"
MAX_CHARACTERS = 20_000


class Output(io.TextIOBase):
    """Pass text on as it is printed, until there is more than anyone would read."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self.send, self.room = send, MAX_CHARACTERS

    def write(self, text: str) -> int:
        if self.room >= 0:
            self.send(text[: self.room])
            self.room -= len(text)
            if self.room < 0:
                self.send(
                    f"\n[Only the first {MAX_CHARACTERS:,} characters are shown.]"
                )
        return len(text)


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
    """Run code, giving `send` what it prints. Return its report or its traceback."""
    output = Output(send)
    try:
        with redirect_stdout(output), redirect_stderr(output):
            value = last_value(code)
            if isinstance(value, Report):
                return {"report": value._repr_html_()}
            if value is not None:
                print(repr(value))
    except BaseException as error:  # Even exit() must leave Python running.
        return {"traceback": readers_traceback(error)}
    return {}
