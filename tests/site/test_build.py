"""Build a tiny book with the real configuration, and without make."""

import os
import re
import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from ..tiny_book import (
    STEPPER,
    add_cell,
    build,
    built_site,
    make_book,
    refresh,
    sample_html,
)

ANSWERS = re.compile(rb'quokka|wombat|"wom"')


def files_with_answers(site):
    files = filter(Path.is_file, site.rglob("*"))
    return {path.name for path in files if ANSWERS.search(path.read_bytes())}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = make_book(tmp_path_factory.mktemp("book"))
    refresh(folder)
    return folder


@pytest.fixture(scope="module")
def site(book, tmp_path_factory):
    """A copy of the site, as a fork's workflow builds it."""
    built = built_site(book, GITHUB_REPOSITORY="you/fork", GITHUB_REF_NAME="spring")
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


def test_launch_button_opens_the_forks_notebook_in_jupyterlab(site):
    assert sample_html(site).select_one("a.btn-launch-buttons")["href"] == (
        "https://mybinder.org/v2/gh/you/fork/spring?urlpath=lab/tree/book/sample.ipynb"
    )


def test_without_solutions_no_published_file_holds_one(book, site):
    leaky = {"sample.html", "sample.md", "sample.ipynb", "searchindex.js"}
    assert files_with_answers(site) == leaky
    assert len(list(site.glob("_images/*"))) == 2

    # Built over the earlier site, which is the harder case.
    bare = built_site(book, SOLUTIONS="no", GITHUB_REPOSITORY="you/fork")
    assert files_with_answers(bare) == set()
    assert len(list(bare.glob("_images/*"))) == 1
    for name in ("book/sample.html", "_sources/book/sample.ipynb", "searchindex.js"):
        assert b"aardvark" in (bare / name).read_bytes()


def test_a_misspelt_setting_does_not_publish_solutions(book):
    result = build(book, SOLUTIONS="false")
    assert result.returncode != 0
    assert "must be yes or no" in result.stderr


@pytest.mark.parametrize(
    ("cell", "complaint"),
    [
        ("1 / 0", "ZeroDivisionError"),
        (":tags: [solution]\n\n1", "must follow a {solution}"),
        ("from IPython.display import HTML\nHTML('<b>x</b>')", "cannot be printed"),
    ],
    ids=["failing cell", "stray solution cell", "unprintable output"],
)
def test_build_refuses(cell, complaint, tmp_path):
    add_cell(make_book(tmp_path), cell)
    result = build(tmp_path)
    assert result.returncode != 0
    assert complaint in result.stderr


def test_without_npm_the_book_is_whole_and_says_what_it_left_out(tmp_path):
    add_cell(make_book(tmp_path), f":tags: [try-it]\n\n{STEPPER}")
    notice = "\n```{admonition} The playground\n:class: playground\n\nWait.\n```\n"
    (tmp_path / "book" / "02-and-gate.md").write_text(f"# Top\n{notice}")
    result = build(tmp_path, RUNTIME="")
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("leaves out the playground") == 1

    site = tmp_path / "_build" / "html"
    assert sample_html(site).select_one("perceptron-stepper script")
    page = BeautifulSoup((site / "book/02-and-gate.html").read_bytes(), "html.parser")
    assert "leaves out the playground" in page.select_one(".playground").text
    for html in (page, sample_html(site)):
        assert html.select("article button, script[src*='live/']") == []


@pytest.mark.skipif(os.name != "posix", reason="Windows has no socket files")
def test_kernels_that_start_side_by_side_use_no_ports(tmp_path):
    add_cell(
        make_book(tmp_path), 'assert get_ipython().kernel.parent.transport == "ipc"'
    )
    refresh(tmp_path)
    built_site(tmp_path)
