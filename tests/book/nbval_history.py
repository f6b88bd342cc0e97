"""Have nbval run cells as Jupyter does.

IPython looks in its history to see whether a cell ends with a semicolon. nbval keeps
none, so `plot(...);` would show a value there that it shows nowhere else.
"""

from pathlib import Path

from nbval.kernel import RunningKernel


def execute_with_history(self, cell_input, allow_stdin=None):
    return self.kc.execute(cell_input, allow_stdin=allow_stdin, stop_on_error=False)


def pytest_configure(config):
    config.option.nbval_sanitize_with = Path(__file__).with_name("nbval.cfg")
    RunningKernel.execute_cell_input = execute_with_history
