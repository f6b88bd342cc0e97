"""Find the repository that a copy of the book lives in, and its notebooks' branch."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from booktools.book import settings

# Only the host and the name are kept, so a token in the remote is never published.
REMOTE = re.compile(
    r"(?:\w+://)?(?:[^/]+@)?(github\.com|gitlab\.com)(?::\d+)?[:/]"
    r"([\w.-]+(?:/[\w.-]+?)+?)(?:\.git)?/?"
)


def git(folder: Path, *arguments: str) -> str:
    """Return what git prints, or nothing if the folder is not a clone."""
    if not (shutil.which("git") and (folder / ".git").exists()):
        return ""
    command = ["git", "-C", str(folder), *arguments]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def named_url(root: Path) -> str:
    """Return the repository that ``_config.yml`` names, if it names one."""
    return (settings(root).get("repository") or {}).get("url") or ""


def push_url(root: Path) -> str:
    """Return where the notebooks are to be pushed, with any password."""
    url = named_url(root) or git(root, "remote", "get-url", "--push", "origin")
    is_folder = url and (root / url).is_dir()  # The push is made from another folder.
    return str((root / url).resolve()) if is_folder else url


def public_url(root: Path) -> str:
    """Return the repository's web address, or nothing if Binder could not fetch it."""
    named, origin = named_url(root), git(root, "config", "remote.origin.url")
    if not named and (name := os.environ.get("GITHUB_REPOSITORY")):
        return f"https://github.com/{name}"
    if remote := REMOTE.fullmatch(named or origin):
        return f"https://{remote[1]}/{remote[2]}"
    return re.sub(r"(?<=//)[^/]*@|(\.git)?/?$", "", named)


def is_elsewhere(root: Path) -> bool:
    """Say whether the notebooks go to a repository other than that of the sources."""
    urls = named_url(root), git(root, "config", "remote.origin.url")
    named, origin = (
        re.split("[:/]", url.rstrip("/").removesuffix(".git")) for url in urls
    )
    return bool(urls[0]) and named[-2:] != origin[-2:]


def branch_for(solutions: bool) -> str:
    """There are two, so that no solution is ever in the history of the students'."""
    return "notebooks" if solutions else "students"
