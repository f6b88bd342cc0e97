"""Advice is published even without the solutions, so it must not quote them."""

import ast
import re
from pathlib import Path

import pytest

from perceptron_lib import checker

# These come near a solution only by naming a tool, or by showing a mistake.
ALLOWED = {"np.where(test, a, b)", "np.array([0, 0])", "weights = X[0]"}
ALLOWED |= {"np.array(...)", "weights.copy()", ".copy()", "*=", "+="}
ALLOWED |= {"np.all(test)", "import numpy as np", "**", "^"}


def quoted_code(path):
    """Yield what a module's messages put in backticks. Docstrings are no messages."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if isinstance(node, ast.Constant) and node not in docstrings:
            yield from re.findall("`(.*?)`", str(node.value))


@pytest.mark.parametrize(
    "path", sorted(Path(checker.__file__).parent.glob("*.py")), ids=lambda p: p.stem
)
def test_advice_quotes_names_and_no_working_code(path):
    code = {text for text in quoted_code(path) if not re.fullmatch(r"[\w.@]+", text)}
    assert code - ALLOWED <= {"(.*?)"}  # the pattern by which a report finds code
