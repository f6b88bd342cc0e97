"""Serve KaTeX from the site, with no CDN and no Node.

sphinxcontrib-katex ships a script but no styles or fonts. The JupyterLab extension
jupyterlab-myst holds all three, under names that its bundler made up. They are all
taken from there, so that they are of one version.
"""

import html
import re
import shutil
from importlib.metadata import files
from pathlib import Path

from docutils import nodes
from fontTools.ttLib import TTFont
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ExtensionError
from sphinx.util.typing import ExtensionMetadata

STYLESHEET = "katex/katex.css"
# In the bundle the rules are one template string, and follow the font faces.
RULES = re.compile(r"\\n(\.katex \{\\n  font: normal 1\.21em KaTeX_Main.*?)(?<!\\)`")
# The script is a webpack chunk of one module, which imports nothing.
CHUNK = re.compile(r"(?s)\A(.*__renderToHTMLTree:\(\)=>.*)")
UNPACK = """
const [[[, modules]]] = Object.values(self);
let exported;
Object.values(modules)[0]({}, {}, { r() {}, d(_, getters) { exported = getters; } });
window.katex = exported.default();
"""
CREDIT = "/*! KaTeX, (c) Khan Academy and other contributors, MIT licence */\n"


def bundled(suffix: str) -> list[Path]:
    """Return jupyterlab-myst's files of one kind."""
    paths = files("jupyterlab_myst") or []
    return [Path(path.locate()) for path in paths if path.suffix == suffix]


def cut_out(part: re.Pattern[str]) -> str:
    """Return a part of KaTeX from the bundle."""
    for script in bundled(".js"):
        if match := part.search(script.read_text(encoding="utf-8")):
            return match[1]
    raise ExtensionError(
        "This jupyterlab-myst does not hold KaTeX where the book looks. "
        "Install the version in requirements.txt."
    )


def copy_fonts(folder: Path) -> str:
    """Copy KaTeX's fonts to a folder, and return the CSS that declares them."""
    faces = []
    for path in sorted(bundled(".woff")):
        with TTFont(path) as font:
            name = font["name"].getDebugName(6)  # such as KaTeX_Main-BoldItalic
        if name.startswith("KaTeX_"):
            shutil.copyfile(path, folder / f"{name}.woff")
            family, variant = name.split("-")
            weight = "bold" if "Bold" in variant else "normal"
            style = "italic" if "Italic" in variant else "normal"
            faces.append(
                f"@font-face {{ font-family: {family}; src: url({name}.woff); "
                f"font-weight: {weight}; font-style: {style}; }}\n"
            )
    return "".join(faces)


def use_local_styles(app: Sphinx, config: Config) -> None:
    """Point sphinxcontrib-katex away from its CDN."""
    config.katex_css_path = STYLESHEET


def write_katex(app: Sphinx) -> None:
    """Add a folder of static files, last, so that its script replaces the other."""
    if app.builder.format != "html":
        return
    folder = Path(app.doctreedir, "katex")
    path = folder / STYLESHEET
    path.parent.mkdir(parents=True, exist_ok=True)
    styles = copy_fonts(path.parent) + cut_out(RULES).replace("\\n", "\n")
    path.write_text(CREDIT + styles, encoding="utf-8")
    script = f"((self) => {{{cut_out(CHUNK)}{UNPACK}}})({{}});\n"
    (folder / app.config.katex_js_path).write_text(CREDIT + script, encoding="utf-8")
    app.config.html_static_path.append(str(folder))


def escape_equations(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Keep the < of a<b from opening a tag: sphinxcontrib-katex writes it raw."""
    if app.builder.format == "html":
        for equation in doctree.findall(nodes.math_block):
            if not equation.get("nowrap"):
                equation[:] = [nodes.Text(html.escape(equation.astext()))]


def attach_punctuation(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Move a comma or stop into the formula before it, or it may start a line."""
    if app.builder.format == "html":
        for formula in list(doctree.findall(nodes.math)):
            after = formula.next_node(descend=False, siblings=True)
            if isinstance(after, nodes.Text) and after.startswith(tuple(".,;:?")):
                formula[:] = [nodes.Text(rf"{formula.astext()}\text{{{after[0]}}}")]
                formula.parent[formula.parent.index(formula) + 1] = nodes.Text(
                    after[1:]
                )


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("config-inited", use_local_styles)
    app.connect("builder-inited", write_katex, priority=600)
    app.connect("doctree-resolved", escape_equations)
    app.connect("doctree-resolved", attach_punctuation)
    return {"parallel_read_safe": True}
