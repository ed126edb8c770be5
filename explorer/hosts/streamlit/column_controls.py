"""Choosing a table's features, label and classes."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from datasets import DataError, Table
from explorer.scene.sources import Columns

from .widgets import bound, choice

C = TypeVar("C", bound=Columns)


def column_pickers(table: Table, source: C, use: Callable[[C], None]) -> None:
    offered = [name for name in (*table.numeric_columns, *table.text_columns) if name != source.label]
    numeric = set(table.numeric_columns)

    def choose(features: list[str]) -> None:
        # An emptied list stays empty on screen while the next column is picked; the picture waits.
        st.session_state["emptied features of"] = None if features else source
        if features:
            projection = source.projection if len(numeric.intersection(features)) > 1 else 0
            use(source.replaced(features=tuple(features), projection=projection))

    emptied = st.session_state.get("emptied features of") == source
    st.multiselect(
        "Features",
        list(dict.fromkeys([*offered, *source.features])),
        format_func=lambda name: name if name in numeric else f"{name} (text)",
        help="One, two or three numeric columns become the axes. Only naive Bayes uses text columns.",
        **bound("data.features", [] if emptied else list(source.features), choose),
    )
    if len(numeric.intersection(source.features)) > 3 or source.projection:
        knob = source.knob("projection")
        binding = bound("projection", source.projection, lambda new: use(source.replaced(projection=new)))
        choice(knob.label, knob.options or {}, help=knob.help, **binding)


def label_picker(table: Table, source: C, use: Callable[[C], None]) -> None:
    def choose(label: str) -> None:
        others = [name for name in (*table.numeric_columns, *table.text_columns) if name != label]
        features = [name for name in source.features if name != label] or others[:2] or [source.label]
        use(source.replaced(label=label, features=tuple(features), classes=()))

    st.selectbox("Label", list(table.frame.columns), **bound("data.label", source.label, choose))


def class_picker(table: Table, source: C, use: Callable[[C], None]) -> None:
    try:
        names = table.classes(source.label)
    except DataError:  # the panel already says that this label holds no classes
        return
    binding = bound(
        "table classes", list(source.classes), lambda new: use(source.replaced(classes=tuple(new)))
    )
    st.multiselect("Classes", names, placeholder=f"All {len(names)}", **binding)
