"""Choosing the data: a sampler, a built-in table, an upload or a blank sheet."""

import streamlit as st

from datasets import BUILT_IN, SHAPES
from explorer.scene.sources import BuiltIn, Columns, Drawn, Sampled, Source, built_in
from explorer.session.visit import Visit

from .column_controls import class_picker, column_pickers
from .upload_panel import upload_panel
from .widgets import bound, choice, fold, setting

SOURCES = {"sampled": "Sample", "built-in": "Real", "uploaded": "Upload", "drawn": "Draw"}
FIRST_OF_KIND: dict[str, Source] = {"sampled": Sampled(), "built-in": built_in("penguins"), "drawn": Drawn()}


def data_controls(visit: Visit) -> None:
    source = visit.scene.data
    # The upload panel opens before there is any file, while the picture keeps its data.
    uploading = source.kind == "uploaded" or st.session_state.get("data when upload was chosen") == source
    kind = "uploaded" if uploading else source.kind
    choice("Data", SOURCES, **bound("source", kind, lambda new: _switch(visit, new)))
    if uploading:
        upload_panel(visit)
    elif isinstance(source, Sampled):
        setting(visit, "data.shape")
        setting(visit, "data.dimensions", {count: f"{count}D" for count in SHAPES[source.shape].dimensions})
    elif isinstance(source, BuiltIn):
        titles = {name: entry.title for name, entry in BUILT_IN.items()}
        binding = bound("data.name", source.name, lambda name: visit.change({"data": built_in(name)}))
        choice("Data set", titles, help=f"Data from {BUILT_IN[source.name].credit}.", **binding)
        column_pickers(BUILT_IN[source.name].table(), source, lambda new: visit.change({"data": new}))
    else:
        setting(visit, "data.dimensions")
        setting(visit, "data.classes")


def more_data_controls(visit: Visit, shown: tuple[str, ...]) -> None:
    """`shown` are the paths that already have a control on the page."""
    source = visit.scene.data
    if isinstance(source, Drawn):
        return
    with (more := fold("More about the data", "more data")):
        if not more.open:
            return
        if isinstance(source, BuiltIn):
            class_picker(BUILT_IN[source.name].table(), source, lambda new: visit.change({"data": new}))
        names = ("test_share", "seed") if isinstance(source, Columns) else _sampler_settings(source)
        for path in (f"data.{name}" for name in names):
            if path not in shown:
                setting(visit, path)


def _sampler_settings(source: Sampled) -> list[str]:
    shape = SHAPES[source.shape]
    applies = {
        "size": True,
        "classes": shape.max_classes > 2,
        "balance": "priors" in shape.settings,
        "spread": "spread" in shape.settings,
        "gap": "gap" in shape.settings,
        "correlation": source.shape == "gaussians" and source.dimensions > 1,
        "exact": source.shape == "gaussians",
    }
    return [name for name, used in applies.items() if used] + [
        "label_noise",
        "outliers",
        "test_share",
        "seed",
    ]


def _switch(visit: Visit, kind: str) -> None:
    st.session_state["data when upload was chosen"] = visit.scene.data if kind == "uploaded" else None
    visit.switch_source(kind, FIRST_OF_KIND.get(kind))
