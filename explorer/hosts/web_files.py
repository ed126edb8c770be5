"""The files that a host serves to browsers."""

from importlib.util import find_spec
from pathlib import Path

EXPLORER = Path(__file__).parents[1]
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}


def own_web_files(*folders: str) -> dict[str, Path]:
    """The stage's and those of `folders`, by their paths below `explorer`, as they import each other."""
    paths = sorted(path for folder in ("stage", *folders) for path in (EXPLORER / folder).rglob("*"))
    return {path.relative_to(EXPLORER).as_posix(): path for path in paths if path.suffix in MEDIA_TYPES}


def plotly_script() -> Path:
    """From the installed package, so that nothing is fetched from another host."""
    return Path(str(getattr(find_spec("plotly"), "origin", ""))).parent / "package_data" / "plotly.min.js"


def streamlit_files(pattern: str) -> list[Path]:
    """From Streamlit's own front end, which has KaTeX. Streamlit is not imported."""
    package = Path(str(getattr(find_spec("streamlit"), "origin", ""))).parent
    return sorted((package / "static" / "static").glob(pattern))
