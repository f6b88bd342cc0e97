"""The labs are in step, and their solutions stay off the site."""

import re
import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup

from booktools.course.copies import student_copy
from booktools.course.examples import blank
from booktools.course.labs import lab_names, solution
from booktools.pages import LABS

from ..tiny_book import build, built_site, make_book

every_lab = pytest.mark.parametrize("lab", lab_names())
SECRET = re.compile(r"### BEGIN (SOLUTION|HIDDEN TESTS)\n(.*?)### END \1", re.DOTALL)


def secrets(lab):
    """The lines of a lab's answers and hidden tests that occur nowhere else in it."""
    secret, public = [], []
    for cell in solution(lab).cells:
        if cell.cell_type == "markdown" and "nbgrader" in cell.metadata:
            secret.append(cell.source[:60])
        else:
            secret += [match[2] for match in SECRET.finditer(cell.source)]
            public.append(SECRET.sub("", cell.source))
    lines = {line.strip() for line in "\n".join(secret).splitlines()}
    return {line for line in lines if len(line) > 18 and line not in "".join(public)}


@every_lab
def test_student_copy_is_in_step(lab):
    assert blank(lab) == student_copy(lab), "Run `make labs`."


@every_lab
def test_the_marks_add_up(lab):
    text = (LABS / f"{lab}.md").read_text(encoding="utf-8")
    promised = re.findall(r"^### Task (\d): .*\((\d+) marks\)", text, re.M)
    given = re.findall(r"grade_id: task-(\d), points: (\d+)", text)
    assert promised == given, "Each test needs its '### Task 1: title (2 marks)'."
    assert f"worth {sum(int(marks) for _, marks in promised)} marks" in text


def marked_cells(notebook):
    """What marking looks at."""
    cells = [cell for cell in notebook.cells if "nbgrader" in cell.metadata]
    return [(cell.cell_type, cell.source, cell.metadata) for cell in cells]


def book_of_labs(folder, pages):
    make_book(folder)
    shutil.copytree(LABS, folder / "book" / "labs")
    for chapter in LABS.parent.glob("[0-9]*.md"):  # which the labs mention
        (folder / "book" / chapter.name).write_text("# Top\n")
    entries = "".join(f"- file: {page}\n" for page in pages)
    (folder / "_toc.yml").write_text(f"root: book/02-and-gate.md\nentries:\n{entries}")
    return folder


def test_the_site_offers_student_copies_and_nothing_more(tmp_path):
    pages = [f"book/labs/student/{lab}.ipynb" for lab in lab_names()]
    site = built_site(book_of_labs(tmp_path, pages), GITHUB_REPOSITORY="you/fork")
    texts = {}
    for path in site.rglob("*.*"):
        if path.suffix == ".html":
            texts[path] = BeautifulSoup(path.read_bytes(), "html.parser").text
        elif path.suffix == ".ipynb":
            texts[path] = "".join(c.source for c in nbformat.read(path, 4).cells)
        elif path.suffix in (".md", ".txt"):
            texts[path] = path.read_text(encoding="utf-8")

    for page in pages:
        html = site / page.replace(".ipynb", ".html")
        assert "...  # your code here" in texts[html]
        assert "download its notebook" in texts[html]
        assert "Double-click here" not in texts[html]
        assert len(secrets(html.stem)) > 15, "Too few lines of solution to look for."
        for line in secrets(html.stem):
            assert not [path for path, text in texts.items() if line in text], line
        links = BeautifulSoup(html.read_bytes(), "html.parser").select("a[href$=ipynb]")
        name = f"lab-{html.stem}.ipynb"
        assert sum(link["href"].endswith(f"/{name}") for link in links) == 4
        notebook = nbformat.read(site / "notebooks" / name, 4)
        assert marked_cells(notebook) == marked_cells(blank(html.stem))
        assert "download its notebook" not in texts[site / "notebooks" / name]


def test_the_site_refuses_a_students_copy_that_is_out_of_date(tmp_path):
    book = book_of_labs(tmp_path, ["book/labs/student/real-data.ipynb"])
    with (book / "book" / "labs" / "real-data.md").open("a") as lab:
        lab.write("\nHand it in by Friday.\n")
    result = build(book)
    assert result.returncode != 0
    assert "Run `make labs`" in result.stderr


@pytest.mark.parametrize("name", ["labs/real-data.md", "outputs/labs/real-data.ipynb"])
def test_the_site_refuses_to_publish_a_solution(name, tmp_path):
    result = build(book_of_labs(tmp_path, [f"book/{name}"]))
    assert result.returncode != 0
    assert "holds solutions" in result.stderr
