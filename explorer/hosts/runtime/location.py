"""Where the fetched runtime is kept. It is no part of the project, and the app runs without it."""

import os
from functools import cache
from hashlib import sha256
from pathlib import Path

FOLDER_VARIABLE = "BOUNDARY_EXPLORER_RUNTIME"
HERE = Path(__file__).parent
RECIPE = ("pins.toml", "wheels.txt", "fetch.py", "archives.py", "compile.js", "licences.txt")


@cache
def runtime_version() -> str:
    """Changes with all that the runtime is made from, so browsers may keep its files for ever."""
    return sha256(b"".join((HERE / name).read_bytes() for name in RECIPE)).hexdigest()[:12]


def runtime_folder() -> Path:
    """It exists only once it is whole. Its `web` folder is what browsers load."""
    home = os.environ.get(FOLDER_VARIABLE) or Path.home() / ".cache" / "boundary-explorer"
    return Path(home) / f"runtime-{runtime_version()}"
