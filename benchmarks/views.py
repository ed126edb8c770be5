"""What each view's first example costs to draw and encode after a point has moved."""

import time
from statistics import median

from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from benchmarks.interaction import MOST_BYTES
from benchmarks.report import judged, table
from explorer.evaluation.evaluation import Evaluation
from explorer.picture.wire import dumps, encode
from explorer.scene.scene import Scene
from explorer.session.actions import Move
from explorer.session.preview import can_preview
from explorer.views.render import draw
from explorer.views.topics import VIEWS, opening_scene

SECONDS_PER_VIEW = 1.0


def run(quick: bool) -> str:
    with threadpool_limits(1):  # idle BLAS threads spin, which would count as CPU time
        rows = [_row(name, opening_scene(view), 1 if quick else 15) for name, view in VIEWS.items()]
    return table(("View", "Points", "Refits", "CPU (ms)", "Size (kB)", "Target in 1D and 2D"), rows)


def _row(name: str, scene: Scene, repeats: int) -> tuple[object, ...]:
    start = Evaluation(scene)
    is_solid = any(len(panel.axes) == 3 for panel in draw(start).panels)  # this also warms up
    is_movable = start.data.has_axes and len(start.data.train) > 0
    times: list[float] = []
    while len(times) < repeats and sum(times) < SECONDS_PER_VIEW:
        evaluation = Evaluation(_moved(start, 0.01 * (1 + len(times))) if is_movable else scene)
        before = time.process_time()
        text = dumps(encode(draw(evaluation), evaluation.data))
        times.append(time.process_time() - before)
    size = len(text.encode())
    return (
        f"`{name}`",
        f"{len(start.data.rows):,}" + ("" if is_movable else ", none to move"),
        "live" if can_preview(start) else "on release",
        f"{1000 * median(times):.1f}",
        f"{size / 1000:.1f}",
        "" if is_solid else judged(f"≤ {MOST_BYTES // 1000} kB", size <= MOST_BYTES),
    )


def _moved(evaluation: Evaluation, share: float) -> Scene:
    """The scene with its first training point moved by a `share` of each axis."""
    to = (
        x + share * (high - low)
        for x, (low, high) in zip(evaluation.data.train.X[0], evaluation.plot.window, strict=True)
    )
    return Move(id=int(evaluation.data.train.ids[0]), to=tuple(map(float, to))).applied(evaluation)
