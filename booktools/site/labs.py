"""Publish only the student's copy of a lab, and tell the reader how to do it."""

from pathlib import Path

import nbformat
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util.typing import ExtensionMetadata

STUDENT = "book/labs/student/"
DOWNLOAD = (
    "This page is for reading. To do the lab, {{download}}`download its notebook "
    "<{}.ipynb>` and open it in JupyterLab, with the book installed."
)


def refuse_solutions(app: Sphinx, config: Config) -> None:
    """Stop the build if the contents name a lab itself, solutions and all."""
    for name in config.external_site_map:
        if name.startswith("book/labs/") and not name.startswith(STUDENT):
            raise ConfigError(
                f"{name} holds solutions, so it may not be published. "
                f"Name {STUDENT}{Path(name).stem}.ipynb instead."
            )


def adapt_for_reading(app: Sphinx, docname: str, source: list[str]) -> None:
    """Offer the notebook under the title, and drop the boxes for written answers."""
    if not docname.startswith(STUDENT):
        return
    notebook = nbformat.reads(source[0], as_version=4)
    notebook.cells = [
        cell
        for cell in notebook.cells
        if cell.cell_type == "code" or "nbgrader" not in cell.metadata
    ]
    first = notebook.cells[0]
    title, _, text = first.source.partition("\n")
    first.source = f"{title}\n\n{DOWNLOAD.format(Path(docname).name)}\n{text}"
    source[0] = nbformat.writes(notebook)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("config-inited", refuse_solutions, priority=950)
    app.connect("source-read", adapt_for_reading)
    return {"parallel_read_safe": True}
