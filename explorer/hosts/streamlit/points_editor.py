"""Editing the points in a table, which serves keyboards and 3D."""

import streamlit as st

from explorer.evaluation.evaluation import Evaluation
from explorer.evaluation.sample import AXIS_SYMBOLS
from explorer.session.point_table import CLASS, point_table, table_actions
from explorer.session.visit import Visit


def points_editor(visit: Visit, evaluation: Evaluation) -> None:
    data = evaluation.data
    editor = st.popover("Edit points in a table", width="stretch", key="points", on_change="rerun")
    if not editor.open:
        return
    # A new key for each set of points, so that the editor never replays old changes on new rows.
    key = f"points {hash((evaluation.scene.data, evaluation.scene.edits))}"

    def commit() -> None:
        with visit.attempt():
            for action in table_actions(data, st.session_state[key]):
                visit.act(action)

    columns = {axis: st.column_config.NumberColumn(required=True) for axis in AXIS_SYMBOLS[: data.dimensions]}
    columns[CLASS] = st.column_config.SelectboxColumn(options=data.unedited.classes, required=True)
    with editor:
        st.caption("Type over a cell, fill in the last row to add a point, or select rows and press Delete.")
        st.data_editor(
            point_table(data),
            key=key,
            on_change=commit,
            column_config=columns,
            num_rows="dynamic",
            hide_index=True,
            height=360,
            width=460,
        )
