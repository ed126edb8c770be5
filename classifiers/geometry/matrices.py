"""Quadrics as single matrices, so that many can be compared and evaluated at once."""

import numpy as np

from ..quadric import Floats, Quadric
from .piece import Field

UPPER_TRIANGLE = {dimension: np.triu_indices(dimension) for dimension in (1, 2, 3)}


def as_matrix(quadric: Quadric) -> Floats:
    """The symmetric M (D+1, D+1) with g(u) = (u, 1)ᵀ M (u, 1), for a quadric in window coordinates."""
    matrix = np.empty((len(quadric.b) + 1,) * 2)
    pull = quadric.A @ quadric.centre
    matrix[:-1, :-1] = quadric.A
    matrix[-1, :-1] = matrix[:-1, -1] = quadric.b / 2 - pull
    matrix[-1, -1] = quadric.c + (pull - quadric.b) @ quadric.centre
    return matrix


def as_field(matrices: Floats) -> Field:
    """The function from points (n, D) to the values (n, K) of the quadrics `matrices` (K, D+1, D+1)."""
    rows, columns = UPPER_TRIANGLE[matrices.shape[1] - 1]
    weights = (matrices[:, :-1, :-1][:, rows, columns] * np.where(rows == columns, 1, 2)).T
    slopes, offsets = 2 * matrices[:, -1, :-1].T, matrices[:, -1, -1]
    return lambda U: (U[:, rows] * U[:, columns]) @ weights + U @ slopes + offsets


def largest_entries(matrices: Floats) -> Floats:
    largest: Floats = np.abs(matrices).max(axis=(1, 2))
    return largest
