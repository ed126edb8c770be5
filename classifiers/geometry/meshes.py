"""Cutting triangle meshes along the zero of a function, so that their edges are curves and not staircases."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ..numerics.quadric import Floats
from .piece import Field, Indices
from .roots import TOUCHING, lengths, parabola_roots, settle, values_and_gradients

# How far an edge may stray from the curve it stands for: 0.1% of the window's width.
SAG = 2e-3
Mesh = tuple[Floats, Indices]  # vertices (n, 3) and faces (m, 3)
NEXT = [1, 2, 0]
# Takes the vertices and the edges' starts and ends, to the edges to split (k,) and their new points (k, 3).
EdgeChoice = Callable[[Floats, Indices, Indices], tuple[Indices, Floats]]
NO_EDGES: tuple[Indices, Floats] = np.empty(0, np.intp), np.empty((0, 3))


def compact(vertices: Floats, faces: Indices) -> Mesh:
    """Drop the vertices that no face uses."""
    used = np.zeros(len(vertices), dtype=bool)
    used[faces] = True
    return vertices.compress(used, axis=0), (np.cumsum(used) - 1)[faces]


def distinct_pairs(first: Indices, second: Indices) -> tuple[Indices, Indices, Indices]:
    """The distinct pairs of indices, as their firsts and seconds, and each pair's position among them."""
    # Indices have only 32 bits in a browser.
    keys, which = np.unique(first.astype(np.int64) << 32 | second, return_inverse=True)
    return (keys >> 32).astype(np.intp), (keys & 0xFFFFFFFF).astype(np.intp), which


def facing(mesh: Mesh, field: Field) -> Mesh:
    """The consistently wound `mesh`, turned over if need be so that its normals point up `field`."""
    vertices, faces = mesh
    a, b, c = vertices[faces[:: len(faces) // 64 + 1].T]
    uphill = values_and_gradients(field, (a + b + c) / 3)[1]
    return vertices, faces if np.sum(np.cross(b - a, c - a) * uphill) >= 0 else faces[:, ::-1]


def ranges_on_faces(mesh: Mesh, fields: Field) -> tuple[Floats, Floats]:
    """Lower and upper bounds (K, m) on each of `fields` over each face. For a quadric they are certain."""
    vertices, faces = mesh
    values = fields(vertices).T
    if not len(values):
        return np.empty((0, len(faces))), np.empty((0, len(faces)))
    corners = vertices.take(faces.T, axis=0)
    at_corners = values.take(faces.T, axis=1)
    at_middles = fields((corners + corners[NEXT]).reshape(-1, 3) / 2).T.reshape(at_corners.shape)
    # On a triangle, a quadric is a weighted mean of these six control values.
    on_sides = 2 * at_middles - (at_corners + at_corners.take(NEXT, axis=1)) / 2
    return np.minimum(at_corners, on_sides).min(axis=1), np.maximum(at_corners, on_sides).max(axis=1)


def cut_to_window(mesh: Mesh, surface: Field) -> Mesh:
    """The part of a mesh on the zero of `surface` that lies in the window."""
    vertices, faces = mesh
    for axis in range(3):
        for side in (1, -1):
            room = 1 - side * vertices[:, axis]
            room[np.abs(room) < TOUCHING] = 0
            if not (room < 0).any():
                continue
            faces = faces[any_corner(room > 0, faces)]
            crossing = np.sign(room)[faces] * np.sign(room)[faces[:, NEXT]] < 0
            start, end, slots = numbered_edges(faces, crossing)
            chords = vertices[end] - vertices[start]
            points = vertices[start] + (room[start] / (room[start] - room[end]))[:, None] * chords
            points[:, axis] = side
            points = settle(points, np.minimum(lengths(chords), 5 * SAG), surface)
            vertices, faces = split_sides(vertices, faces, slots, points)
            outside = np.concatenate([room < 0, np.zeros(len(points), dtype=bool)])
            vertices, faces = compact(vertices, faces[~any_corner(outside, faces)])
    return vertices, faces


def divide(mesh: Mesh, surface: Field, limit: Field) -> tuple[Mesh, np.ndarray]:
    """Add edges along the zero of `limit`. Also says which faces (m,) are on its positive side."""
    vertices, faces = _refined_near(mesh, surface, limit)
    values = limit(vertices)
    signs = np.sign(values) * (np.abs(values) > 1e-12 * np.abs(values).max())
    start, end, slots = numbered_edges(faces, signs[faces] * signs[faces[:, NEXT]] < 0)
    if len(start):
        chords = vertices[end] - vertices[start]
        roots = parabola_roots(values[start], limit(vertices[start] + chords / 2), values[end])
        share = np.where(np.abs(roots[0] - 0.5) <= 0.5, roots[0], roots[1])
        points = vertices[start] + np.clip(np.nan_to_num(share), 0, 1)[:, None] * chords
        points = settle(points, np.minimum(lengths(chords), 10 * SAG), surface, limit)
        vertices, faces = split_sides(vertices, faces, slots, points)
        signs = np.concatenate([signs, np.zeros(len(points))])
    return (vertices, faces), any_corner(signs > 0, faces)


def _refined_near(mesh: Mesh, surface: Field, limit: Field) -> Mesh:
    """Halve edges near the zero of `limit` until it is nearly straight at their scale."""
    vertices, faces = mesh
    lowest, highest = ranges_on_faces(mesh, lambda points: limit(points)[:, None])
    # Choosing edges by their ends makes both faces along an edge agree, so that no crack opens.
    close = np.zeros(len(vertices), dtype=bool)
    close[faces[(lowest[0] <= 0) & (highest[0] >= 0)]] = True

    def bent_edges(vertices: Floats, start: Indices, end: Indices) -> tuple[Indices, Floats]:
        middles, spans = (vertices[start] + vertices[end]) / 2, lengths(vertices[end] - vertices[start])
        values, at_middles = limit(vertices), limit(middles)
        bend = np.abs((values[start] + values[end]) / 2 - at_middles)
        near = np.abs(at_middles) < np.abs(values[end] - values[start]) + 4 * bend
        coarse = np.flatnonzero(near & (spans > 8 * SAG))
        if len(coarse):
            steepness = lengths(values_and_gradients(limit, middles[coarse])[1])
            coarse = coarse[bend[coarse] > SAG * steepness]
        if not len(coarse):
            return NO_EDGES
        return coarse, settle(middles[coarse], spans[coarse] / 4, surface)

    return refined(mesh, close[faces] & close[faces[:, NEXT]], bent_edges, rounds=10)


def refined(mesh: Mesh, examine: np.ndarray, choose: EdgeChoice, rounds: int) -> Mesh:
    """Split the edges that `choose` picks: among the sides to `examine` (m, 3), then among the new ones."""
    vertices, faces = mesh
    for _ in range(rounds):
        start, end, slots = numbered_edges(faces, examine)
        chosen, points = choose(vertices, start, end)
        if not len(chosen):
            break
        renumbered = np.full(len(start) + 1, -1)  # the spare last entry keeps −1 as −1
        renumbered[chosen] = np.arange(len(chosen))
        first_new = len(vertices)
        vertices, faces = split_sides(vertices, faces, renumbered[slots], points)
        examine = (faces >= first_new) | (faces[:, NEXT] >= first_new)
    return vertices, faces


def any_corner(holds: np.ndarray, faces: Indices) -> np.ndarray:
    result: np.ndarray = holds[faces[:, 0]] | holds[faces[:, 1]] | holds[faces[:, 2]]
    return result


def numbered_edges(faces: Indices, chosen: np.ndarray) -> tuple[Indices, Indices, Indices]:
    """The chosen (m, 3) sides of the faces as distinct edges: starts, ends, and each side's edge or −1."""
    here, there = faces[chosen], faces[:, NEXT][chosen]
    starts, ends, which = distinct_pairs(np.minimum(here, there), np.maximum(here, there))
    slots = np.full(faces.shape, -1)
    slots[chosen] = which
    return starts, ends, slots


def split_sides(vertices: Floats, faces: Indices, slots: Indices, points: Floats) -> Mesh:
    """Insert `points` into the sides that `slots` (m, 3) gives them, keeping the winding."""
    inserts = np.where(slots >= 0, slots + len(vertices), -1)
    vertices = np.concatenate([vertices, points])
    finished = []
    while True:
        waiting = (inserts[:, 0] >= 0) | (inserts[:, 1] >= 0) | (inserts[:, 2] >= 0)
        finished.append(faces.compress(~waiting, axis=0))
        faces, inserts = faces.compress(waiting, axis=0), inserts.compress(waiting, axis=0)
        if not len(faces):
            return vertices, np.concatenate(finished)
        # The longest side goes first, which keeps the triangles plump.
        sides = np.where(inserts >= 0, lengths(vertices[faces] - vertices[faces[:, NEXT]]), -1)
        turned = np.arange(len(faces)), (sides.argmax(axis=1) + np.arange(3)[:, None]) % 3
        (a, b, c), (new, on_bc, on_ca) = faces[turned], inserts[turned]
        none = np.full(len(faces), -1)
        faces = np.concatenate([[a, new, c], [new, b, c]], axis=1).T
        inserts = np.concatenate([[none, none, on_ca], [none, on_bc, none]], axis=1).T
