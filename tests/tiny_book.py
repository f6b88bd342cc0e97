"""A copy of the book with one short page, and the commands that work on it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import yaml
from bs4 import BeautifulSoup

from booktools.book import settings
from booktools.notebooks.local import JUPYTER_BOOK
from booktools.pages import ROOT

SAMPLE = Path(__file__).with_name("sample_page.md")
STEPPER = """from perceptron_lib import Perceptron
from perceptron_lib.stepper import stepper

stepper(Perceptron(keep_history=True).fit([[1, 0], [-1, 0]], [1, 0]))"""
COPIED = ["_config.yml", "pyproject.toml", "requirements.txt", "book/references.bib"]
COPIED += ["README.md", "LICENSE", "LICENSE-TEXT", "runtime.txt", ".gitattributes"]
SERVICES = {
    "binderhub_url": "https://mybinder.org",
    "colab_url": "https://colab.research.google.com",
}


def configure(book, **choices):
    """A fork's own choices must not reach these tests."""
    config = settings(book) | {"launch_buttons": SERVICES, "solutions": True} | choices
    config["html"]["baseurl"] = ""
    (book / "_config.yml").write_text(yaml.safe_dump(config))


def make_book(folder):
    for name in ("booktools", "perceptron_lib"):
        litter = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / name, folder / name, ignore=litter)
    (folder / "book").mkdir()
    for name in COPIED:
        shutil.copy(ROOT / name, folder / name)
    configure(folder, title="A Tiny Book", author="Its authors", repository={})
    shutil.copy(SAMPLE, folder / "book" / "sample.md")
    # Sphinx reads in parallel only when there are more than five pages.
    toc = "root: book/sample.md\noptions: {numbered: 1}\nentries:\n"
    for name in ("02-and-gate", "a", "b", "c", "d"):
        (folder / "book" / f"{name}.md").write_text("# Top\n")
        toc += f"- file: book/{name}.md\n"
    (folder / "book" / "09-dropped.md").write_text("# Noise\n")
    (folder / "_toc.yml").write_text(toc)
    return folder


def python(book, *arguments, **variables):
    env = {
        **os.environ,
        "GITHUB_REPOSITORY": "",
        "SOLUTIONS": "",
        "SITE_URL": "",
        **variables,
    }
    # With -P the installed tools run, and have to find this book and not their own.
    command = [sys.executable, "-P", *arguments]
    return subprocess.run(command, cwd=book, env=env, capture_output=True, text=True)


def build(book, **variables):
    return python(book, "-c", JUPYTER_BOOK, "build", ".", **variables)


def built_site(book, **variables):
    result = build(book, **variables)
    assert result.returncode == 0, result.stderr
    return book / "_build" / "html"


def built_tex(book):
    result = python(book, "-c", JUPYTER_BOOK, "build", ".", "--builder=latex")
    assert result.returncode == 0, result.stderr
    (tex,) = book.glob("_build/latex/*.tex")
    return tex.read_text(encoding="utf-8")


def refresh(book):
    result = python(book, "-m", "booktools.notebooks.refresh")
    assert result.returncode == 0, result.stderr
    return (book / "book" / "outputs" / "sample.ipynb").read_bytes()


def page_html(site, name):
    return BeautifulSoup((site / "book" / f"{name}.html").read_bytes(), "html.parser")


def sample_html(site):
    return page_html(site, "sample")


def notebook_prose(site, name):
    cells = nbformat.read(site / "notebooks" / f"{name}.ipynb", 4).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def add_cell(book, source):
    with (book / "book" / "sample.md").open("a") as page:
        page.write(f"\n```{{code-cell}} ipython3\n{source}\n```\n")
