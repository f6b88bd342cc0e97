"""Switch off two packages' additions to JupyterLab, in this environment.

The site takes only KaTeX from jupyterlab-myst, and marking needs only nbgrader's
commands. The rest of them would be in a reader's way.
"""

import sys
from pathlib import Path

from traitlets.config.manager import BaseJSONConfigManager

EXTENSIONS = ["jupyterlab-myst", "@jupyter/nbgrader"]
PARTS = ["formgrader", "validate_assignment", "assignment_list", "course_list"]

if __name__ == "__main__":
    settings = Path(sys.prefix, "etc", "jupyter")
    routes = {f"nbgrader.server_extensions.{part}": False for part in PARTS}
    BaseJSONConfigManager(config_dir=str(settings)).update(
        "jupyter_server_config", {"ServerApp": {"jpserver_extensions": routes}}
    )
    BaseJSONConfigManager(config_dir=str(settings / "labconfig")).update(
        "page_config", {"disabledExtensions": dict.fromkeys(EXTENSIONS, True)}
    )
