"""The ``{explorable}`` directive, which lets a live figure stand in for a still one.

Its text says what to try. Where scripts cannot run, both are left out.
"""

import html
from pathlib import Path

import nbformat
from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from booktools.figure_data import KEY
from booktools.pages import code_cells
from booktools.site.folding import html as raw

SCRIPTS = Path("booktools", "browser", "explorables")

logger = logging.getLogger(__name__)


class Explorable(SphinxDirective):
    """Its argument names a script, and ``:still:`` a figure on the same page."""

    required_arguments = 1
    option_spec = {"still": directives.unchanged_required}
    has_content = True

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        (name,) = self.arguments
        if not (self.env.srcdir / SCRIPTS / f"{name}.js").is_file():
            raise self.error(f"There is no script {name}.js in {SCRIPTS.as_posix()}.")
        box = nodes.container(explorable=name, still=self.options.get("still"))
        self.set_source_info(box)
        self.state.nested_parse(self.content, self.content_offset, box)
        return [box]


def given_by_cells(app: Sphinx, docname: str) -> dict[str, str]:
    """Return the JSON that a page's cells gave, under each figure's name."""
    path = app.outdir.parent / "jupyter_execute" / f"{docname}.ipynb"
    cells = code_cells(nbformat.read(path, as_version=4)) if path.exists() else []
    return {
        name: text
        for cell in cells
        for output in cell.outputs
        for name, text in output.get("metadata", {}).get(KEY, {}).items()
    }


def place(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Move each directive's text into its still, with room for the live figure."""
    boxes = [box for box in doctree.findall(nodes.container) if "explorable" in box]
    stills = {
        id: still for still in doctree.findall(nodes.figure) for id in still["ids"]
    }
    given = given_by_cells(app, docname) if boxes else {}
    for box in boxes:
        name, still = box["explorable"], stills.get(box["still"])
        if still is None:
            problem = f"{name} needs `:still:` to name a figure on this page"
            logger.warning(problem, location=box)
        box.parent.remove(box)
        if still and app.builder.format == "html" and app.config.python_in_page:
            data = html.escape(given.get(name, "{}"), quote=False).replace("'", "&#39;")
            host = raw(f"<div data-name=\"{name}\" data-given='{data}'></div>")
            box["classes"] = ["site-only", "live-figure"]
            box.append(host)
            still["classes"].append("explorable")
            still.insert(0, box)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.add_directive("explorable", Explorable)
    app.connect("doctree-resolved", place)
    return {"parallel_read_safe": True}
