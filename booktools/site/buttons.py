"""Give each page with code its buttons: download, Binder, Colab and a JupyterHub.

The theme's own would open the page's source, and not the reader's edition.
"""

import html
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from booktools.notebooks.edition.links import FOLDER, notebook_name
from booktools.site.repository import branch_for, git, public_url

BINDER_PROVIDERS = {"github.com": "gh", "gitlab.com": "gl"}

logger = logging.getLogger(__name__)


def launch_links(
    services: dict[str, str], url: str, branch: str, notebook: str
) -> dict[str, str]:
    """Return the address at which each service opens a notebook of a repository."""
    host, name = urlsplit(url).netloc, urlsplit(url).path.strip("/")
    binder, colab, hub = (
        (url and services.get(f"{key}_url") or "").rstrip("/")
        for key in ("binderhub", "colab", "jupyterhub")
    )
    links = {}
    if binder:
        provider = BINDER_PROVIDERS.get(host, "git")
        # Binder splits at slashes, so only GitHub's two-part names may keep theirs.
        spec = (
            name if provider == "gh" else quote(name if provider == "gl" else url, "")
        )
        query = urlencode({"urlpath": f"lab/tree/{notebook}"}, safe="/")
        links["Binder"] = f"{binder}/v2/{provider}/{spec}/{branch}?{query}"
    if colab and host == "github.com":
        links["Colab"] = f"{colab}/github/{name}/blob/{branch}/{quote(notebook)}"
    if hub:
        # nbgitpuller cannot change the branch of a folder that a student already has.
        folder = f"{name.split('/')[-1]}-{branch}"
        pull = {"repo": url, "branch": branch, "targetPath": folder}
        query = urlencode(pull | {"urlpath": f"lab/tree/{folder}/{notebook}"}, safe="/")
        links["JupyterHub"] = f"{hub}/hub/user-redirect/git-pull?{query}"
    return links


def take_over(app: Sphinx, config: Config) -> None:
    """Keep the theme's settings for these buttons, and hide them from the theme."""
    options = config.html_theme_options
    config.services = options.get("launch_buttons") or {}
    config.repository = public_url(Path(app.srcdir))
    options.update(launch_buttons={}, repository_url="", use_repository_button=False)


def button(url: str, words: str, icon: str, attributes: str) -> str:
    """Return a link that looks like a button."""
    picture = f'<i class="fas fa-{icon}" aria-hidden="true"></i>'
    return f'<a href="{html.escape(url)}" {attributes}>{picture}{words}</a>'


def add_buttons(app: Sphinx, page: str, template: str, context: Any, tree: Any) -> None:
    """Put a row of buttons over the title. On a phone the theme's bar has no room."""
    if "kernelspec" not in app.env.metadata.get(page, {}):
        return
    config, notebook = app.config, notebook_name(page)
    branch = branch_for(config.book.solutions)
    links = launch_links(config.services, config.repository, branch, notebook)
    launch = 'class="btn-launch-buttons" target="_blank"'
    row = [button(url, f"Run on {name}", "play", launch) for name, url in links.items()]
    url = context["pathto"](f"{FOLDER}/{notebook}", 1)
    download = 'class="btn-download-notebook" download'
    row.append(button(url, "Download notebook", "arrow-down", download))
    box = '<div class="notebook-buttons site-only">{}</div>'
    context["body"] = box.format("".join(row)) + context["body"]


def link_sources(app: Sphinx, page: str, template: str, context: Any, _: Any) -> None:
    """Lead to the repository from the theme's bar, unless its solutions are hidden."""
    if app.config.repository and app.config.book.solutions:
        link = {"type": "link", "url": html.escape(app.config.repository)}
        looks = {"icon": "fas fa-code-branch", "tooltip": "Source repository"}
        context["header_buttons"].insert(0, link | looks)


def remind(app: Sphinx, error: Exception | None) -> None:
    """Say what the buttons wait for, if anything."""
    config, branch = app.config, branch_for(app.config.book.solutions)
    if config.services.get("jupyterhub_url") and not config.repository:
        logger.info(
            "There is no JupyterHub button, since the hub needs a repository to fetch. "
            "Give its address in _config.yml, as `url` under `repository`."
        )
    pushed = git(Path(app.srcdir), "branch", "--remotes", "--list", f"*/{branch}")
    if app.builder.name == "html" and config.repository and not pushed:
        setting = "" if config.book.solutions else " SOLUTIONS=no"
        logger.info(
            f"The launch buttons open the branch '{branch}' of {config.repository}. "
            f"The workflow pushes it, and so does `make push-notebooks{setting}`."
        )


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register with Sphinx."""
    app.connect("config-inited", take_over)
    app.connect("html-page-context", add_buttons, priority=900)
    app.connect("html-page-context", link_sources, priority=900)
    app.connect("build-finished", remind)
    return {"parallel_read_safe": True}
