"""Publish only the student's copy of a lab, and tell the reader how to do it."""

from pathlib import Path

import nbformat
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from booktools.course.labs import fingerprint
from booktools.notebooks.edition.links import FOLDER, notebook_name

STUDENT = "book/labs/student/"
HOLD_SOLUTIONS = ("book/labs/", "book/outputs/")
DOWNLOAD = (
    '<p class="site-only">This page is for reading. To do the lab, '
    '<a href="../../../{}" download>download its notebook</a> and open it in '
    "JupyterLab or Colab.</p>"
)

logger = logging.getLogger(__name__)


def refuse_solutions(app: Sphinx, config: Config) -> None:
    """Stop the build if the contents name a lab itself, solutions and all."""
    for page in config.book.numbers:
        name = page.relative_to(app.srcdir).as_posix()
        if name.startswith(HOLD_SOLUTIONS) and not name.startswith(STUDENT):
            raise ConfigError(
                f"{name} holds solutions, so it may not be published. "
                f"Name {STUDENT}{page.stem}.ipynb instead."
            )


def adapt_for_reading(app: Sphinx, docname: str, source: list[str]) -> None:
    """Offer the notebook under the title, and hide the boxes for written answers."""
    if not docname.startswith(STUDENT):
        return
    notebook = nbformat.reads(source[0], as_version=4)
    lab = Path(app.srcdir, STUDENT).parent / f"{Path(docname).name}.md"
    if lab.exists() and notebook.metadata.get("made_from") != fingerprint(lab):
        logger.warning(f"{lab.name} has changed. Run `make labs`.", location=docname)
    for number, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown" and "nbgrader" in cell.metadata:
            cell.metadata.answer_box = cell.source  # for the reader's edition
            cell.source = f'<div class="cell cell-{number}" hidden></div>'
    first = notebook.cells[0]
    title, _, text = first.source.partition("\n")
    offer = DOWNLOAD.format(f"{FOLDER}/{notebook_name(docname)}")
    first.source = f"{title}\n\n{offer}\n{text}"
    source[0] = nbformat.writes(notebook)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("config-inited", refuse_solutions, priority=950)
    app.connect("source-read", adapt_for_reading)
    return {"parallel_read_safe": True}
