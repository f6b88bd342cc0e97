"""A copy of the book with one short page, and the commands that work on it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from bs4 import BeautifulSoup

from booktools.pages import ROOT

SAMPLE = Path(__file__).with_name("sample_page.md")
STEPPER = """from perceptron_lib import Perceptron
from perceptron_lib.stepper import stepper

stepper(Perceptron(keep_history=True).fit([[1, 0], [-1, 0]], [1, 0]))"""
JUPYTER_BOOK = "from jupyter_book.cli.main import main; main()"


def make_book(folder):
    shutil.copytree(ROOT / "booktools", folder / "booktools")
    (folder / "book").mkdir()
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
    # With -P the installed tools run, and have to find this book and not their own.
    command = [sys.executable, "-P", *arguments]
    return subprocess.run(command, cwd=book, env=env, capture_output=True, text=True)


def build(book, **settings):
    return python(book, "-c", JUPYTER_BOOK, "build", ".", "-W", **settings)


def built_site(book, **settings):
    result = build(book, **settings)
    assert result.returncode == 0, result.stderr
    return book / "_build" / "html"


def refresh(book):
    result = python(book, "-m", "booktools.notebooks.refresh")
    assert result.returncode == 0, result.stderr
    return (book / "book" / "sample.ipynb").read_bytes()


def sample_html(site):
    return BeautifulSoup((site / "book" / "sample.html").read_bytes(), "html.parser")


def add_cell(book, source):
    with (book / "book" / "sample.md").open("a") as page:
        page.write(f"\n```{{code-cell}} ipython3\n{source}\n```\n")
