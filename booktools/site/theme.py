"""Make the theme's pages lighter, and add the scripts that make up for its gaps."""

import re
from pathlib import Path
from typing import Any

from markupsafe import Markup
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

SCRIPTS = ["enlarge.js", "marks.js", "menus.js", "paper.js"]
# Thebe is off, folding.py replaces togglebutton, book.css styles the boxes, and
# marks.js replaces sphinx_highlight.js.
UNUSED = re.compile(r"(?i)thebe|toggle(button|hint|open)|/exercise\.css|_highlight\.js")
SPHINX_DESIGN = re.compile(r"sphinx-design|design-tabs")


def without_script(html: str, name: str) -> Markup:
    """Return a block of the theme's template without one <script>."""
    return Markup(re.sub(rf"<script[^>]*{re.escape(name)}[^>]*></script>", "", html))


def add_templates(app: Sphinx, config: Config) -> None:
    """Put this folder's templates before the theme's."""
    config.templates_path = [str(Path(__file__).with_name("templates"))] + list(
        config.templates_path
    )


def add_filter(app: Sphinx) -> None:
    """Give the templates `without_script`."""
    if isinstance(app.builder, StandaloneHTMLBuilder):
        templates: Any = app.builder.templates
        templates.environment.filters["without_script"] = without_script


def drop_unused(app: Sphinx, page: str, template: str, context: Any, tree: Any) -> None:
    """Drop what Jupyter Book adds to every page whether it is used or not."""
    has_design = re.search(r'class="[^"]*\bsd-', context.get("body", ""))

    def is_used(asset: Any) -> bool:
        text = f"{asset.filename} {asset.attributes.get('body', '')}"
        return not (
            UNUSED.search(text) or SPHINX_DESIGN.search(text) and not has_design
        )

    for kind in ("script_files", "css_files"):
        context[kind][:] = filter(is_used, context[kind])


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    for script in SCRIPTS:
        app.add_js_file(script, loading_method="defer")
    app.connect("config-inited", add_templates)
    app.connect("builder-inited", add_filter)
    app.connect("html-page-context", drop_unused, priority=900)
    return {"parallel_read_safe": True}
