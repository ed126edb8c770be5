"""The buttons at the top right of a topic page."""

import streamlit as st

from ..lesson import MAX_LESSON_BYTES, Lesson, lessons, read_lesson
from ..picture import Picture
from ..topics import Topic
from ..visit import Visit
from ..work import Work
from .exporting import export_menu
from .sharing import share_dialog
from .widgets import literal


def page_tools(visit: Visit, topic: Topic, work: Work, picture: Picture) -> None:
    with st.container(key="tools", horizontal=True, horizontal_alignment="right", gap="xsmall"):
        menu = st.popover("Lessons", icon=":material/school:", key="lessons", on_change="rerun")
        if menu.open:
            with menu:
                _lesson_menu(visit, topic)
        menu = st.popover("Export", icon=":material/download:", key="export", on_change="rerun")
        if menu.open:
            with menu:
                export_menu(visit, work, picture)
        if st.button("Share", icon=":material/share:"):
            share_dialog(visit)
        st.button(
            "Present", icon=":material/present_to_all:", on_click=setattr, args=(visit, "presenting", True)
        )


def _lesson_menu(visit: Visit, topic: Topic) -> None:
    def start(lesson: Lesson) -> None:
        visit.start_lesson(lesson)
        st.session_state["lessons"] = False

    def start_own() -> None:
        if file := st.session_state["lesson file"]:
            with visit.attempt():
                start(read_lesson(file.getvalue()))

    for name, lesson in lessons().items():
        if lesson.topic is topic:
            st.button(
                literal(lesson.title), key=f"lesson {name}", on_click=start, args=(lesson,), width="stretch"
            )
    st.file_uploader(
        "Or play a lesson file of your own",
        type=["toml", "txt"],
        key="lesson file",
        max_upload_size=1 + (MAX_LESSON_BYTES >> 20),
        on_change=start_own,
    )
