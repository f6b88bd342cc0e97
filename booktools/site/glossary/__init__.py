"""Give each entry of the glossary an anchor, and link the chapters' terms to them."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from booktools.site.glossary.entries import prepare_entries
from booktools.site.glossary.linking import keep_marks, link_terms


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("doctree-read", prepare_entries)
    app.connect("doctree-read", keep_marks)
    # Early, while folds, choices and live figures are still as they were written.
    app.connect("doctree-resolved", link_terms, priority=400)
    return {"parallel_read_safe": True}
