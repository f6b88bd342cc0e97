"""Show each figure at the size it was drawn, whatever its resolution."""

from docutils import nodes
from PIL import Image
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

# At this scale a figure 7 inches wide fills the column of text.
PIXELS_PER_INCH = 105


def shown_size(picture: Image.Image) -> tuple[int, int]:
    """Return the width and height to show, from the resolution that a PNG records."""
    scale = PIXELS_PER_INCH / picture.info.get("dpi", [PIXELS_PER_INCH])[0]
    return round(picture.width * scale), round(picture.height * scale)


def set_sizes(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Size each PNG, unless its cell gave a size."""
    if app.builder.format != "html":
        return
    for node in doctree.findall(nodes.image):
        path = app.srcdir / node["uri"]
        if path.suffix != ".png" or not path.exists() or "width" in node:
            continue
        with Image.open(path) as picture:
            node["width"], node["height"] = map(str, shown_size(picture))


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("doctree-resolved", set_sizes)
    return {"parallel_read_safe": True}
