"""Fit a page's text to its copy of the book, before anything is made from it."""

import re
from pathlib import Path

import nbformat

from booktools.book import Book
from booktools.tailoring.cuts import cut, outside_answers
from booktools.tailoring.mentions import follow_contents


def as_markdown(text: str) -> str:
    """Return Markdown that shows this text as it is."""
    return re.sub(r"([\\`*_\[\]<>&$#{}])", r"\\\1", text)


def tailor_markdown(text: str, page: Path, book: Book) -> str:
    """Make the cuts, mend the mentions of other pages, and fill in the names."""
    text = follow_contents(cut(text, page, book), page, book)
    text = text.replace("{{ wheel }}", book.wheel())
    return text.replace("{{ title }}", as_markdown(book.title))


def tailor(text: str, page: Path, book: Book) -> str:
    """Return the source of a page, be it Markdown or a notebook, as it is published."""
    if page.suffix != ".ipynb":
        return tailor_markdown(text, page, book)
    notebook = nbformat.reads(text, as_version=4)
    if not book.solutions:
        notebook.cells = list(outside_answers(notebook.cells))
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = tailor_markdown(cell.source, page, book)
    return nbformat.writes(notebook)
