"""The `boundary-explorer` command: `streamlit run` on the packaged app, with any of Streamlit's flags.

`boundary-explorer site` writes a static site, and `boundary-explorer mark` marks homework.
"""

import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent
SUBCOMMANDS = {"site": "explorer.hosts.site.command", "mark": "explorer.hosts.marking.command"}


def main() -> None:
    if len(sys.argv) > 1 and sys.argv[1] in SUBCOMMANDS:
        sys.path.insert(0, str(HERE))  # as Streamlit does for the app
        import_module(SUBCOMMANDS[sys.argv[1]]).main(sys.argv[2:])
        return

    from streamlit.web import cli

    if sys.argv[1:] == ["--help"]:
        print(__doc__)
    sys.argv = ["streamlit", "run", str(HERE / "app.py"), *sys.argv[1:]]
    cli.main(prog_name="streamlit")
