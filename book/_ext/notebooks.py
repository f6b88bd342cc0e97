"""Write the ``.ipynb`` beside each page: what Binder opens and nbval compares."""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from pages import (
    all_pages,
    chosen_pages,
    code_cells,
    figure_options,
    has_code,
    read_page,
    tags,
)

OUTPUT_FOLDED = {"remove-cell", "hide-cell", "solution"}
INPUT_FOLDED = {"hide-input", "remove-input", *OUTPUT_FOLDED}
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def unexecuted_notebook(page: Path) -> NotebookNode:
    """Return a page as JupyterLab should show it, before any cell has run."""
    cells = []
    for cell in read_page(page).cells:
        cells.append(cell)
        if tags(cell) & INPUT_FOLDED:
            cell.metadata.jupyter = {"source_hidden": True}
        if tags(cell) & OUTPUT_FOLDED:
            cell.metadata.jupyter["outputs_hidden"] = True
        elif caption := figure_options(cell).get("caption"):
            cells.append(nbformat.v4.new_markdown_cell(f"**Figure.** {caption}"))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    # With no jupytext metadata, saving the notebook never touches the page.
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def keep_text(output: NotebookNode) -> None:
    """Drop an output's pictures, which nbval ignores and git cannot compare."""
    if "data" in output:
        output.metadata = {}
        for picture in ("image/png", "image/jpeg"):
            output.data.pop(picture, None)


def refresh(page: Path) -> bool:
    """Run a page and write its notebook. Say whether every cell ran."""
    notebook = unexecuted_notebook(page)
    client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
    try:
        client.execute(cwd=page.parent)
    except CellExecutionError as error:
        print(f"{page.name} failed. {error}", file=sys.stderr)
        return False
    notebook.metadata = {"kernelspec": KERNEL}
    for cell in code_cells(notebook):
        for output in cell.outputs:
            keep_text(output)
    path = page.with_suffix(".ipynb")
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    print(f"Wrote {path.name}")
    return True


if __name__ == "__main__":
    pages = list(filter(has_code, chosen_pages(sys.argv[1:]) or all_pages()))
    with ProcessPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        sys.exit(not all(list(pool.map(refresh, pages))))
