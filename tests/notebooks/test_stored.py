"""Every page can run, and its notebook is in step with it."""

import ast
import re
import subprocess
import sys

from IPython.core.inputtransformer2 import TransformerManager
from nbval.plugin import get_sanitize_patterns

from booktools.notebooks.jupyterlab import unexecuted_notebook
from booktools.notebooks.refresh import STEPPER_ASSETS
from booktools.pages import (
    ROOT,
    all_pages,
    code_cells,
    is_page,
    read_page,
    tags,
)
from booktools.site.solutions import without_solutions

from ..prose import missing_phrases, printed_by
from ..real_book import (
    NOTEBOOK_PAGES,
    PAGES,
    REFRESH,
    every,
    every_notebook,
    every_notebook_and_lab,
    stored,
    with_outputs,
)

IPYTHON_NAMES = ["display", "get_ipython"]


def test_the_contents_name_pages_that_exist():
    assert [page for page in all_pages() if not is_page(page)] == []


@every(sorted(ROOT.glob("book/*.md")))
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


@every_notebook_and_lab
def test_notebook_is_in_step_with_its_page(page):
    notebook = stored(page)
    for cell in code_cells(notebook):
        cell.update(outputs=[], execution_count=None)
    assert notebook == unexecuted_notebook(page), REFRESH


@every_notebook_and_lab
def test_notebook_holds_a_whole_run_for_nbval_to_compare(page):
    cells = code_cells(stored(page))
    # nbval passes a cell that has no execution count, whatever it prints.
    counts = [cell.execution_count for cell in cells]
    assert counts == list(range(1, len(cells) + 1)), REFRESH
    for cell in cells:
        marks = " ".join([cell.source, *tags(cell)])
        assert not re.search(r"(nbval|pytest_validate)[-_](skip|ignore)", marks, re.I)


@every_notebook_and_lab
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
