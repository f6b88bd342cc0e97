"""Try every change to a page, one at a time, each in a copy of the running notebook."""

import json
import os
import resource
import subprocess
import sys
import traceback
import warnings
from pathlib import Path

from .cells import learners_cells
from .dependencies import cells_to_run, watch
from .running import run_cell
from .settings import find_settings
from .truth import untruths

# Processor time, so that a busy machine cannot fail a change. It is there for hangs.
MOST_SECONDS = 120
# A process that has threads cannot safely fork, and these libraries would start some.
ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"
)


def in_a_copy(function, *arguments):
    """Call a function that returns text, in a fork, so that it leaves no trace here."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        status = 1
        try:
            resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
            with open(writer, "w", encoding="utf-8") as pipe:
                pipe.write(function(*arguments))
            status = 0
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(status)
    os.close(writer)
    with open(reader, encoding="utf-8") as pipe:
        text = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return f"it crashed or never finished (status {status})" if status else text


def run_the_rest(setting, value, cells, names, originals):
    """Make one change and run on from there. Return what went wrong, if anything."""
    reached, to_run = cells_to_run(setting.cell.number, originals)
    faults = []
    for cell in (cell for cell in cells if cell.number in to_run):
        cell = setting.changed_to(value) if cell == setting.cell else cell
        try:
            shown = run_cell(cell, names, draw=cell.number in reached)
        except Exception as error:
            faults.append(f"{cell} raised {type(error).__name__}: {error}")
            break
        if cell.number in reached:
            original = originals[cell.number].shown
            found = untruths(cell, names, shown, original, setting.kind)
            faults += [f"in {cell}, {fault}" for fault in found]
    return "; ".join(faults)


def try_changes(page):
    """Yield a description of each change, and what went wrong with it."""
    cells = learners_cells(page)
    settings = find_settings(cells)
    if not settings:
        return
    # This first run also loads everything, so that no copy has to.
    with warnings.catch_warnings():
        originals = watch(cells)
    names = {}
    for cell in cells:
        for setting in (setting for setting in settings if setting.cell == cell):
            for value in setting.others:
                fault = in_a_copy(run_the_rest, setting, value, cells, names, originals)
                yield f"{page.name}, {setting} changed to {value}", fault
        run_cell(cell, names, draw=False)


def outcomes(page):
    """Return the pairs of `try_changes`, from a new process as a notebook has.

    A pytest-xdist worker has threads, and a page alters styles and warning filters.
    """
    result = subprocess.run(
        [sys.executable, "-m", __name__, page.resolve()],
        cwd=Path(__file__).resolve().parents[2],
        env=os.environ | ONE_THREAD | {"MPLBACKEND": "agg", "PYTHONHASHSEED": "0"},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, f"{page.name} fails unchanged:\n{result.stderr}"
    return json.loads(result.stdout)


if __name__ == "__main__":
    page = Path(sys.argv[1])
    os.chdir(page.parent)
    sys.path.insert(0, str(page.parent))  # A notebook imports the files beside it.
    print(json.dumps(list(try_changes(page))))
