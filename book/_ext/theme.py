"""Trim the theme's pages of scripts and styles that the book does not use."""

from typing import Any

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

UNUSED = ("thebe", "togglebutton", "toggleHint", "toggleOpen")


def is_used(asset: Any) -> bool:
    """Say whether a script or stylesheet, linked or inline, is needed."""
    text = f"{asset.filename} {asset.attributes.get('body', '')}".lower()
    return not any(name.lower() in text for name in UNUSED)


def drop_unused(app: Sphinx, page: str, template: str, context: Any, tree: Any) -> None:
    """Drop what Jupyter Book adds to every page whether it is switched on or not."""
    for kind in ("script_files", "css_files"):
        context[kind][:] = filter(is_used, context[kind])


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("html-page-context", drop_unused, priority=900)
    return {"parallel_read_safe": True}
