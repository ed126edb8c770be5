"""Boundaries of any other scores: bracket the zeros of their differences on a grid, then close in on them."""

from __future__ import annotations

from dataclasses import replace
from itertools import permutations

import numpy as np
from contourpy import LineType, contour_generator

from ..quadric import Floats
from .cutting import trimmed
from .meshes import Mesh, compact
from .piece import Field, Piece, unlabelled
from .roots import bisect

# Grid points along each side of the window, by dimension.
RESOLUTION = {1: 1025, 2: 161, 3: 21}
# The edges that carry the triangles in a tetrahedron whose first 1, 2 or 3 corners are the negative ones.
TRIANGLES = {
    1: [[(0, 1), (0, 2), (0, 3)]],
    2: [[(0, 2), (0, 3), (1, 3)], [(0, 2), (1, 3), (1, 2)]],
    3: [[(0, 3), (1, 3), (2, 3)]],
}


def window_grid(dimension: int, resolution: int | None) -> Floats:
    """Evenly spread points (r, …, r, D) in window coordinates."""
    count = RESOLUTION[dimension] if resolution is None else resolution
    if count < 2:
        raise ValueError("resolution must be at least 2.")
    return np.stack(np.meshgrid(*[np.linspace(-1, 1, count)] * dimension, indexing="ij"), axis=-1)


def traced_boundary(scores: Field, grid: Floats) -> list[Piece]:
    """The argmax boundary of `scores` (n, C), in window coordinates and labelled by class index."""
    on_grid = scores(grid.reshape(-1, grid.shape[-1]))
    # Only a class that wins outright somewhere has a region; one that just ties on a line has none.
    winners = on_grid.argmax(axis=1)
    if on_grid.shape[1] > 2:
        third, _, best = np.sort(on_grid, axis=1)[:, -3:].T
        outright = best - third > 1e-9 * np.median(best - third)
        winners = winners[outright] if outright.any() else winners
    contenders = np.flatnonzero(np.bincount(winners))
    if len(contenders) < 2:
        return []
    top_two = np.sort(contenders[np.argsort(-on_grid[:, contenders], axis=1)[:, :2]], axis=1)
    n_classes = on_grid.shape[1]

    pieces = []
    for code in np.unique(top_two @ [n_classes, 1]):
        i, j = divmod(int(code), n_classes)
        rivals = [int(k) for k in contenders if k not in (i, j)]
        lead, margins = _lead_and_margins(scores, i, j, rivals)
        for piece in traced_zero_set(lead, grid, on_grid[:, j] - on_grid[:, i]):
            pieces += trimmed(replace(piece, classes=(i, j)), lead, margins)
    return pieces


def traced_zero_set(field: Field, grid: Floats, values: Floats | None = None) -> list[Piece]:
    """Where `field` changes sign between points of `grid`; `values` are its values there, if known."""
    dimension = grid.shape[-1]
    nodes = grid.reshape(-1, dimension)
    positive = (field(nodes) if values is None else values) > 0
    if positive.all() or not positive.any():
        return []

    def zeros_between(one: np.ndarray, other: np.ndarray) -> Floats:
        swap = positive[one]
        return bisect(field, nodes[np.where(swap, other, one)], nodes[np.where(swap, one, other)])

    if dimension == 1:
        before = np.flatnonzero(positive[1:] != positive[:-1])
        return [unlabelled(point[None]) for point in zeros_between(before, before + 1)]
    if dimension == 2:
        # Contouring the signs puts each vertex halfway along a grid edge, which names that edge's ends.
        signs = positive.reshape(grid.shape[:2]).T.astype(float)
        lines = [
            np.asarray(line) for line in contour_generator(z=signs, line_type=LineType.Separate).lines(0.5)
        ]
        halfway = np.concatenate(lines)
        one, other = (np.rint(halfway + nudge).astype(np.intp) @ [len(grid), 1] for nudge in (-0.25, 0.25))
        ends = np.cumsum([len(line) for line in lines])[:-1]
        return [unlabelled(line) for line in np.split(zeros_between(one, other), ends)]
    edges = _marching_tetrahedra(nodes, positive, len(grid))
    keys, faces = np.unique(edges @ [len(nodes), 1], return_inverse=True)
    return [unlabelled(*_welded(zeros_between(*np.divmod(keys, len(nodes))), faces.reshape(-1, 3)))]


def _lead_and_margins(scores: Field, i: int, j: int, rivals: list[int]) -> tuple[Field, Field]:
    def lead(points: Floats) -> Floats:
        values = scores(points)
        return values[:, j] - values[:, i]

    def margins(points: Floats) -> Floats:
        if not rivals:
            return np.empty((len(points), 0))
        values = scores(points)
        return (values[:, [i]] + values[:, [j]]) / 2 - values[:, rivals]

    return lead, margins


def _marching_tetrahedra(nodes: Floats, positive: np.ndarray, side: int) -> np.ndarray:
    """Triangles (m, 3, 2) facing the positive side. A corner is a grid edge, its negative node first."""
    cubes = np.arange(len(nodes)).reshape(side, side, side)[:-1, :-1, :-1].ravel()
    # The six ways to walk along a cube's edges to its far corner divide it into six tetrahedra.
    walks = np.array([np.cumsum([0, *steps]) for steps in permutations([1, side, side * side])])
    corners = (cubes[:, None, None] + walks).reshape(-1, 4)
    n_negative = 4 - positive[corners].sum(axis=1)
    triangles = []
    for count, edges in TRIANGLES.items():
        cut = corners[n_negative == count]
        cut = np.take_along_axis(cut, np.argsort(positive[cut], axis=1, kind="stable"), axis=1)
        triangles.append(cut[:, edges].reshape(-1, 3, 2))
    found = np.concatenate(triangles)
    a, b, c = nodes[found[..., 0].T] + nodes[found[..., 1].T]
    uphill = nodes[found[:, 0, 1]] - nodes[found[:, 0, 0]]
    backwards = (np.cross(b - a, c - a) * uphill).sum(axis=1) < 0
    found[backwards] = found[backwards, ::-1]
    return found


def _welded(vertices: Floats, faces: np.ndarray) -> Mesh:
    """Merge the vertices that several edges share when the zero passes through a grid point."""
    keys = np.rint((vertices + 1) * 2**19).astype(np.int64) @ [1 << 42, 1 << 21, 1]
    _, first, merged = np.unique(keys, return_index=True, return_inverse=True)
    faces = merged[faces]
    a, b, c = faces.T
    return compact(vertices[first], faces[(a != b) & (b != c) & (c != a)])
