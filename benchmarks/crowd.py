"""Many visitors at once: their arrival, their changes, and the files that they upload."""

import asyncio
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Self

import numpy as np
import pandas as pd
from websockets.exceptions import ConnectionClosed

from benchmarks.apps import Server
from benchmarks.fits import overlapping_classes
from benchmarks.visitor import Visitor, WrongAnswer

CLASS_SIZE = 120
PERIOD = 5.0  # seconds between one visitor's changes
PATIENCE = 15.0  # after which a change is an error, and its visitor leaves
TARGET_P95 = 0.25


@dataclass(frozen=True)
class Change:
    due: float
    seconds: float  # infinite if it failed


def percentile(changes: Sequence[Change], share: float) -> float:
    """By nearest rank, so that failed changes count as the slowest."""
    return sorted(change.seconds for change in changes)[math.ceil(share * len(changes)) - 1]


def errors(changes: Sequence[Change]) -> int:
    return sum(math.isinf(change.seconds) for change in changes)


def in_words(seconds: float) -> str:
    return f"{1000 * seconds:,.0f} ms" if math.isfinite(seconds) else f"no answer in {PATIENCE:.0f} s"


class Crowd:
    """Visitors are dealt to the servers in turn and stay there, as behind a sticky proxy."""

    def __init__(self, *servers: Server) -> None:
        self.visitors: list[Visitor] = []
        self._servers = servers
        self._seeds: Iterator[int] = count()
        self._random = np.random.RandomState(0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for visitor in self.visitors:
            visitor.leave()

    async def grow_to(self, size: int) -> None:
        while len(self.visitors) < size:
            servers = self._servers[: size - len(self.visitors)]
            self.visitors += await asyncio.gather(*(Visitor.arrive(s, next(self._seeds)) for s in servers))

    async def keep_changing(self, size: int, rounds: int) -> list[Change]:
        """Each of `size` visitors makes a change once a period, give or take a tenth, at their own phase."""
        await self.grow_to(size)
        phases = self._random.uniform(0, 1, (size, 1)) + self._random.uniform(0, 0.1, (size, rounds))
        moments = time.monotonic() + PERIOD * (phases + np.arange(rounds))
        each = await asyncio.gather(*map(self._change_at, self.visitors[:size], moments.tolist()))
        return [change for changes in each for change in changes]

    async def _change_at(self, visitor: Visitor, moments: list[float]) -> list[Change]:
        """Times run from when a change was due, so a server that falls behind is not let off."""
        changes = []
        try:
            for due in moments:
                await asyncio.sleep(due - time.monotonic())
                await asyncio.wait_for(visitor.change(), due + PATIENCE - time.monotonic())
                changes.append(Change(due, time.monotonic() - due))
        except (TimeoutError, ConnectionClosed, WrongAnswer):
            visitor.leave()
            self.visitors.remove(visitor)
        return changes + [Change(due, math.inf) for due in moments[len(changes) :]]


async def change_in_turn(visitors: Sequence[Visitor], changes: int) -> None:
    """One change after another, with no pause."""
    for number in range(changes):
        await asyncio.wait_for(visitors[number % len(visitors)].change(), PATIENCE)


def csv_file(rows: int, edition: int = 0) -> bytes:
    """Two features and a label. Editions differ in a column's name, so each is read and fitted anew."""
    return f"width {edition},height,class\n".encode() + _csv_rows(rows)


@cache
def _csv_rows(rows: int) -> bytes:
    X, y = overlapping_classes(rows)
    frame = pd.DataFrame(X.round(4)).assign(label=np.array(["a", "b"])[y])
    return frame.to_csv(header=False, index=False).encode()
