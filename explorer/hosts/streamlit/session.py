"""The visitor's state in Streamlit's session. It is kept outside widget keys, which a page switch empties."""

import streamlit as st

from explorer.session.visit import Visit


def current_visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    visit: Visit = st.session_state["visit"]
    return visit
