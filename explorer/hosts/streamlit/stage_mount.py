"""The Python side of the stage: what it is sent, and the commands that it sends back."""

from typing import Any

import streamlit as st

from explorer.evaluation.work import Work
from explorer.picture.picture import Picture
from explorer.picture.wire import Json, dumps, encode
from explorer.scene.sources import Drawn
from explorer.session.preview import can_preview, inline_rows
from explorer.session.visit import Visit

from .reruns import redrawing_what_changed
from .routes import stage_address

# Addresses are relative to where the page was first loaded, as Streamlit's own are.
_LOADER = """
export default function (component) {
  const { module, content } = JSON.parse(component.data);
  const root = performance.getEntriesByType("navigation")[0].name;
  import(new URL(module, root).href).then((loaded) => loaded.show(component, content));
}
"""


def _mount(module: str, content: Json, key: str, **callbacks: Any) -> None:
    component = st.components.v2.component("stage", js=_LOADER, isolate_styles=False)
    component(key=key, data=dumps({"module": stage_address() + module, "content": content}), **callbacks)


def stage(visit: Visit, work: Work, picture: Picture) -> None:
    content = {
        "picture": encode(picture, work),
        "scene": work.scene.model_dump_json(),
        "rows": inline_rows(work),
        "live": can_preview(work),
        "blank": isinstance(work.scene.data, Drawn) and not work.scene.edits,
        "token": visit.token,
        "acknowledged": visit.acknowledged,
        "undo": bool(visit.history.past),
        "redo": bool(visit.history.future),
        "message": visit.message,
        "address": visit.address(),
        "camera": visit.camera,
        "presenting": visit.presenting,
        "lesson": _lesson(visit),
        "export": st.session_state.get("wanted picture"),
    }
    _mount("stage.js", content, "stage", on_queue_change=lambda: _obey(visit))


def thumbnail(work: Work, picture: Picture, key: str) -> None:
    _mount("thumbnail.js", {"panel": encode(picture, work)["panels"][0], "label": picture.sentence}, key)


def _obey(visit: Visit) -> None:
    """The stage repeats each command until it is acknowledged, so none is lost when reruns overlap."""
    queue = st.session_state["stage"].get("queue")
    if not queue or queue["token"] != visit.token:
        return
    with redrawing_what_changed(visit):
        for number, command in queue["commands"]:
            if number > visit.acknowledged:
                visit.acknowledged = number
                visit.obey(command)


def _lesson(visit: Visit) -> Json | None:
    lesson = visit.lesson
    if lesson is None:
        return None
    index, answered = lesson.stops[visit.stop]
    return {
        **lesson.steps[index].words(answered),
        "title": lesson.title,
        "progress": f"{index + 1} of {len(lesson.steps)}",
        "first": visit.stop == 0,
        "last": visit.stop == len(lesson.stops) - 1,
    }
