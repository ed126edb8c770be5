"""The Export menu. Pictures are made by the stage, in the browser; the rest is made here."""

from collections.abc import Callable

import streamlit as st

from explorer.evaluation.evaluation import Evaluation
from explorer.formats.export import csv_refusal, equations_latex, predictions_csv
from explorer.formats.script import script
from explorer.picture.picture import Picture


def export_menu(evaluation: Evaluation, picture: Picture) -> None:
    def download(label: str, make: Callable[[], bytes | str], filename: str, media_type: str) -> None:
        st.download_button(label, make, filename, media_type, on_click="ignore", width="stretch")

    def ask_the_stage() -> None:
        st.session_state["wanted picture"] = (st.session_state.get("wanted picture", (0,))[0] + 1, "choose")
        st.session_state["export"] = False

    st.button("Figure or animation…", on_click=ask_the_stage, width="stretch")
    if picture.problem:
        st.caption("Data, equations and a script can be saved once the picture shows a fit.")
        return
    if refusal := csv_refusal(picture):
        st.caption(refusal)
    else:
        download("Data and predictions as CSV", lambda: predictions_csv(picture), "points.csv", "text/csv")
    download("Equations as LaTeX", lambda: equations_latex(picture), "equations.tex", "text/x-tex")
    download(
        "The fit as a Python script", lambda: script(evaluation.data, picture), "fit.py", "text/x-python"
    )
