"""Squared Euclidean distances, and which points could be the nearest to a group of queries."""

from collections.abc import Iterator

import numpy as np

from ..core.inputs import Floats, Indices
from ..core.interruption import blocks

# With more columns one matrix product is far quicker than subtracting, and there is little to rule out.
FEW_COLUMNS = 3
# Distances worked out at a time: few enough to stay in the processor's cache.
BLOCK_VALUES = 2**16
FEWEST_BLOCK_ROWS = 8


def squared_distances(A: Floats, B: Floats) -> Floats:
    """‖a − b‖² for the rows of A (m, D) and of B (n, D), shape (m, n). Wide rows should be centred."""
    if A.shape[1] > FEW_COLUMNS:
        total: Floats = (-2 * A) @ B.T
        total += np.einsum("md,md->m", A, A)[:, None]
        total += np.einsum("nd,nd->n", B, B)
        return np.maximum(total, 0.0, out=total)
    for d in range(A.shape[1]):
        gaps = A[:, d, None] - np.ascontiguousarray(B[:, d])
        gaps *= gaps
        total = np.add(total, gaps, out=total) if d else gaps
    return total


def row_blocks(n_rows: int, row_length: int) -> Iterator[slice]:
    return blocks(n_rows, max(FEWEST_BLOCK_ROWS, BLOCK_VALUES // max(row_length, 1)))


def candidates(queries: Floats, points: Floats, k: int) -> Iterator[tuple[Indices, Indices | slice]]:
    """Groups of queries, each with the rows of `points` that include all of its queries' k nearest."""
    every = np.arange(len(queries))
    if queries.shape[1] > FEW_COLUMNS or len(queries) * len(points) <= 2 * BLOCK_VALUES:
        yield from ((every[block], slice(None)) for block in row_blocks(len(queries), len(points)))
        return
    waiting = [(every, np.array(queries.T, order="C"), np.arange(len(points)))]
    while waiting:
        group, columns, rows = waiting.pop()
        low, high = columns.min(axis=1), columns.max(axis=1)
        # No query's k-th neighbour is further than the k-th nearest of the far corners of their box.
        below, above = low - points[rows], points[rows] - high
        least = np.maximum(np.maximum(below, above), 0.0)
        most = np.minimum(below, above)
        reach = np.partition(np.einsum("nd,nd->n", most, most), k - 1)[k - 1]
        rows = rows[np.einsum("nd,nd->n", least, least) <= reach * (1 + 1e-6)]
        d = (high - low).argmax()
        is_low = columns[d] < (low[d] + high[d]) / 2
        if len(group) * (len(rows) - k) <= BLOCK_VALUES // 2 or not is_low.any():
            yield from ((group[block], rows) for block in row_blocks(len(group), len(rows)))
        else:
            waiting += [(group[side], columns.compress(side, axis=1), rows) for side in (is_low, ~is_low)]


def kth_distances(queries: Floats, points: Floats, k: int) -> Floats:
    """How far each query (m,) is from its k-th nearest point."""
    squared = np.empty(len(queries))
    for group, rows in candidates(queries, points, k) if len(queries) else ():
        squared[group] = np.partition(squared_distances(queries[group], points[rows]), k - 1)[:, k - 1]
    return np.sqrt(squared)
