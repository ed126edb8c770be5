"""The files that a host serves to browsers."""

import posixpath
import re
from importlib.util import find_spec
from pathlib import Path

EXPLORER = Path(__file__).parents[1]
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}
_IMPORT = re.compile(r'^(?:import .*|\}) from "(\.[^"]+)"', re.MULTILINE)


def own_web_files(*folders: str) -> dict[str, Path]:
    """The stage's and those of `folders`, by their paths below `explorer`, as they import each other."""
    paths = sorted(path for folder in ("stage", *folders) for path in (EXPLORER / folder).rglob("*"))
    return {path.relative_to(EXPLORER).as_posix(): path for path in paths if path.suffix in MEDIA_TYPES}


def modules_of(entry: str) -> list[str]:
    """The module and all that it imports at once, for a page to ask for together and not level by level."""
    found = [entry]
    for name in found:
        for path in _IMPORT.findall((EXPLORER / name).read_text("utf-8")):
            if (imported := posixpath.normpath(posixpath.join(name, "..", path))) not in found:
                found.append(imported)
    return found


def streamlit_files(pattern: str) -> list[Path]:
    """From Streamlit's own front end, which has KaTeX. Streamlit is not imported."""
    package = Path(str(getattr(find_spec("streamlit"), "origin", ""))).parent
    return sorted((package / "static" / "static").glob(pattern))
