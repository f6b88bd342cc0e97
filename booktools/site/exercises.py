"""Put solution cells inside their solution, and let a starter cell raise an error."""

import json

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata
from sphinx_exercise.nodes import solution_node

from booktools.pages import may_raise, read_cells, tags
from booktools.tailoring.cuts import blocks

logger = logging.getLogger(__name__)


def gather_cells(app: Sphinx, doctree: nodes.document) -> None:
    """Move each cell tagged ``solution`` into the solution before it."""
    for cell in list(doctree.findall(nodes.container)):
        if "tag_solution" not in cell["classes"]:
            continue
        before = cell.previous_sibling()
        while isinstance(before, nodes.comment):
            before = before.previous_sibling()
        if isinstance(before, solution_node):
            cell.parent.remove(cell)
            before.children[-1].append(cell)
        else:
            logger.warning(
                "A cell tagged 'solution' must follow a {solution} or its cells",
                location=cell,
            )


def excuse_starters(app: Sphinx, docname: str, source: list[str]) -> None:
    """Give each starter cell the tag by which Jupyter knows to carry on."""
    lines = source[0].split("\n")
    for block, start, end in reversed(blocks(source[0])):
        if block.info.startswith("{code-cell}") and block.level == 0:
            (cell,) = read_cells("\n".join(lines[start:end])).cells
            if may_raise(cell):
                cell.metadata.tags = sorted(tags(cell) | {"raises-exception"})
                options = json.dumps(cell.metadata)  # which is YAML too
                lines[start + 1 : end - 1] = ["---", options, "---", cell.source]
    source[0] = "\n".join(lines)


def hide_starters_errors(app: Sphinx, doctree: nodes.document) -> None:
    """That a starter is unfinished is no news to the reader."""
    for error in list(doctree.findall(nodes.literal_block)):
        outputs = error.parent
        if (
            "traceback" in error["classes"]
            and "tag_try-it" in outputs.parent["classes"]
        ):
            outputs.parent.remove(outputs)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("source-read", excuse_starters)
    app.connect("doctree-read", gather_cells, priority=100)
    app.connect("doctree-read", hide_starters_errors)
    return {"parallel_read_safe": True}
