"""Start kernels side by side without a race.

Jupyter picks free TCP ports and only later has the kernel bind them, so two processes
can pick the same one, and the build fails. A socket file with a name of its own cannot
clash. pyproject.toml registers the class below with Jupyter.
"""

import os
import tempfile
import uuid
from typing import Any

from jupyter_client.provisioning import LocalProvisioner


class SocketFiles(LocalProvisioner):
    """Talk to the kernel through files, which Jupyter removes afterwards."""

    async def pre_launch(self, **kwargs: Any) -> dict[str, Any]:
        manager: Any = self.parent
        manager.transport, manager.cache_ports = "ipc", False
        manager.ip = os.path.join(tempfile.gettempdir(), uuid.uuid4().hex[:16])
        return await super().pre_launch(**kwargs)


def use_socket_files() -> None:
    """Have this process and its children start kernels so. Windows cannot."""
    if os.name == "posix":
        os.environ.setdefault("JUPYTER_DEFAULT_PROVISIONER_NAME", "socket-files")
