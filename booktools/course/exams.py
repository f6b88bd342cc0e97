"""Write variants of a pencil-and-paper exam, and a separate key, ready to print."""

import argparse
import hashlib
import secrets
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from booktools.book import settings
from booktools.course.questions import draw_exam
from booktools.pages import ROOT

SEEDS = 2**32


def number(value: Any) -> str:
    """Write a number, or a vector in brackets, with a true minus sign."""
    if np.ndim(value):
        return "(" + listed(value, ",\N{NO-BREAK SPACE}") + ")"
    return f"{round(float(value), 2) + 0:g}".replace("-", "\N{MINUS SIGN}")


def listed(values: Any, between: str = ", ") -> str:
    """Write several numbers or vectors."""
    return between.join(map(number, values))


def label(value: int) -> str:
    """Write a label with its sign."""
    return "+1" if value > 0 else number(value)


def write_exams(seed: int, variants: int, out: Path) -> list[Path]:
    """Write each variant's paper and the key, and return their paths."""
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
    )
    templates.globals["title"] = settings(ROOT)["title"]
    templates.filters.update(n=number, listed=listed, label=label)
    papers: list[dict[str, Any]] = []
    for variant, letter in enumerate(ascii_uppercase[:variants]):
        exam = draw_exam(seed, variant)
        # The code matches a paper to its key. The seed would give the key away.
        rows = number(exam.binary.X) + number(exam.bound.X)
        code = hashlib.sha256(rows.encode()).hexdigest()[:4].upper()
        papers.append({"exam": exam, "letter": letter, "code": code})

    pages = {
        f"papers/variant-{paper['letter']}.html": {"papers": [paper], "key": False}
        for paper in papers
    }
    pages["key.html"] = {"papers": papers, "key": True, "seed": seed}
    (out / "papers").mkdir(parents=True, exist_ok=True)
    # A paper left from an earlier run would have no key.
    for stale in out.glob("papers/variant-?.html"):
        stale.unlink()
    for name, values in pages.items():
        html = templates.get_template("exam.html").render(values)
        (out / name).write_text(html, encoding="utf-8", newline="\n")
    return [out / name for name in pages]


def main() -> None:
    """Run from the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, help="default: one that nobody can guess")
    parser.add_argument("--variants", type=int, default=3, help="1 to 26 (default: 3)")
    parser.add_argument("--out", type=Path, help="default: _build/exams/seed-SEED")
    options = parser.parse_args()
    seed = secrets.randbelow(SEEDS) if options.seed is None else options.seed
    if not 0 <= seed < SEEDS:
        parser.error(f"The seed is {seed}, but it must be from 0 to {SEEDS - 1}.")
    if not 1 <= options.variants <= len(ascii_uppercase):
        parser.error(f"{options.variants} variants were asked for. Ask for 1 to 26.")
    out = options.out or Path("_build", "exams", f"seed-{seed}")
    for path in write_exams(seed, options.variants, out):
        print(f"Wrote {path}")
    print(f"Open each in a browser and print it. The seed was {seed}: keep it private.")


if __name__ == "__main__":
    main()
