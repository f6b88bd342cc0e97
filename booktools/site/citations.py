"""Cite in round brackets: Rosenblatt (1958), or (Rosenblatt, 1958)."""

from dataclasses import dataclass, field
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import BracketStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle


def round_brackets() -> BracketStyle:
    """Return the brackets that the style uses."""
    return BracketStyle(left="(", right=")", sep="; ")


@dataclass
class RoundStyle(AuthorYearReferenceStyle):
    """The author and the year, with round brackets."""

    bracket_parenthetical: BracketStyle = field(default_factory=round_brackets)
    bracket_textual: BracketStyle = field(default_factory=round_brackets)


def plain_entries(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """List references without numbers, or the deprecated ARIA role they come with."""
    if app.builder.format == "html":
        for entry in list(doctree.findall(nodes.citation)):
            text = entry.next_node(nodes.paragraph)
            text["classes"].append("bibliography-entry")
            entry.replace_self(text)


def house_references(app: Sphinx, docname: str, source: list[str]) -> None:
    """If the contents leave out the references, end the first page with them."""
    if docname == app.config.root_doc:
        pages = filter(Path.is_file, app.config.book.numbers)
        text = "".join(page.read_text(encoding="utf-8") for page in pages)
        if "{cite" in text and "{bibliography}" not in text:
            source[0] += "\n\n## References\n\n```{bibliography}\n```\n"


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    register_plugin("sphinxcontrib.bibtex.style.referencing", "round", RoundStyle)
    app.connect("source-read", house_references)
    app.connect("doctree-resolved", plain_entries)
    return {"parallel_read_safe": True}
