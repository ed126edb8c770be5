"""Opening a file or pasted cells, seeing how they were read, and correcting that."""

from functools import partial
from typing import Any

import streamlit as st

from datasets import MAX_BYTES, PlainTable, Table
from explorer.session.control import Control
from explorer.session.pending_upload import PendingUpload
from explorer.session.uploading import (
    file_in_use,
    file_with_columns,
    offer_file,
    offer_files,
    offer_labels,
    offer_test_files,
    read_offered_file,
)
from explorer.session.visit import Visit

from .files import file_picker, files_picker
from .housekeeping import return_memory
from .widgets import bound, problem, remark, widget

FORMATS = (
    "CSV and other delimited text, xlsx, xls, ods, ARFF, LIBSVM, Orange's tab, mat, npy or npz. "
    "If features and labels are in two files, choose both. Likewise a training file and a test file."
)
GUESS = "(Let the app guess)"
PREVIEW_ROWS, PREVIEW_COLUMNS = 50, 60
READING_OPTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "header": ("First row", {"Names": True, "Data": False}),
    "separator": ("Separator", {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Spaces": " ", "Bar": "|"}),
    "decimal": ("Decimal mark", {"Point": ".", "Comma": ","}),
}


def read_waiting_file(visit: Visit) -> None:
    """Runs before the picture is drawn, and outside the widget's callback so that a spinner can show."""
    if visit.pending and not visit.pending.is_read:
        with st.spinner("Reading the table…", show_time=True):
            return_memory()  # replaced tables lie in reference cycles, and would pile up between rounds
            read_offered_file(visit)


def upload_panel(visit: Visit, columns: list[Control]) -> None:
    files_picker(
        "A table: text, workbook or arrays", "file", partial(offer_files, visit), MAX_BYTES, help=FORMATS
    )
    with st.container(horizontal=True, gap="xsmall"):
        with st.popover("Paste", width="stretch"):
            st.text_area("Cells copied from a spreadsheet", key="pasted", height=160)
            st.button(
                "Use these cells",
                on_click=lambda: offer_file(visit, "Pasted cells", st.session_state["pasted"].encode()),
            )
        if _latest_file(visit) and st.button("See the table", width="stretch"):
            _table_dialog(visit)
    if visit.pending and visit.pending.problem:
        problem(f"{visit.pending.problem} The picture keeps its data meanwhile.", "upload")
        if visit.pending.content:
            _second_file(visit, "second-file")
        st.button("Dismiss", on_click=setattr, args=(visit, "pending", None), type="tertiary")
    file = file_with_columns(visit)
    if not (file and file.upload):
        for control in columns:  # the course's own tables
            widget(visit, control)
        return
    table = file.upload.table
    names = f"{file.filename} with {file.reading.labels.name}" if file.reading.labels else file.filename
    remark(f"{names}: {table.shape[0]:,} rows, {table.shape[1]:,} columns", "file")
    for control in columns:
        widget(visit, control)
    with st.popover("Test on a second file", width="stretch"):
        files_picker(
            "Test rows, with the same columns", "test-file", partial(offer_test_files, visit), MAX_BYTES
        )
    if table.notes:
        remark("\n".join(table.notes), "assumed")


def _second_file(visit: Visit, name: str) -> None:
    with st.expander("Features and labels are in two files"):
        file_picker("The other file", name, partial(offer_labels, visit), MAX_BYTES)


def _latest_file(visit: Visit) -> PendingUpload | None:
    return visit.pending or file_in_use(visit)


@st.dialog("How the table was read", width="large", on_dismiss="rerun")
def _table_dialog(visit: Visit) -> None:
    read_waiting_file(visit)
    if (file := _latest_file(visit)) is None:
        return
    table = file.upload.table if file.upload else None
    if table is None or isinstance(table, Table):  # and not one that came already read
        _reading_options(visit, file, table)
    if file.problem:
        problem(file.problem, "reading")
    if table:
        _preview(table)
    _second_file(visit, "second-file-in-dialog")


def _reading_options(visit: Visit, file: PendingUpload, table: Table | None) -> None:
    def read_again(name: str, value: Any) -> None:
        offer_file(visit, file.filename, file.content, file.reading.set(name, value))

    def option(name: str, label: str, values: dict[str, Any]) -> None:
        names = {value: text for text, value in values.items()}
        chosen = getattr(file.reading, name)
        shown = names.get(getattr(table, name) if chosen is None and table else chosen, GUESS)
        binding = bound(f"reading.{name}", shown, lambda text: read_again(name, values.get(text)))
        # Not a list that can be emptied, since Escape would empty it.
        options = [*values, GUESS]
        st.selectbox(label, options, options.index(shown), **binding)

    with st.container(horizontal=True):
        if len(file.sheets) > 1:
            option("sheet", "Sheet", {sheet: sheet for sheet in file.sheets})
        for name, (label, values) in READING_OPTIONS.items():
            if name != "separator" or not file.sheets:
                option(name, label, values)


def _preview(table: PlainTable) -> None:
    corner = {name: table.values(name, PREVIEW_ROWS) for name in table.column_names[:PREVIEW_COLUMNS]}
    st.dataframe(corner, hide_index=True, height=270)
    if table.notes:
        remark("\n".join(table.notes), "reading")
