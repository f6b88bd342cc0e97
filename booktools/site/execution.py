"""Run every page afresh and side by side, and fail the build on any fault.

All of it holds for a bare ``jupyter-book build .`` as it does for ``make book``.
"""

import os
import shutil
import sys

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from booktools.kernels import use_socket_files
from booktools.pages import WARNING_PLACE

# These keep nothing between pages while reading, but do not tell Sphinx so.
SAFE_BUT_UNDECLARED = {"sphinx_jupyterbook_latex", "sphinx_multitoc_numbering"}


def clear_old_site(app: Sphinx) -> None:
    """An earlier build may have left dropped pages behind, or solutions."""
    if app.builder.format == "html" and app.outdir.parent.name == "_build":
        shutil.rmtree(app.outdir)
        app.outdir.mkdir()


def reread_all(app: Sphinx, *_: object) -> list[str]:
    """A cached page would keep an old library's numbers, and forget its warnings."""
    return list(app.env.found_docs)


def read_in_parallel(app: Sphinx, *_: object) -> None:
    """Do what ``sphinx-build --jobs`` does, for which Jupyter Book has no option."""
    for name in SAFE_BUT_UNDECLARED & app.extensions.keys():
        app.extensions[name].parallel_read_safe = True
    use_socket_files()
    if sys.platform == "linux":  # Sphinx forks, which is not safe on macOS.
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


def shorten_warnings(app: Sphinx, doctree: nodes.document) -> None:
    """Show a cell's warning without the path of a file on the author's computer."""
    for block in doctree.findall(nodes.literal_block):
        if "stderr" in block["classes"]:
            block.rawsource = WARNING_PLACE.sub("", block.rawsource)
            block[:] = [nodes.Text(block.rawsource)]


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.keep_going = True  # as -W --keep-going: report every warning, and then fail
    app.connect("builder-inited", clear_old_site, priority=0)
    app.connect("env-get-outdated", reread_all)
    app.connect("doctree-read", join_printing)
    app.connect("doctree-read", shorten_warnings)
    app.connect("env-before-read-docs", read_in_parallel)
    app.connect("env-updated", write_in_series)
    return {"parallel_read_safe": True}
