"""Undo and redo, as two stacks of moments."""

import time
from collections import deque
from collections.abc import Callable

from explorer.scene.choices import Moment

DEPTH = 100
BURST_SECONDS = 1.0


class History:
    def __init__(self, moment: Moment) -> None:
        self.present = moment
        self.past: deque[Moment] = deque(maxlen=DEPTH)
        self.future: list[Moment] = []
        self._last_change: tuple[str, float] = ("", 0.0)

    def push(self, moment: Moment, control: str = "") -> None:
        """Quick changes of one `control`, such as a held arrow key, are undone together."""
        if moment == self.present:
            return
        last_control, last_time = self._last_change
        self._last_change = (control, time.monotonic())
        if not (control and control == last_control and time.monotonic() - last_time < BURST_SECONDS):
            self.past.append(self.present)
        self.present, self.future = moment, []

    def undo(self) -> None:
        if self.past:
            self.future.append(self.present)
            self.present, self._last_change = self.past.pop(), ("", 0.0)

    def redo(self) -> None:
        if self.future:
            self.past.append(self.present)
            self.present = self.future.pop()

    def forget(self, unwanted: Callable[[Moment], bool]) -> None:
        self.past = deque((moment for moment in self.past if not unwanted(moment)), maxlen=DEPTH)
        self.future = [moment for moment in self.future if not unwanted(moment)]
