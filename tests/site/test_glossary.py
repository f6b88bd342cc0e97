"""A tiny book's chapters link their terms to its glossary."""

import json

import pytest

from ..tiny_book import (
    build,
    built_site,
    built_tex,
    make_book,
    notebook_prose,
    page_html,
    python,
)

GLOSSARY = r"""# Glossary

[rate](02-and-gate.md#top)
: How "often".

learning rate
: The size $\eta$ of a *step*.

  More about it.

[boundary](09-dropped.md) | frontier, edge case
: A line.

AND
: A gate.

label
: An answer.

lift
: To add an input.

loss
: How bad.

row
: An example.
"""
CHAPTER = """# Top

% unlinked: loss

## A row in a heading

Not `row`, $row$, [row](a.md), <a href="a.html">a row</a>, "a *row* here", arrow,
row-wise or two-row.

> A row.

| A row |
|---|
| A row |

```{hint}
:class: dropdown

A row.
```

```{exercise} A row
:label: ex-row
```

```{solution} ex-row
A row.
```

```{question}
Which is labelled?

- [x] A row.

  A row.
- [ ] Neither.

  A row.
```

**Rows** come first, then a row. Take the lift and make a loss. Learning
rates are rates. AND has boundaries, and a frontier.

We {term}`lifted` it, and can {term}`raise <lift>` it.
"""


def with_glossary(folder, glossary=GLOSSARY, chapter=CHAPTER):
    make_book(folder)
    (folder / "book" / "02-and-gate.md").write_text(chapter)
    (folder / "book" / "a.md").write_text("# Top\n\nA row, and {term}`edge cases`.\n")
    (folder / "book" / "glossary.md").write_text(glossary)
    with (folder / "_toc.yml").open("a") as toc:
        toc.write("- file: book/glossary.md\n")
    return folder


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return with_glossary(tmp_path_factory.mktemp("book"))


@pytest.fixture(scope="module")
def site(book):
    return built_site(book)


def links(site, name):
    found = page_html(site, name).select("a.glossary-term")
    return [(link.text, link["href"].partition("html#term-")[2]) for link in found]


def test_a_chapter_links_the_first_use_in_running_prose_or_the_marked_one(site):
    assert links(site, "02-and-gate") == [
        ("labelled", "label"),
        ("Rows", "row"),
        ("Learning\nrates", "learning-rate"),
        ("rates", "rate"),
        ("AND", "and"),
        ("boundaries", "boundary"),
        ("lifted", "lift"),
        ("raise", "lift"),
    ]
    text = page_html(site, "02-and-gate").text
    assert "Learning\nrates are rates. AND has boundaries, and a frontier." in text


def test_another_page_links_only_what_is_marked(site):
    assert links(site, "a") == [("edge cases", "boundary")]


def test_each_entry_has_an_anchor_and_hides_its_other_forms(site):
    terms = page_html(site, "glossary").select("article dt")
    assert [(term["id"], term.text) for term in terms[:3]] == [
        ("term-rate", "rate"),
        ("term-learning-rate", "learning rate"),
        ("term-boundary", "boundary"),
    ]


def test_the_tooltip_is_the_definitions_first_paragraph(site):
    link = page_html(site, "02-and-gate").select_one("a[href$=learning-rate]")
    assert link["title"] == "The size η of a step."


def test_search_takes_a_terms_link_for_its_definition(site):
    script = (site / "searchindex.js").read_text(encoding="utf-8")
    passages = json.loads(script[script.index("[") : script.rindex("]") + 1])
    defined = {passage["address"]: passage["defined"] for passage in passages}
    assert defined["book/02-and-gate.html#top"] == ["rate"]


def test_in_a_notebook_a_link_leads_to_its_own_entry(site):
    link = "[Learning rates](glossary.ipynb#learning-rate)"
    assert link in notebook_prose(site, "02-and-gate")
    assert "\n## learning rate\n" in notebook_prose(site, "glossary")


def test_the_listing_shows_each_link_among_its_words(book, site):
    listing = "booktools.site.glossary.listing"
    lines = python(book, "-m", listing).stdout.splitlines()
    assert len(lines) == 9
    assert lines[2].split()[:2] == ["02-and-gate", "learning-rate"]
    assert "make a loss. [Learning rates] are rates." in lines[2]
    assert "Run `make book`" in python(book, "-m", listing, "nowhere").stderr


def test_in_the_pdf_the_terms_are_plain_text(book):
    tex = built_tex(book)
    assert "We lifted it, and can raise it." in tex
    assert "edge case\n" not in tex and "A line." in tex


def test_a_book_may_drop_its_glossary(tmp_path):
    toc = with_glossary(tmp_path) / "_toc.yml"
    toc.write_text(toc.read_text().replace("- file: book/glossary.md\n", ""))
    site = built_site(tmp_path)
    assert links(site, "02-and-gate") == []
    assert "We lifted it" in page_html(site, "02-and-gate").text


def test_an_unknown_term_or_one_claimed_twice_fails_the_build(tmp_path):
    chapter = "# Top\n\n% unlinked: row, lsos\n\nA {term}`lfit`.\n"
    result = build(with_glossary(tmp_path, f"{GLOSSARY}\nline | row\n: So.\n", chapter))
    assert result.returncode != 0
    for slip in "lsos", "lfit":
        message = f"02-and-gate.md: WARNING: The glossary has no term “{slip}”"
        assert message in result.stderr
    assert "Two entries of the glossary claim “row”" in result.stderr
