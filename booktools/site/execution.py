"""Run the pages side by side, and again whenever the code that they import changes."""

import os

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from booktools.kernels import use_socket_files

IMPORTED = (
    "perceptron_lib/**/*.py",
    "perceptron_lib/*.mplstyle",
    "perceptron_lib/stepper/*.js",
    "perceptron_lib/stepper/*.css",
    "book/*.py",
    "booktools/browser/*.py",
)
# These keep nothing between pages while reading, but do not tell Sphinx so.
SAFE_BUT_UNDECLARED = {"sphinx_jupyterbook_latex", "sphinx_multitoc_numbering"}


def depend_on_library(app: Sphinx, docname: str, source: list[str]) -> None:
    """Keep an incremental build from publishing the old library's numbers."""
    for pattern in IMPORTED:
        for path in app.srcdir.glob(pattern):
            app.env.note_dependency(str(path))


def read_in_parallel(app: Sphinx, *_: object) -> None:
    """Do what ``sphinx-build --jobs`` does, for which Jupyter Book has no option."""
    for name in SAFE_BUT_UNDECLARED & app.extensions.keys():
        app.extensions[name].parallel_read_safe = True
    use_socket_files()
    app.parallel = min(4, os.cpu_count() or 1)


def write_in_series(app: Sphinx, *_: object) -> None:
    """Writing is quick, and extensions may keep state while they do it."""
    app.parallel = 1


def join_printing(app: Sphinx, doctree: nodes.document) -> None:
    """Join the pieces in which a kernel sent a cell's printing.

    A piece may end within a line, and MyST-NB's ``merge_streams`` breaks it there.
    """
    for piece in list(doctree.findall(nodes.literal_block)):
        before = piece.previous_sibling()
        if (
            "stream" in piece["classes"]
            and isinstance(before, nodes.literal_block)
            and before["classes"] == piece["classes"]
        ):
            before.rawsource += piece.rawsource
            before[:] = [nodes.Text(before.rawsource)]
            piece.parent.remove(piece)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("source-read", depend_on_library)
    app.connect("doctree-read", join_printing)
    app.connect("env-before-read-docs", read_in_parallel)
    app.connect("env-updated", write_in_series)
    return {"parallel_read_safe": True}
