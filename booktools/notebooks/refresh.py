"""Write the ``.ipynb`` beside each page: what Binder opens and nbval compares."""

import os
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from booktools.kernels import use_socket_files
from booktools.notebooks.jupyterlab import KERNEL, unexecuted_notebook
from booktools.pages import all_pages, chosen_pages, code_cells, has_code

STEPPER_ASSETS = r"(?s)<!--stepper assets-->.*<!--end of stepper assets-->"


def keep_text(output: NotebookNode) -> None:
    """Drop an output's pictures, which nbval ignores and git cannot compare."""
    if "data" in output:
        output.metadata = {}
        for picture in ("image/png", "image/jpeg"):
            output.data.pop(picture, None)
        if html := output.data.get("text/html"):
            output.data["text/html"] = re.sub(STEPPER_ASSETS, "", html)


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
    use_socket_files()
    with ProcessPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        sys.exit(not all(list(pool.map(refresh, pages))))
