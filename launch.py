"""The `boundary-explorer` command: `streamlit run` on the packaged app, with any of Streamlit's flags."""

import sys
from pathlib import Path


def main() -> None:
    from streamlit.web import cli

    sys.argv = ["streamlit", "run", str(Path(__file__).with_name("app.py")), *sys.argv[1:]]
    cli.main(prog_name="streamlit")
