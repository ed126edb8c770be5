"""How reading a file grows with its length, and what it costs beside pandas told the right options."""

import io
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from datasets import read_table

SMALL, LARGE = 100_000, 1_000_000
MAX_GROWTH, MAX_RATIO = 12, 2
REPEATS = 7
DIALECTS: dict[str, dict[str, Any]] = {
    "commas": {},
    "semicolons, decimal commas, Windows-1252, CRLF": {"sep": ";", "decimal": ",", "encoding": "cp1252"},
    "tabs, no header": {"sep": "\t", "header": None},
    "spaces": {"sep": " "},
}


def run() -> str:
    lines = [
        f"| File | CPU, {SMALL:,} rows | CPU, {LARGE:,} rows | Growth (≤ {MAX_GROWTH}×) "
        f"| Peak memory | Growth (≤ {MAX_GROWTH}×) | Against `read_csv` (≤ {MAX_RATIO}×) |",
        "|---|---|---|---|---|---|---|",
    ]
    for name, options in DIALECTS.items():
        small, large = (_file(rows, options) for rows in (SMALL, LARGE))
        read_small, read_large = (partial(read_table, data, "table.csv") for data in (small, large))
        short, long, pandas = _seconds(read_small, read_large, partial(_read_csv, large, options))
        low, high = _peak_megabytes(read_small), _peak_megabytes(read_large)
        lines.append(
            f"| {name} | {short:.3f} s | {long:.3f} s | {long / short:.1f}× "
            f"| {low:.0f} → {high:.0f} MB | {high / low:.1f}× | {long / pandas:.2f}× |"
        )
    return "\n".join(lines)


def _file(rows: int, options: dict[str, Any]) -> bytes:
    """Four measurements and a label, with a few labels missing."""
    random = np.random.RandomState(0)
    frame = pd.DataFrame(random.normal(size=(SMALL, 4)).round(4), columns=list("abcd"))
    frame["species"] = random.choice(["Adélie", "Chinstrap", "Gentoo", "NA"], SMALL, p=[0.4, 0.3, 0.29, 0.01])
    names, _, body = frame.to_csv(**{**options, "header": True}, index=False).partition("\n")
    header = "" if "header" in options else f"{names}\n"
    text: str = header + body * (rows // SMALL)
    return text.replace("\n", "\r\n").encode("cp1252") if "encoding" in options else text.encode()


def _read_csv(data: bytes, options: dict[str, Any]) -> object:
    return pd.read_csv(io.BytesIO(data), **options)


def _seconds(*jobs: Callable[[], object]) -> list[float]:
    """Each job's least CPU time. They take turns, so that a busy spell slows them all."""
    times = np.empty((REPEATS, len(jobs)))
    for repeat, at in np.ndindex(times.shape):
        start = time.process_time()
        jobs[at]()
        times[repeat, at] = time.process_time() - start
    return list(times.min(axis=0))


def _peak_megabytes(job: Callable[[], object]) -> float:
    """What Python and numpy allocate. The C parser's own buffer, of a fixed size, is not seen."""
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 2**20
    finally:
        tracemalloc.stop()


if __name__ == "__main__":
    print(run())
