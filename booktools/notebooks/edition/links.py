"""Find where a link of the site should lead from a notebook."""

import posixpath
import shutil
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag

FOLDER = "notebooks"
HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]


def notebook_name(docname: str) -> str:
    """Name a page's notebook. All lie in one folder, beside the library."""
    name = docname.removeprefix("book/").replace("labs/student/", "lab-")
    return name.replace("/", "-") + ".ipynb"


def is_glossary_term(element: Tag) -> bool:
    """Such a term is a heading in a notebook, so that a link can lead to it."""
    return element.name == "dt" and str(element.get("id")).startswith("term-")


def read_article(path: Path) -> Tag:
    """Return the text of a built page, with each exercise's title as a heading."""
    soup = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
    (article,) = soup.select("article.bd-article")
    for unwanted in article.select(".headerlink, .site-only, script, style"):
        unwanted.decompose()
    for exercise in article.select(".exercise"):
        exercise["class"] = "exercise"
        for title in exercise.select(":scope > .admonition-title"):
            title.name = "h3"
    for link in article.select("a[role=doc-noteref], a[role=doc-backlink]"):
        link.unwrap()  # A notebook has no anchors but its headings.
    for note in article.select("aside.footnote:has(> p)"):
        note.select("p")[0].insert(0, note.select(".label")[0].extract().text + " ")
    return article


class Site:
    """The built site. `address` is where it will be published, if that is known."""

    def __init__(self, folder: Path, pages: Collection[str], address: str) -> None:
        self.folder, self.notebooks, self.pages = folder, folder / FOLDER, pages
        self.address = address and address.rstrip("/") + "/"
        self.articles = {page: read_article(folder / f"{page}.html") for page in pages}
        # Each page's links to its neighbours, and the places that they stand for.
        self.stand_ins: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def locate(self, href: str, docname: str) -> tuple[str, str]:
        """Return the path within the site of a link on a page, and its anchor."""
        parts = urlsplit(href)
        path = posixpath.join(posixpath.dirname(docname), unquote(parts.path))
        path = posixpath.normpath(path) if parts.path else f"{docname}.html"
        return path, unquote(parts.fragment)

    def element(self, path: str, anchor: str) -> Tag | None:
        """Return what an anchor names."""
        article = self.articles.get(path.removesuffix(".html"))
        return article.find(id=anchor) if article and anchor else None

    def heading(self, path: str, anchor: str) -> str:
        """Return JupyterLab's anchor for the heading over a place: it has no others."""
        place = self.element(path, anchor)
        heading = place and (place.find(HEADINGS) or place.find_previous(HEADINGS))
        heading = place if place and is_glossary_term(place) else heading
        return "#" + quote("-".join(heading.text.split())) if heading else ""

    def link(self, href: str, docname: str) -> str | None:
        """Return where a link leads from a notebook, or None if it cannot."""
        if urlsplit(href).scheme:
            return href
        path, anchor = self.locate(href, docname)
        page, place = (
            path.removesuffix(".html"),
            quote(path) + (anchor and f"#{anchor}"),
        )
        if page == docname:
            return self.heading(path, anchor) or None
        if self.address:
            return self.address + place
        if page in self.pages:
            neighbour = quote(notebook_name(page)) + self.heading(path, anchor)
        elif path.startswith("_downloads/"):
            neighbour = quote(
                Path(shutil.copy(self.folder / path, self.notebooks)).name
            )
        else:
            return None
        self.stand_ins[docname][neighbour] = place
        return neighbour
