"""Gives back the memory of visitors who have left, even when nobody else comes."""

import asyncio
import ctypes
import gc
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.state import SessionState

ROUNDS_PER_EXPIRY = 4
SHORTEST_PAUSE = 1.0
# A full collection holds up every visitor. So Python makes few, and a round makes one only if somebody has
# left, or if the process has used less than this share of a core.
COLLECTIONS, BUSY_SHARE = (2000, 10, 100), 0.25


@asynccontextmanager
async def housekeeping(_: st.App) -> AsyncIterator[None]:
    gc.freeze()  # what the imports made stays for good, so no collection need walk through it
    gc.set_threshold(*COLLECTIONS)
    task = asyncio.create_task(_keep_tidy())
    try:
        yield
    finally:
        task.cancel()


async def _keep_tidy() -> None:
    pause = max(st.get_option("server.disconnectedSessionTTL") / ROUNDS_PER_EXPIRY, SHORTEST_PAUSE)
    known: set[AppSession] = set()
    while True:
        before, spent = set(map(id, known)), time.process_time()
        await asyncio.sleep(pause)
        known = _release_expired(known)
        is_quiet = time.process_time() - spent < BUSY_SHARE * pause
        if before and (is_quiet or before - set(map(id, known))):
            return_memory()


def _release_expired(known: set[AppSession]) -> set[AppSession]:
    """Returns the sessions that are left. Streamlit has no public way to do any of this."""
    # Expired sessions leave Streamlit's store only when it is used, as here.
    alive = {info.session for info in Runtime.instance()._session_mgr.list_sessions()}
    for session in known - alive:
        # Letting go is not enough: Streamlit's main loop keeps hold of the last session that it served.
        session.shutdown()
        session._session_state = SessionState()  # clearing it would keep the widgets' callbacks
        session._fragment_storage.clear()
    return alive


def return_memory() -> None:
    gc.collect()
    with suppress(OSError, AttributeError):  # only glibc has this, and it hoards freed memory until asked
        ctypes.CDLL("libc.so.6").malloc_trim(0)
