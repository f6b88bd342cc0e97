"""Fold solutions, hints and code with HTML's own <details>, which needs no script."""

from docutils import nodes
from myst_nb.sphinx_ import HideCodeCellNode
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata
from sphinx_exercise.nodes import solution_node


def html(markup: str) -> nodes.raw:
    """Return a node that is written out as it is."""
    return nodes.raw("", markup, format="html")


def details(title: list[nodes.Node], body: list[nodes.Node]) -> nodes.container:
    """Return a closed box that shows only its title."""
    summary = [html("<details><summary>"), nodes.inline("", "", *title)]
    parts = [*summary, html("</summary>"), *body, html("</details>")]
    return nodes.container("", *parts)


def fold(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Fold hidden code, and each solution, hint or titled box that is a dropdown."""
    if app.builder.format != "html":
        return
    for box in reversed(list(doctree.findall(nodes.Element))):
        foldable = isinstance(box, solution_node | nodes.hint | nodes.admonition)
        if isinstance(box, HideCodeCellNode):
            box["classes"] = ["folded-code"]
            box.replace_self(details([nodes.Text(box["prompt_show"])], box.children))
        elif foldable and "dropdown" in box["classes"]:
            if isinstance(box, nodes.hint):  # Sphinx would title it only as it writes.
                box.insert(0, nodes.title("", "Hint"))
                box["classes"].append("hint")
            title, *body = box.children
            box["classes"].remove("dropdown")
            box["classes"].append("folded")
            box.replace_self(details(title.children, body))


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("doctree-resolved", fold)
    return {"parallel_read_safe": True}
