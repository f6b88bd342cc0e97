"""Build the decks in book/slides into the site, once the chapters have run."""

import subprocess
import sys
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

logger = logging.getLogger(__name__)


def build_decks(app: Sphinx, error: Exception | None) -> None:
    """Run Sphinx again, since one run has only one builder."""
    if error or app.builder.format != "html" or not app.config.book.decks:
        return
    executed = app.outdir.parent / "jupyter_execute"
    notebooks = [executed / f"{name}.ipynb" for name in sorted(app.env.found_docs)]
    listing = Path(app.doctreedir, "executed-pages.txt")
    lines = (str(path) for path in notebooks if path.exists())
    listing.write_text("\n".join(lines), encoding="utf-8")
    command = [sys.executable, "-m", "sphinx", "--builder=revealjs", "--fresh-env"]
    command += ["--quiet", "--fail-on-warning", "--keep-going"]
    command += [f"--conf-dir={Path(__file__).parent}"]
    command += [f"--define=executed_pages={listing}"]
    command += [f"--define=book_contents={app.config.external_toc_path}"]
    command += [f"--doctree-dir={app.doctreedir / 'slides'}"]
    command += [str(folder / "book" / "slides") for folder in (app.srcdir, app.outdir)]
    result = subprocess.run(command, stderr=subprocess.PIPE, text=True)
    if result.returncode:
        logger.warning("The slides did not build:\n%s", result.stderr)
        app.statuscode = 1


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("build-finished", build_decks)
    return {"parallel_read_safe": True}
