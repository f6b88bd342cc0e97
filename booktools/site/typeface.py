"""Cut the text's typeface down to the Latin letters, for book.css to load."""

from importlib.resources import files
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

SOURCE = files("font_source_serif_pro") / "files"
STYLES = {"regular": "Regular", "italic": "It", "bold": "Semibold"}
LETTERS = subset.parse_unicodes("20-17F,2010-2026,2212")
# The licence asks that a changed font keep its copyright notice and lose its name.
NOTICES = [0, 13, 14]


def write_fonts(app: Sphinx) -> None:
    """Write each style as a small web font, beside the licence."""
    if app.builder.format != "html":
        return
    folder = Path(app.outdir, "_static", "fonts")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "LICENSE.txt").write_bytes((SOURCE / "LICENSE.txt").read_bytes())
    options = subset.Options(name_IDs=NOTICES, hinting=False)
    for style, suffix in STYLES.items():
        with TTFont(str(SOURCE / f"SourceSerifPro-{suffix}.ttf")) as font:
            cutter = subset.Subsetter(options)
            cutter.populate(unicodes=LETTERS)
            cutter.subset(font)
            font.flavor = "woff"
            font.save(folder / f"serif-{style}.woff")


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("builder-inited", write_fonts)
    return {"parallel_read_safe": True}
