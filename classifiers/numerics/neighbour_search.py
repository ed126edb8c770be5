"""Finding the k nearest points without measuring every distance, and with ties as they are on paper.

Distances are p-norms. A quick search gives each query a shortlist, which nearly always holds just k points.
Where it holds more, they are measured again with care, and the earlier of equally distant points wins.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.inputs import Floats, Indices
from ..core.interruption import blocks
from .distances import BLOCK_VALUES, FEW_COLUMNS, powered_distances, row_blocks, squared_distances

# A typed number is within this share of its value on paper, and stays so through a subtraction and a norm.
ROUNDING = 4e-16
# A shortlist reaches this much further than the k-th distance, which covers the errors of the quick search.
REACH = 1 + 1e-9
# A k-d tree pays when the columns are few, the points are many more than k, and there is much to measure.
MOST_TREE_COLUMNS = 8
FEWEST_TREE_POINTS_PER_NEIGHBOUR = 16
FEWEST_TREE_DISTANCES = 30_000


class Neighbours(NamedTuple):
    rows: Indices  # (m, k) the training rows, nearest first
    distances: Floats  # (m, k)


class Search:
    """For the `k` nearest of `points` (n, D) in the norm `p`."""

    def __init__(self, points: Floats, k: int, p: float = 2) -> None:
        self.points, self.k, self.p = points, k, p

    def nearest(self, queries: Floats) -> Neighbours:
        rows, distances = np.empty((len(queries), self.k), np.intp), np.empty((len(queries), self.k))
        is_left = np.ones(len(queries), dtype=bool)
        for block, found, is_clear in self._from_tree(queries):
            (rows[block], distances[block]), is_left[block] = found, ~is_clear.all(axis=1)
        for group, candidates, is_listed in self._shortlists(queries, np.flatnonzero(is_left)):
            rows[group], distances[group] = self._ranked(queries[group], candidates, is_listed)
        return Neighbours(rows, distances)

    def totals(self, queries: Floats, values: Floats) -> Floats:
        """The sum (m, C) of `values` (n, C) over each query's neighbours, which needs no ranking."""
        totals, is_left = np.empty((len(queries), values.shape[1])), np.ones(len(queries), dtype=bool)
        for block, found, is_clear in self._from_tree(queries):
            totals[block], is_left[block] = (
                sum(values.take(rows, 0) for rows in found.rows.T),
                ~is_clear[:, -1],
            )
        for group, candidates, is_listed in self._shortlists(queries, np.flatnonzero(is_left)):
            totals[group] = is_listed @ values[candidates]
            if np.count_nonzero(is_listed) > self.k * len(group):
                tied = np.flatnonzero(is_listed.sum(axis=1) > self.k)
                rows = self._ranked(queries[group[tied]], candidates, is_listed[tied]).rows
                totals[group[tied]] = sum(values.take(each, 0) for each in rows.T)
        return totals

    @cached_property
    def _tree(self) -> Any:
        try:
            from scipy.spatial import KDTree  # slow to import, and not there at all in a browser
        except ImportError:
            return None
        return KDTree(self.points, leafsize=16)

    def _from_tree(self, queries: Floats) -> Iterator[tuple[slice, Neighbours, NDArray[np.bool_]]]:
        """Blocks of queries, their neighbours, and whether each (m, k) is clearly nearer than the next."""
        (n, D), k = self.points.shape, self.k
        is_large = n >= FEWEST_TREE_POINTS_PER_NEIGHBOUR * k and n * len(queries) >= FEWEST_TREE_DISTANCES
        if not is_large or D > MOST_TREE_COLUMNS or self._tree is None:
            return
        for block in row_blocks(len(queries), k + 1):
            distances, rows = self._tree.query(queries[block], k + 1, p=self.p)
            is_clear = distances[:, 1:] > REACH * distances[:, :-1] + slack_of(queries[block])[:, None]
            yield block, Neighbours(rows[:, :-1], distances[:, :-1]), is_clear

    def _shortlists(
        self, queries: Floats, chosen: Indices
    ) -> Iterator[tuple[Indices, Indices, NDArray[np.bool_]]]:
        """Groups (g,) of the `chosen` queries, the rows (c,) measured, and which (g, c) may be near."""
        if not len(chosen):
            return
        queries = queries[chosen]
        slack = slack_of(queries)
        for group, rows in self._candidates(queries, slack.max()):
            own, points = queries[group], self.points[rows] if len(rows) < len(self.points) else self.points
            sizes = squared_distances(own, points) if self.p == 2 else powered_distances(own, points, self.p)
            kth, power = np.partition(sizes, self.k - 1)[:, self.k - 1], 2 if self.p == 2 else 1
            yield (
                chosen[group],
                rows,
                sizes <= ((REACH * kth ** (1 / power) + slack[group]) ** power)[:, None],
            )

    def _candidates(self, queries: Floats, slack: float) -> Iterator[tuple[Indices, Indices]]:
        """Groups of queries, each with rows that include all of its queries' k nearest."""
        waiting = [(np.arange(len(queries)), np.array(queries.T, order="C"), np.arange(len(self.points)))]
        while waiting:
            group, columns, rows = waiting.pop()
            if len(columns) <= FEW_COLUMNS and len(group) * (len(rows) - self.k) > BLOCK_VALUES // 2:
                low, high = columns.min(axis=1), columns.max(axis=1)
                # No query's k-th neighbour is further than the k-th nearest of the far corners of their box.
                below, above = low - self.points[rows], self.points[rows] - high
                most = self._norm(np.minimum(below, above))
                reach = REACH * np.partition(most, self.k - 1)[self.k - 1] + slack
                rows = rows[self._norm(np.maximum(np.maximum(below, above), 0.0)) <= reach]
                d = (high - low).argmax()
                is_low = columns[d] < (low[d] + high[d]) / 2
                if is_low.any() and len(group) * (len(rows) - self.k) > BLOCK_VALUES // 2:
                    waiting += [(group[half], columns.compress(half, 1), rows) for half in (is_low, ~is_low)]
                    continue
            # Wide points are centred anew for each block, which a taller block pays for.
            height = max(min(len(columns), 2**22 // len(rows)), BLOCK_VALUES // len(rows), 8)
            yield from ((group[block], rows) for block in blocks(len(group), height))

    def _ranked(self, queries: Floats, candidates: Indices, is_listed: NDArray[np.bool_]) -> Neighbours:
        query, place = np.divmod(np.flatnonzero(is_listed), len(candidates))
        rows, (distances, errors) = candidates[place], np.empty((2, len(query)))
        for block in row_blocks(len(query), queries.shape[1]):
            a, b = queries[query[block]], self.points[rows[block]]
            distances[block] = self._norm(a - b)
            errors[block] = ROUNDING * self._norm((np.abs(a) + np.abs(b)) * (a != b))
        order = np.lexsort([distances, query])
        rows, distances, errors = rows[order], distances[order], errors[order]
        # Distances that are equal on paper form one run, within which the earlier row comes first.
        starts_run = np.diff(query, prepend=-1) > 0
        firsts = np.flatnonzero(starts_run)[:, None] + np.arange(self.k)
        starts_run[1:] |= np.diff(distances) > errors[1:] + errors[:-1]
        runs = starts_run.cumsum() - 1
        return Neighbours(rows[np.lexsort([rows, runs])][firsts], distances[starts_run][runs[firsts]])

    def _norm(self, rows: Floats) -> Floats:
        if self.p == 2:
            return np.asarray(np.sqrt(np.einsum("nd,nd->n", rows, rows)))
        return np.asarray(np.linalg.norm(rows, self.p, axis=1))


def slack_of(queries: Floats) -> Floats:
    """The most (m,) that the rounding of a query's coordinates can part two of its distances."""
    return np.asarray(np.abs(queries) @ np.full(queries.shape[1], 8 * ROUNDING))
