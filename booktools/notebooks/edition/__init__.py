"""Write the reader's edition: a plain notebook of each page, in the site's `notebooks`.

This is a Sphinx extension. It takes the prose from the finished site, and the outputs
from the same run, so every number and link is the site's own and nothing is cut twice.
"""

import os
import shutil
from pathlib import Path

import nbformat
from docutils import nodes
from nbformat.v4 import new_notebook
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from booktools.notebooks.edition import needs
from booktools.notebooks.edition.cells import reader_cells
from booktools.notebooks.edition.links import FOLDER, Site, notebook_name
from booktools.pages import KERNEL, code_cells, write_notebook
from booktools.tailoring import as_markdown

BYLINE = "From *{title}*, by {author}."
INVITATION = (
    "Run the cells from the top, and then change whatever you like. The code and the "
    "figures will follow your changes; the text describes the values as first given."
)


def mark_cells(app: Sphinx, doctree: nodes.document) -> None:
    """Say in the page which cell of the notebook each box shows."""
    for box in doctree.findall(nodes.container):
        if box.get("nb_element") == "cell_code":
            box["classes"].append(f"cell-{box['cell_index']}")


def write_page(app: Sphinx, site: Site, docname: str) -> needs.Needs:
    """Write one page's notebook, and the files that it uses. Return what it needs."""
    executed = app.outdir.parent / "jupyter_execute" / f"{docname}.ipynb"
    has_cells = "kernelspec" in app.env.metadata[docname]
    source = nbformat.read(executed, as_version=4) if has_cells else new_notebook()
    folder = Path(app.env.doc2path(docname)).parent
    used = needs.find(code_cells(source), folder, app.config.book)
    for name in used.files:
        (site.notebooks / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(folder / name, site.notebooks / name)

    title, author = map(as_markdown, (app.config.project, app.config.author))
    welcome = BYLINE.format(title=title, author=author)
    has_run = any(cell.execution_count for cell in code_cells(source))  # Labs have not.
    welcome += f" {INVITATION}" if has_run else ""
    cells = reader_cells(site, docname, source.cells, welcome)
    if code_cells(source):
        cells.insert(0, needs.first_cell(used, site))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    # The site's script reads `site_links` when a reader downloads the notebook.
    metadata = {"kernelspec": KERNEL, "site_links": site.stand_ins[docname]}
    metadata["language_info"] = {"name": "python"}
    notebook = new_notebook(cells=cells, metadata=metadata)
    write_notebook(notebook, site.notebooks / notebook_name(docname))
    return used


def write_edition(app: Sphinx, error: Exception | None) -> None:
    """Write the library's wheel, every notebook, and the pins of what they import."""
    if error or app.builder.name != "html":
        return
    address = app.config.html_baseurl or os.environ.get("SITE_URL", "")
    site = Site(Path(app.outdir), app.env.found_docs, address)
    needs.write_wheel(Path(app.srcdir), app.outdir / FOLDER)
    used = [write_page(app, site, docname) for docname in sorted(site.pages)]
    pins = sorted({pin for page in used for pin in page.pins.values()})
    text = "\n".join(["# What the notebooks import.", *pins, ""])
    (site.notebooks / "requirements.txt").write_text(text, encoding="utf-8")


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("doctree-read", mark_cells)
    app.connect("build-finished", write_edition)
    return {"parallel_read_safe": True}
