"""Opening a file or pasted cells, seeing how they were read, and correcting that."""

from typing import Any

import streamlit as st

from datasets import MAX_BYTES, Table

from ..draft import Draft
from ..sources import Uploaded
from ..visit import Visit
from .column_controls import class_picker, column_pickers, label_picker
from .widgets import bound, problem, remark

PREVIEW_ROWS, PREVIEW_COLUMNS = 50, 60
GUESS = "Guess"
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
    st.file_uploader(
        "A table: CSV, text, xlsx or ARFF",
        key="file",
        max_upload_size=MAX_BYTES >> 20,
        on_change=_take_file,
    )
    with st.popover("Paste cells", icon=":material/content_paste:", width="stretch"):
        st.text_area("Cells copied from a spreadsheet", key="pasted", height=200)
        st.button("Use these cells", on_click=_take_cells)
    draft: Draft | None = st.session_state.get("draft") or Draft.in_use(visit)
    if draft is None:
        return
    if draft.problem:
        problem(f"{draft.problem} The picture keeps its data meanwhile.", "upload")

    def use(source: Uploaded) -> None:
        draft.use(visit, source)
        st.session_state["draft"] = draft

    table = draft.upload.table if draft.upload else None
    if table and draft.source:
        remark(f"{draft.filename}: {len(table.frame):,} rows, {table.frame.shape[1]:,} columns", "file")
        label_picker(table, draft.source, use)
        column_pickers(table, draft.source, use)
        class_picker(table, draft.source, use)
    details = st.popover(
        "How it was read", icon=":material/table:", width="stretch", key="reading", on_change="rerun"
    )
    if details.open:
        with details, st.container(width=640):
            _reading_options(draft, table)
            if table:
                _preview(table)


def _take_file() -> None:
    if file := st.session_state["file"]:
        st.session_state["draft"] = Draft(file.name, file.getvalue())


def _take_cells() -> None:
    st.session_state["draft"] = Draft("Pasted cells", st.session_state["pasted"].encode())


def _reading_options(draft: Draft, table: Table | None) -> None:
    def read_again(name: str, value: Any) -> None:
        st.session_state["draft"] = Draft(draft.filename, draft.content, draft.reading.set(name, value))

    def option(name: str, label: str, values: dict[str, Any]) -> None:
        names = {value: text for text, value in values.items()}
        chosen = getattr(draft.reading, name)
        shown = names.get(getattr(table, name) if chosen is None and table else chosen)
        binding = bound(f"reading.{name}", shown, lambda text: read_again(name, values.get(text)))
        st.selectbox(label, list(values), index=None, placeholder=GUESS, **binding)

    with st.container(horizontal=True):
        if table and len(table.sheets) > 1:
            option("sheet", "Sheet", {sheet: sheet for sheet in table.sheets})
        for name, (label, values) in READING_OPTIONS.items():
            if name != "separator" or not (table and table.sheets):
                option(name, label, values)


def _preview(table: Table) -> None:
    reasons = filter(None, map(table.why_not_numeric, table.frame.columns[:PREVIEW_COLUMNS]))
    if notes := [*table.notes, *reasons]:
        remark("\n".join(notes), "reading")
    corner = table.frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    # As plain objects, a text column does not bring all its million categories along.
    plain = corner.astype(dict.fromkeys(corner.select_dtypes("category"), object))
    st.dataframe(plain, hide_index=True, height=230)
