"""w and x have the same colours everywhere."""

import pytest

from booktools.pages import ROOT
from perceptron_lib import plots


@pytest.mark.parametrize(
    "styles", ["static/book.css", "slides/static/slides.css", "latex/perceptron.sty"]
)
def test_the_site_the_slides_and_the_pdf_use_the_stills_colours(styles):
    text = (ROOT / "booktools" / "site" / styles).read_text(encoding="utf-8").upper()
    assert plots.W_COLOUR[1:] in text
    assert plots.X_COLOUR[1:] in text
