"""A deck quotes the chapters' cells, so it cannot drift from them."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_notebook, new_output

from booktools.pages import ROOT

CONF = ROOT / "booktools" / "site" / "slides"


def printing(text, *tags):
    outputs = [new_output("stream", text=text)]
    return new_code_cell("train()", outputs=outputs, metadata={"tags": list(tags)})


def build(folder, slides):
    cells = [printing("secret: 7", "solution"), printing("updates: 1,234.\n")]
    nbformat.write(new_notebook(cells=cells), folder / "one.ipynb")
    (folder / "pages.txt").write_text(str(folder / "one.ipynb"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    (folder / "_config.yml").write_text("title: A book")
    (folder / "_toc.yml").write_text("root: book/one.md")
    (decks := folder / "book" / "slides").mkdir(parents=True)
    (folder / "book" / "one.md").touch()
    opening = "# Deck\n\n{book-number}`one: updates:`"
    (decks / "deck.md").write_text(f"{opening}\n\n{slides}\n")
    command = [sys.executable, "-m", "sphinx", "-qW", "-b", "revealjs", "-c", CONF]
    command += ["-D", f"executed_pages={folder / 'pages.txt'}", decks, folder / "out"]
    return subprocess.run(command, capture_output=True, text=True)


def test_numbers_are_quoted_and_a_dropped_chapter_takes_its_slides(tmp_path):
    result = build(
        tmp_path,
        "## Kept\n\nIt took {book-number}`one: updates:` in all\n\n"
        "## Lost\n\n```{book-figure} two: fig-any\n```",
    )
    assert result.returncode == 0, result.stderr
    page = (tmp_path / "out" / "deck.html").read_bytes()
    text = BeautifulSoup(page, "html.parser").select_one(".slides").text
    assert "It took 1,234 in all" in text
    assert "Lost" not in text
    assert "Slide left out, with two: Lost" in result.stdout


@pytest.mark.parametrize("text", ["iterations:", "secret:"])
def test_a_quotation_that_no_cell_or_only_a_solution_holds_fails(text, tmp_path):
    result = build(tmp_path, f"## Slide\n\n{{book-number}}`one: {text}`")
    assert result.returncode != 0
    assert f"No cell of one has the number {text!r}" in result.stderr


@pytest.mark.parametrize("slip", ["onee: updates:", "one:updates:"])
def test_a_mistyped_chapter_is_not_taken_for_a_dropped_one(slip, tmp_path):
    result = build(tmp_path, f"## Slide\n\n{{book-number}}`{slip}`")
    assert result.returncode != 0
    assert "should start with a chapter's name" in result.stderr
