"""w and x are coloured in formulas, and nothing else is."""

import re

import pytest

from booktools.pages import ROOT
from booktools.site.symbols import coloured, plain
from perceptron_lib import plots


@pytest.mark.parametrize(
    ("formula", "symbols"),
    [
        (r"w_1 x_1^2 + b", ["w_1", "x_1^2"]),
        (
            r"\mathbf{w}^{(t+1)} \cdot \mathbf{x}",
            [r"\mathbf{w}^{(t+1)}", r"\mathbf{x}"],
        ),
        (
            r"\mathbf{w}_\text{new} + w_{\hat{y}}",
            [r"\mathbf{w}_\text{new}", r"w_{\hat{y}}"],
        ),
        (r"\hat x + \frac{w}{2} + w'", ["x", "w", "w'"]),
        (r"\begin{pmatrix} \max \exp \leftarrow \approx \end{pmatrix}", []),
        (r"\text{otherwise, next} \operatorname{argmax}_k \mathrm{exp}", []),
        (r"s_w + s_{max} + X + W", []),
    ],
)
def test_only_the_two_symbols_are_wrapped_and_they_unwrap(formula, symbols):
    wrapped = coloured(formula)
    assert wrapped.count(r"\as") == len(symbols)
    for symbol in symbols:
        letter = re.search("[wx]", symbol)[0]
        assert rf"{{\as{letter}{{{symbol}}}}}" in wrapped
    assert plain(wrapped) == formula


@pytest.mark.parametrize(
    "styles", ["static/book.css", "slides/static/slides.css", "latex/perceptron.sty"]
)
def test_the_site_the_slides_and_the_pdf_use_the_stills_colours(styles):
    text = (ROOT / "booktools" / "site" / styles).read_text(encoding="utf-8").upper()
    assert plots.W_COLOUR[1:] in text
    assert plots.X_COLOUR[1:] in text
