"""Adapt a page to JupyterLab, which renders MyST but knows nothing of the book."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook
from pybtex.database import BibliographyData, parse_file
from pybtex.richtext import Text
from sphinx.config import Config
from sphinx.directives.code import LiteralInclude, LiteralIncludeReader

from booktools.pages import ROOT, figure_options, read_page, tags

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
WELCOME = (
    "*Choose **Run ▸ Run All Cells** to draw the figures. "
    "Click a folded cell to open it.*"
)
# JupyterLab shows the first line of a folded cell, so each is given a title.
FOLDED_TITLES = {
    "solution": "Solution",
    "prose-check": "Works out the numbers in the text",
    "remove-cell": "Setting up",
    "hide-cell": "Setting up",
    "hide-input": "The code for this",
    "remove-input": "The code for this",
}
CITATION = re.compile(r"\{cite(:[pt])?\}`([^`]+)`")
FIGURE = re.compile(r"\{numref\}`([\w-]+)`")
CHAPTER_LINK = re.compile(r"(\]\(\d\d-[\w-]+)\.md")
LISTING = re.compile(r"^```\{literalinclude\} (\S+)\n((?::.*\n)*)```$", re.MULTILINE)


@cache
def bibliography() -> BibliographyData:
    """Return the book's references."""
    return parse_file(str(ROOT / "book" / "references.bib"), encoding="utf-8")


def cite(key: str, form: str) -> str:
    """Write one reference's authors and year. The site's build reports a wrong key."""
    entry = bibliography().entries.get(key)
    if entry is None:
        return key
    people = entry.persons.get("author") or entry.persons.get("editor", [])
    names = [" ".join(who.prelast_names + who.last_names) for who in people]
    authors = " and ".join(names) if len(names) < 3 else f"{names[0]} et al."
    return form.format(Text.from_latex(authors), entry.fields.get("year", "n.d."))


def citation(match: re.Match[str]) -> str:
    """Write out a ``{cite}`` role."""
    keys = [key.strip() for key in match[2].split(",")]
    if match[1] == ":t":
        return "; ".join(cite(key, "{} ({})") for key in keys)
    return "(" + "; ".join(cite(key, "{}, {}") for key in keys) + ")"


def listing(match: re.Match[str], folder: Path) -> str:
    """Write out a ``{literalinclude}``, of which JupyterLab would show nothing."""
    convert: Any = LiteralInclude.option_spec  # each takes None for a bare option
    given = re.findall(r":([\w-]+): *(.*)", match[2])
    options = {key: convert[key](value or None) for key, value in given}
    code, _ = LiteralIncludeReader(str(folder / match[1]), options, Config()).read()
    return f"```{options.get('language', 'python')}\n{code}```"


def adapt(text: str, folder: Path, figures: dict[str, str]) -> str:
    """Rewrite whatever only the site's build can resolve."""
    text = CITATION.sub(citation, text)
    text = FIGURE.sub(lambda match: figures.get(match[1], match[0]), text)
    text = CHAPTER_LINK.sub(r"\1.ipynb", text)
    return LISTING.sub(lambda match: listing(match, folder), text)


def fold(cell: NotebookNode) -> None:
    """Collapse what the site hides."""
    tag = next((tag for tag in FOLDED_TITLES if tag in tags(cell)), None)
    if tag:
        hidden = {"source_hidden": True, "outputs_hidden": not tag.endswith("-input")}
        cell.metadata.jupyter = hidden
        if not cell.source.startswith("%%"):  # a cell magic must come first
            cell.source = f"# {FOLDED_TITLES[tag]}\n{cell.source}"


def unexecuted_notebook(page: Path) -> NotebookNode:
    """Return a page as JupyterLab should show it, before any cell has run."""
    cells = [new_markdown_cell(WELCOME)]
    figures: dict[str, str] = {}
    for cell in read_page(page).cells:
        fold(cell)
        cells.append(cell)
        options = figure_options(cell)
        if "caption" in options and "solution" not in tags(cell):
            title = f"Figure {len(figures) + 1}"
            figures[options.get("name", title)] = title
            cells.append(new_markdown_cell(f"**{title}.** {options['caption']}"))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
        if cell.cell_type == "markdown":
            cell.source = adapt(cell.source, page.parent, figures)
    # With no jupytext metadata, saving the notebook never touches the page.
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
