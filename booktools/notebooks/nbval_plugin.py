"""Have nbval check the pages in the contents, and run them as Jupyter does."""

from functools import cache
from pathlib import Path

import pytest
from nbval.kernel import RunningKernel
from nbval.plugin import IPyNbFile

from booktools.kernels import use_socket_files
from booktools.notebooks.refresh import OUTPUTS, page_of, running_pages

start_kernel = IPyNbFile.setup
pages_to_check = cache(running_pages)


def start_beside_the_page(self: IPyNbFile) -> None:
    """A page imports and opens what lies beside it, and not beside its outputs."""
    start_kernel(self)
    if OUTPUTS in self.path.parents:
        code = f"__import__('os').chdir({str(page_of(self.path).parent)!r})"
        self.kernel.await_reply(self.kernel.kc.execute(code, silent=True), timeout=60)


def execute_with_history(
    self: RunningKernel, cell_input: str, allow_stdin: bool | None = None
) -> str:
    """IPython looks in its history to see whether a cell ends with a semicolon.

    nbval keeps none, so `plot(...);` would show a value that it shows nowhere else.
    """
    return self.kc.execute(cell_input, allow_stdin=allow_stdin, stop_on_error=False)


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """Pass over the outputs of a page that the contents leave out."""
    is_stored = (
        collection_path.suffix == ".ipynb" and OUTPUTS in collection_path.parents
    )
    return (is_stored and page_of(collection_path) not in pages_to_check()) or None


def pytest_configure(config: pytest.Config) -> None:
    """Register with pytest. nbval has no options for these, so they are patched in."""
    use_socket_files()
    config.option.nbval_sanitize_with = Path(__file__).with_name("nbval.cfg")
    IPyNbFile.setup = start_beside_the_page
    RunningKernel.execute_cell_input = execute_with_history
