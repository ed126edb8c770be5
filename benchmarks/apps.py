"""The apps that are measured, the scene that they show, and what their servers use."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from explorer.formats.links import pack
from explorer.scene.scene import Scene
from explorer.scene.sources import Sampled
from explorer.views.topics import opening_scene, view_called
from tests.browser.driver import ROOT, serve

# Both apps have this slider, and each of its values gives other data and another fit.
SLIDER = "Label noise"
FOLD = "More about the data"
POINTS = Sampled(size=300, means=((-1.5, -0.5), (1.5, 0.5)))


@dataclass(frozen=True)
class App:
    name: str
    script: Path
    folder: Path  # Streamlit reads its configuration from where it is started


_BASELINE_SCRIPT = Path(__file__).parent / "baseline" / "app.py"
OURS = App("Boundary Explorer", ROOT / "app.py", ROOT)
BASELINE = App("Baseline", _BASELINE_SCRIPT, _BASELINE_SCRIPT.parent)
CONFIGURED_BASELINE = App("Baseline with our configuration", _BASELINE_SCRIPT, ROOT)


def scene_of(view: str, data: Sampled = POINTS) -> Scene:
    return opening_scene(view_called(view)).replaced(data=data)


def own_scene(seed: int) -> Scene:
    """LDA on points that no other seed shares, so that one visitor's fit is never cached for another."""
    return scene_of("generative", POINTS.replaced(seed=seed))


@dataclass(frozen=True)
class Server:
    app: App
    address: str
    process: psutil.Process

    def entrance(self, seed: int = 0) -> str:
        """The address of the page with the slider."""
        path = f"generative?scene={pack(own_scene(seed))}" if self.app is OURS else ""
        return f"{self.address}/{path}"

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6


@contextmanager
def running(app: App, has_runtime: bool = False) -> Iterator[Server]:
    command = [sys.executable, "-m", "streamlit", "run", str(app.script)]
    # By default the baseline's page would report to Streamlit's makers.
    offline = ("--browser.gatherUsageStats", "false")
    with serve(*offline, command=command, folder=app.folder, has_runtime=has_runtime) as (address, process):
        yield Server(app, address, psutil.Process(process.pid))
