"""The project's own files that run in the browser."""

from pathlib import Path

from explorer.formats.lesson import BUNDLED
from explorer.formats.students_copy import file_for_students

PROJECT = Path(__file__).parents[3]
# Once installed, the packages import each other under the wheel's name.
INSTALLED_UNDER = "".join(f"{name}/" for name in __name__.split(".")[:-4])
ENGINE_SUFFIXES = (".py", ".csv", ".toml")
NOT_IN_BROWSERS = tuple(
    f"explorer/hosts/{host}/" for host in ("streamlit", "notebook", "live", "site", "marking")
)


def engine_sources() -> dict[str, bytes]:
    """The very files that run here, and the module `engine`, by which the worker finds them.

    Every visitor can read them, so homework goes without its key.
    """
    paths = (path for name in ("classifiers", "datasets", "explorer") for path in (PROJECT / name).rglob("*"))
    names = (path.relative_to(PROJECT).as_posix() for path in paths if path.suffix in ENGINE_SUFFIXES)
    wanted = (name for name in names if not name.startswith(NOT_IN_BROWSERS))
    entry = f"from {__package__} import in_worker, rehearsal\n".encode()
    return {"engine.py": entry} | {INSTALLED_UNDER + name: _published(PROJECT / name) for name in wanted}


def _published(path: Path) -> bytes:
    return file_for_students(path.read_bytes()) if path.parent == BUNDLED else path.read_bytes()
