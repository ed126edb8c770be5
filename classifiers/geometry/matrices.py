"""Quadrics as single matrices, so that many can be compared and evaluated at once."""

from itertools import pairwise

import numpy as np

from ..numerics.quadric import Floats, Quadric, QuadricScores
from .piece import Field, Indices, LineField


def as_matrix(quadric: Quadric | QuadricScores) -> Floats:
    """The symmetric M (…, D+1, D+1) with g(u) = (u, 1)ᵀ M (u, 1), for quadrics in window coordinates."""
    size = len(quadric.centre) + 1
    matrix = np.zeros((*quadric.b.shape[:-1], size, size))
    if quadric.A is not None:
        matrix[..., :-1, :-1] = quadric.A
    pull = matrix[..., :-1, :-1] @ quadric.centre
    matrix[..., -1, :-1] = matrix[..., :-1, -1] = quadric.b / 2 - pull
    matrix[..., -1, -1] = quadric.c + (pull - quadric.b) @ quadric.centre
    return matrix


def as_field(matrices: Floats) -> Field:
    """The function from points (n, D) to the values (n, K) of the quadrics `matrices` (K, D+1, D+1)."""
    weights = matrices.reshape(len(matrices), matrices.shape[-1] ** 2)
    return lambda points: (weights @ _products(points)).T


def as_line_field(matrices: Floats) -> LineField:
    """The values (n, K) of each line's own quadrics, from `matrices` (lines, K, D+1, D+1)."""
    weights = matrices.reshape(*matrices.shape[:2], matrices.shape[-1] ** 2)

    def values(points: Floats, lines: Indices) -> Floats:
        products = _products(points)
        if len(points) < 20 * len(weights):
            few: Floats = np.einsum("nkm,mn->nk", weights[lines], products)
            return few
        # The points of a line come together, so one product serves each stretch of them.
        ends = [0, *np.flatnonzero(lines[1:] != lines[:-1]) + 1, len(lines)]
        return np.hstack(
            [weights[lines[start]] @ products[:, start:stop] for start, stop in pairwise(ends)]
        ).T

    return values


def _products(points: Floats) -> Floats:
    """Every product of two entries of (u, 1), shape ((D+1)², n): what a quadric's matrix entries multiply."""
    lifted = np.ones((points.shape[1] + 1, len(points)))
    lifted[:-1] = points.T
    return (lifted * lifted[:, None]).reshape(len(lifted) ** 2, len(points))


def largest_entries(matrices: Floats) -> Floats:
    largest: Floats = np.abs(matrices).max(axis=(-2, -1))
    return largest
