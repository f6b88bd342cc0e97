"""Put solution cells inside their solution, or with SOLUTIONS=no leave both out."""

import os
import shutil
from pathlib import Path

from docutils import nodes
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata
from sphinx_exercise.nodes import solution_node

from booktools.pages import read_cells, tags

logger = logging.getLogger(__name__)


def gather_cells(app: Sphinx, doctree: nodes.document) -> None:
    """Move each cell tagged ``solution`` into the solution before it."""
    for cell in list(doctree.findall(nodes.container)):
        if "tag_solution" not in cell["classes"]:
            continue
        before = cell.previous_sibling()
        while isinstance(before, nodes.comment):
            before = before.previous_sibling()
        if isinstance(before, solution_node):
            cell.parent.remove(cell)
            before.children[-1].append(cell)
        else:
            logger.warning(
                "A cell tagged 'solution' must follow a {solution} or its cells",
                location=cell,
            )


def gives_answer(block: Token, text: str) -> bool:
    """Say whether a block of Markdown is part of a solution."""
    if block.info.startswith("{code-cell}"):
        # A prose check may print a solution's result, or use its variables.
        return bool(tags(read_cells(text).cells[0]) & {"solution", "prose-check"})
    return block.info.startswith("{solution}")


def without_solutions(text: str) -> str:
    """Return a page's source with its solutions cut out."""
    lines = text.split("\n")
    for block in reversed(MarkdownIt().use(colon_fence_plugin).parse(text)):
        span = slice(*block.map or (0, 0))
        if gives_answer(block, "\n".join(lines[span])):
            del lines[span]
    return "\n".join(lines)


def read_setting(app: Sphinx, config: Config) -> None:
    """Set ``hide_solutions`` from the environment."""
    setting = os.environ.get("SOLUTIONS") or "yes"
    if setting not in ("yes", "no"):
        raise ConfigError(f"SOLUTIONS is {setting!r}, but it must be yes or no.")
    if setting == "no":
        config.hide_solutions = True


def clear_old_site(app: Sphinx) -> None:
    """Remove the files in which an earlier build may have left solutions."""
    if app.config.hide_solutions and app.builder.format == "html":
        (app.outdir / "searchindex.js").unlink(missing_ok=True)
        for folder in ("_images", "_sources", "_downloads"):
            if (app.outdir / folder).exists():
                shutil.rmtree(app.outdir / folder)


def reread_all(app: Sphinx, *_: object) -> list[str]:
    """Have every page make again what `clear_old_site` removed."""
    return list(app.env.found_docs) if app.config.hide_solutions else []


def cut_from_page(app: Sphinx, docname: str, source: list[str]) -> None:
    """Cut solutions before the page runs, so that nothing is made from them."""
    if app.config.hide_solutions:
        source[0] = without_solutions(source[0])


def cut_from_downloads(app: Sphinx, error: Exception | None) -> None:
    """Cut solutions from the sources, which Sphinx copies as they are on disk."""
    if app.config.hide_solutions:
        for path in Path(app.outdir, "_sources").rglob("*.md"):
            text = without_solutions(path.read_text(encoding="utf-8"))
            path.write_text(text, encoding="utf-8")


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("config-inited", read_setting)
    app.connect("builder-inited", clear_old_site)
    app.connect("env-get-outdated", reread_all)
    app.connect("source-read", cut_from_page)
    app.connect("doctree-read", gather_cells, priority=100)
    app.connect("build-finished", cut_from_downloads)
    return {"parallel_read_safe": True}
