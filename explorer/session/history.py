"""Undo and redo, as two stacks of scenes."""

import time
from collections import deque
from collections.abc import Callable

from explorer.scene.scene import Scene

DEPTH = 100
BURST_SECONDS = 1.0


class History:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.past: deque[Scene] = deque(maxlen=DEPTH)
        self.future: list[Scene] = []
        self._last_change: tuple[str, float] = ("", 0.0)

    def push(self, scene: Scene, control: str = "") -> None:
        """Quick changes of one `control`, such as a held arrow key, are undone together."""
        if scene == self.scene:
            return
        last_control, last_time = self._last_change
        self._last_change = (control, time.monotonic())
        if not (control and control == last_control and time.monotonic() - last_time < BURST_SECONDS):
            self.past.append(self.scene)
        self.scene, self.future = scene, []

    def undo(self) -> None:
        if self.past:
            self.future.append(self.scene)
            self.scene, self._last_change = self.past.pop(), ("", 0.0)

    def redo(self) -> None:
        if self.future:
            self.past.append(self.scene)
            self.scene = self.future.pop()

    def forget(self, unwanted: Callable[[Scene], bool]) -> None:
        self.past = deque((scene for scene in self.past if not unwanted(scene)), maxlen=DEPTH)
        self.future = [scene for scene in self.future if not unwanted(scene)]
