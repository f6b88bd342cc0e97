"""Index the finished pages passage by passage, for the scripts in ``static/search``.

The index is a script, which a page opened as a file may load too. It takes the place
of Sphinx's own, which knows only whole pages.
"""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote, urljoin

from bs4 import Tag
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from booktools.notebooks.edition.links import read_article
from booktools.notebooks.edition.prose import latex

SCRIPTS = ["language_data.js"]  # Sphinx's stemmer, and its list of little words
SCRIPTS += [f"search/{name}.js" for name in ("words", "ranking", "snippet", "results")]
# Whatever is folded may be an answer, which a snippet must not give away. The rest
# is not prose, or is not on the screen.
LEFT_OUT = """details, .solution, .toctree-wrapper, .field-list > dt,
    .cell_output :is(pre, .text_html), noscript, [hidden], .admonition.playground,
    .explorable figcaption, .question > .admonition-title"""
# A passage is the least that has both a heading and an address.
HEADINGS = ":is(section, .exercise)[id] > :is(h1, h2, h3, h4, h5, h6), dt.sig[id]"
PARAGRAPHS = "p:not(tr p), tr, pre"
NEEDS_LINES_OF_ITS_OWN = re.compile(r"\\(begin|tag|\\)")


@dataclass
class Passage:
    """A section, an exercise, a cited work or an entry of the library's reference."""

    address: str
    page: str
    heading: str
    in_chapter: bool
    paragraphs: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    # The terms that it defines, and those that it only stresses.
    defined: list[str] = field(default_factory=list)
    stressed: list[str] = field(default_factory=list)


def text(element: Tag) -> str:
    """Return an element's words on one line, with bars between a table's cells."""
    cells = element.select("th, td") or [element]
    return " | ".join(" ".join(cell.text.split()) for cell in cells)


def run_in(title: Any, tag: str, paragraph: Tag) -> None:
    """Make a title the first words of the paragraph under it."""
    title.name = tag
    paragraph.insert(0, ": ")
    paragraph.insert(0, title)


def simplify(article: Tag) -> None:
    """Leave only headings and paragraphs that make sense when quoted alone."""
    for unwanted in article.select(LEFT_OUT):
        unwanted.extract()
    for formula in article.select(".math"):
        formula.string = rf"\({latex(formula)}\)"
    for formula in article.select("p + div.math"):  # which ends the sentence before it
        if not NEEDS_LINES_OF_ITS_OWN.search(formula.text):
            sentence: Any = formula.find_previous_sibling("p")
            sentence.append(f" {formula.text}")
    for signature in article.select("dt.sig:has(.sig-name)"):
        signature.string = signature.select(".sig-name")[0].text
    for meaning in article.select("dt:not(.sig) + dd > p:first-child"):
        run_in(meaning.find_previous("dt"), "em", meaning)
    for statement in article.select("p.admonition-title + p"):  # such as a theorem
        run_in(statement.find_previous_sibling("p"), "strong", statement)


def passages(article: Tag, address: str) -> list[Passage]:
    """Cut a page into passages. Each paragraph goes to the nearest that encloses it."""
    title = text(article.h1) if article.h1 else ""
    in_chapter = bool(article.select("h1 .section-number"))
    boxes: dict[int, Passage] = {}  # by identity, since tags compare by their contents
    for heading in article.select(HEADINGS):
        box: Any = heading.parent
        place = f"{address}#{heading.get('id') or box['id']}"
        boxes[id(box)] = Passage(place, title, text(heading), in_chapter)
    for work in article.select(".bibliography-entry[id]"):
        boxes[id(work)] = Passage(f"{address}#{work['id']}", title, title, False)
    for block in article.select(PARAGRAPHS):
        around = map(id, block.self_and_parents)
        enclosing = (boxes[box] for box in around if box in boxes)
        if (passage := next(enclosing, None)) is None:
            continue
        if block.name == "pre":
            passage.code += filter(None, map(str.strip, block.text.split("\n")))
        else:
            passage.paragraphs.append(text(block))
            passage.defined += map(text, block.select("strong"))
            passage.stressed += map(text, block.select("em"))
    for opening in list(boxes.values())[:1]:  # A file's name says what it is about.
        opening.stressed.append(Path(address).stem.lstrip("0123456789-"))
    return list(boxes.values())


def index(site: Path, pages: list[str]) -> list[Passage]:
    """Return the passages of the pages: the chapters' first, and then the others."""
    found: dict[str, Passage] = {}
    glossary = []
    for page in pages:
        address = quote(f"{page}.html")
        article = read_article(site / f"{page}.html")
        for term in article.select("dt:not(.sig) a.internal"):
            glossary.append((text(term), urljoin(address, str(term["href"]))))
        simplify(article)
        found |= {passage.address: passage for passage in passages(article, address)}
    for name, place in glossary:
        if place in found:
            found[place].defined.append(name)
    return sorted(found.values(), key=lambda passage: not passage.in_chapter)


def write_index(app: Sphinx, error: Exception | None) -> None:
    """Write the index over Sphinx's."""
    if error or app.builder.name != "html":
        return
    in_reading_order = list(app.env.collect_relations())
    found = [asdict(passage) for passage in index(app.outdir, in_reading_order)]
    script = f"window.passages = {json.dumps(found, separators=(',', ':'))};\n"
    (app.outdir / "searchindex.js").write_text(script, encoding="utf-8")


def add_scripts(app: Sphinx, page: str, template: str, context: Any, tree: Any) -> None:
    """Give the scripts to the search page alone."""
    if page == "search":
        for script in SCRIPTS:
            app.add_js_file(script, loading_method="defer", priority=900)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("html-page-context", add_scripts)
    app.connect("build-finished", write_index)
    return {"parallel_read_safe": True}
