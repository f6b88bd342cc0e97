"""Have nbval run cells as Jupyter does.

IPython looks in its history to see whether a cell ends with a semicolon. nbval keeps
none, so `plot(...);` would show a value there that it shows nowhere else.
"""

from pathlib import Path

import pytest
from nbval.kernel import RunningKernel


def execute_with_history(
    self: RunningKernel, cell_input: str, allow_stdin: bool | None = None
) -> str:
    """Send a cell to the kernel. nbval has no option for this, so it is patched in."""
    return self.kc.execute(cell_input, allow_stdin=allow_stdin, stop_on_error=False)


def pytest_configure(config: pytest.Config) -> None:
    """Register with pytest."""
    config.option.nbval_sanitize_with = Path(__file__).with_name("nbval.cfg")
    RunningKernel.execute_cell_input = execute_with_history
