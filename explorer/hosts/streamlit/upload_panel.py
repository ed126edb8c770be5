"""Opening a file or pasted cells, seeing how they were read, and correcting that."""

from functools import partial

import streamlit as st

from explorer.editing.control import Control
from explorer.evaluation.upload import PASTED
from explorer.session.upload_panel import UploadPanel, upload_panel
from explorer.session.uploading import offer_files, offer_labels, offer_test_files, read_offered_file
from explorer.session.visit import Visit

from .files import file_picker, files_picker
from .housekeeping import return_memory
from .widgets import problem, remark, widget

FORMATS = (
    "CSV and other text, workbooks, JSON, ARFF, LIBSVM, Parquet, and files of R, Stata, MATLAB and NumPy, "
    "compressed or not. If features and labels are in two files, choose both. Likewise a training file and a "
    "test file."
)


def read_waiting_file(visit: Visit) -> None:
    """Runs before the picture is drawn, and outside the widget's callback so that a spinner can show."""
    with st.spinner("Reading the table…", show_time=True):
        return_memory()  # replaced tables lie in reference cycles, and would pile up between rounds
        read_offered_file(visit)


def show_upload_panel(visit: Visit, columns: list[Control]) -> None:
    panel = upload_panel(visit)
    files_picker(
        "A table: text, workbook or arrays", "file", partial(offer_files, visit), panel.limit, help=FORMATS
    )
    with st.container(horizontal=True, gap="xsmall"):
        with st.popover("Paste", width="stretch"):
            st.text_area("Cells copied from a spreadsheet", key="pasted", height=160)
            st.button(
                "Use these cells",
                on_click=lambda: offer_files(visit, [(PASTED, st.session_state["pasted"].encode())]),
            )
        if panel.has_file and st.button("See the table", width="stretch"):
            _table_dialog(visit)
    if panel.problem:
        problem(f"{panel.problem} The picture keeps its data meanwhile.", "upload")
        _second_file(visit, panel, "second-file")
        st.button("Dismiss", on_click=setattr, args=(visit, "pending", None), type="tertiary")
    if panel.summary:
        remark(panel.summary, "file")
    if panel.question:
        problem(panel.question, "label")
    for control in columns:
        widget(visit, control)
    if panel.summary:
        with st.popover("Test on a second file", width="stretch"):
            files_picker(
                "Test rows, with the same columns", "test-file", partial(offer_test_files, visit), panel.limit
            )
    if panel.notes:
        remark("\n".join(panel.notes), "assumed")


def _second_file(visit: Visit, panel: UploadPanel, name: str) -> None:
    if panel.has_file:
        with st.expander("Features and labels are in two files"):
            file_picker("The other file", name, partial(offer_labels, visit), panel.limit)


@st.dialog("How the table was read", width="large", on_dismiss="rerun")
def _table_dialog(visit: Visit) -> None:
    read_waiting_file(visit)
    panel = upload_panel(visit)
    for kind in ("choice", "several"):
        with st.container(horizontal=True):
            for control in panel.reading:
                if control.kind == kind:
                    widget(visit, control)
    if panel.problem:
        problem(panel.problem, "reading")
    if panel.preview:
        names, *rows = panel.preview
        st.dataframe(dict(zip(names, zip(*rows, strict=True), strict=True)), hide_index=True, height=270)
    if panel.reading_notes:
        remark("\n".join(panel.reading_notes), "reading")
    _second_file(visit, panel, "second-file-in-dialog")
