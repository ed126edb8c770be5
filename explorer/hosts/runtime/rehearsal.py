"""What runs in the engine before a snapshot is taken, and what finds the modules that it needs later."""

import gc
import importlib
import json
import sys

from explorer.formats.lesson import forget_lessons, lessons
from explorer.formats.prose import as_html
from explorer.picture.wire import dumps
from explorer.session.commands import obey
from explorer.session.home import teaser_visit
from explorer.session.sharing import sharing
from explorer.session.state import stage_state
from explorer.session.visit import Visit
from explorer.views.render import draw

from . import in_worker


def warm_up() -> None:
    """Builds the validators that any visit needs. Nothing of a course is here yet, so none is remembered."""
    visit = teaser_visit()
    move = {"do": "move", "id": 0, "to": [0, 0]}
    obey(visit, move)
    evaluation = visit.evaluation()
    dumps(stage_state(visit, evaluation, draw(evaluation)))
    in_worker.preview(dumps({"scene": visit.scene, "actions": [move]}))
    forget_lessons()
    importlib.invalidate_caches()
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def imported_before_and_after() -> str:
    """The files of the modules imported so far, and then also of those that all but an upload needs."""
    before, visit = _imported(), Visit()
    lessons()  # and with them every page
    as_html("$x$ &amp; <http://localhost/>", is_markdown=True)
    sharing(visit, "http://localhost/", with_table=False)
    importlib.import_module("tomli_w")
    return json.dumps([before, _imported()])


def _imported() -> list[str]:
    paths = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
    return [path.removeprefix("/engine/") for path in paths if path]
