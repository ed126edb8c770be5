"""The engine draws the same under Pyodide as natively."""

import json
import zlib
from base64 import b64decode, b64encode
from decimal import Decimal

import numpy as np
import pytest

from explorer.formats.lesson import lessons
from explorer.formats.links import write_scene_file
from explorer.picture.wire import dumps
from explorer.session.commands import obey_queue
from explorer.session.screen import screen_of
from explorer.session.visit import Visit
from explorer.views.topics import VIEWS, examples_of
from tests.thorough import share

START = """async () => {
    const app = new URL(JSON.parse(document.documentElement.dataset.site).app, location).href;
    window.engine = (await import(`${app}hosts/site/page/engine.js`)).engine;
    await engine.call("start", ["home", "{}", "test"]);
    window.ticket = URL.createObjectURL(new Blob(["wanted"]));
}"""
OBEY = "async (queue) => JSON.stringify(await engine.call('obey', [queue], ticket))"


class BothEngines:
    def __init__(self, page, site):
        page.route("**/page/home.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
        page.goto(f"{site}/")
        page.evaluate(START)
        self.page, self.visit, self.count = page, Visit(), 0
        self.visit.token = "test"

    def differences(self, **command):
        self.count += 1
        queue = {"token": "test", "view": "", "commands": [(self.count, command)]}
        there = json.loads(self.page.evaluate(OBEY, json.dumps(queue)))["state"]
        obey_queue(self.visit, queue)
        if there["picture"]["progress"]:
            return self.differences(do="fill", on=True)
        here = json.loads(dumps(screen_of(self.visit)))["state"]
        assert not here["message"] and not here["picture"]["problem"]
        return list(differences(*(essentials(state) for state in (here, there))))


def essentials(state):
    picture = state["picture"]
    for layer in (layer for panel in picture["panels"] for layer in panel["layers"]):
        if layer["kind"] == "field":
            unpack_field(layer)
    return {"picture": picture, "lesson": state["lesson"], "message": state["message"]}


def unpack_field(layer):
    layer["strength"] = np.frombuffer(b64decode(layer["strength"]), np.uint8).astype(int)
    if readout := layer["readout"]:
        steps = np.frombuffer(zlib.decompress(b64decode(readout["values"])), "<i2")
        readout["values"] = np.cumsum(steps, dtype=np.int16).astype(int)
    if "ends" in layer:
        layer["classes"] = np.repeat(layer["classes"], np.diff(layer.pop("ends"), prepend=0))


def last_place(number):
    return 10.0 ** Decimal(str(number)).as_tuple().exponent


def differences(here, there, path=""):
    """Words must be the same. A number may have been rounded the other way."""
    if isinstance(here, dict) and isinstance(there, dict) and here.keys() == there.keys():
        for name in here:
            yield from differences(here[name], there[name], f"{path}.{name}")
    elif isinstance(here, list) and isinstance(there, list) and len(here) == len(there):
        for index, pair in enumerate(zip(here, there, strict=True)):
            yield from differences(*pair, f"{path}.{index}")
    elif isinstance(here, np.ndarray):
        # Rounding decides the class of a cell that lies right on the boundary.
        if np.mean(here != there) > 0.01 if path.endswith("classes") else np.abs(here - there).max() > 1:
            yield path
    elif here != there and not (isinstance(here, float) and is_near(here, there)):
        yield path, here, there


def is_near(here, there):
    step = min(last_place(here), last_place(there), 0.01)
    return here == pytest.approx(there, rel=1e-6, abs=max(1.01 * step, 1e-9))


def test_the_examples_and_lesson_steps_are_drawn_alike(site, page, monkeypatch):
    monkeypatch.setattr("explorer.views.drawing_time.SECONDS", 600)
    page.context.route("**/library.bin", lambda route: route.abort())  # only a file's reader may need it
    engines, found = BothEngines(page, site), {}
    for name, view in VIEWS.items():
        for title, scene in share(examples_of(view).items(), 3):
            content = b64encode(write_scene_file(scene, None, None)).decode()
            found[name, title] = engines.differences(do="open", kind="scene", content=content)
    for name, lesson in share(lessons().items(), 3):
        found[name] = engines.differences(do="control", key="lesson", value=name)
        if lesson.homework:
            found[name] = engines.differences(do="identify", text="Ab 007")
        for stop in lesson.stop_names[1:]:
            found[name, stop] = engines.differences(do="step", by=1)
    assert [f"{name}: {each[0]}"[:300] for name, each in found.items() if each] == []
