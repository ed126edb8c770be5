"""Flat boundaries: a threshold in 1D, a segment in 2D and a polygon in 3D."""

import numpy as np

from ..quadric import Floats, Quadric
from .canonical import canonical_form, frame_around
from .cutting import trimmed
from .matrices import as_field, as_matrix, largest_entries
from .meshes import facing
from .piece import Piece, unlabelled
from .roots import TOUCHING

# The corners of a point, a segment and a square that each cover any flat slice through the window.
FLAT_CORNERS = {
    1: np.zeros((1, 0)),
    2: np.array([[-1.5], [1.5]]),
    3: 1.8 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]),
}


def flat_pieces(quadric: Quadric, point: Floats, normal: Floats, limits: Floats, gaps: Floats) -> list[Piece]:
    """One hyperplane of `quadric`, within the window and the limits that `exact_zero_set` describes."""
    dimension = len(point)
    foot = (point @ normal) * normal  # the hyperplane's nearest point to the middle of the window
    if foot @ foot > dimension + TOUCHING:
        return []
    along = frame_around(normal)[:, :-1]
    if len(limits):
        limits = _without_shared_hyperplane(foot, along, normal, limits, gaps)
    corners = foot + FLAT_CORNERS[dimension] @ along.T
    if dimension < 3:
        return trimmed(unlabelled(corners), quadric, as_field(limits))

    linear = ~limits[:, :3, :3].any(axis=(1, 2))
    walls = np.column_stack([np.concatenate([np.eye(3), -np.eye(3)]), np.ones(6)])
    corners = _clipped_polygon(corners, np.concatenate([walls, limits[linear, 3] * [2, 2, 2, 1]]))
    # Where another plane of the quadric crosses this one the classes swap sides, and so must the winding.
    climb = 2 * np.append(normal, 0) @ as_matrix(quadric)
    crossed = canonical_form(quadric).signature == (1, 1) if quadric.A.any() else False
    halves = [_clipped_polygon(corners, side * climb[None]) for side in (1, -1)] if crossed else [corners]

    def height(points: Floats) -> Floats:
        return (points - foot) @ normal

    pieces = []
    for polygon in halves:
        if len(polygon) >= 3:
            fan = np.array([[0, k, k + 1] for k in range(1, len(polygon) - 1)])
            pieces += trimmed(unlabelled(*facing((polygon, fan), quadric)), height, as_field(limits[~linear]))
    return pieces


def _without_shared_hyperplane(
    foot: Floats, along: Floats, normal: Floats, limits: Floats, gaps: Floats
) -> Floats:
    """Replace each limit that is zero all over the hyperplane by one that looks just beside it.

    There the rival scores between the two classes if the limit's slope r across the hyperplane lies
    between 0 and the gap's slope d, which is to say r (d − r) ≥ 0.
    """
    span = np.zeros((len(foot) + 1, len(foot)))
    span[:-1, :-1], span[:-1, -1], span[-1, -1] = along, foot, 1
    r, d = normal @ limits[:, :-1], normal @ gaps[:, :-1]
    shared = largest_entries(span.T @ limits @ span) < TOUCHING * np.abs(r @ span).max(axis=1)
    if not shared.any():
        return limits
    product = r[:, :, None] * (d - r)[:, None, :]
    return np.where(shared[:, None, None], product + product.transpose(0, 2, 1), limits)


def _clipped_polygon(corners: Floats, half_spaces: Floats) -> Floats:
    """The part of a convex polygon (n, 3) where w · (u, 1) ≥ 0 for each row w of `half_spaces` (K, 4)."""
    for weights in half_spaces:
        values = corners @ weights[:3] + weights[3]
        values[np.abs(values) < TOUCHING * np.abs(weights).max()] = 0
        if not (values < 0).any():
            continue
        kept = []
        for k in range(len(corners)):
            if values[k - 1] * values[k] < 0:
                share = values[k - 1] / (values[k - 1] - values[k])
                kept.append(corners[k - 1] + share * (corners[k] - corners[k - 1]))
            if values[k] >= 0:
                kept.append(corners[k])
        corners = np.reshape(kept, (-1, 3))
    return corners
