"""Link the first use of each term in a chapter, unless its author says otherwise."""

import re
from collections.abc import Iterable
from pathlib import Path

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.util import logging

from booktools.site.glossary.entries import PAGE, Entry, look_up, read_entries
from booktools.site.glossary.running_prose import running_prose

UNLINKED = re.compile(r"^ *unlinked: (.+)$", re.MULTILINE)

logger = logging.getLogger(__name__)


def keep_marks(app: Sphinx, doctree: nodes.document) -> None:
    """Take ``{term}`` from Sphinx, which knows no endings and needs the glossary."""
    for role in list(doctree.findall(pending_xref)):
        if role["reftype"] == "term":
            role.replace_self(nodes.inline("", role.astext(), term=role["reftarget"]))


def any_of(forms: Iterable[str]) -> re.Pattern[str]:
    """Match the longest form that fits, but never a part of a hyphenated word."""
    choices = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
    choices = choices.replace(r"\ ", r"[\s-]+").replace("'", "['’]")
    return re.compile(rf"(?<![\w-])(?:{choices})(?![\w-])", re.IGNORECASE)


class Linker:
    """Links one page to the glossary. ``settled`` holds the entries that are done."""

    def __init__(self, app: Sphinx, docname: str) -> None:
        self.docname, self.entries = docname, read_entries(app.env)
        self.address = app.builder.get_relative_uri(docname, PAGE)
        self.settled: set[Entry] = set()

    def link(self, words: str, entry: Entry) -> nodes.reference:
        """Return a link to an entry, with its definition for a tooltip."""
        link = nodes.reference("", words, internal=True, classes=["glossary-term"])
        link["refuri"] = f"{self.address}#{entry.anchor}"
        link["reftitle"] = entry.definition
        return link

    def settle(self, name: str) -> Entry | None:
        """Return the entry that an author names, and make no guess about it."""
        if entry := look_up(name, self.entries):
            self.settled.add(entry)
        else:
            logger.warning(f"The glossary has no term “{name}”", location=self.docname)
        return entry

    def follow_marks(self, doctree: nodes.document) -> None:
        """Obey each ``{term}`` and each ``% unlinked:``."""
        for mark in list(doctree.findall(nodes.inline)):
            if "term" in mark and (entry := self.settle(mark["term"])):
                mark.replace_self(self.link(mark.astext(), entry))
        for comment in doctree.findall(nodes.comment):
            for names in UNLINKED.findall(comment.astext()):
                for name in names.split(","):
                    self.settle(name.strip())

    def link_first_uses(self, doctree: nodes.document) -> None:
        """Link each term that is not settled."""
        terms = any_of(self.entries)
        for text, words in running_prose(doctree):
            parts, done = [], 0
            for use in terms.finditer(words):
                entry = look_up(use[0], self.entries)
                if entry and entry not in self.settled:
                    self.settled.add(entry)
                    parts.append(nodes.Text(text[done : use.start()]))
                    parts.append(self.link(use[0], entry))
                    done = use.end()
            # Equal texts are not told apart by a search for one.
            place = [part is text for part in text.parent].index(True)
            text.parent[place : place + 1] = [*parts, nodes.Text(text[done:])]


def link_terms(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """In the PDF, or in a book with no glossary, every term stays plain text."""
    if app.builder.format == "html" and PAGE in app.env.found_docs:
        linker = Linker(app, docname)
        linker.follow_marks(doctree)
        if Path(docname).name[0].isdigit():
            linker.link_first_uses(doctree)
