"""Fold ``:class: dropdown`` boxes with HTML's own <details>, which needs no script."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata
from sphinx_exercise.nodes import solution_node


def html(markup: str) -> nodes.raw:
    """Return a node that is written out as it is."""
    return nodes.raw("", markup, format="html")


def fold(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Turn each solution or titled admonition that is a dropdown into <details>."""
    if app.builder.format != "html":
        return
    for box in list(doctree.findall(nodes.Element)):
        foldable = isinstance(box, solution_node | nodes.admonition)
        if foldable and "dropdown" in box["classes"]:
            title, *body = box.children
            box["classes"].remove("dropdown")
            box["classes"].append("folded")
            summary = nodes.inline("", "", *title.children)
            opening = [html("<details><summary>"), summary, html("</summary>")]
            box.replace_self(nodes.container("", *opening, *body, html("</details>")))


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("doctree-resolved", fold)
    return {"parallel_read_safe": True}
