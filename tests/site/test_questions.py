"""Questions and hints, in each form that a tiny book takes."""

import re

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from booktools.site.plain_text import plain_formula

from ..tiny_book import (
    add_cell,
    build,
    built_site,
    built_tex,
    make_book,
    notebook_prose,
    sample_html,
)

ASKED = r"""
```{question}
Which animal of [chapter 2](02-and-gate.md) digs?

- It is brown.

% needs: 09-dropped.md
It is noisy.

Choose one.

- [ ] The *heron* of [chapter 2](02-and-gate.md).

  It wades, as in [chapter 9](09-dropped.md).

  % needs: 09-dropped.md
  It croaks.

  It flies.
% cited: 12
- [x] $\eta < 12$

  $$
  1 + 1
  $$
```

```{question} Guess *first*
Is it so?

- [x] Yes.

  Indeed.
- [ ] No.

  Alas.
```

```{exercise} Dig
:label: ex-dig
```

```{hint}
:class: dropdown

Take a spade.
```

```{solution} ex-dig
:class: dropdown

Downwards.
```
"""
SET_UP = "---\ntags: [hide-input]\nmystnb: {code_prompt_show: Show the set-up}\n---\n1"
RIGHT, WRONG = "- [x] Yes.\n\n  So.\n", "- [ ] No.\n\n  Not so.\n"
FAULTY = {
    "has no right choice": f"Well?\n\n{WRONG}{WRONG}",
    "has several right choices": f"Well?\n\n{RIGHT}{RIGHT}",
    "has fewer than two choices": f"Well?\n\n{RIGHT}",
    "has fewer than two choices, and has no right": "Well?\n",
    "after a blank line, of “Or. So.”": f"Well?\n\n{RIGHT}- [ ] Or.\n  So.\n",
    "needs [ ] or [x] before the choice “Or. So.”": f"Well?\n\n{RIGHT}- Or.\n\n  So.\n",
    "has text after a choice": f"Well?\n\n{RIGHT}\nMore.\n\n{WRONG}",
    "has no stem": RIGHT + WRONG,
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = make_book(tmp_path_factory.mktemp("book"))
    add_cell(folder, SET_UP)
    with (folder / "book" / "sample.md").open("a") as page:
        page.write(ASKED)
    return folder


@pytest.fixture(scope="module")
def site(book):
    """Without solutions, which questions and hints must outlast."""
    return built_site(book, SOLUTIONS="no")


def words(elements):
    return [" ".join(element.text.split()) for element in elements]


def test_each_choice_is_a_closed_fold_that_holds_its_verdict(site):
    first, second = sample_html(site).select(".question")
    assert words([first.p, second.p]) == ["Check yourself", "Guess first"]
    assert words(first.select("details:not([open]) > summary")) == [
        "A The heron of chapter 1.",
        r"B \(\eta < 12\)",
    ]
    assert words(first.select("details .verdict")) == ["A. Not quite.", "B. Right."]
    assert words(second.select("details p")) == [
        "A. Right. Indeed.",
        "B. Not quite. Alas.",
    ]


def test_a_choice_holds_no_link_and_names_its_formula(site):
    question = sample_html(site).select_one(".question")
    assert question.select("summary a") == []
    assert question.select_one("summary [role=math]")["aria-label"] == "η < 12"


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"\mathbf{w} \cdot \mathbf{x} \le 0\text{,}", "w ⋅ x ≤ 0 ,"),
        (r"\frac{1}{n+1} \times 10^{-3}", "(1)/(n+1) × 10^(-3)"),
        (r"\cos\theta = 1{,}000\%", "cosθ = 1,000%"),
    ],
)
def test_a_formula_as_plain_text(latex, plain):
    assert " ".join(plain_formula(latex).split()) == plain


def test_a_question_is_tailored(site):
    (text,) = words(sample_html(site).select(".question")[:1])
    assert "animal of chapter 1 digs? It is brown. Choose one." in text
    assert "the chapter “Noise” (not in this edition). It flies." in text


def test_a_hint_and_a_set_up_cell_fold_under_their_own_titles(site):
    page = sample_html(site)
    hint = page.select_one("#ex-dig + .hint > details:not([open])")
    assert words([hint.summary, hint.p]) == ["Hint", "Take a spade."]
    assert "Downwards" not in page.text
    assert words(page.select(".folded-code summary"))[-1] == "Show the set-up"


def test_search_knows_only_the_stem(site):
    index = (site / "searchindex.js").read_text(encoding="utf-8")
    assert "Which animal" in index
    assert re.findall("heron|wades|Not quite|spade|Check yourself", index) == []


def test_in_a_notebook_each_choice_stands_above_its_fold(site):
    text = notebook_prose(site, "sample")
    assert r"> **B.** $\eta < 12$" in text
    page = BeautifulSoup(MarkdownIt().render(text), "html.parser")
    assert words(page.select("blockquote")[-1].find_all(recursive=False)) == [
        "Guess first",
        "Is it so?",
        "A. Yes.",
        "Check A Right. Indeed.",
        "B. No.",
        "Check B Not quite. Alas.",
    ]
    assert words(page.select("details"))[-1] == "Hint Take a spade."


def test_in_the_pdf_the_answers_follow_all_the_choices(book):
    parts = ["Is it so", r"\Alph", "Yes.", "No.", "{sphinxuseclass}{answers}", "A. "]
    parts += ["Right.", "Indeed.", "B. ", "Not quite.", "Alas.", "Hint", "a spade"]
    assert re.search(".*".join(map(re.escape, parts)), built_tex(book), re.DOTALL)


def test_a_faulty_question_fails_the_build_and_names_its_page(tmp_path):
    make_book(tmp_path)
    questions = "".join(f"\n```{{question}}\n{text}```\n" for text in FAULTY.values())
    (tmp_path / "book" / "a.md").write_text(f"# Top\n{questions}")
    result = build(tmp_path)
    assert result.returncode != 0
    messages = re.findall(r"a\.md:\d+: .*The question “.*", result.stderr)
    for cause, message in zip(FAULTY, messages, strict=True):
        assert cause in message
