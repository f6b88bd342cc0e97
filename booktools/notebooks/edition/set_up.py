"""The function in each notebook's first cell. Its text is copied there."""


def set_up(packages: dict[str, str], files: dict[str, str], wheel: str) -> None:
    """Install the packages and the book's library, and fetch the files, if missing."""
    import io
    import subprocess
    import sys
    import tempfile
    import zipfile
    from importlib import invalidate_caches
    from importlib.util import find_spec
    from pathlib import Path
    from urllib.request import urlopen

    def fetch(address: str) -> bytes:
        try:
            with urlopen(address, timeout=60) as response:
                return response.read()
        except OSError as error:
            raise OSError(f"Could not fetch {address}: {error}") from None

    for name, address in files.items():
        if not Path(name).exists():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(fetch(address))
    missing = [name for module, name in packages.items() if not find_spec(module)]
    with tempfile.TemporaryDirectory() as folder:
        if not find_spec("perceptron_lib"):
            data = fetch(wheel)  # pip wants the version in the file's name
            release = zipfile.ZipFile(io.BytesIO(data)).namelist()[-1].split("/")[0]
            path = Path(folder, release.replace(".dist-info", "-py3-none-any.whl"))
            path.write_bytes(data)
            missing.append(str(path))
        if missing:
            print("Installing what is missing. This may take a minute or two.")
            pip = [sys.executable, "-m", "pip", "install", "--quiet", *missing]
            result = subprocess.run(pip, capture_output=True, text=True)
            if result.returncode:
                raise RuntimeError(f"pip could not install it:\n{result.stderr}")
            invalidate_caches()
