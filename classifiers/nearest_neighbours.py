"""k nearest neighbours: the training points closest to a query vote on its class.

Grow a ball about x until it holds k of the N training points. If its volume is V, and k_c of those points
are among the N_c of class c, then p(x | c) ≈ k_c / (N_c V), p(x) ≈ k / (N V) and p(c) = N_c / N.
Bayes' rule cancels all but

    p(c | x) = k_c / k.

So there is nothing to fit: sort the points by distance, take the first k, and count.
"""

from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .core.base import Classifier
from .core.inputs import FitError, Floats, Indices, check_choice, check_count
from .core.notes import Note
from .numerics.neighbour_search import Neighbours, Search
from .numerics.scaling import standardise
from .numerics.tally import Tally


def vote(X: Floats, y: Indices, x: Floats, k: int, p: float = 2) -> Floats:
    """p(c | x) for one query x (D,), from points X (n, D) and their labels y (n,), in the norm p."""
    distances = np.linalg.norm(X - x, ord=p, axis=1)
    nearest = np.argsort(distances, kind="stable")[:k]
    return np.bincount(y[nearest], minlength=y.max() + 1) / k


# The p of each distance, (Σ_d |x_d − x′_d|^p)^(1/p).
DISTANCES = {"euclidean": 2.0, "manhattan": 1.0, "chebyshev": np.inf}
# Predicting takes time in proportion to the rows, for each query.
MOST_ROWS = 100_000


class NearestNeighbours(Classifier):
    """`vote` for many queries at once. The scores and the probabilities are shares of the vote.

    distance  "euclidean", "manhattan" (the sum of the gaps) or "chebyshev" (the largest), in the data's units

    Learns `k_`: k, or the number of rows if there are fewer. A training point is its own nearest neighbour.
    """

    _earlier: Tally | None = None

    def __init__(self, k: int = 5, distance: str = "euclidean") -> None:
        self.k = k
        self.distance = distance

    def _fit(self, X: Floats, labels: Indices) -> None:
        check_count("The number of neighbours k", self.k, 1)
        check_choice("distance", self.distance, tuple(DISTANCES))
        if len(X) > MOST_ROWS:
            raise FitError(
                f"Nearest neighbours takes {MOST_ROWS:,} rows at most, and there are {len(X):,}. Use fewer."
            )
        standardise(X)  # refuses a spread too small to square
        self.k_ = min(int(self.k), len(X))
        if self.k_ < self.k:
            sentence = f"There are only {len(X):,} points, so they all vote, and k = {self.k:,} acts as that."
            self.notes_.append(Note("few-rows", sentence))
        one_hot = np.eye(len(self.classes_))[labels]
        self._search = Search(X.copy(), self.k_, DISTANCES[self.distance])
        self._tally, self._earlier = Tally(self._search, one_hot, self._earlier), None

    def _resume(self, earlier: Callable[[], Self | None]) -> None:
        self._earlier = model._tally if (model := earlier()) else None

    def _scores(self, X: Floats) -> Floats:
        return self._tally.totals(X) / self.k_

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's share of the vote (n, C)."""
        return self.class_scores(X)

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """The logarithms of those shares: −∞ for a class with no vote."""
        with np.errstate(divide="ignore"):
            return np.log(self.class_scores(X))

    def neighbours(self, X: ArrayLike) -> Neighbours:
        """The training rows that vote on each point of X, and their distances from it."""
        queries = self._query(X)
        return self._search.nearest(queries)
