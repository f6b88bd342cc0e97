"""Build a tiny book with the real configuration, and without make."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from booktools.notebooks.local import JUPYTER_BOOK
from booktools.pages import code_cells

from ..tiny_book import (
    STEPPER,
    add_cell,
    build,
    built_site,
    built_tex,
    configure,
    make_book,
    python,
    sample_html,
)

ANSWERS = re.compile(rb'quokka|wombat|"wom"')
TITLE, AUTHOR = "C++ & <i>*Nets*</i>", "Staff <staff@example.org>"
ADDRESS = "https://example.org/course"


def files_with_answers(site):
    files = filter(Path.is_file, site.rglob("*"))
    return {path.name for path in files if ANSWERS.search(path.read_bytes())}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = make_book(tmp_path_factory.mktemp("book"))
    configure(folder, title=TITLE, author=AUTHOR)
    (folder / "book" / "slides").mkdir()
    notes = "{{ title }}\n\n:::{revealjs-notes}\nIt is the quokka.\n:::"
    (folder / "book" / "slides" / "deck.md").write_text(f"# Deck\n\n{notes}\n")
    return folder


@pytest.fixture(scope="module")
def site(book, tmp_path_factory):
    """A copy of the site, as a fork's workflow builds it."""
    built = built_site(book, GITHUB_REPOSITORY="you/fork", SITE_URL=ADDRESS)
    return shutil.copytree(built, tmp_path_factory.mktemp("site") / "html")


def test_solution_cells_are_inside_the_folded_solution(site):
    solution = sample_html(site).select_one(".solution details:not([open])")
    assert "The quokka." in solution.text
    assert "wombat" in solution.select_one(".cell_output").text


def test_a_figure_is_as_wide_as_it_was_drawn(site):
    assert "width: 210px" in sample_html(site).select_one("#fig-dot img")["style"]


def test_punctuation_stays_with_its_formula(site):
    paragraph = sample_html(site).select_one("span.math").parent
    assert paragraph.text == r"Take \(x\text{,}\) then \(y\) and \(z\text{.}\)"


def test_less_than_in_an_equation_stays_text(site):
    assert "a<b" in sample_html(site).select_one("div.math").text


def test_buttons_open_the_readers_edition_of_the_fork(site):
    page = sample_html(site)
    assert [link["href"] for link in page.select("a.btn-launch-buttons")] == [
        "https://mybinder.org/v2/gh/you/fork/notebooks?urlpath=lab/tree/sample.ipynb",
        "https://colab.research.google.com/github/you/fork/blob/notebooks/sample.ipynb",
    ]
    assert (
        page.select_one(".btn-download-notebook")["href"] == "../notebooks/sample.ipynb"
    )


def test_the_title_and_the_author_stay_text(site):
    page = sample_html(site)
    assert page.select_one(".logo__title").text == TITLE
    assert page.title.text.endswith(TITLE)
    assert AUTHOR in page.select_one(".component-author").text
    deck = BeautifulSoup((site / "book/slides/deck.html").read_bytes(), "html.parser")
    assert deck.select_one(".slides p").text == TITLE


def test_a_starter_may_raise_and_a_warning_shows_no_path(site):
    page = sample_html(site)
    assert page.select(".tag_try-it .cell_input")
    assert page.select(".tag_try-it .cell_output") == []
    assert page.select_one(".stderr").text.startswith("UserWarning: aardvark")


def test_citations_lead_somewhere_without_a_page_of_references(site):
    page = sample_html(site)
    anchor = page.select_one(".bibtex-citation a")["href"]
    assert "Psychological Review" in page.select_one(anchor).text


def test_the_notebooks_prose_is_plain_markdown_with_the_sites_numbers(site):
    cells = nbformat.read(site / "notebooks" / "sample.ipynb", 4).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    page = BeautifulSoup(MarkdownIt().render(text), "html.parser")
    assert f"From {TITLE}, by {AUTHOR}." in page.text
    assert "Rosenblatt (1958) drew Figure 1. See chapter 1." in page.text
    assert "$5 or $6 for *one* <b>, in the chapter “Noise” (not in" in page.text
    assert "[1] In the small print." in page.text
    assert "$5" not in text, "A viewer would take it for the start of a formula."
    assert "$$a<b$$" in text and "Take $x$, then $y$ and $z$." in text
    assert "```python\ndef tags(" in text
    assert "**Figure 1.** A dot." in text
    assert page.h3.text == "Exercise 1 (Name three animals)"
    assert (
        "Psychological Review" in page.find("h2", string="Works cited").find_next().text
    )
    assert {link["href"] for link in page.select("a")} >= {
        ADDRESS + "/book/02-and-gate.html#top"
    }
    solution = page.select_one("details:not([open])")
    assert "The quokka." in solution.text and "wombat" in solution.text
    assert solution.img["src"].startswith("data:image/png;base64,")


def test_the_notebook_runs_all_but_the_solution_and_the_prose_check(site):
    notebook = nbformat.read(site / "notebooks" / "sample.ipynb", 4)
    nbformat.validate(notebook)
    first, hidden, figure, starter, warning = code_cells(notebook)
    assert first is notebook.cells[0]
    assert f"wheel='{ADDRESS}/notebooks/library.whl'" in first.source
    assert hidden.source.endswith('animal = "aardvark"')
    for cell in first, hidden, figure:
        assert cell.metadata == {"jupyter": {"source_hidden": True}, "cellView": "form"}
    assert figure.outputs[0].data["image/png"]
    assert figure.outputs[0].metadata["image/png"]["width"] == 210
    assert (starter.metadata.tags, starter.outputs) == (["raises-exception"], [])
    assert warning.outputs[0].text.startswith("UserWarning: aardvark")


def test_without_solutions_no_published_file_holds_one(book, site):
    leaky = {"sample.html", "sample.md", "sample.ipynb", "deck.html"}
    assert files_with_answers(site) == leaky
    assert len(list(site.glob("_images/*"))) == 2

    # Built over the earlier site, which is the harder case.
    bare = built_site(book, SOLUTIONS="no", GITHUB_REPOSITORY="you/fork")
    assert files_with_answers(bare) == set()
    assert not (bare / "_sources").exists() or not any((bare / "_sources").iterdir())
    assert sample_html(bare).select("a[href*=_sources]") == []
    notebook = nbformat.read(bare / "notebooks" / "sample.ipynb", 4)
    assert any("[the list](references.bib)" in cell.source for cell in notebook.cells)
    assert (bare / "notebooks" / "references.bib").exists()
    assert len(list(bare.glob("_images/*"))) == 1
    for name in ("book/sample.html", "notebooks/sample.ipynb", "searchindex.js"):
        assert b"aardvark" in (bare / name).read_bytes()
    links = sample_html(bare).select("a[href*='you/fork']")
    assert len(links) == 2 and all("/students" in link["href"] for link in links)


def test_a_misspelt_setting_does_not_publish_solutions(book):
    result = build(book, SOLUTIONS="false")
    assert result.returncode != 0
    assert "must be yes or no" in result.stderr


def test_a_failing_cell_fails_a_bare_build_every_time(tmp_path):
    add_cell(make_book(tmp_path), "1 / 0")
    for _ in range(2):
        result = build(tmp_path)
        assert result.returncode != 0
        assert "ZeroDivisionError" in result.stderr


def test_a_stray_solution_cell_and_a_dead_link_fail_the_build(tmp_path):
    add_cell(make_book(tmp_path), ":tags: [solution]\n\n1")
    (tmp_path / "book" / "a.md").write_text("# Top\n\n[chapter 4](04-nowhere.md)\n")
    result = build(tmp_path)
    assert result.returncode != 0
    assert "must follow a {solution}" in result.stderr
    assert "04-nowhere" in result.stderr


def test_a_live_figure_that_is_wrongly_joined_up_fails_the_build(tmp_path):
    add_cell(
        make_book(tmp_path), "from booktools.figure_data import give\ngive('bais')"
    )
    with (tmp_path / "book" / "sample.md").open("a") as page:
        for pair in "shadows dot", "shadow none", "bias dot", "lift dot":
            name, still = pair.split()
            page.write(
                f"\n```{{explorable}} {name}\n:still: fig-{still}\n\nTry.\n```\n"
            )
    result = build(tmp_path)
    assert result.returncode != 0
    for problem in [
        "There is no script shadows.js",
        "shadow needs `:still:` to name a figure",
        "the still fig-dot, only once",
        "gives data to bais, but no",
        "needs the tags remove-cell and figure-data",
    ]:
        assert problem in result.stderr


def test_a_page_before_chapter_1_takes_no_number_in_the_pdf(tmp_path):
    (make_book(tmp_path) / "book" / "a.md").write_text("# Preface\n")
    trees = "- entries: [file: book/a.md]\n- {numbered: 1, entries: [file: book/b.md]}"
    (tmp_path / "_toc.yml").write_text(f"root: book/c.md\nsubtrees:\n{trees}\n")
    order = r"(?s)\{secnumdepth\}\{-1\}.*\{Preface\}.*\{\\numbereddepth\}.*\{Top\}"
    assert re.search(order, built_tex(tmp_path))


def test_only_the_pdf_refuses_an_output_that_cannot_be_printed(tmp_path):
    add_cell(make_book(tmp_path), "from IPython.display import HTML\nHTML('<b>x</b>')")
    configure(tmp_path, title="Nets & 100%")
    built_site(tmp_path)
    result = python(tmp_path, "-c", JUPYTER_BOOK, "build", ".", "--builder=latex")
    assert result.returncode != 0
    assert "cannot be printed" in result.stderr
    (tex,) = tmp_path.glob("_build/latex/*.tex")
    assert r"\title{Nets \& 100\%}" in tex.read_text(encoding="utf-8")


def test_without_npm_the_book_is_whole_and_says_what_it_left_out(tmp_path):
    add_cell(make_book(tmp_path), f":tags: [try-it]\n\n{STEPPER}")
    notice = "\n```{admonition} The playground\n:class: playground\n\nWait.\n```\n"
    (tmp_path / "book" / "02-and-gate.md").write_text(f"# Top\n{notice}")
    result = build(tmp_path, RUNTIME="")
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("leaves out the playground") == 1

    site = tmp_path / "_build" / "html"
    assert sample_html(site).select_one("perceptron-stepper script")
    assert "built without it" in sample_html(site).select_one(".no-run").text
    page = BeautifulSoup((site / "book/02-and-gate.html").read_bytes(), "html.parser")
    assert "leaves out the playground" in page.select_one(".playground").text
    for html in (page, sample_html(site)):
        assert html.select("article button, script[src*='live/']") == []

    # With no remote there is nothing to launch, but the notebook is there to download.
    assert sample_html(site).select(".btn-launch-buttons") == []
    assert (
        site / "book" / sample_html(site).select_one(".btn-download-notebook")["href"]
    ).exists()
