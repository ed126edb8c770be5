"""The engine in the browser, hosted and on the static site, beside the server's."""

import gzip
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.apps import FOLD, OURS, SLIDER, own_scene, running, scene_of
from benchmarks.gestures import (
    FULL,
    PAUSE_MILLISECONDS,
    QUICK,
    WARM_UP,
    Gesture,
    Scale,
    box_of,
    follow,
    round_point,
)
from benchmarks.interaction import Row, widget_change
from benchmarks.report import judged, table
from benchmarks.tab import Tab, chromium, described, new_profile
from explorer.scene.models import CATALOGUE
from tests.browser.driver import open_scene, settled
from tests.browser.static_site import SUB_PATH, build, hosted, live

DELAY = {"offline": False, "latency": 100, "downloadThroughput": -1, "uploadThroughput": -1}
MODELS = {"LDA": "generative", "QDA": "generative", "Logistic regression": "discriminative"}


def run(quick: bool) -> str:
    scale = QUICK if quick else FULL
    with TemporaryDirectory() as folder, chromium() as browser:
        build(Path(folder))
        with hosted(Path(folder)) as site, running(OURS) as plain, running(OURS, has_runtime=True) as full:
            rows = []
            for name in MODELS:
                route = _drag(browser, plain.address, name, scale, settled)
                rows.append((f"Drag, {name}: the preview route", f"{route.rate:.0f} a second", ""))
                for host, address, wait in (("hosted", full.address, _taken_over), ("static", site, _kept)):
                    rows.append(
                        _drag_row(f"Drag, {name}: {host}", _drag(browser, address, name, scale, wait), route)
                    )
            theirs, ours = widget_change(browser, plain, scale).milliseconds, _control(browser, site, scale)
            rows.append(
                (
                    "Static: a control, input to paint",
                    f"{ours:.0f} ms, against {theirs:.0f}",
                    judged("half", 2 * ours <= theirs),
                )
            )
            rows += _visit_rows(browser, plain.address, site, visits=1 if quick else 3)
        size = _download(Path(folder) / SUB_PATH) / 1e6
        rows.append(("The engine's download, gzipped", f"{size:.2f} MB", judged("≤ 12 MB", size <= 12)))
        return f"{table(('What, at 300 points', 'Measured', 'Target'), rows)}\n\n{described(browser)}"


def _taken_over(page: Page) -> None:
    page.wait_for_selector('.stage[data-engine="browser"]')


def _kept(page: Page) -> None:
    live(page)
    page.wait_for_function("navigator.serviceWorker.controller")


def _drag(browser: Browser, address: str, model: str, scale: Scale, wait: Callable[[Page], None]) -> Gesture:
    with new_profile(browser) as profile:
        tab = Tab(profile)
        network = profile.new_cdp_session(tab.page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", DELAY)
        open_scene(tab.page, address, scene_of(MODELS[model]).replaced(model=CATALOGUE[model]))
        wait(tab.page)
        return follow(tab, scale, round_point)


def _drag_row(name: str, drag: Gesture, route: Gesture) -> Row:
    ratio = drag.rate / route.rate
    verdicts = judged("≥ 40", drag.rate >= 40), judged("≥ 4×", ratio >= 4), judged("none", not drag.requests)
    return name, f"{drag.rate:.0f} a second, {ratio:.1f}×, {drag.requests} requests", "; ".join(verdicts)


def _control(browser: Browser, site: str, scale: Scale) -> float:
    with new_profile(browser) as profile:
        tab, times = Tab(profile), []
        open_scene(tab.page, site, own_scene(0))
        _kept(tab.page)
        tab.page.get_by_text(FOLD).click()
        slider = tab.page.get_by_role("slider", name=SLIDER)
        for step in range(WARM_UP + scale.inputs):
            slider.scroll_into_view_if_needed()
            track, share = box_of(slider), 0.2 + 0.35 * (step % 2 + step / (WARM_UP + scale.inputs))
            tab.page.mouse.click(track["x"] + share * track["width"], track["y"] + track["height"] / 2)
            times.append(tab.input_to_paint())
            tab.rest()
            tab.page.wait_for_timeout(PAUSE_MILLISECONDS)
        return median(times[WARM_UP:])


def _visit_rows(browser: Browser, app: str, site: str, visits: int) -> list[Row]:
    times, returns = [], []
    for _ in range(visits):
        with new_profile(browser) as profile:
            theirs = Tab(profile).open(f"{app}/generative")
        with new_profile(browser) as profile:
            tab = Tab(profile)
            first = tab.open(f"{site}/generative/")
            live(tab.page)
            times.append((theirs, first, tab.page.evaluate("performance.now()")))
            _kept(tab.page)
            profile.set_offline(True)  # so whatever the page needs must have been kept
            tab.open(f"{site}/generative/")
            live(tab.page)
            returns.append(tab.page.evaluate("performance.now()"))
    theirs, first, ready = (median(column) for column in zip(*times, strict=True))
    return [
        (
            "Static, first visit: first picture",
            f"{first:,.0f} ms, against {theirs:,.0f}",
            judged("no later", first <= theirs),
        ),
        (
            "Static, first visit: live",
            f"{ready:,.0f} ms, {ready / theirs:.1f}× the app's picture",
            judged("≤ 3×", ready <= 3 * theirs),
        ),
        ("Static, return with the network off: live", f"{median(returns):,.0f} ms", ""),
    ]


def _download(site: Path) -> int:
    files = [*site.glob("runtime-*/*"), *site.glob("app-*/engine.bin")]
    return sum(
        path.stat().st_size if path.suffix == ".bin" else len(gzip.compress(path.read_bytes()))
        for path in files
    )
