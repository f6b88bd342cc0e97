"""Every page keeps the book's conventions, and its notebook is in step with it."""

import ast
import re
import subprocess
import sys

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager
from lab_view import unexecuted_notebook
from nbval.plugin import get_sanitize_patterns
from notebooks import STEPPER_ASSETS
from pages import ROOT, all_pages, code_cells, figure_options, has_code, read_page, tags
from prose import missing_phrases, printed_by, unsupported_numbers
from solutions import without_solutions

PAGES = [page for page in all_pages() if page.exists()]
NOTEBOOK_PAGES = list(filter(has_code, PAGES))
REFRESH = "Run `make refresh`, or for a lab `make labs`."
IPYTHON_NAMES = ["display", "get_ipython"]

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
every_notebook = pytest.mark.parametrize(
    "page", NOTEBOOK_PAGES, ids=lambda page: page.stem
)


def stored(page):
    path = page.with_suffix(".ipynb")
    assert path.exists(), f"{path.name} is missing. {REFRESH}"
    return nbformat.read(path, as_version=4)


def with_outputs(page):
    """The page as its author wrote it, with the outputs that its notebook holds."""
    notebook = read_page(page)
    written, run = code_cells(notebook), code_cells(stored(page))
    assert len(written) == len(run), REFRESH
    for cell, twin in zip(written, run, strict=True):
        cell.outputs = twin.outputs
    return notebook


def draws(cell):
    texts = (output.get("data", {}).get("text/plain", "") for output in cell.outputs)
    return any(text.startswith("<Figure") for text in texts)


def test_the_contents_name_markdown_files_that_exist():
    assert [p for p in all_pages() if p.suffix != ".md" or not p.exists()] == []


@pytest.mark.parametrize("page", sorted(ROOT.glob("book/*.md")), ids=lambda p: p.stem)
def test_page_is_in_the_contents(page):
    assert page in PAGES, "List it in _toc.yml, or it is neither built nor checked."


@every_notebook
def test_page_with_code_has_the_header_that_makes_it_run(page):
    assert "kernelspec" in read_page(page).metadata, "Copy a chapter's first lines."


def test_every_notebook_belongs_to_a_page_with_code():
    expected = {page.with_suffix(".ipynb") for page in NOTEBOOK_PAGES}
    assert set(ROOT.glob("book/*.ipynb")) - expected == set()


def test_nbval_collects_every_cell_and_compares_strictly(pytestconfig):
    options = ["--collect-only", "--verbosity=-1", "--ignore-glob=*.py"]
    command = [sys.executable, "-m", "pytest", *options]
    listing = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    for page in NOTEBOOK_PAGES:
        name = page.with_suffix(".ipynb").relative_to(ROOT).as_posix()
        assert listing.count(f"{name}::Cell ") == len(code_cells(read_page(page))), name
    assert not pytestconfig.option.nbval_lax
    masks = pytestconfig.option.nbval_sanitize_with.read_text(encoding="utf-8")
    assert get_sanitize_patterns(masks) == [(STEPPER_ASSETS, "")]


@every_notebook
def test_notebook_is_in_step_with_its_page(page):
    notebook = stored(page)
    for cell in code_cells(notebook):
        cell.update(outputs=[], execution_count=None)
    assert notebook == unexecuted_notebook(page), REFRESH


@every_notebook
def test_notebook_holds_a_whole_run_for_nbval_to_compare(page):
    cells = code_cells(stored(page))
    # nbval passes a cell that has no execution count, whatever it prints.
    counts = [cell.execution_count for cell in cells]
    assert counts == list(range(1, len(cells) + 1)), REFRESH
    for cell in cells:
        marks = " ".join([cell.source, *tags(cell)])
        assert not re.search(r"(nbval|pytest_validate)[-_](skip|ignore)", marks, re.I)


@every_notebook
def test_notebook_holds_text_and_no_warnings(page):
    for cell in code_cells(stored(page)):
        for output in cell.outputs:
            assert output.get("name") != "stderr", output.text
            assert not any(kind.startswith("image/") for kind in output.get("data", {}))


@every_notebook
def test_checked_phrases_are_in_the_prose(page):
    notebook = with_outputs(page)
    assert missing_phrases(notebook) == []
    for cell in code_cells(notebook):
        if "prose-check" in tags(cell):
            assert "remove-cell" in tags(cell), cell.source
            assert printed_by(cell).strip(), f"This checks nothing:\n{cell.source}"


@every_notebook
def test_numbers_in_the_prose_come_from_cells(page):
    unsupported = unsupported_numbers(with_outputs(page))
    assert not unsupported, "No cell accounts for:\n" + "\n".join(unsupported)


@every_notebook
def test_figures_have_alt_text_a_caption_and_a_name(page):
    for cell in filter(draws, code_cells(stored(page))):
        options = figure_options(cell)
        alt = options.get("alt", "")
        assert len(alt.split()) >= 6, f"Say what this figure shows:\n{cell.source}"
        if tags(cell) & {"solution", "try-it"}:
            continue
        assert options.get("caption", alt) != alt, f"Needs its own caption: {alt}"
        assert options.get("name", "").startswith("fig-"), f"Needs a name: {alt}"


@every_page
def test_each_exercise_has_its_folded_solution_next(page):
    text = page.read_text(encoding="utf-8")
    boxes = re.findall(
        r"^[`:]{3,}\{(exercise|solution)\}(.*)\n((?::\w.*\n)*)", text, re.M
    )
    assert not re.search(r"^[`:]{3,}\{(exercise|solution)-start\}", text, re.M)
    assert [box[0] for box in boxes] == ["exercise", "solution"] * (len(boxes) // 2)
    for (_, title, asked), (_, label, answered) in zip(
        boxes[::2], boxes[1::2], strict=True
    ):
        assert title.strip(), f"The exercise{label} needs a title"
        assert f":label:{label}\n" in asked
        assert re.search(r":class:.*\bdropdown\b", answered), label
    if page.name[0].isdigit():
        assert len(boxes) // 2 >= 4, "A chapter ends with at least four exercises"


@every_notebook
def test_starter_cells_stand_alone(page):
    for cell in code_cells(read_page(page)):
        if "try-it" not in tags(cell):
            continue
        tree = ast.parse(cell.source)
        imported = re.findall(r"^\s*(?:import|from) (\w+)", cell.source, re.M)
        assert set(imported) <= {"numpy", "perceptron_lib"}, cell.source
        assert any(getattr(node, "value", None) is ... for node in ast.walk(tree))
        assert isinstance(getattr(tree.body[-1], "value", None), ast.Call), cell.source
        assert undefined_names(cell.source) == ""


@every_notebook
def test_page_needs_nothing_that_a_solution_defines(page, tmp_path):
    bare = tmp_path / page.name
    text = without_solutions(page.read_text(encoding="utf-8"))
    bare.write_text(text, encoding="utf-8")
    code = "\n".join(cell.source for cell in code_cells(read_page(bare)))
    assert undefined_names(code) == ""


def undefined_names(cells):
    code = TransformerManager().transform_cell(cells)
    ruff = [sys.executable, "-m", "ruff", "check", "--isolated", "--quiet"]
    command = [*ruff, "--select=F821", f"--config=builtins={IPYTHON_NAMES}", "-"]
    result = subprocess.run(command, input=code, capture_output=True, encoding="utf-8")
    return result.stdout + result.stderr
