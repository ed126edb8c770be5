"""A topic's page: its views along the top, the stage, and the controls beside it."""

from contextlib import suppress
from datetime import timedelta

import streamlit as st
from streamlit.errors import FragmentHandledException

from explorer.evaluation.evaluation import Evaluation
from explorer.picture.picture import Picture
from explorer.session.addresses import arrive
from explorer.session.controls import controls_of, example_choice, view_tabs
from explorer.session.operating import operate
from explorer.session.visit import Visit
from explorer.views.topics import TOPICS, Topic, topic_of

from .page_tools import page_tools
from .points_editor import points_editor
from .reruns import PAGE, PICTURE
from .routes import page_run
from .session import current_visit
from .stage_mount import stage, stage_choices, work_buttons
from .upload_panel import show_upload_panel
from .waiting import draw_while_wanted
from .widgets import as_buttons, bound, fold, widget


def topic_page(name: str) -> None:
    visit, topic = current_visit(), TOPICS[name]
    if visit.page != name:
        # Read only on arrival: from then on the stage writes the address, and Python does not see it.
        arrive(visit, topic, query := st.query_params.to_dict())
        if topic_of(visit.scene) is not topic:
            go_to_the_scene(visit, query)
    _body(visit, topic)
    _rerun_on_reconnection()


@st.fragment(run_every=timedelta(days=20))  # a browser's timer cannot wait much longer
def _rerun_on_reconnection() -> None:
    """Streamlit reruns a page after a lost connection only if it has such a fragment."""


def go_to_the_scene(visit: Visit, link: dict[str, str] | None = None) -> None:
    """Switch to the page of the view that a link, lesson or button has opened.

    A link goes along, since it is followed again once the browser has handed over its kept work.
    """
    visit.page = topic_of(visit.scene).name
    st.switch_page(f"pages/{visit.page}.py", query_params=link)


@st.fragment(key=PAGE)
def _body(visit: Visit, topic: Topic) -> None:
    if topic_of(visit.scene) is not topic:
        go_to_the_scene(visit)
    top = st.container(key="top", horizontal=True, vertical_alignment="center")
    columns = st.container(key="columns", horizontal=True)
    # The picture comes first, so that it is sent first and stands on top on a phone.
    drawn = None
    # A fault in the picture has been apologised for, and the views and examples are the way out of it.
    with columns.container(key="picture"), suppress(FragmentHandledException):
        drawn = _picture(visit)
    if drawn and visit.presenting:
        return
    with top:
        st.container(key="topic").text(topic.title)  # for a phone, whose header hides the pages' names
        if (keys := visit.player.controls) is None:
            _view_tabs(visit)
        if drawn:
            page_tools(visit, topic, *drawn)
    if keys is not None and drawn:
        if keys:
            with columns.container(key="controls"):
                _lesson_controls(visit, keys, *drawn)
        return
    with columns.container(key="controls"):
        _examples(visit)
        if drawn:
            _controls(visit, *drawn)


@st.fragment(key=PICTURE)
def _picture(visit: Visit) -> tuple[Evaluation, Picture]:
    with page_run():
        evaluation, picture = draw_while_wanted(visit)
        stage(visit, evaluation, picture)
    return evaluation, picture


def _view_tabs(visit: Visit) -> None:
    tabs = view_tabs(visit.scene)
    binding = bound(tabs.key, tabs.value, lambda name: operate(visit, tabs.key, name))
    st.segmented_control(required=True, label_visibility="collapsed", **as_buttons(tabs), **binding)


def _examples(visit: Visit) -> None:
    examples, key = example_choice(visit.scene), f"example {visit.scene.view.name}"
    # A click on the chosen example unselects it, which is taken as a wish to start it again.
    binding = bound(key, examples.value, lambda name: operate(visit, examples.key, name or examples.value))
    st.pills(**as_buttons(examples), **binding)


def _lesson_controls(visit: Visit, keys: tuple[str, ...], evaluation: Evaluation, picture: Picture) -> None:
    controls = controls_of(visit, evaluation.data, picture)
    if controls.examples.key in keys:
        _examples(visit)
    stage_choices()
    for control in controls.among(keys):
        widget(visit, control)


def _controls(visit: Visit, evaluation: Evaluation, picture: Picture) -> None:
    controls = controls_of(visit, evaluation.data, picture)
    # One container, so that the choices keep their place in Streamlit's tree and are not mounted anew.
    with st.container(key="model"):
        for control in controls.model:
            widget(visit, control)
    stage_choices()
    widget(visit, controls.source)
    work_buttons()
    if controls.source.value == "uploaded":
        show_upload_panel(visit, controls.data)
    else:
        for control in controls.data:
            if control.kind != "number":
                widget(visit, control)
        with st.container(key="counts", horizontal=True):
            for control in controls.data:
                if control.kind == "number":
                    widget(visit, control, is_typed=True)
    for title, folded in controls.folds.items():
        fold(visit, title, folded)
    if evaluation.data.has_axes:
        points_editor(visit)
