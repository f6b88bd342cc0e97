"""A real browser, and the built site served under a sub-path.

SITE names the folder to serve (default _build/html). CHROMIUM names the browser.
A test that takes ``page_name`` runs once for each page of the book.
"""

import os
import shutil
import threading
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Page, sync_playwright

from booktools.pages import ROOT

SITE = Path(os.environ.get("SITE") or ROOT / "_build" / "html").resolve()
SUB_PATH = "a/fork"
QUIET = ["--disable-background-networking", "--disable-component-update"]


@dataclass
class Visit:
    """A browser tab, and what happened in it."""

    page: Page
    errors: list[str] = field(default_factory=list)
    outside_requests: list[str] = field(default_factory=list)
    responses: list = field(default_factory=list)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def pytest_generate_tests(metafunc):
    if "page_name" in metafunc.fixturenames:
        # Sphinx keeps a source for each page. Other HTML, such as slides, has none.
        sources = list((SITE / "_sources").rglob("*.*"))
        assert sources, f"There is no site in {SITE}. Run `make book` first."
        names = [path.relative_to(SITE / "_sources") for path in sources]
        names = sorted({name.with_suffix(".html").as_posix() for name in names})
        metafunc.parametrize("page_name", names)


@pytest.fixture(scope="session")
def site():
    """The folder that holds the built site."""
    return SITE


@pytest.fixture(scope="session")
def site_url(site, tmp_path_factory):
    """The site's address, ending in a slash."""
    root = tmp_path_factory.mktemp("server")
    (root / SUB_PATH).parent.mkdir(parents=True)
    (root / SUB_PATH).symlink_to(site)
    handler = partial(QuietHandler, directory=root)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "Install Chromium, or set CHROMIUM to the path of Chrome or Chromium."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser, site_url):
    """Open a page, as in ``visit("book/index.html", width=390, theme="dark")``.

    Requests that leave the site are recorded and blocked. The test fails if there
    was one, or a console error; a test that expects an error clears ``errors``.
    """
    visits = []

    def open_page(name, width=1280, theme="light", **options):
        viewport = {"width": width, "height": 900}
        context = browser.new_context(viewport=viewport, color_scheme=theme, **options)
        seen = Visit(context.new_page())
        visits.append(seen)

        def block(route):
            seen.outside_requests.append(route.request.url)
            route.abort()

        def note_error(message):
            if message.type == "error":
                seen.errors.append(f"{message.text} {message.location['url']}")

        context.route(lambda url: not url.startswith(site_url), block)
        context.on("response", lambda response: seen.responses.append(response))
        seen.page.on("console", note_error)
        seen.page.on("pageerror", lambda error: seen.errors.append(str(error)))
        seen.page.goto(site_url + name)
        return seen

    yield open_page
    for seen in visits:
        seen.page.context.close()
    assert [url for seen in visits for url in seen.outside_requests] == []
    assert [error for seen in visits for error in seen.errors] == []


@pytest.fixture(scope="session")
def accessibility_violations():
    """Run axe-core's WCAG 2.2 A and AA rules on a page, and list what they find."""
    rules = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    options = {
        "runOnly": rules,
        "rules": {"label-content-name-mismatch": {"enabled": True}},
        # axe would fetch the theme's imported styles from the wrong folder.
        "preload": False,
        "resultTypes": ["violations"],
    }

    def check(page):
        found = Axe().run(page, options=options).response["violations"]
        return [
            f"{rule['id']}: {node['html'][:200]} {node['failureSummary']}"
            for rule in found
            for node in rule["nodes"]
        ]

    return check
