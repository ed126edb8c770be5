"""Boundaries from predicted labels alone, for scores that jump or are not to be had.

Where two neighbouring grid points differ, halving finds the change and the two classes that touch there. Each
cell gets one vertex, at the mean of its changes, and the vertices round each such edge are joined. So pieces
meet without gaps, and a flat border is met exactly, while a corner is cut by less than a cell.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np

from ..core.interruption import checked
from ..numerics.quadric import Floats
from .meshes import compact
from .piece import Indices, Piece

# Takes points (n, D) to the positions (n,) of their classes.
Labeller = Callable[[Floats], Indices]
# Halvings of a grid edge, by dimension.
HALVINGS = {1: 20, 2: 5, 3: 5}


def stepped_boundary(label: Labeller, grid: Floats) -> list[Piece]:
    """In window coordinates, and labelled by class index."""
    dimension = grid.shape[-1]
    labels = label(grid.reshape(-1, dimension)).reshape(grid.shape[:-1])
    # Repeating the outer layer adds flat cells, whose vertices carry the pieces right to the walls.
    labels, grid = np.pad(labels, 1, "edge"), np.pad(grid, [(1, 1)] * dimension + [(0, 0)], "edge")
    strides = len(labels) ** np.arange(dimension)[::-1]
    found = [np.argwhere(np.diff(labels, axis=axis)) for axis in range(dimension)]
    axes, starts = np.repeat(np.arange(dimension), [len(each) for each in found]), np.concatenate(found)
    if not len(starts):
        return []
    one, nodes, flat = starts @ strides, grid.reshape(-1, dimension), labels.ravel()
    before = flat[one]
    changes, after = _halved(label, nodes[one], nodes[one + strides[axes]], before, flat[one + strides[axes]])
    pairs = np.sort(np.column_stack([before, after]))
    if dimension == 1:
        return [Piece((i, j), point[None]) for (i, j), point in zip(pairs.tolist(), changes, strict=True)]

    # A cell is named by its lowest corner. These are the cells round each edge, anticlockwise about it.
    u, v = strides[(axes + 1) % dimension], strides[(axes + 2) % dimension]
    round_edge = one[:, None] - np.column_stack([u, 0 * u] if dimension == 2 else [u + v, v, 0 * u, u])
    is_real = ((starts > 0) & (starts < len(labels) - 1)).all(axis=1)
    cells, corners = np.unique(round_edge[is_real], return_inverse=True)
    corners = corners.reshape(-1, round_edge.shape[1])
    vertices = _cell_means(cells, round_edge, changes)

    pieces: list[Piece] = []
    pairs, is_backwards = pairs[is_real], (before > after)[is_real]
    for i, j in checked(np.unique(pairs, axis=0).tolist()):
        own = (pairs[:, 0] == i) & (pairs[:, 1] == j)
        if dimension == 2:
            pieces += [Piece((i, j), vertices[chain]) for chain in _chains(corners[own].tolist())]
        else:
            quads = np.where(is_backwards[own, None], corners[own, ::-1], corners[own])
            pieces.append(Piece((i, j), *compact(vertices, quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3))))
    return pieces


def _halved(
    label: Labeller, start: Floats, end: Floats, own: Indices, other: Indices
) -> tuple[Floats, Indices]:
    """Where the class `own` ends on the way from `start` to `end` (n, D), and the class that follows it."""
    for _ in range(HALVINGS[start.shape[1]]):
        middle = (start + end) / 2
        found = label(middle)
        is_own = (found == own)[:, None]
        start, end = np.where(is_own, middle, start), np.where(is_own, end, middle)
        other = np.where(found == own, other, found)
    return (start + end) / 2, other


def _cell_means(cells: Indices, round_edge: Indices, changes: Floats) -> Floats:
    slots = cells.searchsorted(round_edge).clip(max=len(cells) - 1)
    edges, turns = np.nonzero(cells[slots] == round_edge)
    sums = [np.bincount(slots[edges, turns], column) for column in changes[edges].T]
    return np.column_stack(sums) / np.bincount(slots[edges, turns])[:, None]


def _chains(segments: list[list[int]]) -> Iterator[list[int]]:
    """The segments joined end to end. A closed chain repeats its first vertex."""
    linked: dict[int, list[int]] = {}
    for a, b in segments:
        linked.setdefault(a, []).append(b)
        linked.setdefault(b, []).append(a)
    loose_ends = [vertex for vertex, others in linked.items() if len(others) % 2]
    for vertex in [*loose_ends, *linked]:
        chain = [vertex]
        while linked[chain[-1]]:
            chain.append(linked[chain[-1]].pop())
            linked[chain[-1]].remove(chain[-2])
        if len(chain) > 1:
            yield chain
