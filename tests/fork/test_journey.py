"""What an instructor and their students find, once the fork is published."""

import json
import re
import shutil
import sys
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from booktools.book import settings
from booktools.course.labs import lab_names
from booktools.pages import ROOT, code_cells
from booktools.tailoring.cuts import answer_lines

from ..course.test_labs import secrets
from .conftest import AUTHOR, TITLE, make, run

RUN_NOTEBOOK = """
import nbclient, nbformat, sys
notebook = nbclient.execute(nbformat.read(sys.argv[1], 4))
nbformat.write(notebook, sys.argv[1])
"""


def parse(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def squashed(text):
    """Only the letters and digits, which no change of format disturbs."""
    return re.sub(r"[\W_]+", "", text)


def readable(path):
    if path.suffix == ".html":
        return parse(path).text
    if path.suffix == ".ipynb":
        return "".join(cell.source for cell in nbformat.read(path, 4).cells)
    return path.read_text(encoding="utf-8", errors="ignore")


@pytest.fixture(scope="module")
def students(fork, site_url):
    """The branch that the launch buttons open, pushed as the workflow pushes it."""
    make(fork, "push-notebooks", f"SITE_URL={site_url}")
    run(fork.parent, "git", "clone", "--branch=students", "remote.git", "students")
    return fork.parent / "students"


def test_it_took_three_files_and_none_of_the_projects_own_tools(fork):
    changes = run(fork, "git", "status", "--porcelain").splitlines()
    edited = {line[3:] for line in changes if line[1] != " "}
    assert edited == {"_config.yml", "_toc.yml", "book/spam.md"}
    installed = run(fork, ".venv/bin/pip", "list").lower()
    assert re.findall("numba|playwright|mypy|nbgrader|ruff", installed) == []
    print("\nThe environment takes", run(fork, "du", "-sm", ".venv").split()[0], "MB")


def test_the_new_name_is_everywhere_and_the_old_one_nowhere(site):
    old = settings(ROOT)
    pages = [*site.glob("book/**/*.html"), *site.glob("notebooks/*.ipynb")]
    for path in [path for path in pages if "_static" not in path.parts]:
        text = squashed(readable(path).replace("&amp;", "&"))
        assert squashed(TITLE) in text, path
        assert "slides" in path.parts or squashed(AUTHOR) in text, path
        assert old["title"] not in readable(path), path


def test_numbers_links_and_decks_follow_the_contents(site):
    assert [path.name[0] for path in sorted(site.glob("book/slides/?-*.html"))] == [
        "1",
        "2",
    ]
    assert parse(site / "book/spam.html").article.h1.text.startswith("4. Sorting mail")
    assert "Exercise 4.1" in parse(site / "book/spam.html").text
    assert "Figure 5.1" in readable(site / "notebooks/04-bias.ipynb")
    assert "Covers" not in readable(site / "book/slides/2-lines-and-classes.html")
    for path in [*site.glob("book/*.html"), *site.glob("book/labs/*/*.html")]:
        article = parse(path).select_one("article")
        for link in article.select("a[href]:not([href^=http], [href^='#'])"):
            target = path.parent / unquote(urlsplit(link["href"]).path)
            assert target.exists(), (path, link)
            if number := re.fullmatch(r"[Cc]hapter\s+(\d+)", link.text):
                assert parse(target).article.h1.text.startswith(f"{number[1]}. "), link
            link.clear()
        for code in article.select("pre"):
            code.clear()
        assert re.findall(r"(?i)chapters?\s+\d+", article.text) == [], path
    assert not re.search(
        "solution|Part II", parse(site / "book/index.html").article.text
    )


def test_no_answer_is_on_the_site_or_in_the_students_history(site, students):
    answers, public = set().union(*map(secrets, lab_names())), ""
    for page in [*ROOT.glob("book/*.md"), *ROOT.glob("book/slides/*.md")]:
        text = page.read_text(encoding="utf-8")
        cut = set(answer_lines(text))
        for number, line in enumerate(text.split("\n")):
            if number in cut:
                answers.add(line)
            else:
                public += line
    for path in [
        *ROOT.glob("perceptron_lib/**/*.py"),
        *ROOT.glob("book/labs/student/*"),
    ]:
        public += readable(path)
    public = squashed(public)
    answers = {a for a in map(squashed, answers) if len(a) > 30 and a not in public}
    assert len(answers) > 500

    assert run(students, "git", "rev-list", "--all", "--count") == "1\n"
    files = [*site.rglob("*.*"), *students.glob("[!.]*.*"), *students.rglob("*.py")]
    for path in files:
        if path.suffix in (".html", ".ipynb", ".md", ".txt", ".py", ".log"):
            text = squashed(readable(path))
            assert [answer for answer in answers if answer in text] == [], path


def test_every_launch_button_opens_a_notebook_that_was_pushed(site, students):
    links = [
        link["href"]
        for path in site.glob("book/**/*.html")
        for link in parse(path).select("a.btn-launch-buttons")
    ]
    assert len(links) > 14
    for link in links:
        assert "/you/course/" in link and "/students" in link
        assert (students / link.rpartition("/")[2]).is_file()


def test_from_nginx_python_runs_in_the_page(browser, site_url):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(site_url + "book/spam.html")
        cell = page.locator(".tag_try-it")
        cell.get_by_role("button", name="Run", exact=True).click()
        expect(cell).to_contain_text("Traceback", timeout=120_000)
        expect(cell.locator(".feedback, .printed")).to_contain_text(
            ["NotImplementedError"]
        )


def run_alone(notebook, python):
    """Run a notebook in a folder of its own, and return all that it printed."""
    (empty := python.parents[2] / notebook.stem).mkdir()
    run(empty, python, "-c", RUN_NOTEBOOK, path := shutil.copy(notebook, empty))
    return json.dumps([cell.outputs for cell in code_cells(nbformat.read(path, 4))])


def test_notebooks_run_alone_in_a_new_environment(
    browser, site_url, students, tmp_path
):
    run(tmp_path, sys.executable, "-m", "venv", "new")
    python = tmp_path / "new" / "bin" / "python"
    run(tmp_path, python, "-m", "pip", "install", "--quiet", "ipykernel", "nbclient")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{site_url}book/05-multiclass.html")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download notebook").click()
        download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    printed = run_alone(saved, python)
    assert "Installing" in printed and "Finished training at iteration 22" in printed

    printed = run_alone(students / "spam.ipynb", python)
    assert "Installing" not in printed and "['spam']" in printed

    # Colab opens a pushed notebook alone. That one fetches what it needs from the site.
    run(tmp_path, python, "-m", "pip", "uninstall", "--yes", "perceptron-lib")
    assert "data:application" not in readable(students / "01-rosenblatt.ipynb")
    printed = run_alone(students / "01-rosenblatt.ipynb", python)
    assert "Installing" in printed and "image/png" in printed
