"""The ``{question}`` directive: a multiple-choice question that marks itself."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from booktools.site.questions.directive import Question
from booktools.site.questions.layout import lay_out


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.add_directive("question", Question)
    app.add_css_file("questions.css", priority=900)
    app.connect("doctree-resolved", lay_out)
    return {"parallel_read_safe": True}
