"""Read the glossary: a list of definitions, with a term's other forms after a bar."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from booktools.site.plain_text import plain_text

PAGE = "book/glossary"

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Entry:
    """Where a term is defined, and the first paragraph of its definition."""

    anchor: str
    definition: str


def spelling(words: str) -> str:
    """Write spaces, hyphens and apostrophes in one way."""
    return " ".join(words.replace("-", " ").replace("’", "'").split())


def inflections(word: str) -> Iterator[str]:
    """Yield the regular endings. Most are no words, and so do no harm."""
    stems = {word.removesuffix("e"), re.sub("y$", "i", word), word + word[-1]}
    yield f"{word}s"
    yield from (stem + ending for stem in stems for ending in ("es", "ed", "ing"))


def take_forms(term: nodes.term) -> list[str]:
    """Return a term's forms, and leave only the first to be shown."""
    forms = re.split("[|,]", term.astext())
    for k, part in enumerate(term.children):
        if isinstance(part, nodes.Text) and "|" in part:
            term[k:] = [nodes.Text(part.partition("|")[0].rstrip())]
            break
    return list(filter(None, map(spelling, forms)))


def prepare_entries(app: Sphinx, doctree: nodes.document) -> None:
    """Give each term its anchor, and note its forms."""
    if app.env.docname != PAGE:
        return
    seen: set[str] = set()
    for term in doctree.findall(nodes.term):
        term["forms"] = take_forms(term)
        term["ids"].append(nodes.make_id(f"term-{term.astext()}"))
        for form in seen.intersection(term["forms"]):
            logger.warning(f"Two entries of the glossary claim “{form}”", location=term)
        seen.update(term["forms"])


def read_entries(env: BuildEnvironment) -> dict[str, Entry]:
    """Return the entry for each form. One that is listed beats one that is derived."""
    listed: dict[str, Entry] = {}
    for term in env.get_doctree(PAGE).findall(nodes.term):
        definition = plain_text(term.parent.next_node(nodes.paragraph))
        listed |= dict.fromkeys(term["forms"], Entry(term["ids"][-1], definition))
    derived = {form: listed[word] for word in listed for form in inflections(word)}
    return derived | listed


def look_up(words: str, entries: dict[str, Entry]) -> Entry | None:
    """A form that has capitals needs them, so that AND is not "and"."""
    return entries.get(spelling(words)) or entries.get(spelling(words).lower())
