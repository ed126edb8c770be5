"""How many digits a printed score needs, so that whoever works with it gets the picture back."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from explorer.evaluation.framing import decimals
from explorer.evaluation.sample import Floats, Sample
from explorer.scene.settings import Window

MOST_DIGITS = 15
MOST_ROWS = 2000
SCORE_ERROR = 0.01  # in log-odds; it moves a posterior by a quarter of that at most
SHARE_OF_RANGE = 1e-3  # of the scores over the plot, which matters where all of them are small
TIE = 1e-9


class Scores(NamedTuple):
    """xᵀAx + bᵀx + c for each class, or one such score whose sign decides between two."""

    A: Floats  # (K, D, D)
    b: Floats  # (K, D)
    c: Floats  # (K,)

    @classmethod
    def of(cls, A: Floats, b: Floats, c: float) -> "Scores":
        """The one score of two classes."""
        return cls(A[None], b[None], np.array([c]))

    @classmethod
    def linear(cls, b: Floats, c: Floats) -> "Scores":
        return cls(np.zeros((*b.shape, b.shape[1])), b, c)

    def leads(self, X: Floats) -> Floats:
        """Each class's score less the first's, shape (C, n)."""
        values = self.b @ X.T + self.c[:, None]
        if self.A.any():
            values += ((self.A @ X.T) * X.T).sum(axis=1)
        return np.concatenate([0 * values, values]) if len(self.c) == 1 else np.asarray(values - values[0])

    def about(self, centre: Floats) -> "Scores":
        """The same scores in u = x − centre."""
        return Scores(self.A, self.b + 2 * self.A @ centre, self.c + (self.A @ centre + self.b) @ centre)

    def printed(self, digits: int) -> "Scores":
        doubled = 2 - np.eye(self.b.shape[1])  # x₁x₂ is written once
        return Scores(
            as_printed(self.A * doubled, digits) / doubled,
            as_printed(self.b, digits),
            as_printed(self.c, digits),
        )


def as_printed(values: Floats, digits: int) -> Floats:
    """What a reader sees of them. Whole numbers of up to seven digits are written in full."""
    entries = values.ravel().tolist()
    seen = [round(x) if 10**digits <= abs(x) + 0.5 < 1e7 else float(f"{x:.{digits}g}") for x in entries]
    return np.array(seen, float).reshape(values.shape)


def places_to_check(window: Window, sample: Sample) -> Floats:
    """A coarse lattice over the plot, or its diagonal if it has many axes, and then its points."""
    stops = [(low, (low + high) / 2, high) for low, high in window]
    lattice = np.array(list(product(*stops))) if len(window) <= 3 else np.array(stops).T
    if sample.dimensions != len(window):
        return lattice
    return np.concatenate([lattice, sample.X[:: len(sample) // MOST_ROWS + 1]])


def digits_needed(scores: Scores, X: Floats, least: int = 4) -> int:
    """The fewest with which every row of X keeps its class, and its posterior to two decimals."""
    exact = scores.leads(X)
    best, winners = exact.max(axis=0), (exact.argmax(axis=0), np.arange(len(X)))
    extent, behind = float(best.max() - exact.min()), best - exact
    is_decided = (behind <= TIE * extent).sum(axis=0) == 1
    # Far behind the winner, a score may be further out without changing any posterior.
    allowed = (min(SCORE_ERROR, SHARE_OF_RANGE * extent) if extent else math.inf) + SHARE_OF_RANGE * behind
    for digits in range(least, MOST_DIGITS):
        found = scores.printed(digits).leads(X)
        is_close = np.abs(found[winners] - found - behind) <= allowed
        if is_close.all() and (found.argmax(axis=0) == winners[0])[is_decided].all():
            return digits
    return MOST_DIGITS


def round_centre(window: Window) -> Floats:
    """A point near the plot's middle whose coordinates are short to write."""
    return np.array([round((low + high) / 2, decimals(high - low, 3)) for low, high in window])
