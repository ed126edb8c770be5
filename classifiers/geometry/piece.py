"""What the geometry takes and gives: models, a window on the features, and pieces of boundary."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..numerics.quadric import Floats, Quadric, QuadricScores

Indices = NDArray[np.intp]
# Takes points (n, D) to one value each (n,), or to several (n, K).
Field = Callable[[Floats], Floats]
# A field for each of several lines: it also takes the line (n,) that each point belongs to.
LineField = Callable[[Floats, Indices], Floats]
# Takes points and two lists of classes, to how far the first are on average ahead of each other one (n, K).
Leads = Callable[[Floats, list[int], list[int]], Floats]
Quadrics = TypeVar("Quadrics", Quadric, QuadricScores)


class ScoringModel(Protocol):
    """A fitted model that predicts the class with the largest score."""

    @property
    def classes_(self) -> NDArray[Any]: ...

    @property
    def quadrics_(self) -> QuadricScores | None: ...

    def class_scores(self, X: Floats, /) -> Floats: ...


@runtime_checkable
class ComparingModel(Protocol):
    """A fitted model with `Leads` of its own, which keep their sign where its scores round to a tie."""

    def leads(self, X: Floats, own: list[int], others: list[int], /) -> Floats: ...


@runtime_checkable
class VotingModel(Protocol):
    """A fitted model that lets one binary model for each pair of classes (i, j) vote; j is its positive."""

    @property
    def pairs_(self) -> Sequence[tuple[int, int]]: ...

    @property
    def estimators_(self) -> Sequence[ScoringModel]: ...


@dataclass(frozen=True, eq=False)
class Piece:
    """Part of the boundary between two classes.

    `vertices` (n, D) is one threshold in 1D and one polyline in 2D; a closed one repeats its first vertex.
    In 3D, `faces` (m, 3) indexes the vertices, anticlockwise as seen from the second class.
    """

    classes: tuple[Any, Any]
    vertices: Floats
    faces: Indices | None = None


def unlabelled(vertices: Floats, faces: Indices | None = None) -> Piece:
    """A piece of a zero set: 0 stands for the negative side and 1 for the positive."""
    return Piece((0, 1), vertices, faces)


def score_leads(scores: Floats, own: list[int], others: list[int]) -> Floats:
    """The `Leads` that are plain differences of `scores` (n, C)."""
    leads: Floats = scores[:, own].sum(axis=1, keepdims=True) / len(own) - scores[:, others]
    return leads


class Window:
    """The box on view. The geometry works in coordinates u that run from −1 to 1 along each of its sides."""

    def __init__(self, bounds: ArrayLike) -> None:
        limits = np.asarray(bounds, dtype=float)
        if limits.ndim != 2 or limits.shape[1] != 2 or not 1 <= len(limits) <= 3:
            raise ValueError("bounds must hold one (low, high) pair for each of 1 to 3 features.")
        self.low, self.high = limits.T
        if not (np.isfinite(limits).all() and (self.low < self.high).all()):
            raise ValueError("Each pair of bounds must be finite, with low below high.")
        self.dimension = len(limits)
        self.middle: Floats = (self.low + self.high) / 2
        self.half: Floats = (self.high - self.low) / 2

    def to_data(self, U: Floats) -> Floats:
        """Points (n, D) in the data's units."""
        return self.middle + U * self.half

    def view(self, quadric: Quadrics) -> Quadrics:
        """The same polynomials as functions of u, kept about the window's nearest point to their centre."""
        if len(quadric.centre) != self.dimension:
            raise ValueError(
                f"The model has {len(quadric.centre)} features, but bounds has {self.dimension}."
            )
        centre = np.minimum(np.maximum(quadric.centre, self.low), self.high)
        z = (centre - quadric.centre) / quadric.scale
        stretch = self.half / quadric.scale
        A = np.zeros(quadric.b.shape + z.shape) if quadric.A is None else quadric.A
        pull = A @ z
        c: Any = (pull + quadric.b) @ z + quadric.c  # one number, or one for each class
        return type(quadric)(
            (centre - self.middle) / self.half,
            np.ones(self.dimension),
            A * stretch * stretch[:, None],
            (quadric.b + 2 * pull) * stretch,
            c,
        )
