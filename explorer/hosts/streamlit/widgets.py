"""Widgets that show a value held elsewhere, and report a change to it."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from explorer.scene.settings import Knob
from explorer.session.visit import Visit

from .reruns import redrawing_what_changed

MOST_SEGMENT_LETTERS = 24  # longer choices do not fit the column side by side
MOST_SLIDER_STEPS = 5000


def bound(key: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and call `on_change` with the user's new one."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def setting(visit: Visit, path: str, only: Mapping[Any, str] | None = None) -> None:
    """The widget that the setting's knob calls for. `only` narrows its options."""
    knob, value = visit.scene.knob(path), visit.scene.get(path)
    if value is None:
        return
    if knob.low is not None and knob.high is not None:  # a derived setting may lie beyond its knob
        value = type(value)(min(max(value, knob.low), knob.high))

    def change(new: Any) -> None:
        visit.change({path: new})

    def change_number(new: float) -> None:
        with redrawing_what_changed(visit, by_its_own_widget=True):
            change(new)

    is_number = knob.options is None and not isinstance(value, bool)
    binding = bound(path, value, change_number if is_number else change)
    if knob.options is not None:
        choice(knob.label, only or knob.options, help=knob.help or None, **binding)
    elif isinstance(value, bool):
        st.toggle(knob.label, help=knob.help or None, **binding)
    else:
        _number(knob, type(value), binding)


def choice(label: str, options: Mapping[Any, str], **arguments: Any) -> None:
    shared = {"options": list(options), "format_func": options.__getitem__, **arguments}
    if len(options) <= 4 and sum(map(len, options.values())) <= MOST_SEGMENT_LETTERS:
        st.segmented_control(label, required=True, width="stretch", **shared)
    else:
        st.selectbox(label, **shared)


def _number(knob: Knob, kind: type, binding: dict[str, Any]) -> None:
    low, high = kind(knob.low), kind(knob.high)
    limits = {"min_value": low, "max_value": high, "help": knob.help or None}
    if knob.step is None or (high - low) / knob.step > MOST_SLIDER_STEPS:
        st.number_input(knob.label, format="%g" if kind is float else None, **limits, **binding)
    else:
        st.slider(
            knob.label, step=kind(knob.step), format="%g" if kind is float else None, **limits, **binding
        )


def fold(label: str, key: str) -> Any:
    """An expander whose `open` says whether its content need be drawn at all."""
    return st.expander(label, key=key, on_change="rerun")


def problem(message: str, key: str) -> None:
    """An error that may quote the user's text, which `st.error` would read as Markdown."""
    st.container(key=f"problem-{key}").text(message)


def remark(message: str, key: str) -> None:
    st.container(key=f"remark-{key}").text(message)


def literal(text: str) -> str:
    """Text for a label, which Streamlit reads as Markdown. A word joiner also stops links and emoji codes."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: "\\" + mark[0] + "\u2060" * (mark[0] in ":@.-<>="), text)
