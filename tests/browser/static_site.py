"""Builds the static site, and serves it from a plain file server under a sub-path."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page

from tests.browser.driver import ROOT, free_port, settled, wait_until_up

SUB_PATH = "courses/ml"


def build(root: Path, *options: str | Path) -> None:
    command = [sys.executable, "-c", "import launch; launch.main()", "site", root / SUB_PATH, *options]
    subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def hosted(root: Path, port: int | None = None) -> Iterator[str]:
    port = port or free_port()
    command = [sys.executable, "-m", "http.server", str(port), "--bind", "127.0.0.1"]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            wait_until_up(f"http://127.0.0.1:{port}", server, path="")
            yield f"http://127.0.0.1:{port}/{SUB_PATH}"
        finally:
            server.kill()


def live(page: Page) -> None:
    """Waits until the picture is the browser's own engine's."""
    page.wait_for_selector('html[data-engine="ready"]', state="attached")
    settled(page)
