"""The neighbours' votes, counted again only where a changed point could take part in them.

While a point is dragged, the picture asks about the same grid again and again.
"""

from functools import lru_cache

import numpy as np

from ..core.inputs import Floats
from .distances import powered_distances
from .neighbour_search import Search, slack_of

# Fewer queries are quicker to answer than to look up, and more would take too much memory.
REMEMBERED_QUERIES = range(1000, 20_000)
MOST_REMEMBERED = 16
# With more of either, most votes change.
MOST_CHANGED, MOST_NEIGHBOURS = 8, 50
# A point counts as near a little beyond the k-th neighbour, since it may tie with that one.
BEYOND = 1 + 1e-6


class Tally:
    """Sums `votes` (n, C) over each query's neighbours, with the help of a tally of `earlier` points."""

    def __init__(self, search: Search, votes: Floats, earlier: "Tally | None" = None) -> None:
        self.search, self.votes = search, votes
        changed = self._changed_since(earlier) if earlier else None
        self._start = None if earlier is None or changed is None else (earlier, changed)

    def totals(self, queries: Floats) -> Floats:
        """Shape (m, C)."""
        if self._start is None or len(queries) not in REMEMBERED_QUERIES:
            return self.search.totals(queries, self.votes)
        (earlier, changed), p = self._start, self.search.p
        totals, radii = _remembered(earlier, queries.tobytes("F"))
        is_near = (powered_distances(changed, queries, p) <= radii ** (2 if p == 2 else 1)).any(axis=0)
        totals, near = totals.copy(), np.flatnonzero(is_near)
        totals[near] = self.search.totals(queries[near], self.votes)
        return totals

    def _changed_since(self, earlier: "Tally") -> Floats | None:
        """The old and new places of the points that have moved, changed class or been added, if few have."""
        old, new, n = earlier.search.points, self.search.points, len(earlier.votes)
        is_alike = (
            earlier.search.k == self.search.k <= MOST_NEIGHBOURS
            and earlier.votes.shape[1] == self.votes.shape[1]
        )
        if not is_alike or old.shape[1] != new.shape[1] or n > len(new):
            return None
        rows = (old != new[:n]).any(axis=1) | (earlier.votes != self.votes[:n]).any(axis=1)
        places = np.concatenate([old[rows], new[:n][rows], new[n:]])
        return places if len(places) <= MOST_CHANGED else None


@lru_cache(maxsize=MOST_REMEMBERED)
def _remembered(tally: Tally, columns: bytes) -> tuple[Floats, Floats]:
    """The totals (m, C) at these queries, and how far (m,) from each a point can have a say in them."""
    queries = np.frombuffer(columns).reshape(tally.search.points.shape[1], -1).T
    rows, distances = tally.search.nearest(queries)
    totals = sum((tally.votes[each] for each in rows.T), np.zeros(1))
    return totals, BEYOND * distances[:, -1] + 4 * slack_of(queries)
