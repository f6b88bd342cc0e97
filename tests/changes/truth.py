"""Signs that a cell ran without error, but did not show what really happened."""

import ast
import re

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.text import Annotation

# A printed line which says that two ways of working something out agree, or that a
# theorem holds. "converged: True" is no such line: a change may well make that false.
AGREEMENT = re.compile(r"^.*\b(?:same|holds|is our)\b.*: True$|^.* agrees$", re.M)
MOST_UPDATE_PANELS = 12


def marks(ax):
    """The places of the points, curves, bars and arrow tips in a panel."""
    places = [
        line.get_xydata() for line in ax.lines if line.get_transform() == ax.transData
    ]
    places += [c.get_offsets() for c in ax.collections if isinstance(c, PathCollection)]
    places += [[bar.get_center()] for bars in ax.containers for bar in bars]
    places += [[text.xy] for text in ax.texts if isinstance(text, Annotation)]
    return np.vstack([np.empty((0, 2)), *places])


def figure_faults(figures):
    for figure in figures:
        for panel, ax in enumerate(figure.axes, 1):
            if ax.axison and not (ax.has_data() or ax.texts):
                yield f"panel {panel} is empty"
            if ax.name == "rectilinear":
                # On this scale the panel runs from 0 to 1. A mark may sit on its edge.
                places = (ax.transScale + ax.transLimits).transform(marks(ax))
                if np.any(abs(places - 0.5) > 0.501):
                    yield f"the limits of panel {panel} hide some of what it draws"


def one_panel_for_each_update(names, figure):
    n_updates, n_panels = len(names["model"].history_), len(figure.axes)
    if n_panels != min(n_updates, MOST_UPDATE_PANELS):
        yield f"{n_panels} panels show {n_updates} updates"
    if n_panels < n_updates and f"of {n_updates:,} " not in figure.get_suptitle():
        yield f"the figure does not say that there were {n_updates} updates"


# What particular figures promise, beyond what every figure does.
PROMISES = {"fig-and-updates": one_panel_for_each_update}


def broken_promises(cell, names, shown):
    promise = PROMISES.get(cell.figure)
    return list(promise(names, *shown.figures)) if promise else []


def untruths(cell, names, shown, original, kind):
    """Yield what is wrong with what a cell has shown, after a change of this kind."""
    # Some figures crop a curve on purpose, and do so before any change.
    on_purpose = set(figure_faults(original.figures))
    yield from (f for f in figure_faults(shown.figures) if f not in on_purpose)
    yield from broken_promises(cell, names, shown)
    # A run that was cut short really does differ from one that was not.
    if kind != "limit":
        for line in AGREEMENT.findall(original.printed):
            if line not in shown.printed:
                yield f"it no longer prints {line!r}"


def retyped_in_text(setting):
    """The strings in a setting's cell that spell out its value, and so go stale."""
    typed = ast.unparse(setting.node).lstrip("-")
    if typed in ("0", "1"):  # These are in too many labels to mean anything.
        return []
    pattern = rf"(?<![\w.]){re.escape(typed)}(?!\w|\.\d)"
    nodes = list(ast.walk(ast.parse(setting.cell.source)))
    specs = [n.format_spec for n in nodes if getattr(n, "format_spec", None)]
    widths = {part for spec in specs for part in ast.walk(spec)}
    texts = [n.value for n in nodes if isinstance(n, ast.Constant) and n not in widths]
    return [
        t
        for t in texts
        if isinstance(t, str) and re.search(pattern, re.sub(r"(?<=\d),(?=\d)", "", t))
    ]
