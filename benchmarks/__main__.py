"""Runs the benchmarks, and prints their results as Markdown."""

import argparse
import sys
import time
import traceback
from collections.abc import Callable

from benchmarks import (
    beside,
    capacity,
    engine,
    exporting,
    fits,
    interaction,
    judging,
    live,
    load,
    marking,
    memory,
    networks_and_trees,
    reading,
    starting,
    views,
    visits,
    worst,
)
from benchmarks.report import machine, section, with_results
from tests.browser.driver import ROOT

MANUAL = ROOT / "docs" / "performance.md"
MACHINE = "The machine"

# Each takes whether to run at a small scale.
BENCHMARKS: dict[str, tuple[str, Callable[[bool], str]]] = {
    "beside": ("Beside the last release", beside.run),
    "interaction": ("Dragging, sliding and widgets", interaction.run),
    "engine": ("The engine in the browser", engine.run),
    "starting": ("Starting", starting.run),
    "visits": ("First and return visit", visits.run),
    "views": ("Every view after a moved point", views.run),
    "judging": ("Judging a model", judging.run),
    "worst": ("The heaviest scenes", worst.run),
    "fits": ("Fits beside scikit-learn", lambda _: fits.run()),
    "trees": ("Networks and trees", networks_and_trees.run),
    "reading": ("Reading a file", lambda _: reading.run()),
    "exporting": ("Exporting a large table", exporting.run),
    "marking": ("Marking homework", marking.run),
    "load": ("A class on one process", load.run),
    "live": ("A live class", live.run),
    "memory": ("Memory", memory.run),
    "capacity": ("Visitors held, and sizing", capacity.run),
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(BENCHMARKS)}; all if none")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="run at a small scale, to check that they work")
    mode.add_argument("--write", action="store_true", help="replace their results in docs/performance.md")
    chosen = parser.parse_args()
    if unknown := [name for name in chosen.names if name not in BENCHMARKS]:
        parser.error(f"There is no benchmark called {unknown[0]}. Choose from {', '.join(BENCHMARKS)}.")
    return chosen


def main() -> None:
    chosen, failed = arguments(), []
    titles = [MACHINE, *(title for title, _ in BENCHMARKS.values())]
    if chosen.write and chosen.names:
        print("The manual's results should all come from one run on one machine.\n", file=sys.stderr)
    print(section(MACHINE, machine()), flush=True)
    if chosen.quick:
        print("A run at a small scale: its figures mean little.\n")
    for name in chosen.names or BENCHMARKS:
        title, run = BENCHMARKS[name]
        start = time.monotonic()
        try:
            body = run(chosen.quick)
        except Exception:  # the others are still worth having
            traceback.print_exc()
            failed.append(name)
            continue
        print(f"{name} took {time.monotonic() - start:.0f} s.", file=sys.stderr)
        print(section(title, body), flush=True)
        if chosen.write:
            MANUAL.write_text(
                with_results(MANUAL.read_text("utf-8"), {MACHINE: machine(), title: body}, titles), "utf-8"
            )
    if failed:
        sys.exit(f"These benchmarks failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
