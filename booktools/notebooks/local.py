"""Write the reader's edition to `notebooks`, and keep whatever a learner changed."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from booktools.notebooks.edition.links import FOLDER
from booktools.pages import ROOT

JUPYTER_BOOK = "from jupyter_book.cli.main import main; main()"
RECORD = ".written"  # what each file held when it was written


def build_edition() -> Path:
    """Build a site, apart from the one in _build/html. Return its notebooks' folder."""
    out = ROOT / "_build" / "edition"
    command = [sys.executable, "-c", JUPYTER_BOOK, "build", str(ROOT), "--quiet"]
    print("Running the chapters. This takes a minute or two.", flush=True)
    result = subprocess.run(
        [*command, "--path-output", str(out)],
        env=os.environ | {"RUNTIME": ""},
        stdout=subprocess.DEVNULL,
    )
    if result.returncode:
        sys.exit("The book did not build, for the reasons above. Nothing was written.")
    return out / "_build" / "html" / FOLDER


def digest(path: Path) -> str:
    """Return a short stand-in for a file's contents."""
    return hashlib.sha256(path.read_bytes()).hexdigest()


def update(folder: Path, edition: Path) -> list[str]:
    """Make a folder a copy of the edition. Return the changed files that were kept."""
    folder.mkdir(exist_ok=True)
    record = folder / RECORD
    written = json.loads(record.read_bytes()) if record.exists() else {}
    fresh = {
        path.relative_to(edition).as_posix(): digest(path)
        for path in edition.rglob("*")
        if path.is_file() and path.suffix != ".whl"
    }
    kept = []
    for name in sorted({*written, *fresh}):
        path = folder / name
        if path.exists() and digest(path) not in (written.get(name), fresh.get(name)):
            kept.append(name)
        elif name in fresh:
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(edition / name, path)
        else:
            path.unlink(missing_ok=True)
    record.write_text(json.dumps(fresh), encoding="utf-8")
    return kept


if __name__ == "__main__":
    for name in update(ROOT / FOLDER, build_edition()):
        print(f"Kept {FOLDER}/{name}, which was changed. Move it to get a new one.")
    print(f"The notebooks are in {ROOT / FOLDER}.")
