"""Write the reader's edition as a git repository, for Binder, Colab and a hub to open.

It has a history of its own. With SOLUTIONS=no, neither its files nor that history hold
a solution, and no edition holds a lab's answers or hidden tests.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from booktools.book import Book, settings
from booktools.notebooks.local import build_edition
from booktools.pages import ROOT
from booktools.site.repository import branch_for, is_elsewhere, push_url
from booktools.tailoring import as_markdown

COPIED = ("runtime.txt", "LICENSE", "LICENSE-TEXT", ".gitattributes")
README = """# {title}

By {author}. These are the book's notebooks. Start with [index.ipynb](index.ipynb).

To run them on your own computer, run `pip install -r requirements.txt jupyterlab` and
then `jupyter lab`. They import the library from the folder `perceptron_lib` beside
them, so you can change that too.

Everything here is generated from the book's sources, and is replaced when they change.
So do your own work in a clone.
"""


def git(tree: Path, *arguments: str) -> str:
    """Return what git prints. If it fails, it has said why, so stop."""
    result = subprocess.run(
        ["git", "-C", str(tree), *arguments], stdout=subprocess.PIPE
    )
    if result.returncode:
        sys.exit(f"git {arguments[0]} failed, so the notebooks were not published.")
    return result.stdout.decode()


def fill(tree: Path, edition: Path, title: str, author: str) -> None:
    """Write a tree afresh. The notebooks use the library that lies beside them."""
    if tree.exists():  # with its history, in which a draft may hold anything
        shutil.rmtree(tree)
    litter = shutil.ignore_patterns("*.whl", "__pycache__")
    shutil.copytree(edition, tree, ignore=litter)
    shutil.copytree(ROOT / "perceptron_lib", tree / "perceptron_lib", ignore=litter)
    for name in COPIED:
        shutil.copy(ROOT / name, tree)
    readme = README.format(title=as_markdown(title), author=as_markdown(author))
    (tree / "README.md").write_text(readme, encoding="utf-8")


def commit(tree: Path, branch: str, author: str, remote: str) -> None:
    """Commit the files, on top of the branch that `remote` has if one is given.

    A hub merges each new version into a student's folder, so history must not restart.
    """
    subject = f"Write the branch {branch} from the book's sources"
    git(tree, "init", "--quiet")
    git(tree, "symbolic-ref", "HEAD", f"refs/heads/{branch}")
    if remote and git(tree, "ls-remote", remote, f"refs/heads/{branch}"):
        git(tree, "fetch", "--quiet", remote, f"refs/heads/{branch}")
        first = git(tree, "log", "--max-parents=0", "--format=%s", "FETCH_HEAD")
        if first.strip() != subject:
            sys.exit(
                f"The remote has a branch '{branch}' that this command did not start, "
                "and its history may hold solutions. Rename that branch or delete it."
            )
        git(tree, "reset", "--quiet", "--soft", "FETCH_HEAD")
    git(tree, "add", "--all", "--force")
    if git(tree, "status", "--porcelain"):
        who = ["-c", f"user.name={author}", "-c", "user.email=book@example.invalid"]
        git(tree, *who, "commit", "--quiet", "--no-gpg-sign", "--message", subject)


def main() -> None:
    """Run from the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--push", action="store_true", help="to where the buttons point"
    )
    remote = push_url(ROOT) if (push := parser.parse_args().push) else ""
    if push and not remote:
        sys.exit(
            "There is no remote named origin, and _config.yml names no repository."
        )
    book, author = Book.read(ROOT), str(settings(ROOT)["author"])
    if push and book.solutions and is_elsewhere(ROOT) and not os.getenv("SOLUTIONS"):
        sys.exit(
            "This would push the solutions to a repository other than your own. Set "
            "`solutions: no` in _config.yml, or confirm it with SOLUTIONS=yes."
        )
    branch = branch_for(book.solutions)
    tree = ROOT / "_build" / branch
    fill(tree, build_edition(), book.title, author)
    commit(tree, branch, author, remote)
    print(f"Wrote {tree}, a git repository with the branch '{branch}'.")
    if push:
        git(tree, "push", "--quiet", remote, branch)
        print("Pushed it.")
        whole = branch_for(solutions=True)
        if branch != whole and git(tree, "ls-remote", remote, f"refs/heads/{whole}"):
            print(f"The branch '{whole}' there still holds solutions. Delete it.")


if __name__ == "__main__":
    main()
