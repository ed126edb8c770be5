"""How soon the app has drawn, and the site is live."""

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.report import table
from benchmarks.slow_link import slow_link
from benchmarks.tab import Tab, chromium, described, new_profile
from tests.browser.driver import ROOT, serve
from tests.browser.static_site import SUB_PATH, hosted, live

MEGABITS, DELAY = 20, 0.05
Figures = dict[str, float]

NOTE_WHEN_LIVE = """new MutationObserver(() => {
  if (document.documentElement.dataset.engine === "ready") window.liveAt ??= performance.now();
  if (document.querySelector('[data-drawn="plotly"]')) window.drawnAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-engine", "data-drawn"] });"""


def run(quick: bool) -> str:
    with ExitStack() as held, chromium() as browser:
        app, site = held.enter_context(serve())[0], started_site(ROOT, held)
        app_start(browser, app)  # a server's first visitor is not timed
        turns = [app_start(browser, app) | site_start(browser, site) for _ in range(1 if quick else 3)]
        rows = [(name, f"{median(turn[name] for turn in turns):,.1f}") for name in turns[0]]
        return f"{table(['What', 'Measured'], rows)}\n\n{described(browser)}"


def started_site(checkout: Path, held: ExitStack) -> str:
    root = Path(held.enter_context(TemporaryDirectory()))
    command = [sys.executable, "-c", "import launch; launch.main()", "site", str(root / SUB_PATH)]
    subprocess.run(command, cwd=checkout, check=True, stdout=subprocess.DEVNULL)
    return held.enter_context(hosted(root))


def app_start(browser: Browser, address: str) -> Figures:
    with new_profile(browser) as profile:
        profile.add_init_script(NOTE_WHEN_LIVE)
        tab = Tab(profile)
        first = tab.open(f"{address}/generative")
        drawn = tab.page.wait_for_function("window.drawnAt", polling=100).json_value()
        return {"The app: first picture (s)": first / 1000, "The app: Plotly has drawn (s)": drawn / 1000}


def _until_live(page: Page, address: str) -> float:
    page.goto(f"{address}/generative/")
    live(page)
    return float(page.evaluate("liveAt")) / 1000


def site_start(browser: Browser, address: str) -> Figures:
    with new_profile(browser) as profile:
        profile.add_init_script(NOTE_WHEN_LIVE)
        first = _until_live(page := profile.new_page(), address)
        page.wait_for_function("navigator.serviceWorker.controller")
        profile.set_offline(True)  # so whatever the page needs must have been kept
        again = _until_live(page, address)
    with new_profile(browser) as profile, slow_link(address, MEGABITS, DELAY) as link:
        profile.add_init_script(NOTE_WHEN_LIVE)
        (page := profile.new_page()).goto(f"{link.address}/generative/")
        page.wait_for_function("window.liveAt", polling=20)
        size, slowly = link.received, page.evaluate("liveAt") / 1000
    return {
        "The site: live, on a first visit (s)": first,
        "The site: live, on a return with the network off (s)": again,
        f"The site: live, at {MEGABITS} Mbit/s with {1000 * DELAY:.0f} ms of delay (s)": slowly,
        "The site: downloaded by then, from a host that compresses nothing (MB)": size / 1e6,
    }
