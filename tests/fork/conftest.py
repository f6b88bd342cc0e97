"""A new instructor's afternoon, with the steps and the sample of the teaching page.

It installs everything afresh, twice, so it needs the package index, npm and nginx.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml

from booktools.pages import ROOT

from ..browser.conftest import browser  # noqa: F401

TITLE, AUTHOR = "Learning Machines & You", "The course team"
# Nothing of this checkout, or of the make that runs these tests, may reach the fork.
INHERITED = ("MAKE", "MFLAGS", "GITHUB_", "SOLUTIONS", "SITE", "PYTHON", "JUPYTER_")
ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith(INHERITED)}
NGINX = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  include {types}; default_type application/octet-stream; access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
  uwsgi_temp_path .; scgi_temp_path .;
  server {{ listen 127.0.0.1:{port}; location /course/ {{ alias {site}/; }} }}
}}"""


def run(folder, *command):
    result = subprocess.run(
        command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout


def make(folder, *arguments):
    started = time.monotonic()
    run(folder, "make", f"PYTHON={sys.executable}", *arguments)
    print(f"\nmake {' '.join(arguments)}: {time.monotonic() - started:.0f} s")


def clone(folder):
    """Copy the files as they are now, committed or not, with a remote to push to."""
    listing = run(ROOT, "git", "ls-files", "--cached", "--others", "--exclude-standard")
    for name in listing.splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run(folder, "git", "init", "--bare", "../remote.git")
    run(folder, "git", "init")
    run(folder, "git", "remote", "add", "origin", "https://github.com/you/course.git")
    run(folder, "git", "remote", "set-url", "--push", "origin", "../remote.git")
    run(folder, "git", "add", ".")


def make_it_a_course(folder):
    config = (folder / "_config.yml").read_text(encoding="utf-8")
    config = re.sub(r"(?m)^title: .*", f"title: {TITLE}", config)
    config = re.sub(r"(?m)^author: .*", f"author: {AUTHOR}", config)
    config = config.replace("solutions: yes", "solutions: no")
    (folder / "_config.yml").write_text(config, encoding="utf-8")

    teaching = (folder / "book" / "teaching.md").read_text(encoding="utf-8")
    sample = re.search(r"(?s)````markdown\n(.*?)````", teaching)[1]
    (folder / "book" / "spam.md").write_text(sample, encoding="utf-8")

    contents = yaml.safe_load((folder / "_toc.yml").read_text(encoding="utf-8"))
    playground, first, *_, labs, reference = contents["parts"]
    first["chapters"].insert(3, {"file": "book/spam.md"})
    del labs["chapters"][1:]
    contents["parts"] = [playground, first, labs, reference]
    (folder / "_toc.yml").write_text(yaml.safe_dump(contents), encoding="utf-8")


@pytest.fixture(scope="session")
def fork(tmp_path_factory):
    """A fork with Part I and a chapter of its own, published without solutions."""
    folder = tmp_path_factory.mktemp("instructor") / "my course"
    clone(folder)
    make_it_a_course(folder)
    make(folder, "check", "book")
    return folder


@pytest.fixture(scope="session")
def site(fork):
    return fork / "_build" / "html"


@pytest.fixture(scope="session")
def site_url(site, tmp_path_factory):
    """The site's address under nginx, with the file types that nginx comes with."""
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    assert nginx, "Install nginx."
    built_with = subprocess.run([nginx, "-V"], capture_output=True, text=True).stderr
    types = Path(re.search(r"--conf-path=(\S+)", built_with)[1]).with_name("mime.types")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    home = tmp_path_factory.mktemp("nginx")
    shutil.copytree(site, home / "html")
    settings = NGINX.format(types=types, port=port, site=home / "html")
    (home / "nginx.conf").write_text(settings)
    with subprocess.Popen(
        [nginx, "-p", home, "-c", "nginx.conf", "-e", "stderr"]
    ) as server:
        while not (home / "nginx.pid").exists():
            assert server.poll() is None
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/course/"
        server.terminate()
