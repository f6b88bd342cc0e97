"""Cut out the solutions under SOLUTIONS=no, and any passage whose needs are not met.

A comment such as ``% needs: 06-convergence.md`` or ``% needs: solutions`` governs the
block after it. If that is a heading, it governs the whole section.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin
from nbformat import NotebookNode
from sphinx.errors import ConfigError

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
            gate = None
        elif kind.startswith(ANSWERS):
            yield from range(start, end)
        elif kind.startswith("{code-cell}"):
            if any(map(gives_answer, read_cells("\n".join(lines[start:end])).cells)):
                yield from range(start, end)
        elif kind.startswith("{"):  # A directive may hold a solution.
            yield from (start + 1 + line for line in answer_lines(block.content))
    if gate is not None:  # In a notebook it may end in a later cell.
        yield from range(gate, len(lines))


def outside_answers(cells: list[NotebookNode]) -> Iterator[NotebookNode]:
    """Yield a notebook's cells, with a solution that spans several marked in each."""
    inside = False
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = "```{solution-start}\n```\n" * inside + cell.source
            gates = re.findall(r"\{solution-(start|end)\}", cell.source)
            inside = gates[-1:] == ["start"]
        if not (gives_answer(cell) or inside and cell.cell_type != "markdown"):
            yield cell


def is_met(need: str, page: Path, book: Book) -> bool:
    """Say whether the book has the solutions, or the page that is named."""
    if need == "solutions":
        return book.solutions
    path = (page.parent / need).resolve()
    names = [other.name for other in path.parent.glob("*.md")] + ["solutions"]
    if not path.exists() and (meant := get_close_matches(path.name, names, cutoff=0.8)):
        raise ConfigError(f"{page.name} needs {need!r}. Did you mean {meant[0]!r}?")
    return path in book.numbers


def end_of_passage(found: list[tuple[Token, int, int]]) -> int:
    """Return where the first of these blocks ends or, for a heading, its section."""
    first, _, end = found[0]
    for later, _, later_end in found[1:] if first.type == "heading_open" else []:
        if later.type == "heading_open" and later.tag <= first.tag:
            break
        end = later_end
    return end


def unmet_lines(text: str, page: Path, book: Book) -> Iterator[int]:
    """Yield the numbers of the lines of each passage that needs what is not there."""
    found = blocks(text)
    for k, (block, start, _) in enumerate(found):
        if block.info.strip().startswith("{") and "{code" not in block.info:
            yield from (start + 1 + n for n in unmet_lines(block.content, page, book))
        elif block.type == "myst_line_comment":
            needs = " ".join(NEEDS.findall(block.content)).replace(",", " ").split()
            if not all(is_met(need, page, book) for need in needs):
                after = [
                    later for later in found[k + 1 :] if later[0].level <= block.level
                ]
                yield from range(start, end_of_passage(after) if after else start + 1)


def cut(text: str, page: Path, book: Book) -> str:
    """Return a page's text without what this copy of the book must not show."""
    unwanted = {*unmet_lines(text, page, book)}
    unwanted.update(() if book.solutions else answer_lines(text))
    return "\n".join(s for k, s in enumerate(text.split("\n")) if k not in unwanted)
