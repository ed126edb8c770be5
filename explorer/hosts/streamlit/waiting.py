"""How Streamlit shows that a draw is long, and learns that the user has moved on."""

from functools import cache

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequestType

from explorer.evaluation.evaluation import Evaluation
from explorer.picture.picture import Picture
from explorer.session.visit import Visit
from explorer.views.drawing_time import Watch

from .upload_panel import read_waiting_file


def draw_while_wanted(visit: Visit) -> tuple[Evaluation, Picture]:
    place = st.empty()
    corner = cache(lambda: place.container(key="waiting"))  # most draws need none, and so save a message
    if visit.pending and not visit.pending.is_read:
        with corner():
            read_waiting_file(visit)

    @cache
    def bar() -> DeltaGenerator:
        row = corner().container(key="progress", horizontal=True, vertical_alignment="center")
        made = row.empty()
        row.button("Stop", on_click=visit.time_limit.fill, args=(False,))
        return made

    watch = Watch(_is_overtaken, lambda done, text: bar().progress(done, text), fills_in=True)
    evaluation = visit.evaluation()
    picture = watch.draw(evaluation, visit.time_limit)
    if watch.has_shown:
        place.empty()
    return evaluation, picture


def _is_overtaken() -> bool:
    """Streamlit lets no fragment interrupt a run, and has no public way to ask whether one is waiting."""
    context = get_script_run_ctx()
    requests = context.script_requests if context else None
    return requests is not None and requests._state is not ScriptRequestType.CONTINUE
