"""Print each linked term among its words, so that an author can check its sense."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from booktools.notebooks.edition.links import read_article
from booktools.pages import ROOT

REACH = 50  # characters on each side


def uses(page: Path) -> Iterator[str]:
    """Yield a line for each link from a built page to the glossary."""
    for link in read_article(page).select("a.glossary-term"):
        words, link.string = link.text, "\0"
        block = link.find_parent(["p", "li", "dd"]) or link
        before, after = " ".join(block.text.split()).split("\0")
        link.string = words = " ".join(words.split())
        term = str(link["href"]).partition("#term-")[2]
        before, after = before[-REACH:].rjust(REACH), after[:REACH]
        yield f"{page.stem}  {term:20} {before}[{words}]{after}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", nargs="?", type=Path, default=ROOT / "_build" / "html")
    site = parser.parse_args().site
    if not (site / "book" / "glossary.html").is_file():
        parser.error(f"There is no site with a glossary in {site}. Run `make book`.")
    for page in sorted(site.glob("book/*.html")):
        for line in uses(page):
            print(line)
