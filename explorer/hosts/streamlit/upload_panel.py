"""Opening a file or pasted cells, seeing how they were read, and correcting that."""

from typing import Any

import streamlit as st

from datasets import MAX_BYTES, Table
from explorer.scene.sources import Uploaded
from explorer.session.pending_upload import Draft
from explorer.session.visit import Visit

from .column_controls import class_picker, column_pickers, label_picker
from .files import file_picker
from .widgets import bound, problem, remark

PREVIEW_ROWS, PREVIEW_COLUMNS = 50, 60
READING_OPTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "header": ("First row", {"Names": True, "Data": False}),
    "separator": ("Separator", {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Spaces": " ", "Bar": "|"}),
    "decimal": ("Decimal mark", {"Point": ".", "Comma": ","}),
}


def read_waiting_file(visit: Visit) -> None:
    """Runs before the picture is drawn, and outside the widget's callback so that a spinner can show."""
    draft: Draft | None = st.session_state.get("draft")
    if draft is not None and not draft.is_read:
        with st.spinner("Reading the table…", show_time=True):
            draft.read(visit)
    if draft is not None and not draft.problem:
        del st.session_state["draft"]


def upload_panel(visit: Visit) -> None:
    file_picker("A table: CSV, text, xlsx or ARFF", "file", _offer, MAX_BYTES)
    draft = _draft(visit)
    with st.container(horizontal=True, gap="xsmall"):
        with st.popover("Paste", width="stretch"):
            st.text_area("Cells copied from a spreadsheet", key="pasted", height=160)
            st.button(
                "Use these cells",
                on_click=lambda: _offer("Pasted cells", st.session_state["pasted"].encode()),
            )
        if draft and st.button("See the table", width="stretch"):
            _table_dialog(visit)
    if draft is None:
        return
    if draft.problem:
        problem(f"{draft.problem} The picture keeps its data meanwhile.", "upload")
    if not (draft.upload and draft.source):
        return

    def use(source: Uploaded) -> None:
        draft.use(visit, source)
        st.session_state["draft"] = draft

    table = draft.upload.table
    remark(f"{draft.filename}: {len(table.frame):,} rows, {table.frame.shape[1]:,} columns", "file")
    column_pickers(table, draft.source, use)
    label_picker(table, draft.source, use)
    class_picker(table, draft.source, use)
    if table.notes:
        remark("\n".join(table.notes), "assumed")


def _draft(visit: Visit) -> Draft | None:
    return st.session_state.get("draft") or Draft.in_use(visit)


def _offer(filename: str, content: bytes) -> None:
    st.session_state["draft"] = Draft(filename, content)


@st.dialog("How the table was read", width="large", on_dismiss="rerun")
def _table_dialog(visit: Visit) -> None:
    read_waiting_file(visit)
    draft = _draft(visit)
    if draft is None:
        return
    table = draft.upload.table if draft.upload else None
    _reading_options(draft, table)
    if draft.problem:
        problem(draft.problem, "reading")
    if table:
        _preview(table)


def _reading_options(draft: Draft, table: Table | None) -> None:
    def read_again(name: str, value: Any) -> None:
        st.session_state["draft"] = Draft(draft.filename, draft.content, draft.reading.set(name, value))

    def option(name: str, label: str, values: dict[str, Any]) -> None:
        names = {value: text for text, value in values.items()}
        chosen = getattr(draft.reading, name)
        shown = names.get(getattr(table, name) if chosen is None and table else chosen)
        binding = bound(f"reading.{name}", shown, lambda text: read_again(name, values.get(text)))
        st.selectbox(label, list(values), index=None, placeholder="Guess", **binding)

    with st.container(horizontal=True):
        if table and len(table.sheets) > 1:
            option("sheet", "Sheet", {sheet: sheet for sheet in table.sheets})
        for name, (label, values) in READING_OPTIONS.items():
            if name != "separator" or not (table and table.sheets):
                option(name, label, values)


def _preview(table: Table) -> None:
    corner = table.frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    # As plain objects, a text column does not bring all its million categories along.
    plain = corner.astype(dict.fromkeys(corner.select_dtypes("category"), object))
    st.dataframe(plain, hide_index=True, height=270)
    if notes := [*table.notes, *filter(None, map(table.why_not_numeric, table.frame.columns))]:
        remark("\n".join(notes), "reading")
