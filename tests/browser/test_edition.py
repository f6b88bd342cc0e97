"""The reader's edition, as the built site offers it, beside the site's own pages."""

import re
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from booktools.notebooks.edition.links import notebook_name
from booktools.pages import ROOT, code_cells, read_page, tags

from ..real_book import every_notebook
from .test_site import parse

VIEWER = MarkdownIt().enable("table").use(dollarmath_plugin)


def notebook_of(site, name):
    return nbformat.read(site / "notebooks" / name, as_version=4)


def shown(notebook):
    """A notebook's prose, as a viewer with no extension shows it."""
    cells = (cell for cell in notebook.cells if cell.cell_type == "markdown")
    return BeautifulSoup("".join(VIEWER.render(c.source) for c in cells), "html.parser")


@pytest.fixture
def both(site, page):
    name = page.relative_to(ROOT).with_suffix("").as_posix()
    article = parse(site / f"{name}.html").select_one("article")
    return article, notebook_of(site, notebook_name(name))


def test_no_markup_is_left_and_every_link_leads_somewhere(site, page_name):
    name = notebook_name(page_name.removesuffix(".html"))
    prose = shown(notebook_of(site, name))
    for link in prose.select("a[href]"):
        address = urlsplit(link["href"])
        if not address.scheme:
            target = shown(notebook_of(site, unquote(address.path) or name))
            headings = [
                h.text.replace(" ", "-") for h in target.select("h1, h2, h3, h4")
            ]
            assert unquote(address.fragment) in ["", *headings], link
    for literal in prose.select("pre, code, .math"):
        literal.clear()
    assert (
        re.findall(r"\{[\w:-]+\}|:::|\*\*\S|\S\*\*|\]\(|\\|\$|^%", prose.text, re.M)
        == []
    )


@every_notebook
def test_the_prose_is_the_pages_own_word_for_word(both):
    article, notebook = both
    words = re.findall(r"[^\W\d_]+", shown(notebook).get_text(" "))
    for paragraph in article.select("p:not(.cell_output *, .playground *, .no-run)"):
        plain = paragraph.find_all(string=True, recursive=False)
        for run in filter(None, (re.findall(r"[^\W\d_]+", text) for text in plain)):
            assert " ".join(run) in " ".join(words)
    assert "no Run button" not in " ".join(words)


@every_notebook
def test_figures_and_exercises_have_the_sites_numbers_and_sizes(both):
    article, notebook = both
    numbers = [number.text.strip() for number in article.select(".caption-number")]
    titles = " ".join(title.text for title in shown(notebook).select("h3, strong"))
    assert re.findall(r"(?:Figure|Exercise) \d+(?:\.\d+)?", titles) == numbers

    pictures = article.select(".cell img[style*=height]:not(.solution *)")
    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    figures = [
        o for o in outputs if "<Figure" in o.get("data", {}).get("text/plain", "")
    ]
    assert all(figure.data["image/png"] for figure in figures)
    assert [f"width: {f.metadata['image/png'].width}px" for f in figures] == [
        picture["style"].split(";")[0] for picture in pictures
    ]


@every_notebook
def test_run_all_runs_the_page_less_its_solutions_and_prose_checks(both, page):
    article, notebook = both
    written = code_cells(read_page(page))
    left_out = {"solution", "prose-check", "figure-data"}
    wanted = [cell.source for cell in written if not tags(cell) & left_out]
    code = [re.sub(r"# @title .*\n", "", cell.source) for cell in code_cells(notebook)]
    assert code[1:] == wanted
    folded = shown(notebook).select("details:not([open])")
    assert len(folded) == len(article.select(".folded, .choice"))


def test_a_downloaded_notebook_links_to_the_site_that_it_came_from(visit):
    page = visit("book/02-and-gate.html").page
    with page.expect_download() as download:
        page.locator(".btn-download-notebook").click()
    assert download.value.suggested_filename == "02-and-gate.ipynb"
    prose = shown(nbformat.read(download.value.path(), as_version=4))
    links = {link["href"] for link in prose.select("a")}
    assert all(link.startswith(("http", "#")) for link in links)
    assert any(link.endswith("/book/03-sign-rule.html#ties") for link in links)
