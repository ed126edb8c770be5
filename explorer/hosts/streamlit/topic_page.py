"""A topic's page: its views along the top, the stage, and the controls beside it."""

from contextlib import nullcontext, suppress

import streamlit as st
from streamlit.errors import FragmentHandledException

from explorer.evaluation.work import Work
from explorer.picture.picture import Picture
from explorer.scene.sources import Uploaded
from explorer.session.visit import Visit
from explorer.views.render import draw
from explorer.views.topics import TOPICS, Topic, example_in, examples_of, name_of, topic_of, view_called

from .data_controls import data_controls, more_data_controls
from .model_controls import model_controls, more_model_controls
from .page_tools import page_tools
from .points_editor import points_editor
from .reruns import PAGE, PICTURE
from .routes import page_run
from .session import current_visit
from .stage_mount import stage
from .upload_panel import read_waiting_file
from .widgets import bound, setting


def topic_page(name: str) -> None:
    visit, topic = current_visit(), TOPICS[name]
    if visit.page != name:
        visit.page = name
        visit.open_page(topic)
        # Read only on arrival: from then on the stage writes the address, and Python does not see it.
        if query := st.query_params.to_dict():
            visit.follow(query)
    _body(visit, topic)


def go_to_the_scene(visit: Visit) -> None:
    """Switch to the page of the view that a link, lesson or button has opened."""
    visit.page = topic_of(visit.scene).name
    st.switch_page(f"pages/{visit.page}.py")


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
        _view_tabs(visit, topic)
        if drawn:
            page_tools(visit, topic, *drawn)
    with columns.container(key="controls"):
        _examples(visit)
        if drawn:
            _controls(visit, *drawn)


@st.fragment(key=PICTURE)
def _picture(visit: Visit) -> tuple[Work, Picture]:
    with page_run():
        with st.container(key="waiting"):
            work, picture = _draw_with_progress(visit)
        stage(visit, work, picture)
    return work, picture


def _draw_with_progress(visit: Visit) -> tuple[Work, Picture]:
    read_waiting_file(visit)
    bar, shown = st.empty(), [-1.0]

    def report(label: str, done: float) -> None:
        if abs(done - shown[0]) >= 0.1:
            shown[0] = done
            bar.progress(done, label)

    work = Work(visit.scene, visit.upload, report=report)
    with st.spinner("Fitting…", show_time=True) if isinstance(visit.scene.data, Uploaded) else nullcontext():
        picture = draw(work)
    if shown[0] >= 0:
        bar.empty()
    return work, picture


def _view_tabs(visit: Visit, topic: Topic) -> None:
    titles = {name_of(view): view.title for view in topic.views}
    st.segmented_control(
        "View",
        list(titles),
        format_func=titles.__getitem__,
        required=True,
        label_visibility="collapsed",
        **bound("view", visit.scene.view.name, lambda name: visit.open_view(view_called(name))),
    )


def _examples(visit: Visit) -> None:
    scene = visit.scene
    current = example_in(scene)
    # A click on the chosen example unselects it, which is taken as a wish to start it again.
    binding = bound(
        f"example {scene.view.name}", current, lambda name: visit.open_example(str(name or current))
    )
    st.pills("Examples", list(examples_of(type(scene.view))), **binding)


def _controls(visit: Visit, work: Work, picture: Picture) -> None:
    scene = visit.scene
    own = scene.view.controls(scene)
    shown = (*own, *(slider.path for slider in picture.sliders))
    model_controls(visit, shown)
    for path in own:
        setting(visit, path)
    data_controls(visit)
    more_data_controls(visit, shown)
    more_model_controls(visit, shown, work.n_classes if work.has_axes else 0)
    if work.has_axes:
        points_editor(visit, work)
