"""A Chromium tab with a stopwatch in it, which times our app and the baseline alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, WebSocket, sync_playwright

from tests.browser.driver import launch

STOPWATCH = Path(__file__).parent / "stopwatch.js"
POLL_MILLISECONDS = 50


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


def new_profile(browser: Browser) -> BrowserContext:
    """A visitor with an empty cache."""
    profile = browser.new_context(viewport={"width": 1280, "height": 720})
    profile.set_default_timeout(60_000)
    profile.add_init_script(path=STOPWATCH)
    return profile


def described(browser: Browser) -> str:
    return f"Headless Chromium {browser.version} at 1280×720, with software rendering, on the server's cores."


class Tab:
    def __init__(self, profile: BrowserContext) -> None:
        self.page = profile.new_page()
        self.socket_bytes = 0
        self.page.on("websocket", self._listen)

    def _listen(self, socket: WebSocket) -> None:
        socket.on("framereceived", self._count)

    def _count(self, frame: bytes | str) -> None:
        self.socket_bytes += len(frame)

    def open(self, address: str) -> float:
        """The milliseconds from the start of navigation to the first picture."""
        self.page.goto(address)
        return self._wait_for("stopwatch.paints[0]")

    def rest(self) -> None:
        """Waits until Plotly has drawn the picture at rest, which on the stage follows the canvas."""
        self.page.wait_for_selector(".js-plotly-plot .main-svg", state="attached")
        self.page.wait_for_selector('[data-drawn="canvas"]', state="detached")

    def input_to_paint(self) -> float:
        """The milliseconds from the pointer's last act to the next picture, which it waits for."""
        return self._wait_for("stopwatch.paints.find((time) => time > stopwatch.input) - stopwatch.input")

    def paints(self) -> int:
        return int(self.page.evaluate("stopwatch.paints.length"))

    def fetched(self, name: str = "") -> list[dict[str, Any]]:
        """The browser's timing entry for each request with `name` in its address."""
        entries = self.page.evaluate("performance.getEntries().map((entry) => entry.toJSON())")
        return [entry for entry in entries if "transferSize" in entry and name in entry["name"].lower()]

    def _wait_for(self, expression: str) -> float:
        return float(self.page.wait_for_function(expression, polling=POLL_MILLISECONDS).json_value())
