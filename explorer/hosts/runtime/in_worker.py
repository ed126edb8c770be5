"""What worker.js calls. Every answer is JSON."""

import gc
import json
from collections.abc import Callable
from pathlib import Path

from explorer.editing.preview import preview_or_refusal
from explorer.picture.wire import dumps
from explorer.session import home
from explorer.session.addresses import arrive
from explorer.session.commands import obey_queue
from explorer.session.screen import screen_of
from explorer.session.sharing import sharing
from explorer.session.visit import Visit
from explorer.views.drawing_time import Watch
from explorer.views.topics import TOPICS

from .first_use import fetch_on_first_use

visit: Visit  # made by `start`: one from a snapshot would give every visitor the same identity
gc.freeze()  # what the imports made stays for good, so no collection need walk through it


def resume(install_library: Callable[[], bool]) -> None:
    """After a snapshot has been restored."""
    fetch_on_first_use(json.loads(Path("/engine/later.json").read_bytes()), install_library)


def preview(body: str) -> str:
    return preview_or_refusal(body)


def start(page: str, query: str, token: str) -> str:
    """The page has chosen the token, since it takes commands while the engine is still loading."""
    global visit
    visit = Visit()
    visit.token = token
    if page in TOPICS:
        arrive(visit, TOPICS[page], json.loads(query))
    else:
        visit.show(home.TEASER)
    return dumps(None)


def obey(queue: str, is_overtaken: Callable[[], bool], show: Callable[[float, str], object]) -> str:
    obey_queue(visit, json.loads(queue))
    return dumps(screen_of(visit, Watch(is_overtaken, show, fills_in=True)))


def share(page_address: str, with_table: str) -> str:
    return dumps(sharing(visit, page_address, bool(with_table)))
