"""Polynomials of degree at most two: the form of nearly every class score in this package.

They are kept in terms of z = (x − centre) / scale, where centre and scale say where the data lies and how
far it spreads. Written in x itself, a score for data near 10⁶ is a small difference of huge terms.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

# A sum this much smaller than its terms holds nothing but their rounding errors.
ROUNDING = 1e-13
# Log-probabilities that are this close differ only by rounding.
LOG_TIE = 1e-12


def without_residue(total: ArrayLike, size_of_terms: ArrayLike) -> Floats:
    """`total`, with exact zeros where its terms cancelled down to rounding error."""
    total = np.asarray(total, dtype=float)
    return np.where(np.abs(total) <= ROUNDING * np.asarray(size_of_terms), 0.0, total)


def tie_tolerance(size_of_terms: ArrayLike) -> Floats:
    """How far apart fitting and rounding can put scores that are equal on paper. Never enough to see."""
    return np.minimum(np.multiply(size_of_terms, 10 * ROUNDING), 1e-9)


def with_ties(scores: Floats, tolerance: Floats | float) -> Floats:
    """`scores` (n, C), changed in place so that those within `tolerance` of the best are equal."""
    if scores.shape[1] == 2:
        np.copyto(scores[:, 1], scores[:, 0], where=np.abs(scores[:, 1] - scores[:, 0]) <= tolerance)
    else:
        columns = np.ascontiguousarray(scores.T)  # numpy reduces long rows much faster than short ones
        best = columns.max(axis=0)
        np.copyto(scores.T, best, where=columns >= best - tolerance)
    return scores


@dataclass(frozen=True, eq=False)
class Quadric:
    """g(x) = zᵀAz + bᵀz + c. Shapes: centre (D,), scale (D,), A (D, D) symmetric, b (D,)."""

    centre: Floats
    scale: Floats
    A: Floats
    b: Floats
    c: float

    def __call__(self, X: ArrayLike) -> Floats:
        """g at each row of X (n, D), as (n,)."""
        Z = (np.asarray(X, dtype=float) - self.centre) / self.scale
        values: Floats = np.einsum("...d,...d->...", Z @ self.A + self.b, Z) + self.c
        return values

    @property
    def is_hyperplane(self) -> bool:
        """Whether it has a slope and no squares, so that its zero set is one flat."""
        return bool(self.b.any() and not self.A.any())

    def expanded(self) -> tuple[Floats, Floats, float]:
        """A (D, D), b (D,) and c of xᵀAx + bᵀx + c, in the data's units. For display."""
        origin = -self.centre / self.scale  # z at x = 0
        b = self.b + 2 * self.A @ origin
        c = origin @ self.A @ origin + self.b @ origin + self.c
        # The centre is itself only known to rounding error of the data's spread, hence the 1.
        reach = np.abs(origin) + (origin != 0)
        size_of_b = np.abs(self.b) + 2 * np.abs(self.A) @ reach
        size_of_c = reach @ np.abs(self.A) @ reach + np.abs(self.b) @ reach + abs(self.c)
        return (
            self.A / np.outer(self.scale, self.scale),
            without_residue(b, size_of_b) / self.scale,
            float(without_residue(c, size_of_c)),
        )


@dataclass(frozen=True, eq=False)
class QuadricScores:
    """One score a class: g_c(x) = zᵀA_c z + b_cᵀz + c_c.

    Shapes: centre (D,), scale (D,), A (C, D, D) symmetric or None when linear, b (C, D), c (C,).
    """

    centre: Floats
    scale: Floats
    A: Floats | None
    b: Floats
    c: Floats

    def __call__(self, X: ArrayLike) -> Floats:
        """The scores of the rows of X (n, D), as (n, C)."""
        Z = (np.asarray(X, dtype=float) - self.centre) / self.scale
        scores: Floats = Z @ self.b.T + self.c
        if self.A is not None:
            for index, A in enumerate(self.A):
                scores[:, index] += np.einsum("nd,nd->n", Z @ A, Z)
        return scores

    def with_ties(self, X: ArrayLike) -> Floats:
        """The same, with the best scores exactly equal where they tie on paper."""
        return with_ties(self(X), self._tie_tolerance)

    @cached_property
    def _tie_tolerance(self) -> Floats:
        reach = 1 + np.abs(self.centre / self.scale) / 1000  # far from the origin, z itself is less precise
        size = np.abs(self.c) + np.abs(self.b) @ reach
        return tie_tolerance((size if self.A is None else size + np.abs(self.A) @ reach @ reach).max())

    def difference(self, i: int, j: int) -> Quadric:
        """g_i − g_j, which is zero where classes i and j tie and positive where i is ahead."""
        if (i, j) not in self._known_differences:
            self._known_differences[i, j] = self.differences([i], [j]).each()[0]
        return self._known_differences[i, j]

    @cached_property
    def _known_differences(self) -> dict[tuple[int, int], Quadric]:
        return {}

    def differences(self, first: ArrayLike, second: ArrayLike) -> QuadricScores:
        """g_i − g_j for each i of `first` (P,) and its partner j in `second`, free of rounding residue."""
        pairs = np.array([first, second], dtype=np.intp)
        b, c = self.b[pairs], self.c[pairs]
        size = np.maximum(np.abs(b).max(axis=(0, 2)), np.abs(c).max(axis=0))
        A, size_of_b = None, size[:, None]
        if self.A is not None:
            entries = np.abs(self.A[pairs]).max(axis=0)
            # Off the diagonal both terms may be residue already; the diagonal says how large they could be.
            diagonal = entries.diagonal(axis1=1, axis2=2)
            root = np.sqrt(diagonal)
            size_of_A = np.maximum(entries, root[:, None] * root[:, :, None])
            A = without_residue(self.A[pairs[0]] - self.A[pairs[1]], size_of_A)
            A, size_of_b = (A + A.transpose(0, 2, 1)) / 2, np.maximum(size_of_b, diagonal)
        b, c = without_residue(b[0] - b[1], size_of_b), without_residue(c[0] - c[1], size)
        return QuadricScores(self.centre, self.scale, A, b, c)

    def each(self) -> list[Quadric]:
        """The scores one by one."""
        quadratic = np.zeros(self.b.shape + self.b.shape[1:]) if self.A is None else self.A
        return [
            Quadric(self.centre, self.scale, A, b, c)
            for A, b, c in zip(quadratic, self.b, self.c.tolist(), strict=True)
        ]

    def expanded(self) -> tuple[Floats, Floats, Floats]:
        """A (C, D, D), b (C, D) and c (C,) of xᵀA_c x + b_cᵀx + c_c, in the data's units. For display."""
        terms = [score.expanded() for score in self.each()]
        A, b, c = (np.array(term) for term in zip(*terms, strict=True))
        return A, b, c

    def shifted(self, offsets: ArrayLike) -> QuadricScores:
        """The same scores with `offsets` (C,) added, as a change of priors or of costs does."""
        return replace(self, c=self.c + np.asarray(offsets, dtype=float))
