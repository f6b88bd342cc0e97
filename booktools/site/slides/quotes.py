"""Let a slide show a chapter's own figure, code, output or number.

Each takes ``CHAPTER: TEXT``, and uses the first cell of that chapter to hold the text.
A slide that quotes a chapter which the contents leave out is left out too.
"""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from pathlib import Path

import nbformat
from docutils import nodes
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective, SphinxRole
from sphinx.util.typing import ExtensionMetadata

from booktools.pages import code_cells, figure_options
from booktools.tailoring.cuts import gives_answer

Finder = Callable[[NotebookNode, str], nodes.Node | None]

logger = logging.getLogger(__name__)


@cache
def chapters(listing: str) -> dict[str, list[NotebookNode]]:
    """Return each page's executed cells, less those that SOLUTIONS=no would cut."""
    paths = map(Path, Path(listing).read_text(encoding="utf-8").splitlines())
    return {
        path.stem: [
            cell
            for cell in code_cells(nbformat.read(path, as_version=4))
            if not gives_answer(cell)
        ]
        for path in paths
    }


def printed(cell: NotebookNode) -> str:
    """Return what a cell printed."""
    return "".join(output.get("text", "") for output in cell.outputs).rstrip()


def figure(cell: NotebookNode, name: str) -> nodes.Node | None:
    """Find the figure of this name."""
    options = figure_options(cell)
    if options.get("name") != name:
        return None
    uri = "data:image/png;base64," + cell.outputs[-1].data["image/png"].strip()
    return nodes.image(uri=uri, alt=options.get("alt", ""), classes=["r-stretch"])


def code(cell: NotebookNode, text: str) -> nodes.Node | None:
    """Find the code that holds this text."""
    if text not in cell.source:
        return None
    return nodes.literal_block(cell.source, cell.source, language="python")


def output(cell: NotebookNode, text: str) -> nodes.Node | None:
    """Find the output that holds this text."""
    whole = printed(cell)
    return nodes.literal_block(whole, whole, language="text") if text in whole else None


def number(cell: NotebookNode, text: str) -> nodes.Node | None:
    """Find the number that is printed straight after this text."""
    match = re.search(re.escape(text) + r"\s*(-?\d+(?:[.,]\d+)*%?)", printed(cell))
    return nodes.Text(match[1]) if match else None


def is_slip(chapter: str, asker: SphinxDirective | SphinxRole) -> bool:
    """Say whether a name has no file, and is very like that of a chapter."""
    names = [page.stem for page in Path(asker.env.srcdir).parent.glob("*.md")]
    return chapter not in names and bool(get_close_matches(chapter, names, cutoff=0.8))


def quote(asker: SphinxDirective | SphinxRole, find: Finder, what: str) -> nodes.Node:
    """Return the quoted thing, or a mark that its chapter has been dropped."""
    chapter, _, text = what.partition(": ")
    pages = chapters(asker.config.executed_pages)
    if chapter in pages:
        for cell in pages[chapter]:
            if (found := find(cell, text)) is not None:
                return found
        problem = f"No cell of {chapter} has the {find.__name__} {text!r}"
    elif not text or is_slip(chapter, asker):
        problem = f"{what!r} should start with a chapter's name, as in '04-bias: '"
    else:
        return nodes.inline(dropped_chapter=chapter)
    logger.warning(problem, location=asker.get_location())
    return nodes.inline()


class Block(SphinxDirective):
    """``{book-figure}``, ``{book-code}`` and ``{book-output}``."""

    finders = {"book-figure": figure, "book-code": code, "book-output": output}
    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        return [quote(self, self.finders[self.name], self.arguments[0])]


class Number(SphinxRole):
    """``{book-number}``."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [quote(self, number, self.text)], []


def leave_out_slides(app: Sphinx, doctree: nodes.document) -> None:
    """Remove each slide that quotes a dropped chapter, and say so."""
    for slide in list(doctree.next_node(nodes.section).findall(nodes.section))[1:]:
        marks = (node.get("dropped_chapter") for node in slide.findall(nodes.inline))
        if chapter := next(filter(None, marks), None):
            print(f"Slide left out, with {chapter}: {slide[0].astext()}")
            slide.parent.remove(slide)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.add_config_value("executed_pages", "", "env")
    for name in Block.finders:
        app.add_directive(name, Block)
    app.add_role("book-number", Number())
    app.connect("doctree-read", leave_out_slides, priority=100)
    return {}
