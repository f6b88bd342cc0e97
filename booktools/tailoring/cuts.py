"""Cut out the solutions under SOLUTIONS=no, and any passage whose needs are not met.

A comment such as ``% needs: 06-convergence.md`` or ``% needs: solutions`` governs the
block after it. If that is a heading, it governs the whole section.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin
from nbformat import NotebookNode

from booktools.book import Book
from booktools.pages import read_cells, tags

NEEDS = re.compile(r"^ *needs: (.+)$", re.MULTILINE)
# A speaker's notes answer the questions on the slides, some of which are exercises.
ANSWERS = ("{solution}", "{revealjs-notes}")
PARSER = MarkdownIt().enable("table").use(colon_fence_plugin).use(front_matter_plugin)
PARSER.use(myst_block_plugin).use(dollarmath_plugin)


def blocks(text: str) -> list[tuple[Token, int, int]]:
    """Return each block, with the numbers of its first line and of the line after."""
    return [(t, t.map[0], t.map[1]) for t in PARSER.parse(text) if t.map]


def gives_answer(cell: NotebookNode) -> bool:
    """A prose check counts, since it may print a solution's result."""
    return bool(tags(cell) & {"solution", "prose-check"})


def answer_lines(text: str) -> Iterator[int]:
    """Yield the numbers of the lines that solutions take up."""
    lines, gate = text.split("\n"), None
    for block, start, end in blocks(text):
        kind = block.info.strip()
        if kind.startswith("{solution-start}"):
            gate = start
        elif kind.startswith("{solution-end}") and gate is not None:
            yield from range(gate, end)
        elif kind.startswith(ANSWERS):
            yield from range(start, end)
        elif kind.startswith("{code-cell}"):
            if any(map(gives_answer, read_cells("\n".join(lines[start:end])).cells)):
                yield from range(start, end)
        elif kind.startswith("{"):  # A directive may hold a solution.
            yield from (start + 1 + line for line in answer_lines(block.content))


def is_met(need: str, page: Path, book: Book) -> bool:
    """Say whether the book has the solutions, or the page that is named."""
    if need == "solutions":
        return book.solutions
    return (page.parent / need).resolve() in book.numbers


def unmet_lines(text: str, page: Path, book: Book) -> Iterator[int]:
    """Yield the numbers of the lines of each passage that needs what is not there."""
    outer = [found for found in blocks(text) if found[0].level == 0]
    for k, (block, start, _) in enumerate(outer[:-1]):
        if block.type != "myst_line_comment":
            continue
        needs = " ".join(NEEDS.findall(block.content)).replace(",", " ").split()
        if all(is_met(need, page, book) for need in needs):
            continue
        passage, _, end = outer[k + 1]
        if passage.type == "heading_open":
            for later, _, later_end in outer[k + 2 :]:
                if later.type == "heading_open" and later.tag <= passage.tag:
                    break
                end = later_end
        yield from range(start, end)


def cut(text: str, page: Path, book: Book) -> str:
    """Return a page's text without what this copy of the book must not show."""
    unwanted = {*unmet_lines(text, page, book)}
    unwanted.update(() if book.solutions else answer_lines(text))
    return "\n".join(s for k, s in enumerate(text.split("\n")) if k not in unwanted)
