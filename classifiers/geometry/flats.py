"""Flat boundaries: a threshold in 1D, a segment in 2D and a polygon in 3D."""

import math

import numpy as np

from ..numerics.quadric import Floats, Quadric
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


def flat_corners(point: Floats, normal: Floats) -> Floats:
    """Corners (1, 2 or 4, D) that cover all of a hyperplane that is in the window."""
    foot = (point @ normal) * normal  # the hyperplane's nearest point to the middle of the window
    corners: Floats = foot + FLAT_CORNERS[len(point)] @ frame_around(normal)[:, :-1].T
    return corners


def line_pieces(line: Quadric) -> list[Piece]:
    """The part of bᵀz + c = 0 that is in a 2D window. It is the commonest boundary, and needs no cutting."""
    steepness = math.hypot(*line.b)
    normal = line.b / steepness
    foot = (line.centre / line.scale @ normal - line.c / steepness) * normal
    along, first, last = np.array([-normal[1], normal[0]]), -math.inf, math.inf
    for start, step in zip(foot.tolist(), along.tolist(), strict=True):
        if abs(step) > TOUCHING:
            enters, leaves = sorted([(-1 - start) / step, (1 - start) / step])
            first, last = max(first, enters), min(last, leaves)
        elif abs(start) > 1 + TOUCHING:
            return []
    return [unlabelled(foot + np.array([[first], [last]]) * along)] if last - first > TOUCHING else []


def plane_pieces(quadric: Quadric, corners: Floats, normal: Floats, limits: Floats) -> list[Piece]:
    """The part of a square on the zero of `quadric` that is in the window, where no limit is negative."""
    foot = corners.mean(axis=0)
    linear = ~limits[:, :3, :3].any(axis=(1, 2))
    walls = np.column_stack([np.concatenate([np.eye(3), -np.eye(3)]), np.ones(6)])
    corners = _clipped_polygon(corners, np.concatenate([walls, limits[linear, 3] * [2, 2, 2, 1]]))
    # Where another plane of the quadric crosses this one the classes swap sides, and so must the winding.
    climb = 2 * np.append(normal, 0) @ as_matrix(quadric)
    crossed = canonical_form(quadric).signature == (1, 1) if quadric.A.any() else False
    halves = [_clipped_polygon(corners, side * climb[None]) for side in (1, -1)] if crossed else [corners]

    def height(points: Floats) -> Floats:
        heights: Floats = (points - foot) @ normal
        return heights

    pieces = []
    for polygon in halves:
        if len(polygon) >= 3:
            fan = np.array([[0, k, k + 1] for k in range(1, len(polygon) - 1)])
            pieces += trimmed(unlabelled(*facing((polygon, fan), quadric)), height, as_field(limits[~linear]))
    return pieces


def beside_shared_flats(corners: Floats, normals: Floats, limits: Floats, gaps: Floats) -> Floats:
    """Replace each limit that is zero all over its flat by one that looks just beside it.

    There the rival scores between the two classes if the limit's slope r across the flat lies between 0 and
    the gap's slope d, which is to say r (d − r) ≥ 0. Each argument has a row for each flat.
    """
    span = np.concatenate([corners, np.ones((*corners.shape[:2], 1))], axis=2)[:, None]
    r, d = (normals[:, None, None] @ matrices[:, :, :-1] for matrices in (limits, gaps))
    across = span.swapaxes(2, 3)
    shared = largest_entries(span @ limits @ across) < TOUCHING * largest_entries(r @ across)
    product = r.swapaxes(2, 3) * (d - r)
    return np.where(shared[..., None, None], product + product.swapaxes(2, 3), limits)


def _clipped_polygon(corners: Floats, half_spaces: Floats) -> Floats:
    """The part of a convex polygon (n, 3) where w · (u, 1) ≥ 0 for each row w of `half_spaces` (K, 4)."""
    normals, offsets = half_spaces[:, :3], half_spaces[:, 3:]
    rounding = TOUCHING * np.abs(half_spaces).max(axis=1, keepdims=True)
    for _ in half_spaces:
        heights = normals @ corners.T + offsets
        heights[np.abs(heights) < rounding] = 0
        outside = (heights < 0).sum(axis=1)
        if not outside.any():
            break
        values = heights[outside.argmax()].tolist()
        kept = []
        for k in range(len(corners)):
            if values[k - 1] * values[k] < 0:
                share = values[k - 1] / (values[k - 1] - values[k])
                kept.append(corners[k - 1] + share * (corners[k] - corners[k - 1]))
            if values[k] >= 0:
                kept.append(corners[k])
        corners = np.reshape(kept, (-1, 3))
    return corners
