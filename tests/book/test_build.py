"""Build a tiny book with the real configuration, and without make."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from pages import ROOT, code_cells

SAMPLE = Path(__file__).with_name("sample_page.md")
ANSWERS = re.compile(rb'quokka|wombat|"wom"')
JUPYTER_BOOK = "from jupyter_book.cli.main import main; main()"


def make_book(folder):
    for name in ("_ext", "_static"):
        shutil.copytree(ROOT / "book" / name, folder / "book" / name)
    for name in ("_config.yml", "book/references.bib"):
        shutil.copy(ROOT / name, folder / name)
    shutil.copy(SAMPLE, folder / "book" / "sample.md")
    # Sphinx reads in parallel only when there are more than five pages.
    toc = "root: book/sample.md\noptions: {numbered: 1}\nentries:\n"
    for name in ("02-and-gate", "a", "b", "c", "d"):
        (folder / "book" / f"{name}.md").write_text("# Top\n")
        toc += f"- file: book/{name}.md\n"
    (folder / "_toc.yml").write_text(toc)
    return folder


def python(book, *arguments, **settings):
    env = {**os.environ, "GITHUB_REPOSITORY": "", "SOLUTIONS": "", **settings}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=book, env=env, capture_output=True, text=True)


def build(book, **settings):
    return python(book, "-c", JUPYTER_BOOK, "build", ".", "-W", **settings)


def built_site(book, **settings):
    result = build(book, **settings)
    assert result.returncode == 0, result.stderr
    return book / "_build" / "html"


def refresh(book):
    result = python(book, "book/_ext/notebooks.py")
    assert result.returncode == 0, result.stderr
    return (book / "book" / "sample.ipynb").read_bytes()


def sample_html(site):
    return BeautifulSoup((site / "book" / "sample.html").read_bytes(), "html.parser")


def files_with_answers(site):
    files = filter(Path.is_file, site.rglob("*"))
    return {path.name for path in files if ANSWERS.search(path.read_bytes())}


def add_cell(book, source):
    with (book / "book" / "sample.md").open("a") as page:
        page.write(f"\n```{{code-cell}} ipython3\n{source}\n```\n")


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


def test_refreshing_again_changes_no_byte(book):
    before = (book / "book" / "sample.ipynb").read_bytes()
    assert refresh(book) == before
    assert not (book / "book" / "02-and-gate.ipynb").exists()


def test_notebook_is_ready_for_jupyterlab(book):
    notebook = nbformat.read(book / "book" / "sample.ipynb", as_version=4)
    assert list(notebook.metadata) == ["kernelspec"]

    figure, solution, check = code_cells(notebook)
    assert figure.metadata.jupyter == {"source_hidden": True, "outputs_hidden": False}
    assert list(figure.outputs[0].data) == ["text/plain"]
    for cell in (solution, check):
        assert cell.metadata.jupyter == {"source_hidden": True, "outputs_hidden": True}
    assert solution.source.startswith("# Solution\n")

    text = "\n".join(cell.source for cell in notebook.cells)
    assert "Rosenblatt (1958) drew Figure 1." in text
    assert "(02-and-gate.ipynb#top)" in text
    assert "```python\ndef tags(" in text
    assert "**Figure 1.** A dot." in text
