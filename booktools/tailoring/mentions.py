"""Make each link to another page agree with the contents.

"Chapter 6" in a link's text becomes whatever number that chapter now has. A link to a
page that the contents leave out becomes plain text. A link to a file that does not
exist is left for Sphinx to report.
"""

import os
import re
from pathlib import Path

from booktools.book import SUFFIXES, Book

MENTION = re.compile(
    r"""
      \{(?P<role>ref|numref|eq|doc)\}`(?:(?P<words>[^`<]+?)\s*<)?(?P<name>[^`<>]+)>?`
    | `[^`\n]*`                                           # code, which is left alone
    | (?<!!)\[(?P<text>[^\[\]]*)\]\((?P<file>[^\s()#]*)(?:\#(?P<anchor>[^\s()]+))?\)
    """,
    re.VERBOSE,
)
NUMBER = re.compile(r"\b(?P<word>chapter\s+)\d+", re.IGNORECASE)
LEFT_OUT = "(not in this edition)"
# The forms in which a page gives something a label.
LABEL = r"(?m)\b(?:label|name): {0}(?![\w-])|^\({0}\)=|\$\$ \({0}\)"


def title_of(page: Path) -> str:
    """Return a page's title, in quotation marks."""
    heading = re.search(r"^# (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return f"“{heading[1] if heading else page.stem}”"


def page_with_label(label: str, book: Book) -> Path | None:
    """Return the page that has this label. One in the contents comes first."""
    others = sorted(book.root.glob("book/*.md"))
    for page in filter(Path.is_file, [*book.numbers, *others]):
        if re.search(LABEL.format(re.escape(label)), page.read_text(encoding="utf-8")):
            return page
    return None


def target_of(match: re.Match[str], page: Path, book: Book) -> Path | None:
    """Return the page or deck that a link or a role leads to, if there is one."""
    if match["file"] or match["role"] == "doc":
        name = match["file"] or match["name"].removesuffix(".md") + ".md"
        folder = book.root if name.startswith("/") else page.parent
        path = Path(os.path.normpath(folder / name.lstrip("/")))
        return path if path.suffix in SUFFIXES and path.is_file() else None
    label = match["name"] or match["anchor"]
    return page_with_label(label, book) if label else None


def renumbered(text: str, target: Path, book: Book) -> str:
    """Put a chapter's number in a link's text, or its title if it has no number."""

    def mention(match: re.Match[str]) -> str:
        if number := book.numbers.get(target):
            return f"{match['word']}{number}"
        article = "The" if match["word"][0] == "C" else "the"
        named = f"{article} {match['word'].lower()}{title_of(target)}"
        return named if target in book.numbers else f"{named} {LEFT_OUT}"

    return NUMBER.sub(mention, text)


def follow_contents(text: str, page: Path, book: Book) -> str:
    """Return a page's text with its links mended."""

    def mend(match: re.Match[str]) -> str:
        target = target_of(match, page, book)
        if target is None:
            return match[0]
        words = match["text"] or match["words"] or ""
        if target in book.decks:  # Another run of Sphinx builds those.
            address = os.path.relpath(target.with_suffix(".html"), page.parent)
            return f'<a href="{Path(address).as_posix()}">{words}</a>'
        words_now = renumbered(words, target, book)
        if target in book.numbers and page in book.numbers:  # A deck cannot link out.
            return match[0].replace(words, words_now, 1)
        if not words or "%s" in words:  # Sphinx would have supplied them.
            return f"{title_of(target)} {LEFT_OUT}"
        return words_now

    return MENTION.sub(mend, text)
