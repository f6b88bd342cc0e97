"""Show each lab on the site. Only the student's copy is ever read."""

import shutil
from pathlib import Path

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util.typing import ExtensionMetadata

STUDENT = "book/labs/student/"
DOWNLOAD = (
    "This page is for reading. To do the lab, {{download}}`download its notebook <{}>` "
    "and open it in JupyterLab, with the book installed."
)


def notebook_of(app: Sphinx, docname: str) -> Path:
    """Return the student's copy that lies beside a page."""
    return Path(app.srcdir, f"{docname}.ipynb")


def refuse_solutions(app: Sphinx, config: Config) -> None:
    """Stop the build if the contents name a lab itself, solutions and all."""
    for name in config.external_site_map:
        if name.startswith("book/labs/") and not name.startswith(STUDENT):
            raise ConfigError(
                f"{name} holds solutions, so it may not be published. "
                f"Name {STUDENT}{Path(name).name} instead."
            )


def fill_page(app: Sphinx, docname: str, source: list[str]) -> None:
    """Give a lab's page the text and the code of its notebook, without running it."""
    if not docname.startswith(STUDENT):
        return
    path = notebook_of(app, docname)
    app.env.note_dependency(str(path))
    blocks = [
        f"```python\n{cell.source}\n```" if cell.cell_type == "code" else cell.source
        for cell in nbformat.read(path, as_version=4).cells
        if cell.cell_type == "code" or "nbgrader" not in cell.metadata
    ]
    title, text = "\n\n".join(blocks).split("\n", 1)
    source[0] = f"{title}\n\n{DOWNLOAD.format(path.name)}\n{text}\n"


def mark_as_notebook(app: Sphinx, doctree: nodes.document) -> None:
    """Have the theme give the page a launch button, as it does a chapter."""
    if app.env.docname.startswith(STUDENT):
        app.env.metadata[app.env.docname]["kernelspec"] = '{"name": "python3"}'


def offer_notebook(app: Sphinx, docname: str, *_: object) -> None:
    """Put the notebook where the theme's download menu looks for it."""
    if docname.startswith(STUDENT):
        target = app.outdir.parent / "jupyter_execute" / f"{docname}.ipynb"
        for folder in (target.parent, app.outdir / "_sources" / STUDENT):
            folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(notebook_of(app, docname), target)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("config-inited", refuse_solutions, priority=950)
    app.connect("source-read", fill_page, priority=100)
    app.connect("doctree-read", mark_as_notebook)
    app.connect("html-page-context", offer_notebook, priority=100)
    return {"parallel_read_safe": True}
