"""Build from the tailored pages, and show the book's title and author as plain text."""

import html
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from booktools.book import Book
from booktools.tailoring import tailor

logger = logging.getLogger(__name__)


def read_book(app: Sphinx, config: Config) -> None:
    """Keep the book's choices where the other extensions can find them."""
    config.book = book = Book.read(Path(app.srcdir), config.external_toc_path)
    config.project, config.hide_solutions = book.title, not book.solutions
    # Sphinx offers each page's source as it is on disk, answers and all.
    config.html_copy_source = book.solutions
    config.html_theme_options["use_download_button"] = book.solutions


def escape_names(app: Sphinx, page: str, template: str, context: Any, _: Any) -> None:
    """The theme writes the title and the author into its pages as they are."""
    context["theme_logo"]["text"] = html.escape(app.config.project)
    context["author"] = html.escape(app.config.author)


def tailor_page(app: Sphinx, docname: str, source: list[str]) -> None:
    """Cut before the page runs, so that nothing is made from what is cut."""
    source[0] = tailor(source[0], Path(app.env.doc2path(docname)), app.config.book)


def tailor_included(app: Sphinx, path: Path, docname: str, source: list[str]) -> None:
    """Do the same for a file that a page includes."""
    tailor_page(app, docname, source)


def report(app: Sphinx, error: Exception | None) -> None:
    """Say which kind of site this is, before it is copied to a server."""
    holds = "holds the" if app.config.book.solutions else "holds no"
    logger.info(f"This build {holds} solutions.")


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("config-inited", read_book, priority=100)
    app.connect("source-read", tailor_page, priority=100)
    app.connect("include-read", tailor_included)
    app.connect("html-page-context", escape_names, priority=900)
    app.connect("build-finished", report, priority=900)
    return {"parallel_read_safe": True}
