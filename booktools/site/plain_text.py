"""Write a passage as bare text, for a tooltip or for a screen reader."""

import re

from docutils import nodes
from docutils.utils.math import tex2unichar as tex

SYMBOLS = tex.mathalpha | tex.mathbin | tex.mathrel | tex.mathord | tex.mathop
SYMBOLS |= {"le": "≤", "ge": "≥", "ne": "≠", "|": "‖", ",": " ", ";": " "}
TYPEFACE = re.compile(r"\\(?:math\w+|text\w*|operatorname)\{([^{}]*)\}")
FRACTION = re.compile(r"\\[dt]?frac(\{[^{}]*\})(\{[^{}]*\})")
COMMAND = re.compile(r"\\([A-Za-z]+|.)")


def plain_formula(latex: str) -> str:
    """Return simple LaTeX in Unicode. Any other command is left as its name."""
    text = TYPEFACE.sub(r" \1", latex).replace("{,}", ",")
    text = FRACTION.sub(r"\1/\2", text)
    text = COMMAND.sub(lambda command: SYMBOLS.get(command[1], command[1]), text)
    return text.replace("{", "(").replace("}", ")").strip()


def plain_text(node: nodes.Node) -> str:
    """Return a node's words and formulas on one line."""
    parts = (
        plain_formula(text) if isinstance(text.parent, nodes.math) else text.astext()
        for text in node.findall(nodes.Text)
    )
    return " ".join("".join(parts).split())
