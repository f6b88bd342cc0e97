"""The site's buttons follow the repository that it is built from."""

import subprocess
from types import SimpleNamespace

import pytest

from booktools.site.repository import point_buttons

LAUNCH = {"binderhub_url": "https://mybinder.org"}


@pytest.fixture(autouse=True)
def outside_github_actions(monkeypatch):
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    monkeypatch.delenv("GITHUB_REF_NAME", raising=False)


def options_for(folder, remote=None, **given):
    if remote:
        for command in (["init", "-b", "spring"], ["remote", "add", "origin", remote]):
            subprocess.run(["git", *command], cwd=folder, check=True)
    config = SimpleNamespace(html_theme_options={"launch_buttons": LAUNCH, **given})
    point_buttons(SimpleNamespace(srcdir=folder), config)
    return config.html_theme_options


@pytest.mark.parametrize(
    "remote",
    [
        "https://github.com/you/my.book",
        "https://github.com/you/my.book.git",
        "https://name:password@github.com/you/my.book.git/",
        "git@github.com:you/my.book.git",
        "ssh://git@github.com:22/you/my.book.git",
    ],
)
def test_buttons_follow_the_remote_and_the_branch(tmp_path, remote):
    options = options_for(tmp_path, remote)
    assert options["repository_url"] == "https://github.com/you/my.book"
    assert options["repository_branch"] == "spring"
    assert options["launch_buttons"] == LAUNCH


@pytest.mark.parametrize("remote", [None, "../book.git", "git@example.org:you/book"])
def test_buttons_are_hidden_without_a_known_repository(tmp_path, remote):
    options = options_for(tmp_path, remote)
    assert not options["launch_buttons"]
    assert not options["use_repository_button"]


def test_the_configuration_comes_first(tmp_path):
    given = {"repository_url": "https://gitlab.com/a/b", "repository_branch": "c"}
    options = options_for(tmp_path, "git@github.com:you/book", **given)
    assert given.items() <= options.items()
