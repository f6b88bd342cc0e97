"""The ``{explorable}`` directive, which lets a live figure stand in for a still one.

Its text says what to try. Where scripts cannot run, both are left out.
"""

import html
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

import nbformat
from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from booktools.figure_data import KEY
from booktools.pages import code_cells, tags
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
        self.state.nested_parse(self.content, self.content_offset, box)
        return [box]


def given_by_cells(app: Sphinx, docname: str) -> dict[str, str]:
    """Return the JSON that a page's cells gave, under each figure's name."""
    path = app.outdir.parent / "jupyter_execute" / f"{docname}.ipynb"
    given: dict[str, str] = {}
    for cell in code_cells(nbformat.read(path, as_version=4)) if path.exists() else []:
        for output in cell.outputs:
            for name, text in output.get("metadata", {}).get(KEY, {}).items():
                given[name] = text
                if not tags(cell) >= {"remove-cell", "figure-data"}:
                    problem = "needs the tags remove-cell and figure-data"
                    logger.warning(f"The cell for {name} {problem}", location=docname)
    return given


def problems(
    boxes: list[nodes.container], stills: Container[str], given: Iterable[str]
) -> Iterator[str]:
    """Yield whatever would leave a live figure without its own still or data."""
    names, chosen = ([box[key] for box in boxes] for key in ("explorable", "still"))
    for name, still in zip(names, chosen, strict=True):
        if still not in stills:
            yield f"{name} needs `:still:` to name a figure on this page"
        elif names.count(name) > 1 or chosen.count(still) > 1:
            yield f"A page can use the script {name}, and the still {still}, only once"
    for name in given:
        if name not in names:
            yield f"A cell gives data to {name}, but no {{explorable}} has that name"


def place(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Move each directive's text into its still, with room for the live figure."""
    boxes = [box for box in doctree.findall(nodes.container) if "explorable" in box]
    for box in boxes:
        box.parent.remove(box)
    if app.builder.format != "html":
        return
    figures = doctree.findall(nodes.figure)
    stills = {name: figure for figure in figures for name in figure["ids"]}
    given = given_by_cells(app, docname)
    found = list(problems(boxes, stills, given))
    for problem in found:
        logger.warning(problem, location=docname)
    for box in boxes if app.config.python_in_page and not found else []:
        name, still = box["explorable"], stills[box["still"]]
        data = html.escape(given.get(name, "{}"), quote=False).replace("'", "&#39;")
        box["classes"] = ["site-only", "live-figure"]
        box.append(raw(f"<div data-name=\"{name}\" data-given='{data}'></div>"))
        still["classes"].append("explorable")
        still.insert(0, box)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.add_directive("explorable", Explorable)
    app.connect("doctree-resolved", place)
    return {"parallel_read_safe": True}
