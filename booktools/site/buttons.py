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


def button(url: str, label: str, **looks: str) -> dict[str, str]:
    """Describe a link to the theme."""
    return {"type": "link", "url": html.escape(url), "label": label, **looks}


def add_buttons(app: Sphinx, page: str, template: str, context: Any, tree: Any) -> None:
    """Put the buttons before the theme's menu of downloads."""
    config, buttons = app.config, []
    if "kernelspec" in app.env.metadata.get(page, {}):
        branch, notebook = branch_for(config.book.solutions), notebook_name(page)
        links = launch_links(config.services, config.repository, branch, notebook)
        for name, url in links.items():
            looks = {"icon": "fas fa-play", "tooltip": f"Run this notebook on {name}"}
            buttons.append(button(url, "launch-buttons", text=name, **looks))
        url = context["pathto"](f"{FOLDER}/{notebook}", 1)
        looks = {"icon": "fas fa-arrow-down", "tooltip": "Download this notebook"}
        buttons.append(button(url, "download-notebook", text="Notebook", **looks))
    if config.repository and config.book.solutions:  # which the sources hold
        looks = {"icon": "fas fa-code-branch", "tooltip": "Source repository"}
        buttons.append(button(config.repository, "source-repository-button", **looks))
    context["header_buttons"][:0] = buttons


def remind(app: Sphinx, error: Exception | None) -> None:
    """Say what the buttons wait for, unless the branch is known to be there."""
    config, branch = app.config, branch_for(app.config.book.solutions)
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
    app.connect("build-finished", remind)
    return {"parallel_read_safe": True}
