"""The site's buttons follow the repository that it is built from."""

import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest

from booktools.site.buttons import launch_links
from booktools.site.repository import is_elsewhere, public_url

from ..tiny_book import SERVICES


@pytest.fixture(autouse=True)
def outside_github_actions(monkeypatch):
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)


def url_for(folder, remote=None, named=""):
    (folder / "_config.yml").write_text(f"repository: {{url: '{named}'}}")
    if remote:
        for command in (["init"], ["remote", "add", "origin", remote]):
            subprocess.run(["git", *command], cwd=folder, check=True)
    return public_url(folder)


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
def test_buttons_follow_the_remote(tmp_path, remote):
    assert url_for(tmp_path, remote) == "https://github.com/you/my.book"


@pytest.mark.parametrize("remote", [None, "../book.git", "git@example.org:you/book"])
def test_buttons_are_hidden_without_a_known_repository(tmp_path, remote):
    assert launch_links(SERVICES, url_for(tmp_path, remote), "b", "a.ipynb") == {}


def test_the_configuration_comes_first_and_shows_no_password(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_REPOSITORY", "you/private")
    named = "https://me:secret@git.example.org/a/b.git"
    url = url_for(tmp_path, "git@github.com:you/book", named)
    assert url == "https://git.example.org/a/b"


@pytest.mark.parametrize(
    ("named", "spec"),
    [
        ("git@gitlab.com:uni/ml/book.git", "gl/uni%2Fml%2Fbook"),
        ("https://git.example.org/a/b", "git/https%3A%2F%2Fgit.example.org%2Fa%2Fb"),
    ],
)
def test_off_github_binder_gets_an_escaped_name_and_colab_none(tmp_path, named, spec):
    links = launch_links(
        SERVICES, url_for(tmp_path, named=named), "students", "a.ipynb"
    )
    assert links == {
        "Binder": f"https://mybinder.org/v2/{spec}/students?urlpath=lab/tree/a.ipynb"
    }


@pytest.mark.parametrize(
    ("named", "elsewhere"),
    [("", False), ("https://github.com/you/book/", False), ("https://a.org/b/c", True)],
)
def test_a_repository_for_students_is_told_from_the_sources(tmp_path, named, elsewhere):
    url_for(tmp_path, "git@github.com:you/book.git", named)
    assert is_elsewhere(tmp_path) == elsewhere


def test_a_hub_pulls_the_branch_into_a_folder_of_its_own():
    hub, url = {"jupyterhub_url": "https://hub.example.edu/"}, "https://github.com/a/b"
    (link,) = launch_links(hub, url, "students", "a.ipynb").values()
    assert link.startswith("https://hub.example.edu/hub/user-redirect/git-pull?")
    assert parse_qs(urlsplit(link).query) == {
        "repo": [url],
        "branch": ["students"],
        "targetPath": ["b-students"],
        "urlpath": ["lab/tree/b-students/a.ipynb"],
    }
