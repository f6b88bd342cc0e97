"""Prepare the pages for the PDF. Its look is set in latex/perceptron.sty."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

logger = logging.getLogger(__name__)
PRINTABLE = {"image/png", "image/jpeg", "text/latex", "text/markdown"}
NO_TEXT = re.compile(r"(<.*>)?")


def require_fallbacks(app: Sphinx, doctree: nodes.document) -> None:
    """Warn of an output that would print only as ``<Something object>``.

    Every build checks this, since few builds make the PDF.
    """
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


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("doctree-read", require_fallbacks)
    return {"parallel_read_safe": True}
