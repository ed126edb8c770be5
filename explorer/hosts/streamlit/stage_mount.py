"""The stage as a Streamlit component. The JavaScript side of this is in adapter/."""

from functools import cache
from typing import Any

import streamlit as st

from explorer.evaluation.evaluation import Evaluation
from explorer.hosts.live.showing import Showing
from explorer.picture.picture import Picture
from explorer.picture.wire import dumps, encode
from explorer.session.commands import obey_queue
from explorer.session.keeping import kept
from explorer.session.state import stage_state
from explorer.session.visit import Visit
from explorer.views.render import draw, picture_for_all
from explorer.views.topics import TOPICS, opening_scene

from .engine_files import engine_addresses
from .live_class import with_the_class
from .reruns import redrawing_what_changed
from .routes import ADAPTER, stage_address

# Addresses are relative to where the page was first loaded, as Streamlit's own are.
_LOADER = """
export default function (component) {
  const { module, content } = JSON.parse(component.data);
  const root = performance.getEntriesByType("navigation")[0].name;
  // Even a module that is loaded takes a turn to import, and Streamlit would draw its own page first.
  const known = (window[Symbol.for("boundary-explorer modules")] ??= {});
  if (known[module]) known[module].show(component, content);
  else import(new URL(module, root).href).then((loaded) => (known[module] = loaded).show(component, content));
}
"""


def _mount(module: str, content: object, key: str, **callbacks: Any) -> Any:
    component = st.components.v2.component("stage", js=_LOADER, isolate_styles=False)
    return component(
        key=key,
        data=dumps({"module": f"{stage_address()}{ADAPTER}/{module}", "content": content}),
        **callbacks,
    )


def stage(visit: Visit, evaluation: Evaluation, picture: Picture) -> None:
    state = stage_state(visit, evaluation, picture, st.session_state.get("wanted picture"))
    state, live = with_the_class(Showing(visit, evaluation, picture), state)
    content = {"state": state, "engine": engine_addresses(), "live": live}
    reports = {"on_frame_change": lambda: None, "on_lectern_change": lambda: None}
    _mount("stage.js", content, "stage", on_queue_change=lambda: _obey(visit), **reports)


def page_address() -> str:
    """In a frame Streamlit knows only the outer page's, so the adapter reports the app's own."""
    return str(st.session_state.get("stage", {}).get("frame") or st.context.url or "")


@st.fragment
def teaser(visit: Visit) -> None:
    """The home page's plot. Its visit is not the visitor's own, whose work it must leave alone."""
    evaluation = visit.evaluation()

    def obey() -> None:
        if queue := st.session_state["teaser"].get("queue"):
            obey_queue(visit, queue)

    _mount("teaser.js", stage_state(visit, evaluation, draw(evaluation)), "teaser", on_queue_change=obey)


def stage_choices() -> None:
    """The place where the stage puts the picture's own buttons."""
    _mount("choices.js", None, "choices")


def contents() -> None:
    """The home page's topics, course and books."""
    _mount("contents.js", covers(), "contents")


@cache
def covers() -> dict[str, object]:
    scenes = {name: opening_scene(topic.views[0]) for name, topic in TOPICS.items()}
    return {
        name: encode(picture_for_all(scene), Evaluation(scene).data, is_moving=True)["panels"]
        for name, scene in scenes.items()
    }


def search() -> dict[str, Any] | None:
    """The search's button. Returns the page and query that were just chosen, there or on the home page."""
    chosen: dict[str, Any] | None = _mount("search.js", None, "search", on_chosen_change=lambda: None).get(
        "chosen"
    )
    return chosen


def last_work() -> None:
    """Only the browser knows what it has kept."""
    _mount("my_work.js", None, "my-work")


def keep_work(visit: Visit) -> None:
    """Has the browser store the work, when there is no new state for the stage."""
    _mount("keep.js", {"token": visit.token, "kept": kept(visit)}, "keep")


def work_buttons() -> None:
    _mount("work_buttons.js", None, "work-buttons")


def _obey(visit: Visit) -> None:
    queue = st.session_state["stage"].get("queue")
    if queue and queue["token"] == visit.token:
        with redrawing_what_changed(visit):
            obey_queue(visit, queue)
