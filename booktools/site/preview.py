"""Print a table of contents of some pages, for ``make preview``."""

import sys
from pathlib import Path

import yaml

from booktools.pages import ROOT, chosen_pages


def preview_toc(pages: list[Path]) -> str:
    """Return a table of contents of these pages."""
    root, *rest = (page.relative_to(ROOT).as_posix() for page in dict.fromkeys(pages))
    entries = {"entries": [{"file": name} for name in rest]} if rest else {}
    return yaml.safe_dump({"root": root, **entries})


if __name__ == "__main__":
    print(preview_toc(chosen_pages(sys.argv[1:])))
