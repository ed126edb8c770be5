"""In Chromium: how soon and how often the picture follows a drag, a live slider and an ordinary widget."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import median

from playwright.sync_api import Browser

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
from benchmarks.gestures import (
    FULL,
    PAUSE_MILLISECONDS,
    QUICK,
    WARM_UP,
    Gesture,
    Route,
    Scale,
    along_slider,
    box_of,
    centre_of,
    follow,
    round_handle,
    round_point,
)
from benchmarks.report import table
from benchmarks.tab import Tab, chromium, described, new_profile
from classifiers import Perceptron
from explorer.scene.models import CATALOGUE
from explorer.scene.scene import Scene
from tests.browser.driver import open_scene

Row = tuple[str, str]

FLEXIBLE = ("Linear SVM", "Kernel SVM", "Nearest neighbours")


@dataclass(frozen=True)
class Widget:
    milliseconds: float
    cpu_milliseconds: float
    size: float


def run(quick: bool) -> str:
    scale = QUICK if quick else FULL
    with chromium() as browser:
        with running(BASELINE) as server:
            baseline = widget_change(browser, server, scale)
        with running(CONFIGURED_BASELINE) as server:
            configured = widget_change(browser, server, scale)
        with running(OURS) as server:
            ours = widget_change(browser, server, scale)
            gesture = partial(gesture_in, browser, server, scale)
            drags = {
                f"Drag a point, {name}": gesture(scene_of(view).replaced(model=CATALOGUE[name]), round_point)
                for name, view in (
                    ("LDA", "generative"),
                    ("QDA", "generative"),
                    ("Logistic regression", "discriminative"),
                )
            }
            drags["Drag Fisher's dial"] = gesture(scene_of("dial"), round_handle)
            flexible = {
                name: gesture(scene_of("margins").replaced(model=CATALOGUE[name]), round_point)
                for name in FLEXIBLE
            }
            solid = gesture(scene_of("generative", POINTS.replaced(dimensions=3)), along_slider)
        rows = [
            *_baseline_rows(BASELINE.name, baseline),
            *_baseline_rows(CONFIGURED_BASELINE.name, configured),
            *(row for name, drag in drags.items() for row in _drag_rows(name, drag, baseline)),
            *(
                (f"Drag a point, {name}", f"{drag.rate:.0f} updates a second")
                for name, drag in flexible.items()
            ),
            *_widget_rows(ours, baseline),
            ("Live slider in 3D", f"{solid.rate:.1f} updates a second"),
            _size_row("Largest 2D preview", max(drag.size for drag in drags.values())),
            _size_row("2D update by a widget", ours.size),
            _perceptron_row(),
        ]
        return f"{table(('What, at 300 points', 'Measured'), rows)}\n\n{described(browser)}"


def widget_change(browser: Browser, server: Server, scale: Scale, address: str = "") -> Widget:
    """Sets Streamlit's slider to new values, each by a click on its track."""
    with new_profile(browser) as profile:
        tab = Tab(profile)
        tab.open(address or server.entrance())
        if server.app.name == OURS.name:
            tab.page.get_by_text(FOLD).click()
        slider = tab.page.get_by_test_id("stSlider").filter(has_text=SLIDER)
        thumb = slider.get_by_role("slider")

        def change(step: int) -> float:
            slider.scroll_into_view_if_needed()
            track, (_, y) = box_of(slider), centre_of(thumb)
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


def gesture_in(
    browser: Browser, server: Server, scale: Scale, scene: Scene, route_in: Callable[[Tab], Route]
) -> Gesture:
    with new_profile(browser) as profile:
        tab = Tab(profile)
        open_scene(tab.page, server.address, scene)
        return follow(tab, scale, route_in)


def _baseline_rows(name: str, widget: Widget) -> list[Row]:
    return [
        (f"{name}: input to paint", f"{widget.milliseconds:.0f} ms"),
        (f"{name}: per change", f"{widget.cpu_milliseconds:.0f} ms of CPU, {widget.size / 1000:.0f} kB"),
    ]


def _drag_rows(name: str, drag: Gesture, baseline: Widget) -> list[Row]:
    return [
        (name, f"{drag.rate:.0f} updates a second"),
        _ratio_row(f"{name}: input to paint", drag.milliseconds, baseline.milliseconds),
    ]


def _widget_rows(ours: Widget, baseline: Widget) -> list[Row]:
    return [
        _ratio_row("Ordinary widget: input to paint", ours.milliseconds, baseline.milliseconds),
        _ratio_row("Ordinary widget: server CPU", ours.cpu_milliseconds, baseline.cpu_milliseconds),
    ]


def _ratio_row(name: str, ours: float, baseline: float) -> Row:
    ratio = baseline / ours
    return (name, f"{ours:.0f} ms, {ratio:.1f}× less than the baseline")


def _size_row(name: str, size: float) -> Row:
    return name, f"{size / 1000:.1f} kB"


def _perceptron_row() -> Row:
    model = Perceptron()
    (spent,) = cpu_milliseconds([partial(model.fit, *overlapping_classes(POINTS.size))], 1)
    name = f"Perceptron spends {model.n_updates_:,} updates, not separable"
    return name, f"{spent:.0f} ms"
