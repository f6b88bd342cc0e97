"""What one copy of the book is called, and which pages it holds under which numbers."""

import os
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

import yaml
from sphinx.errors import ConfigError
from sphinx_external_toc.api import GlobItem, SiteMap, UrlItem
from sphinx_external_toc.parsing import parse_toc_yaml

SUFFIXES = (".md", ".ipynb")
QUOTED_CHAPTER = re.compile(r"\{book-\w+\}[ `]([\w.-]+): ")


def settings(root: Path) -> dict[str, Any]:
    """Return what a book's ``_config.yml`` says."""
    return yaml.safe_load((root / "_config.yml").read_text(encoding="utf-8"))


def solutions_wanted(root: Path) -> bool:
    """Read the variable SOLUTIONS, or else ``_config.yml``. A slip is not a yes."""
    setting = os.environ.get("SOLUTIONS") or settings(root).get("solutions", True)
    if setting not in ("yes", "no", True, False):  # YAML reads a bare no as False.
        raise ConfigError(f"SOLUTIONS is {setting!r}, but it must be yes or no.")
    return setting in ("yes", True)


def file_of(root: Path, name: str) -> Path:
    """Return the file that the contents name, with its suffix or without."""
    choices = (root / f"{name}{suffix}" for suffix in SUFFIXES)
    return next(filter(Path.is_file, choices), root / name)


def listed_under(root: Path, toc: SiteMap, name: str) -> Iterator[tuple[Path, bool]]:
    """Yield the pages below one, in order, and whether each has a chapter's number."""
    for tree in toc[name].subtrees:
        for item in tree.items:
            if isinstance(item, GlobItem):
                found = (path for path in root.glob(item) if path.suffix in SUFFIXES)
                yield from ((path, bool(tree.numbered)) for path in sorted(found))
            elif not isinstance(item, UrlItem):
                yield file_of(root, item), bool(tree.numbered)
                yield from listed_under(root, toc, item)


@dataclass(frozen=True)
class Book:
    """The choices that a fork makes. Every page is tailored to them."""

    root: Path
    title: str
    numbers: dict[Path, int | None]  # for each page in the contents
    solutions: bool

    @classmethod
    def read(cls, root: Path, toc: str = "_toc.yml") -> Book:
        """Read the choices from a book's files and from the environment."""
        contents, counter = parse_toc_yaml(root / toc), count(1)
        first = contents.root.docname
        numbers: dict[Path, int | None] = {file_of(root, first): None}
        for page, numbered in listed_under(root, contents, first):
            numbers[page] = next(counter) if numbered else None
        return cls(root, str(settings(root)["title"]), numbers, solutions_wanted(root))

    @cached_property
    def project(self) -> dict[str, Any]:
        """Return what ``pyproject.toml`` says of the library."""
        text = (self.root / "pyproject.toml").read_text(encoding="utf-8")
        return tomllib.loads(text)["project"]

    def wheel(self) -> str:
        """Return the name of the library's wheel."""
        return f"perceptron_lib-{self.project['version']}-py3-none-any.whl"

    @cached_property
    def decks(self) -> list[Path]:
        """Return the decks, less those whose every quoted chapter was dropped."""
        names, kept = {page.stem for page in self.numbers}, []
        for deck in sorted(self.root.glob("book/slides/*.md")):
            quoted = set(QUOTED_CHAPTER.findall(deck.read_text(encoding="utf-8")))
            if not quoted or quoted & names:
                kept.append(deck)
        return kept
