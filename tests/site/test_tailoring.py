"""A page's text follows the contents, and SOLUTIONS=no cuts every form of answer."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from sphinx.errors import ConfigError

from booktools.book import Book
from booktools.tailoring import tailor

TOC = """format: jb-book
root: book/index
parts:
- numbered: 1
  chapters: [{file: book/02-gate.md}]
- chapters: [{file: book/extra.md}, {url: "https://example.org"}]
- numbered: 1
  chapters: [{file: book/05-classes}]
"""
PAGES = {
    "index": "# Home",
    "extra": "# Extra",
    "02-gate": "# The gate\n\n```{exercise}\n:label: ex-kept\n```",
    "05-classes": "# Classes",
    "06-proof": "# The proof\n\n```{exercise}\n:label: ex-lost\n```",
    "slides/kept": "```{book-figure} 02-gate: a\n```\n{book-number}`06-proof: b`",
    "slides/lost": "```{book-figure} 06-proof: a\n```",
}


@pytest.fixture
def tailored(tmp_path, monkeypatch):
    (tmp_path / "book" / "slides").mkdir(parents=True)
    (tmp_path / "_toc.yml").write_text(TOC)
    (tmp_path / "_config.yml").write_text("title: A *course*\nsolutions: no")
    (tmp_path / "pyproject.toml").write_text("project.version = '3'")
    for name, text in PAGES.items():
        (tmp_path / "book" / f"{name}.md").write_text(text)

    def run(text, solutions="yes", page="index.md"):
        monkeypatch.setenv("SOLUTIONS", solutions)
        return tailor(text, tmp_path / "book" / page, Book.read(tmp_path))

    return run


@pytest.mark.parametrize(
    ("written", "published"),
    [
        ("[Chapter\n5](05-classes.md#a)", "[Chapter\n2](05-classes.md#a)"),
        ("[chapter 9](extra.md)", "[the chapter “Extra”](extra.md)"),
        (
            "In [chapter 6](06-proof.md#a),",
            "In the chapter “The proof” (not in this edition),",
        ),
        (
            "[Chapter 6](06-proof.md) is",
            "The chapter “The proof” (not in this edition) is",
        ),
        ("a [short proof](06-proof.md)", "a short proof"),
        ("{ref}`this one <ex-lost>`, [that](#ex-lost)", "this one, that"),
        ("{ref}`ex-lost`", "“The proof” (not in this edition)"),
        (
            "[a](slides/kept.md) [b](slides/lost.md)",
            '<a href="slides/kept.html">a</a> b',
        ),
        ("{{ title }}", r"A \*course\*"),
    ],
)
def test_mentions_follow_the_contents(tailored, written, published):
    assert tailored(written) == published


@pytest.mark.parametrize(
    "text",
    [
        "See chapter 6 of another book, in room 204.",
        "[22](05-classes.md), {ref}`ex-kept`, [a slip](06-prof.md)",
        "`[chapter 6](06-proof.md)`, and [it](https://example.org/06-proof.md)",
    ],
)
def test_other_text_is_left_alone(tailored, text):
    assert tailored(text) == text


def test_a_deck_gives_numbers_without_links(tailored):
    assert (
        tailored("[chapter 5](../05-classes.md)", page="slides/kept.md") == "chapter 2"
    )


def test_a_need_governs_the_next_block_or_section(tailored):
    text = (
        "% needs: 02-gate.md\nkept\n\n% needs: 02-gate.md 06-proof.md\nlost\nlost\n\n"
        "kept\n\n% needs: solutions\n## lost\n\n```\n# lost\n```\n\n### lost\n\n## kept"
    )
    assert tailored(text, "no").count("kept") == 3
    assert "lost" not in tailored(text, "no")
    assert tailored(text, "yes").count("lost") == 3


@pytest.mark.parametrize(
    "answer",
    [
        ":::{solution} ex\nquokka\n:::",
        ":::{revealjs-notes}\nquokka\n:::",
        ":::{note}\n% needs: solutions\nquokka\n:::",
        "- A list\n\n  % needs: solutions\n  quokka",
        "````{note}\n:class: a\n\n```{solution} ex\nquokka\n```\n````",
        "- A list\n\n  ```{solution} ex\n  quokka\n  ```",
        "```{solution-start} ex\n```\n"
        "```{code-cell}\nquokka\n```\n```{solution-end}\n```",
        "```{code-cell}\n---\ntags:\n  - solution\n---\nquokka\n```",
    ],
)
def test_every_form_of_answer_is_cut(tailored, answer):
    text = f"before\n\n{answer}\n\nafter"
    assert tailored(text) == text
    bare = tailored(text, "no")
    assert "quokka" not in bare and "before" in bare and "after" in bare


def test_the_configuration_decides_unless_the_variable_is_set(tailored):
    assert tailored(":::{solution} ex\nquokka\n:::", solutions="") == ""


def test_a_solution_may_span_the_cells_of_a_notebook(tailored):
    cells = [
        new_markdown_cell("before\n```{solution-start} ex\n```\nquokka"),
        new_code_cell("quokka"),
        new_markdown_cell("quokka\n```{solution-end}\n```\nafter"),
        new_code_cell("last"),
    ]
    bare = tailored(nbformat.writes(new_notebook(cells=cells)), "no", "own.ipynb")
    assert [c.source for c in nbformat.reads(bare, 4).cells] == [
        "before",
        "after",
        "last",
    ]


def test_a_mistyped_need_does_not_cut_in_silence(tailored):
    with pytest.raises(ConfigError, match="Did you mean '02-gate.md'"):
        tailored("% needs: 02-gait.md\ntext")
    assert tailored("% needs: deleted.md\ntext") == ""
