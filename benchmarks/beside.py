"""This checkout beside another, which BENCHMARK_BESIDE names. They take turns, so a slow spell slows both."""

import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser

from benchmarks.apps import BASELINE, OURS, App, Server, running
from benchmarks.gestures import Route, Scale, along_slider, follow, round_point
from benchmarks.interaction import widget_change
from benchmarks.report import table
from benchmarks.starting import Figures, app_start, site_start, started_site
from benchmarks.tab import Tab, chromium, described, new_profile
from tests.browser.driver import ROOT, settled

VARIABLE = "BENCHMARK_BESIDE"
SURVEY = Path(__file__).parent / "survey.py"
SOLID = "3D"


@dataclass(frozen=True)
class Checkout:
    folder: Path
    server: Server
    site: str

    def survey(self) -> dict[str, Any]:
        command, environment = [sys.executable, str(SURVEY)], os.environ | {"PYTHONPATH": str(self.folder)}
        return dict(json.loads(subprocess.check_output(command, cwd=self.folder, env=environment)))


def run(quick: bool) -> str:
    folders = [ROOT, Path(os.environ.get(VARIABLE, ROOT))]
    scale, found = (
        Scale(inputs=5, seconds=1 if quick else 2.5),
        defaultdict[str, list[list[float]]](lambda: [[], []]),
    )
    with ExitStack() as held, chromium() as browser:
        baseline = held.enter_context(running(BASELINE))
        checkouts = [
            Checkout(
                each,
                held.enter_context(running(App(OURS.name, each / "app.py", each))),
                started_site(each, held),
            )
            for each in folders
        ]
        for checkout in checkouts:  # a server's first visitor is not timed
            app_start(browser, checkout.server.address)
        for _ in range(1 if quick else 5):
            surveys = [checkout.survey() for checkout in checkouts]
            for measure in _measures(browser, scale, baseline, list(surveys[0]["links"])):
                for column, pair in enumerate(zip(checkouts, surveys, strict=True)):
                    for name, figure in measure(*pair).items():
                        found[name][column].append(figure)
        rows = [
            (name, f"{median(ours):,.1f}", f"{median(theirs):,.1f}", f"{median(ours) / median(theirs):.2f}")
            for name, (ours, theirs) in found.items()
        ]
        return f"{table(['What', 'This checkout', 'The other', 'Ratio'], rows)}\n\n{described(browser)}"


def _measures(
    browser: Browser, scale: Scale, baseline: Server, names: list[str]
) -> list[Callable[[Checkout, dict[str, Any]], Figures]]:
    def rate(address: str, route_in: Callable[[Tab], Route]) -> float:
        with new_profile(browser) as profile:
            (tab := Tab(profile)).page.goto(address)
            settled(tab.page)
            return follow(tab, replace(scale, inputs=1), route_in).rate

    def gesture(name: str) -> Callable[[Checkout, dict[str, Any]], Figures]:
        what, route_in = (
            ("A slider in 3D", along_slider) if name == SOLID else (f"A drag, {name}", round_point)
        )
        return lambda checkout, survey: {
            f"{what} (pictures a second)": rate(
                f"{checkout.server.address}/{survey['links'][name]}", route_in
            )
        }

    def widget(checkout: Checkout, survey: dict[str, Any]) -> Figures:
        ours = widget_change(
            browser, checkout.server, scale, f"{checkout.server.address}/{survey['links']['LDA']}"
        )
        return {
            "An ordinary widget (ms)": ours.milliseconds,
            "An ordinary widget (times quicker than the baseline)": widget_change(
                browser, baseline, scale
            ).milliseconds
            / ours.milliseconds,
        }

    return [
        lambda checkout, _: app_start(browser, checkout.server.address),
        lambda checkout, _: site_start(browser, checkout.site),
        lambda _, survey: {"A preview, LDA (ms of CPU)": survey["preview"]},
        *map(gesture, names),
        widget,
    ]
