"""Give the weights and the row their own colours in every formula, as in the figures.

Authors write a plain ``w`` or ``\\mathbf{x}``. book.css, slides.css and perceptron.sty
hold the colours.
"""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
SCRIPT = rf"\s*[_^]\s*(?:{GROUP}|\\[a-zA-Z]+(?:{GROUP})?|\w)|'"
SYMBOL = rf"(?:\\mathbf\{{[wx]\}}|[wx])(?:{SCRIPT})*"
# A letter that belongs to a word, a command or another symbol's index is left alone.
WORDS = rf"\\(?:text\w*|math\w+|operatorname|begin|end|label|tag|color)\*?{GROUP}"
TOKEN = re.compile(rf"({SYMBOL})|{SCRIPT}|{WORDS}|\\[a-zA-Z]+")
COLOURED = re.compile(rf"\{{\\as[wx]\{{({SYMBOL})\}}\}}")
KATEX_OPTIONS = r"""
macros: { "\\asw": "\\htmlClass{as-w}{#1}", "\\asx": "\\htmlClass{as-x}{#1}" },
trust: ({ command }) => command === "\\htmlClass",
strict: (fault) => (fault === "htmlExtension" ? "ignore" : "warn"),
"""


def coloured(formula: str) -> str:
    """Wrap each w and x, with its indices, in the command that colours it."""

    def wrap(token: re.Match[str]) -> str:
        if not token[1]:
            return token[0]
        letter = token[1].removeprefix(r"\mathbf{")[0]
        return rf"{{\as{letter}{{{token[1]}}}}}"

    return TOKEN.sub(wrap, formula)


def plain(formula: str) -> str:
    """Undo `coloured`, for a notebook, whose viewer does not know those commands."""
    return COLOURED.sub(r"\1", formula)


def define_commands(app: Sphinx, config: Config) -> None:
    """Tell KaTeX, before any options of the author's own."""
    own = config.katex_options.strip()
    config.katex_options = KATEX_OPTIONS + (own[1:-1] if own[:1] == "{" else own)


def colour_formulas(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Colour every formula on a page."""
    for node in list(doctree.findall(nodes.Element)):
        if isinstance(node, nodes.math | nodes.math_block):
            node[:] = [nodes.Text(coloured(node.astext()))]


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("config-inited", define_commands)
    app.connect("doctree-resolved", colour_formulas, priority=400)
    return {"parallel_read_safe": True}
