"""The house rule for a deck: it quotes its numbers from the chapters."""

import re

import pytest

from booktools.pages import ROOT

from ..prose import COMMENT, EXEMPT, WRITTEN

SLIDES = ROOT / "book" / "slides"


@pytest.mark.parametrize("deck", sorted(SLIDES.glob("*.md")), ids=lambda p: p.stem)
def test_no_large_or_decimal_number_is_typed_in(deck):
    text = re.sub(r"\{book-\w+\}(`.*?`| .*)", "", deck.read_text(encoding="utf-8"))
    typed = WRITTEN.findall(EXEMPT.sub(" ", COMMENT.sub("", text)))
    assert [number for number in typed if len(number) > 1] == []
