"""A figure that steps through a model's updates, in a notebook or on a web page."""

import base64
import html
import io
import json
import re
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from ..history import History
from .recording import record

__all__ = ["Stepper", "stepper"]

# In the order in which they need one another.
_MODULES = ("dom", "labels", "drawing", "rounding", "arithmetic", "player", "element")


def stepper(model: Any, feature_names: Sequence[str] | None = None) -> "Stepper":
    """Return a figure that steps through a model's updates, with their arithmetic.

    Make it the last line of a cell. It needs no running kernel once it is shown. Where
    scripts cannot run, as in a PDF, it shows the last update as a still picture.

    Of a long run it keeps the first 100 updates and the last 20, and of a large table
    300 rows and those that the updates use. The figure says when it has left any out.

    Parameters
    ----------
    model : Perceptron
        Fitted on two features, with ``keep_history=True``.
    feature_names : pair of str, optional
        Labels for the axes. A DataFrame's columns are used by default.

    Returns
    -------
    Stepper
    """
    if not isinstance(getattr(model, "history_", None), History):
        raise ValueError(
            f"stepper needs a fitted model with a history, and this "
            f"{type(model).__name__} has none. Try "
            "stepper(Perceptron(keep_history=True).fit(X, y))."
        )
    if model.n_features_in_ != 2:
        raise ValueError(
            f"stepper draws 2 features, but the model has {model.n_features_in_}. "
            "Train on two columns, as in X[:, [0, 1]]."
        )
    if feature_names is None:
        feature_names = model.columns_ or ("x₁", "x₂")
    if isinstance(feature_names, str) or len(feature_names) != 2:
        raise ValueError(
            f"feature_names is {feature_names!r}, but it must hold two names, as in "
            "['length', 'width']."
        )
    return Stepper(model, [str(name) for name in feature_names])


class Stepper:
    """What `stepper` returns. A notebook displays it."""

    def __init__(self, model: Any, names: list[str]) -> None:
        self._history = model.history_
        self._record = record(model) | {"names": names}

    def __repr__(self) -> str:
        return f"<Stepper: {self._record['summary']}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        still = base64.b64encode(self._still()).decode()
        return {"text/html": self._html(still), "image/png": still}

    def _html(self, still: str) -> str:
        data = json.dumps(self._record, separators=(",", ":"), ensure_ascii=False)
        # In an attribute with single quotes, JSON's many double ones can stay short.
        data = html.escape(data, quote=False).replace("'", "&#39;")
        summary = f"{self._record['summary']}."
        alt = "The rows, and the boundary where training ended"
        # The element hides its children once its script has run. A stored notebook
        # may drop what lies between the comments, which holds none of the numbers.
        return (
            f"<perceptron-stepper data-record='{data}'><!--stepper assets-->"
            f'<img src="data:image/png;base64,{still}" width="520" '
            f'style="max-width:100%" alt="{alt}">'
            f'<script type="module">{_script()}</script><!--end of stepper assets-->'
            f"<p>{summary} To step through the run, run this cell in a notebook, or "
            "open the page with JavaScript on.</p></perceptron-stepper>"
        )

    def _still(self) -> bytes:
        from matplotlib.figure import Figure

        from .. import plots

        history, names = self._history, self._record["names"]
        figure = Figure(figsize=(5.2, 3.9), layout="constrained")
        ax = figure.subplots()
        if len(history):
            plots.update(history, -1, ax, names=names)
            title = f"Update {len(history):,}, the last, was caused by the ringed row"
            if any(line.get_linestyle() == "--" for line in ax.lines):
                title += ".\nThe dashed line is the boundary before it"
            ax.set_title(title + ".", size=10)
        else:
            plots.points(history.X, history.y, ax, names=names, classes=history.classes)
            plots.linear_regions(history.weights[0], history.biases[0], ax)
        picture = io.BytesIO()
        figure.savefig(picture, format="png", dpi=130, facecolor="white")
        return picture.getvalue()


def _script() -> str:
    """Join the modules into one, since a notebook's output cannot import files."""
    folder = files(__name__)
    code = "".join((folder / f"{name}.js").read_text("utf-8") for name in _MODULES)
    style = json.dumps((folder / "figure.css").read_text("utf-8"))
    code = re.sub(r"^(import |export {)[^;]*;", "", code, flags=re.MULTILINE)
    return f"{code}defineStepper({style});"
