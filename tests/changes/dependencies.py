"""Learn which cells a change can reach, by watching the unchanged notebook run."""

import ast
import hashlib
import pickle
from typing import NamedTuple

from .running import Shown, run_cell
from .truth import broken_promises


class Watched(dict):
    """A notebook's names. It sees what the functions that a cell calls use, too."""

    def start_cell(self):
        self.reads, self.writes = set(), set()

    def __getitem__(self, name):
        if name not in self.writes:  # Each figure has an `ax`, but makes its own.
            self.reads.add(name)
        return super().__getitem__(name)

    def __setitem__(self, name, value):
        self.writes.add(name)
        super().__setitem__(name, value)


class Original(NamedTuple):
    """What a cell did before any change."""

    reads: set
    writes: set
    shown: Shown


def fingerprint(value):
    try:
        return hashlib.sha256(pickle.dumps(value)).digest()
    except pickle.PicklingError, TypeError, AttributeError:  # A module, a function.
        return id(value)


def watch(cells):
    """Run the cells, and return each one's `Original` under its number."""
    names, before, originals = Watched(), {}, {}
    for cell in cells:
        names.start_cell()
        shown = run_cell(cell, names)
        # A figure depends on what it promises to show, even if its code ignores that.
        assert broken_promises(cell, names, shown) == [], cell
        # A cell can alter a thing without assigning to it, as `random.randn()` does.
        after = {name: fingerprint(value) for name, value in names.items()}
        writes = names.writes | {n for n in after if after[n] != before.get(n)}
        # After a change, a cell may take a branch that it did not take this time.
        tree = ast.parse(cell.source)
        mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        reads = names.reads | (mentioned - names.writes - parameters(tree))
        originals[cell.number], before = Original(reads, writes, shown), after
    return originals


def parameters(tree):
    return {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}


def cells_to_run(changed, originals):
    """Return the numbers of the cells that a change reaches, and of all that must run.

    A cell that is not reached must still run if it makes what a later one needs.
    """
    later = [number for number in originals if number > changed]
    reached, altered = {changed}, set(originals[changed].writes)
    for number in later:
        if originals[number].reads & altered:
            reached.add(number)
            altered |= originals[number].writes
        else:
            altered -= originals[number].writes
    to_run, needed = {changed}, set()
    for number in reversed(later):
        if number in reached or originals[number].writes & needed:
            to_run.add(number)
            needed = needed - originals[number].writes | originals[number].reads
    return reached, to_run
