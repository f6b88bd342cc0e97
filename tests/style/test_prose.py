"""The checks on a page's numbers catch what they should, and nothing else."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from ..prose import missing_phrases, unsupported_numbers


def page(prose, printed, caption=""):
    metadata = {"tags": ["prose-check"], "mystnb": {"figure": {"caption": caption}}}
    cell = new_code_cell("limit = 1_500", metadata=metadata)
    cell.outputs = [new_output("stream", text=printed)]
    return new_notebook(cells=[new_markdown_cell(prose), cell])


@pytest.mark.parametrize(
    ("prose", "printed", "found"),
    [
        ("It makes 6\nupdates.", "makes 6 updates", True),
        ("The bias is −0.6.", "bias is -0.6", True),
        ("It makes 16 updates.", "6 updates", False),
        ("It is -6 here.", "6 here", False),
        ("The bias is 0.65.", "bias is 0.6", False),
        ("It takes 6,000.", "takes 6", False),
        ("% makes 6 updates", "makes 6 updates", False),
        ("- [x] Yes.\n\n  It makes 6\n  updates.", "makes 6 updates", True),
        ("- [x] Yes.\n\n  % makes 6 updates", "makes 6 updates", False),
    ],
)
def test_a_printed_phrase_must_be_in_the_prose(prose, printed, found):
    assert missing_phrases(page(prose, printed)) == ([] if found else [printed])


@pytest.mark.parametrize(
    "prose",
    [
        "Weights 0.43 and 0.429, after 217,143 or $217{,}143$ steps of 1,500.",
        "That is 43%, or 42.9 per cent, in about 217,000 steps.",
        "In 1958, as chapters 11 and 12 say, 9 rows were [enough](10-mark-one.md).",
        "% cited: 704, 50\n\nThe IBM 704 took 50 trials, in float64.",
        "```{question}\n- [ ] 704\n\n  % cited: 704\n  No.\n```",
        "```{exercise} Title\n:label: ex-12-1\n```\n\n```{solution} ex-12-1\n```",
    ],
)
def test_numbers_that_are_accounted_for(prose):
    assert unsupported_numbers(page(prose, "0.42922185 217143")) == []


@pytest.mark.parametrize("number", ["0.42", "43", "44%", "217,000", "$10$", "2.5"])
def test_numbers_that_are_not(number):
    printed = "0.42922185 217143"
    assert len(unsupported_numbers(page(f"It is {number}.", printed))) == 1
    assert len(unsupported_numbers(page("", printed, caption=number))) == 1
    question = f"```{{question}}\n{number}?\n\n- [x] {number}\n\n  {number}\n```"
    assert len(unsupported_numbers(page(question, printed))) == 3
