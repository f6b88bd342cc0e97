"""Find the names that some cells use and never define."""

import subprocess
import sys

from IPython.core.inputtransformer2 import TransformerManager

IPYTHON_NAMES = ["display", "get_ipython"]


def undefined_names(cells):
    code = TransformerManager().transform_cell(cells)
    ruff = [sys.executable, "-m", "ruff", "check", "--isolated", "--quiet"]
    command = [*ruff, "--select=F821", f"--config=builtins={IPYTHON_NAMES}", "-"]
    result = subprocess.run(command, input=code, capture_output=True, encoding="utf-8")
    return result.stdout + result.stderr
