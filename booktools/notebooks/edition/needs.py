"""Work out what a notebook needs, and write the first cell, which supplies it."""

import ast
import base64
import inspect
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import packages_distributions
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from booktools.book import SUFFIXES, Book
from booktools.notebooks.edition.cells import fold
from booktools.notebooks.edition.links import FOLDER, Site
from booktools.notebooks.edition.set_up import set_up
from booktools.pages import serves_the_site
from booktools.site.figure_sizes import PIXELS_PER_INCH

# The wheel again. Readers keep notebooks, so this address must outlive its version.
LIBRARY = "library.whl"
LARGEST_INSIDE = 2_000_000  # bytes of a file that a notebook may carry within itself
# A "retina" figure is shown at half its size.
FIGURE_SIZE = f"""%config InlineBackend.figure_formats = ["retina"]
%config InlineBackend.print_figure_kwargs = \
{{"dpi": {2 * PIXELS_PER_INCH}, "bbox_inches": "tight"}}"""


@dataclass
class Needs:
    """What a page's code uses, apart from the library."""

    pins: dict[str, str]  # each module, and its package's line of requirements.txt
    files: list[str]  # modules and data that lie beside the page


@cache
def pinned_modules(root: Path) -> dict[str, str]:
    """Return the modules of the pinned packages. Only these are installed by name."""
    text = (root / "requirements.txt").read_text(encoding="utf-8")
    lines = re.findall(r"^\w[^#\n]*", text, re.MULTILINE)
    pins = {canonicalize_name(Requirement(line).name): line.strip() for line in lines}
    return {
        module: pins[name]
        for module, packages in packages_distributions().items()
        for name in map(canonicalize_name, packages)
        if name in pins
    }


def names_in(code: str) -> Iterator[str]:
    """Yield each module that some code imports, and each string that it holds."""
    try:
        tree = ast.parse(TransformerManager().transform_cell(code))
    except SyntaxError:  # A starter may be unfinished in any way.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.split(".")[0]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def find(cells: list[NotebookNode], folder: Path, book: Book) -> Needs:
    """Return what these cells need, of a page in this folder."""
    names = {Requirement(line).name for line in book.project["dependencies"]}
    beside = {
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*")
        if path.is_file() and path.suffix not in SUFFIXES
    }
    unread = [cell.source for cell in cells if not serves_the_site(cell)]
    files: set[str] = set()
    while unread:
        found = {name.removeprefix("./") for name in names_in(unread.pop())}
        names |= found
        modules = beside & {f"{name}.py" for name in found} - files
        unread += [(folder / name).read_text(encoding="utf-8") for name in modules]
        files |= modules | beside & found
    pins = pinned_modules(book.root)
    return Needs({name: pins[name] for name in sorted(names & {*pins})}, sorted(files))


def write_wheel(root: Path, out: Path) -> None:
    """Pack the library, with the same bytes each time, and leave no litter."""
    with TemporaryDirectory() as copy:
        shutil.copytree(root / "perceptron_lib", Path(copy, "perceptron_lib"))
        for name in ("pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(root / name, copy)
        pack = "from setuptools import build_meta; build_meta.build_wheel('dist')"
        environment = os.environ | {"SOURCE_DATE_EPOCH": "315532800"}  # zip's first day
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # of which it would warn
        subprocess.check_output([sys.executable, "-c", pack], cwd=copy, env=environment)
        (wheel,) = Path(copy).glob("dist/*.whl")
        out.mkdir(parents=True, exist_ok=True)
        for name in (wheel.name, LIBRARY):
            shutil.copyfile(wheel, out / name)


def source_of(name: str, site: Site) -> str:
    """Return a file's address on the site or, if that is unknown, the file itself."""
    if site.address:
        return f"{site.address}{FOLDER}/{quote(name)}"
    data = base64.b64encode((site.notebooks / name).read_bytes()).decode()
    return f"data:application/octet-stream;base64,{data}"


def first_cell(needs: Needs, site: Site) -> NotebookNode:
    """Return the cell that makes a notebook run alone in an empty folder."""
    packages = {module: Requirement(pin).name for module, pin in needs.pins.items()}
    files = {
        name: source_of(name, site)
        for name in needs.files
        if site.address or (site.notebooks / name).stat().st_size <= LARGEST_INSIDE
    }
    code = (
        f"{inspect.getsource(set_up)}\n\n"
        f"set_up(\n    packages={packages},\n    files={files},\n"
        f"    wheel={source_of(LIBRARY, site)!r},\n)\n"
        f"# Draw figures at the size that they have in the book.\n{FIGURE_SIZE}"
    )
    return fold(new_code_cell(code), "Run this first. It installs whatever is missing.")
