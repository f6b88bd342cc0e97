"""Gather what runs Python in the page, and the scripts.

MicroPython runs the figures and the playground. Pyodide, with NumPy and the whole
library, runs the reader's own code.

``make book`` runs this, after ``npm ci``, with the folder to fill. Every pin is in
package.json.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from booktools.pages import ROOT

MODULES, SOURCE = ROOT / "node_modules", ROOT / "booktools" / "browser"
FETCHED = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
# These are published as .js, since servers such as nginx know no type for .mjs.
IMPORTED = ("pyodide.js", "pyodide.asm.js")
PACKED = ("perceptron_lib/**/*.py", "booktools/__init__.py", "booktools/browser/*.py")
MICROPYTHON = MODULES / "@micropython" / "micropython-webassembly-pyscript"
PLAIN_PYTHON = (
    "perceptron_lib/rules.py",
    "perceptron_lib/shuffling.py",
    "booktools/browser/*/*.py",
)
NEVER_IMPORTED = re.compile(r"/tests/|\.(pyi|pxd|h|a)$")
ENTRIES = ["explorables.js", "playground=playground/main.js", "page.css"]
ENTRIES += ["exercises.js", "worker.js"]


def numpy_archive() -> Path:
    """Return NumPy for this Pyodide, less its tests. Download it only once."""
    version = json.loads((ROOT / "package.json").read_bytes())["config"]["numpy"]
    info = json.loads((MODULES / "pyodide" / "pyodide-lock.json").read_bytes())["info"]
    platform = f"pyemscripten_{info['abi_version']}_wasm32"
    cached = MODULES / ".cache" / f"numpy-{version}-{platform}.zip"
    if cached.exists():
        return cached
    cached.parent.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=cached.parent) as folder:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        pip += [
            "--disable-pip-version-check",
            "--only-binary=:all:",
            f"--dest={folder}",
        ]
        pip += [f"--platform={platform}", f"--python-version={info['python']}"]
        subprocess.run([*pip, f"numpy=={version}"], check=True)
        (wheel,), slim = Path(folder).glob("*.whl"), Path(folder, "slim.zip")
        with ZipFile(wheel) as whole, ZipFile(slim, "w", ZIP_DEFLATED) as archive:
            for name in whole.namelist():
                if not NEVER_IMPORTED.search(name):
                    archive.writestr(name, whole.read(name))
        return slim.replace(cached)


def zip_library(path: Path) -> None:
    """Pack the library, and the modules through which the page calls it."""
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for pattern in PACKED:
            for module in sorted(ROOT.glob(pattern)):
                archive.write(module, module.relative_to(ROOT))


def copy_micropython(folder: Path) -> None:
    """Copy MicroPython, and put the modules that it runs into one file."""
    folder.mkdir()
    shutil.copyfile(MICROPYTHON / "micropython.mjs", folder / "micropython.js")
    shutil.copyfile(MICROPYTHON / "micropython.wasm", folder / "micropython.wasm")
    sources = {
        module.relative_to(ROOT).as_posix(): module.read_text(encoding="utf-8")
        for pattern in PLAIN_PYTHON
        for module in sorted(ROOT.glob(pattern))
    }
    (folder / "modules.json").write_text(json.dumps(sources), encoding="utf-8")


def bundle(folder: Path) -> None:
    """Join the scripts, and tell them how much there is to download."""
    total = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    imported = sum((folder / "pyodide" / name).stat().st_size for name in IMPORTED)
    command = [str(MODULES / ".bin" / "esbuild"), *ENTRIES, f"--outdir={folder}"]
    command += ["--bundle", "--splitting", "--format=esm", "--minify"]
    command += [f"--define:TOTAL_BYTES={total}", "--log-level=warning"]
    command += [f"--define:FETCHED_BYTES={total - imported}"]
    subprocess.run(command, cwd=SOURCE, check=True)


def licences() -> str:
    """Return the notices of what the site carries. NumPy's are inside its archive."""
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    notices = [
        "MicroPython: MIT. Source: https://github.com/micropython/micropython",
        "Pyodide: MPL 2.0. Source: https://github.com/pyodide/pyodide\n",
    ]
    for name, package in packages.items():
        path = ROOT / name / "LICENSE"
        if name and not package.get("dev") and path.exists():
            title = name.removeprefix("node_modules/")
            notices.append(f"{title}\n\n{path.read_text(encoding='utf-8')}")
    return "\n\n".join(notices)


def gather(folder: Path) -> None:
    """Fill the folder afresh."""
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "pyodide").mkdir(parents=True)
    for name in FETCHED + IMPORTED:
        source = MODULES / "pyodide" / re.sub(r"\.js$", ".mjs", name)
        shutil.copyfile(source, folder / "pyodide" / name)
    shutil.copyfile(numpy_archive(), folder / "numpy.zip")
    zip_library(folder / "library.zip")
    bundle(folder)
    copy_micropython(folder / "micropython")
    (folder / "licences.txt").write_text(licences(), encoding="utf-8")


if __name__ == "__main__":
    gather(Path(sys.argv[1], "live").resolve())
