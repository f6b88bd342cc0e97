"""Run one cell as a notebook would, showing its last value and drawing its figures."""

import ast
import contextlib
import io
from typing import NamedTuple

import matplotlib.pyplot as plt

# Enough to send every mark and label through the renderer, at a fraction of the cost.
DOTS_PER_INCH = 40


class Shown(NamedTuple):
    printed: str
    figures: list


def run_cell(cell, names, draw=True):
    tree, filename = ast.parse(cell.source), f"<cell {cell.number}>"
    ends_with_value = tree.body and isinstance(tree.body[-1], ast.Expr)
    last = ast.Expression(tree.body.pop().value) if ends_with_value else None
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(tree, filename, "exec"), names)
        value = eval(compile(last, filename, "eval"), names) if last else None
    figures = [plt.figure(number) for number in plt.get_fignums()]
    if draw:
        if hasattr(value, "_repr_mimebundle_"):  # A stepper draws only when shown.
            value._repr_mimebundle_()
        for figure in figures:
            # Spacing the panels would draw everything twice more, and only ever warns.
            figure.set(dpi=DOTS_PER_INCH, layout_engine="none")
            figure.canvas.draw()
    plt.close("all")
    return Shown(printed.getvalue(), figures)
