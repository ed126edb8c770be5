"""Run by beside.py in any checkout: prints the links of its scenes, and the CPU time of a preview."""

import json
import math
import time
from importlib import import_module
from importlib.util import find_spec
from statistics import median

from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from benchmarks.apps import POINTS, scene_of
from explorer.formats.links import pack
from explorer.picture.wire import dumps
from explorer.scene.models import CATALOGUE
from explorer.views.topics import topic_of

VIEWS = {
    "LDA": "generative",
    "QDA": "generative",
    "Logistic regression": "discriminative",
    "Kernel SVM": "margins",
    "Nearest neighbours": "margins",
}


def preview_milliseconds() -> float:
    layer = "editing" if find_spec("explorer.editing") else "session"
    preview, times = import_module(f"explorer.{layer}.preview").preview, []
    for step in range(200):
        move = {"do": "move", "id": 0, "to": [math.cos(step / 9), math.sin(step / 9)]}
        body = dumps({"scene": scene_of("generative"), "actions": [move]}).encode()
        start = time.process_time()
        preview(body)
        times.append(time.process_time() - start)
    return 1000 * median(times)


if __name__ == "__main__":
    scenes = {name: scene_of(view).replaced(model=CATALOGUE[name]) for name, view in VIEWS.items()}
    scenes["3D"] = scene_of("generative", POINTS.replaced(dimensions=3))
    links = {name: f"{topic_of(scene).name}?scene={pack(scene)}" for name, scene in scenes.items()}
    with threadpool_limits(1):  # idle BLAS threads spin, which would count as CPU time
        print(json.dumps({"links": links, "preview": preview_milliseconds()}))
