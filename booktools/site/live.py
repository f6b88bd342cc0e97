"""Add the live figures, playground and editors, if ``make book`` has gathered them."""

import html
import json
import os
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from booktools.notebooks.edition.links import FOLDER
from booktools.pages import read_presets
from booktools.site.folding import html as raw

LEFT_OUT = (
    "This build leaves out the playground, the live figures and the exercises' Run "
    "buttons: they need `make book`, with npm installed."
)
# The editors' script removes this, so it stays wherever that script cannot run.
NOT_SERVED = (
    "There is no Run button if this page is opened as a file, or without JavaScript. "
    "To serve it, run <code>python -m booktools.site.serve</code> in the book’s folder."
)
NOT_BUILT = (
    "There is no Run button, because this copy of the book was built without it. "
    "It needs <code>make book</code>, with npm installed."
)

logger = logging.getLogger(__name__)


def read_setting(app: Sphinx, config: Config) -> None:
    """Take from the environment the folder that runtime.py filled."""
    if folder := os.environ.get("RUNTIME"):
        config.python_in_page = True
        config.html_static_path = [*config.html_static_path, os.path.abspath(folder)]


def place_playground(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Wrap the notice that stands in for the playground, or say that it is left out."""
    for notice in list(doctree.findall(nodes.admonition)):
        if "playground" not in notice["classes"] or app.builder.format != "html":
            continue
        if app.config.python_in_page:
            presets = read_presets(app.srcdir)
            data = html.escape(json.dumps(presets, separators=(",", ":")))
            wheel = f"{FOLDER}/{app.config.book.wheel()}"
            opening = raw(
                f'<div id="playground-app" data-presets="{data}" data-wheel="{wheel}">'
            )
            place = notice.parent.index(notice)
            notice.parent[place : place + 1] = [opening, notice, raw("</div>")]
        else:
            notice[1:] = [nodes.paragraph("", LEFT_OUT.replace("`", ""))]


def explain_starters(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Say under each starter cell why it may have no Run button."""
    reason = NOT_SERVED if app.config.python_in_page else NOT_BUILT
    words = f"{reason} You can also copy the code into a notebook."
    for cell in list(doctree.findall(nodes.container)):
        if "tag_try-it" in cell["classes"]:
            cell.append(raw(f'<p class="no-run site-only">{words}</p>'))


def add_scripts(app: Sphinx, page: str, template: str, context: Any, tree: Any) -> None:
    """Give a page only the script that it uses."""
    marks = {
        "explorables": "live-figure",
        "playground": 'id="playground-app"',
        "exercises": "tag_try-it",
    }
    for script, mark in marks.items():
        if app.config.python_in_page and mark in context.get("body", ""):
            app.add_js_file(f"live/{script}.js", type="module")
            app.add_css_file("live/page.css", priority=900)


def report(app: Sphinx, error: Exception | None) -> None:
    """Say what is missing. It is not a warning, which would fail a strict build."""
    if app.builder.format == "html" and not (error or app.config.python_in_page):
        logger.info(LEFT_OUT)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.add_config_value("python_in_page", False, "html")
    app.connect("config-inited", read_setting)
    app.connect("doctree-resolved", place_playground)
    app.connect("doctree-resolved", explain_starters)
    app.connect("html-page-context", add_scripts)
    app.connect("build-finished", report)
    return {"parallel_read_safe": True}
