"""Boundary Explorer. Start it with `streamlit run app.py`."""

import streamlit as st

from explorer.hosts.streamlit.frame import apologise, run_page
from explorer.hosts.streamlit.housekeeping import housekeeping
from explorer.hosts.streamlit.routes import routes


# A callable, not a script: otherwise Streamlit serves a deep link straight from pages/ on a cold server.
def main() -> None:
    run_page()


app = st.App(main, routes=routes(), lifespan=housekeeping, on_script_error=apologise)
