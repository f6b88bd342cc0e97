"""Prepare the pages for the PDF. Its look is set in latex/perceptron.sty."""

import re
from itertools import takewhile
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging, texescape
from sphinx.util.typing import ExtensionMetadata
from sphinx_exercise.nodes import exercise_enumerable_node

logger = logging.getLogger(__name__)
PRINTABLE = {"image/png", "image/jpeg", "text/latex", "text/markdown"}
FORMULA = nodes.math | nodes.math_block
VECTOR = re.compile(r"\\mathbf\{([wx])\}")
NO_TEXT = re.compile(r"(<.*>)?")


def require_fallbacks(app: Sphinx, doctree: nodes.document) -> None:
    """Warn of an output that would print only as ``<Something object>``."""
    if app.builder.format != "latex":
        return
    for output in doctree.findall(nodes.container):
        if output.get("nb_element") != "mime_bundle":
            continue
        forms = {form["mime_type"]: form.astext().strip() for form in output.children}
        has_text = not NO_TEXT.fullmatch(forms.get("text/plain", ""))
        if "text/html" in forms and not (has_text or PRINTABLE & forms.keys()):
            logger.warning(
                "This HTML output cannot be printed. Give it an image/png, "
                "or a text/plain worth reading, in the same bundle",
                location=output,
            )


def label_exercises(app: Sphinx, doctree: nodes.document) -> None:
    """Give each exercise the LaTeX label that links from other pages look for."""
    for exercise in doctree.findall(exercise_enumerable_node):
        label = rf"\label{{{app.env.docname}:{exercise['label']}}}"
        exercise.append(nodes.raw("", label, format="latex"))


def spare_the_first_number(app: Sphinx, doctree: nodes.document) -> None:
    """Leave a page before chapter 1 unnumbered, or LaTeX would call it chapter 1."""
    numbers = app.config.book.numbers
    before = list(takewhile(lambda page: numbers[page] is None, numbers))[1:]
    if any(numbers.values()) and Path(app.env.doc2path(app.env.docname)) in before:
        stop = r"\edef\numbereddepth{\arabic{secnumdepth}}\setcounter{secnumdepth}{-1}"
        resume = r"\setcounter{secnumdepth}{\numbereddepth}"
        doctree.insert(0, nodes.raw("", stop, format="latex"))
        doctree.append(nodes.raw("", resume, format="latex"))


def colour_vectors(app: Sphinx, doctree: nodes.document) -> None:
    """Colour the bold w and x. On the site, a script does this."""
    for node in list(doctree.findall(nodes.Element)):
        if app.builder.format == "latex" and isinstance(node, FORMULA):
            text = VECTOR.sub(r"{\\color{vector-\1}\g<0>}", node.astext())
            node[:] = [nodes.Text(text)]


def escape_title(app: Sphinx, env: object) -> None:
    """Jupyter Book hands LaTeX the title as it is, in which & or % is a command."""
    if app.builder.format == "latex":
        start, target, _, *rest = app.config.latex_documents[0]
        title = texescape.escape(app.config.project, app.config.latex_engine)
        app.config.latex_documents = [(start, target, title, *rest)]


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("env-updated", escape_title)
    app.connect("doctree-read", require_fallbacks)
    app.connect("doctree-read", label_exercises)
    app.connect("doctree-read", colour_vectors)
    app.connect("doctree-read", spare_the_first_number)
    return {"parallel_read_safe": True}
