"""Point the site's buttons at the repository that it is built from, or hide them."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

# Only the host and the name are kept, so a token in the remote is never published.
REMOTE = re.compile(
    r"(?:\w+://)?(?:[^/]+@)?(github\.com|gitlab\.com)(?::\d+)?[:/]"
    r"([\w.-]+/[\w.-]+?)(?:\.git)?/?"
)


def git(folder: Path, *arguments: str) -> str:
    """Return what git prints, or nothing if the folder is not a clone."""
    if not (shutil.which("git") and (folder / ".git").exists()):
        return ""
    command = ["git", "-C", str(folder), *arguments]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def find_url(folder: Path) -> str:
    """Return the repository's address, or nothing if Binder could not fetch it."""
    if name := os.environ.get("GITHUB_REPOSITORY"):
        return f"https://github.com/{name}"
    remote = REMOTE.fullmatch(git(folder, "config", "remote.origin.url"))
    return f"https://{remote[1]}/{remote[2]}" if remote else ""


def find_branch(folder: Path) -> str:
    """Return the branch being built, or HEAD, which names the default branch."""
    branch = os.environ.get("GITHUB_REF_NAME") or git(
        folder, "branch", "--show-current"
    )
    return branch or "HEAD"


def point_buttons(app: Sphinx, config: Config) -> None:
    """Fill in whatever ``_config.yml`` leaves empty."""
    options = config.html_theme_options
    url = options.get("repository_url") or find_url(Path(app.srcdir))
    branch = options.get("repository_branch") or find_branch(Path(app.srcdir))
    options.update(
        repository_url=url, repository_branch=branch, use_repository_button=bool(url)
    )
    if not url:
        options["launch_buttons"] = {}


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("config-inited", point_buttons)
    return {"parallel_read_safe": True}
