"""Tailor the decks as the pages are tailored, and build only those with slides left."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from booktools.book import Book
from booktools.site.tailoring import tailor_page


def choose_decks(app: Sphinx, config: Config) -> None:
    """Read the choices of the book that holds book/slides."""
    config.book = book = Book.read(Path(app.srcdir).parents[1], config.book_contents)
    config.project = book.title
    config.include_patterns = [deck.name for deck in book.decks]
    config.root_doc = book.decks[0].stem


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.add_config_value("book_contents", "_toc.yml", "env")
    app.connect("config-inited", choose_decks)
    app.connect("source-read", tailor_page)
    return {}
