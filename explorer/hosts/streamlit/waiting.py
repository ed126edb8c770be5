"""A long draw shows how far it is, and gives way to whatever the user does next."""

import time

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequestType

from classifiers import supervised
from explorer.evaluation.budget import reporting_to
from explorer.evaluation.evaluation import Evaluation
from explorer.picture.picture import Picture
from explorer.session.patience import unfinished
from explorer.session.visit import Visit

from .upload_panel import read_waiting_file

QUIET_SECONDS = 0.3  # a draw that is over by then is neither shown as busy nor cut short
LOOK_EVERY = 0.2


class Overtaken(Exception):
    """The user has asked for something else, or has left."""


def draw_while_wanted(visit: Visit) -> tuple[Evaluation, Picture]:
    read_waiting_file(visit)
    evaluation, watch = visit.evaluation(), _Watch()
    try:
        with supervised(watch.look), reporting_to(watch.note):
            picture = visit.patience.draw(evaluation)
    except Overtaken:
        # The page is finished all the same, since what comes next may redraw only a part of it.
        picture = unfinished(evaluation, "This was set aside for your last change.", "Go on")
    watch.clear()
    return evaluation, picture


class _Watch:
    def __init__(self) -> None:
        self._bar, self._start = st.empty(), time.monotonic()
        self._due, self._is_shown = self._start + QUIET_SECONDS, False
        self._label, self._done = "Fitting", 0.0

    def note(self, label: str, done: float) -> None:
        self._label, self._done = label, done

    def look(self) -> None:
        if (now := time.monotonic()) < self._due:
            return
        if _is_overtaken():
            raise Overtaken
        self._due, self._is_shown = now + LOOK_EVERY, True
        self._bar.progress(self._done, f"{self._label}… {now - self._start:.0f} s")

    def clear(self) -> None:
        if self._is_shown:
            self._bar.empty()


def _is_overtaken() -> bool:
    """Streamlit lets no fragment interrupt a run, and has no public way to ask whether one is waiting."""
    context = get_script_run_ctx()
    requests = context.script_requests if context else None
    return requests is not None and requests._state is not ScriptRequestType.CONTINUE
