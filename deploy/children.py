"""Programs that are kept running until they are told to stop."""

import logging
import os
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

RESTART_GAP = 5.0  # seconds between starts, so that a program that cannot run does not spin
STOP_PATIENCE = 10.0


class Child:
    def __init__(self, name: str, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self.name, self._command, self._environment = name, command, environment
        self._start()

    def _start(self) -> None:
        self._started = time.monotonic()
        # A process group of its own lets nginx's workers be ended even if their master is gone.
        self._process = subprocess.Popen(
            self._command, env=self._environment, stdin=subprocess.DEVNULL, start_new_session=True
        )

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def revive(self) -> None:
        if time.monotonic() - self._started < RESTART_GAP or self.is_running:
            return
        code = self._process.returncode
        logging.getLogger(__name__).warning("%s ended with code %s. Starting it again.", self.name, code)
        self._kill_group()
        self._start()

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def finish(self, deadline: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(deadline - time.monotonic(), 0))
        self._kill_group()
        self._process.wait()

    def _kill_group(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)


def stop_all(children: Sequence[Child]) -> None:
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + STOP_PATIENCE
    for child in children:
        child.finish(deadline)
