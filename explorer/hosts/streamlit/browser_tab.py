"""Opens the app in a browser at start, as Streamlit does for a script but not for an `st.App`."""

from threading import Thread

import streamlit as st
from streamlit import cli_util
from streamlit.web.server import server_util

from .stage_mount import covers


def open_in_browser() -> None:
    """For the app's lifespan, by when the port is final and takes connections."""
    if not st.get_option("server.headless"):
        host = server_util.get_display_address(st.get_option("server.address"))
        cli_util.open_browser(server_util.get_url(host))
        # The home page imports every topic, which can be done while the browser starts.
        Thread(target=covers, daemon=True).start()
