"""In Chromium: how soon and how often the picture follows a drag, a live slider and an ordinary widget."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import median

from playwright.sync_api import Browser, FloatRect, Locator

from benchmarks.apps import (
    BASELINE,
    CONFIGURED_BASELINE,
    FOLD,
    OURS,
    POINTS,
    SLIDER,
    Server,
    running,
    scene_of,
)
from benchmarks.fits import cpu_milliseconds, overlapping_classes
from benchmarks.report import judged, table
from benchmarks.tab import Tab, chromium, described, new_profile
from classifiers import Perceptron
from explorer.scene.models import CATALOGUE
from explorer.scene.scene import Scene
from tests.browser.driver import open_scene, pixel_of, points

Pixel = tuple[float, float]
Route = Callable[[int], Pixel]  # where the pointer is after so many moves
Row = tuple[str, str, str]

WARM_UP = 2
PAUSE_MILLISECONDS = 300  # lets the server finish what it does after a rerun
RADIUS = 40
STRIDE = 10
MOST_BYTES = 50_000


@dataclass(frozen=True)
class Scale:
    inputs: int
    seconds: float


@dataclass(frozen=True)
class Gesture:
    rate: float
    milliseconds: float
    size: int


@dataclass(frozen=True)
class Widget:
    milliseconds: float
    cpu_milliseconds: float
    size: float


def run(quick: bool) -> str:
    scale = Scale(inputs=2, seconds=1) if quick else Scale(inputs=15, seconds=4)
    with chromium() as browser:
        with running(BASELINE) as server:
            baseline = _widget(browser, server, scale)
        with running(CONFIGURED_BASELINE) as server:
            configured = _widget(browser, server, scale)
        with running(OURS) as server:
            ours = _widget(browser, server, scale)
            gesture = partial(_gesture, browser, server, scale)
            drags = {
                f"Drag a point, {name}": gesture(scene_of(view).replaced(model=CATALOGUE[name]), _round_point)
                for name, view in (
                    ("LDA", "generative"),
                    ("QDA", "generative"),
                    ("Logistic regression", "discriminative"),
                )
            }
            drags["Drag Fisher's dial"] = gesture(scene_of("dial"), _round_handle)
            solid = gesture(scene_of("generative", POINTS.replaced(dimensions=3)), _along_slider)
        rows = [
            *_baseline_rows(BASELINE.name, baseline),
            *_baseline_rows(CONFIGURED_BASELINE.name, configured),
            *(row for name, drag in drags.items() for row in _drag_rows(name, drag, baseline)),
            *_widget_rows(ours, baseline),
            ("Live slider in 3D", f"{solid.rate:.1f} updates a second", judged("≥ 5", solid.rate >= 5)),
            _size_row("Largest 2D preview", max(drag.size for drag in drags.values())),
            _size_row("2D update by a widget", ours.size),
            _perceptron_row(baseline),
        ]
        return f"{table(('What, at 300 points', 'Measured', 'Target'), rows)}\n\n{described(browser)}"


def _widget(browser: Browser, server: Server, scale: Scale) -> Widget:
    """Sets Streamlit's slider to new values, each by a click on its track."""
    with new_profile(browser) as profile:
        tab = Tab(profile)
        tab.open(server.entrance())
        if server.app is OURS:
            tab.page.get_by_text(FOLD).click()
        slider = tab.page.get_by_test_id("stSlider").filter(has_text=SLIDER)
        thumb = slider.get_by_role("slider")

        def change(step: int) -> float:
            slider.scroll_into_view_if_needed()
            track, (_, y) = _box(slider), _centre(thumb)
            # The two halves take turns, so that no click lands on the thumb.
            share = 0.1 + 0.35 * (step % 2 + step / (WARM_UP + scale.inputs))
            tab.page.mouse.click(track["x"] + share * track["width"], y)
            milliseconds = tab.input_to_paint()
            tab.rest()
            tab.page.wait_for_timeout(PAUSE_MILLISECONDS)
            return milliseconds

        slider.wait_for()
        tab.rest()
        for step in range(WARM_UP):
            change(step)
        cpu, size = server.cpu_seconds(), tab.socket_bytes
        times = [change(WARM_UP + step) for step in range(scale.inputs)]
        cpu, size = server.cpu_seconds() - cpu, tab.socket_bytes - size
        return Widget(median(times), 1000 * cpu / len(times), size / len(times))


def _gesture(
    browser: Browser, server: Server, scale: Scale, scene: Scene, route_in: Callable[[Tab], Route]
) -> Gesture:
    """With the button held: single moves that each wait for their picture, then moves without a pause."""
    with new_profile(browser) as profile:
        tab = Tab(profile)
        open_scene(tab.page, server.address, scene)
        tab.rest()
        route, mouse = route_in(tab), tab.page.mouse
        mouse.move(*route(0))
        mouse.down()
        tab.page.wait_for_timeout(PAUSE_MILLISECONDS)
        times = []
        for step in range(1, 1 + WARM_UP + scale.inputs):
            mouse.move(*route(step))
            times.append(tab.input_to_paint())
        before, start = tab.paints(), time.monotonic()
        while time.monotonic() - start < scale.seconds:
            # In strides: asked for one by one, moves come only every second frame, unlike a mouse's.
            mouse.move(*route(step := step + STRIDE), steps=STRIDE)
        rate = (tab.paints() - before) / (time.monotonic() - start)
        mouse.up()
        size = max(entry["decodedBodySize"] for entry in tab.fetched("/preview"))
        return Gesture(rate, median(times[WARM_UP:]), size)


def _round_point(tab: Tab) -> Route:
    x, y, _ = min(points(tab.page).values(), key=lambda point: math.hypot(*point[:2]))
    return _loop_from(*pixel_of(tab.page, x, y))


def _round_handle(tab: Tab) -> Route:
    return _loop_from(*_centre(tab.page.get_by_test_id("stage").locator(".handle").first))


def _loop_from(x: float, y: float) -> Route:
    """A circle whose steps never come back to the same place, where a cached fit would be waiting."""
    return lambda step: (x + RADIUS * math.sin(step / 5), y + RADIUS * (1 - math.cos(step / 5)))


def _along_slider(tab: Tab) -> Route:
    track = tab.page.get_by_test_id("stage").locator("input[type=range]").first
    (x, y), width = _centre(track), _box(track)["width"]
    # To and fro at a steady speed, so that every move gives the slider a new value.
    return lambda step: (x + 0.25 * width * math.asin(math.sin(step * math.pi / 30)), y)


def _box(element: Locator) -> FloatRect:
    box = element.bounding_box()
    if box is None:
        raise LookupError(f"{element} is not on the screen.")
    return box


def _centre(element: Locator) -> Pixel:
    box = _box(element)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def _baseline_rows(name: str, widget: Widget) -> list[Row]:
    return [
        (f"{name}: input to paint", f"{widget.milliseconds:.0f} ms", ""),
        (f"{name}: per change", f"{widget.cpu_milliseconds:.0f} ms of CPU, {widget.size / 1000:.0f} kB", ""),
    ]


def _drag_rows(name: str, drag: Gesture, baseline: Widget) -> list[Row]:
    return [
        (name, f"{drag.rate:.0f} updates a second", judged("≥ 30", drag.rate >= 30)),
        _ratio_row(f"{name}: input to paint", drag.milliseconds, baseline.milliseconds, 8),
    ]


def _widget_rows(ours: Widget, baseline: Widget) -> list[Row]:
    return [
        _ratio_row("Ordinary widget: input to paint", ours.milliseconds, baseline.milliseconds, 3),
        _ratio_row("Ordinary widget: server CPU", ours.cpu_milliseconds, baseline.cpu_milliseconds, 6),
    ]


def _ratio_row(name: str, ours: float, baseline: float, target: int) -> Row:
    ratio = baseline / ours
    return (
        name,
        f"{ours:.0f} ms, {ratio:.1f}× less than the baseline",
        judged(f"≥ {target}×", ratio >= target),
    )


def _size_row(name: str, size: float) -> Row:
    return name, f"{size / 1000:.1f} kB", judged(f"≤ {MOST_BYTES // 1000} kB", size <= MOST_BYTES)


def _perceptron_row(baseline: Widget) -> Row:
    model = Perceptron()
    (spent,) = cpu_milliseconds([partial(model.fit, *overlapping_classes(POINTS.size))], 1)
    name = f"Perceptron spends {model.n_updates_:,} updates, not separable"
    return name, f"{spent:.0f} ms", judged("≤ the baseline's input to paint", spent <= baseline.milliseconds)
