"""Cut a page into a notebook's cells: its prose, and the code that a reader may run."""

import base64
import copy
import io
import re
from typing import Any

from bs4 import Tag
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell
from PIL import Image

from booktools.notebooks.edition.links import Site
from booktools.notebooks.edition.prose import WORKS_CITED, Prose, classes
from booktools.pages import (
    WARNING_PLACE,
    figure_options,
    may_raise,
    serves_the_site,
    tags,
)
from booktools.site.figure_sizes import shown_size
from booktools.tailoring.cuts import gives_answer

# Stands in the prose where a new cell begins, with its number if it is the page's own.
BREAK = "\N{OBJECT REPLACEMENT CHARACTER}"
BREAKS = re.compile(rf"{BREAK}(\d*){BREAK}")
HIDDEN = {"hide-input", "remove-input", "hide-cell", "remove-cell"}
SILENT = {"hide-output", "remove-output", "hide-cell", "remove-cell"}
FOR_MARKING = ("nbgrader", "deletable", "editable")


def fold(cell: NotebookNode, title: str) -> NotebookNode:
    """Hide a cell's code in JupyterLab and in Colab. Both then show its first line."""
    cell.metadata.update(jupyter={"source_hidden": True}, cellView="form")
    if not cell.source.startswith("%%"):  # a cell magic must come first
        cell.source = f"# @title {title}\n{cell.source}"
    return cell


def tidy_outputs(cell: NotebookNode) -> list[NotebookNode]:
    """Return the outputs as the site shows them, the same from one run to the next."""
    outputs: list[NotebookNode] = []
    for output in cell.outputs:
        if picture := output.get("data", {}).get("image/png"):
            with Image.open(io.BytesIO(base64.b64decode(picture))) as image:
                width, height = shown_size(image)
            looks: dict[str, Any] = {"width": width, "height": height}
            looks["alt"] = figure_options(cell).get("alt", "")
            output.metadata["image/png"] = looks | output.metadata.get("image/png", {})
        if output.get("name") == "stderr":
            output.text = WARNING_PLACE.sub("", output.text)
        if outputs and "name" in output and outputs[-1].get("name") == output.name:
            outputs[-1].text += output.text
        else:
            outputs.append(output)
    return outputs


def for_reader(cell: NotebookNode, figure: str) -> NotebookNode:
    """Return one of a page's own cells: code, or a lab's box for a written answer."""
    metadata = {key: cell.metadata[key] for key in FOR_MARKING if key in cell.metadata}
    if cell.cell_type == "markdown":
        return new_markdown_cell(cell.metadata.answer_box, metadata=metadata)
    if may_raise(cell):  # JupyterLab's Run All carries on past such a cell.
        metadata["tags"] = ["raises-exception"]
    ready = new_code_cell(cell.source, metadata=metadata)
    failed = any(output.output_type == "error" for output in cell.outputs)
    if not (tags(cell) & SILENT or failed and "try-it" in tags(cell)):
        ready.update(outputs=tidy_outputs(cell), execution_count=cell.execution_count)
    if not tags(cell) & HIDDEN:
        return ready
    if not ready.outputs:
        return fold(ready, "Setting up")
    return fold(ready, f"The code for {figure or 'this'}")


def number_of(box: Tag) -> int:
    """Return the number of the cell that a box shows."""
    (name,) = (name for name in classes(box) if re.fullmatch(r"cell-\d+", name))
    return int(name.removeprefix("cell-"))


def paragraph(text: str) -> Tag:
    """Return a new paragraph."""
    element = Tag(name="p")
    element.string = text
    return element


def add_references(article: Tag, site: Site, docname: str) -> None:
    """End with the works that the page cites, for a notebook that travels alone."""
    links = article.select(".bibtex-citation a[href]")
    places = dict.fromkeys(site.locate(str(link["href"]), docname) for link in links)
    if entries := [entry for place in places if (entry := site.element(*place))]:
        section, title = Tag(name="section"), paragraph(WORKS_CITED)
        title.name = "h2"
        section.extend([title, *map(copy.copy, entries)])
        article.append(section)


def lift_choices(article: Tag) -> None:
    """Put each choice above its fold, since a <summary> may show Markdown as typed."""
    for choice in article.select(".choice"):
        (letter,), (words,) = choice.select(".letter"), choice.select(".words")
        choice.select(".answer-to")[0].decompose()
        name, line = letter.text, Tag(name="p")
        letter.name, letter.string = "strong", f"{name}."
        line.extend([letter, " ", words])
        choice.select("summary")[0].string = f"Check {name}"
        choice.insert(0, line)


def reader_cells(
    site: Site, docname: str, cells: list[NotebookNode], welcome: str
) -> list[NotebookNode]:
    """Return a page as cells. Solutions stay in the prose, which never runs."""
    article = copy.copy(site.articles[docname])
    add_references(article, site, docname)
    lift_choices(article)
    in_solutions = set(map(number_of, article.select(".solution .cell")))
    figures = {}
    for box in article.select(".cell:not(.solution .cell)"):
        names = [name.text.strip() for name in box.select(".caption-number")]
        figures[number_of(box)] = " and ".join(names)
        captions = box.select("figcaption")
        box.replace_with(paragraph(f"{BREAK}{number_of(box)}{BREAK}"), *captions)
    for part in article.select("section:has(> h2, > h3), .exercise, .solution"):
        if not part.find_parent("details"):
            part.insert_before(paragraph(BREAK * 2))

    # The site leaves out some cells altogether, and the later ones need them.
    waiting = [
        number
        for number, cell in enumerate(cells)
        if (cell.cell_type == "code" or number in figures)
        and not (gives_answer(cell) or serves_the_site(cell) or number in in_solutions)
    ]
    first, *rest = BREAKS.split(Prose(site, docname).convert_soup(article))
    title, _, opening = first.strip().partition("\n")
    result = [new_markdown_cell(f"{title}\n\n{welcome}\n{opening}".strip())]
    for number, text in [*zip(rest[::2], rest[1::2], strict=True), (len(cells), "")]:
        while number and waiting and waiting[0] <= int(number):
            due = waiting.pop(0)
            result.append(for_reader(cells[due], figures.get(due, "")))
        if text.strip():
            result.append(new_markdown_cell(text.strip()))
    return result
