"""How many visitors one process and two hold at the target p95, and what a thousand would need."""

import asyncio
import math
import time
from contextlib import ExitStack
from dataclasses import dataclass

from benchmarks.apps import OURS, running
from benchmarks.crowd import PERIOD, TARGET_P95, Crowd, change_in_turn, errors, in_words, percentile
from benchmarks.report import SHARED_CORES, table

AUDIENCE = 1000
HEADROOM = 0.75  # the share of what a process held that is planned for
SAMPLE_CHANGES = 60


@dataclass(frozen=True)
class Scale:
    trials: int
    rounds: int
    most_per_process: int


@dataclass(frozen=True)
class Capacity:
    processes: int
    held: int
    megabytes: float  # of the largest process, with the most visitors that were tried
    trials: str


def run(quick: bool) -> str:
    scale = Scale(2, rounds=1, most_per_process=12) if quick else Scale(4, rounds=2, most_per_process=500)
    found = [asyncio.run(_search(processes, scale)) for processes in (1, 2)]
    held = f"Visitors held at p95 ≤ {in_words(TARGET_P95)}"
    rows = [(each.processes, each.held, f"{each.megabytes:.0f} MB", each.trials) for each in found]
    header = ("Processes", held, "Memory of a process", "Visitors tried, and their p95")
    return f"{table(header, rows)}\n\n{_sizing(found[-1])} {SHARED_CORES}"


async def _search(processes: int, scale: Scale) -> Capacity:
    """Bisects between no visitors and as many as would keep every process busy all the time."""
    with ExitStack() as stack:
        servers = [stack.enter_context(running(OURS)) for _ in range(processes)]
        crowd = stack.enter_context(Crowd(*servers))
        await crowd.grow_to(processes)
        start = time.monotonic()
        await change_in_turn(crowd.visitors, SAMPLE_CHANGES)
        saturating = int(PERIOD * SAMPLE_CHANGES / (time.monotonic() - start))
        held, too_many, trials = 0, processes * min(saturating, scale.most_per_process), []
        for _ in range(scale.trials):
            size = math.ceil((held + too_many) / 2)
            changes = await crowd.keep_changing(size, scale.rounds)
            p95, failed = percentile(changes, 0.95), errors(changes)
            held, too_many = (size, too_many) if p95 <= TARGET_P95 and not failed else (held, size)
            trials.append(f"{size}: {in_words(p95)}" + (f" and {failed} errors" if failed else ""))
        return Capacity(processes, held, max(server.megabytes() for server in servers), "; ".join(trials))


def _sizing(measured: Capacity) -> str:
    each = measured.held / measured.processes
    planned = math.floor(HEADROOM * each)
    if not planned:
        return "Too few visitors were held to work out a sizing."
    processes = math.ceil(AUDIENCE / planned)
    return (
        f"Each of {measured.processes} processes held {each:.0f} visitors. Planning for {HEADROOM:.0%} of "
        f"that, {AUDIENCE:,} visitors need ⌈{AUDIENCE:,} / {planned}⌉ = {processes} processes with a core "
        f"each, and {processes * measured.megabytes / 1000:.1f} GB of memory before any uploads."
    )
