"""Keeping the part of a piece that is in the window and within some limits, in any dimension."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..numerics.quadric import Floats
from .meshes import Mesh, compact, cut_to_window, divide, ranges_on_faces
from .piece import Field, Indices, LineField, Piece
from .polylines import DISCARD, labelled_runs
from .roots import TOUCHING


def for_any_line(field: Field) -> LineField:
    return lambda points, _: field(points)


def column_of(fields: Field, index: int) -> Field:
    return lambda points: fields(points)[:, index]


def trimmed(piece: Piece, surface: Field, limits: Field) -> list[Piece]:
    """What remains of `piece`, on the zero of `surface`, where none of `limits` (n, K) is negative."""
    vertices, faces = piece.vertices, piece.faces
    if faces is not None and len(faces):
        vertices, faces = _trimmed_mesh((vertices, faces), surface, limits)
        return [replace(piece, vertices=vertices, faces=faces)] if len(faces) else []
    if len(vertices) == 1:
        inside = np.abs(vertices).max() <= 1 + TOUCHING and (limits(vertices) >= 0).all()
        return [piece] if inside else []
    runs = labelled_runs([vertices], for_any_line(surface), for_any_line(limits), allowed)
    return [replace(piece, vertices=run) for _, _, run in runs]


def allowed(values: Floats) -> Indices:
    """The label that keeps the points where none of `values` (n, K) is negative."""
    return np.where((values >= 0).all(axis=1), 0, DISCARD)


def _trimmed_mesh(mesh: Mesh, surface: Field, limits: Field) -> Mesh:
    vertices, faces = mesh
    # Most faces lie wholly on one side of most limits, and cutting is what takes the time.
    lowest, highest = ranges_on_faces(mesh, limits)
    alive = (highest >= 0).all(axis=0)
    faces_cut = (lowest[:, alive] < 0).sum(axis=1)
    vertices, faces = cut_to_window(compact(vertices, faces[alive]), surface)
    # The limit that removes most goes first, and leaves least work for the others.
    for index in np.argsort(-faces_cut)[: np.count_nonzero(faces_cut)]:
        if len(faces):
            (vertices, faces), kept = divide((vertices, faces), surface, column_of(limits, index))
            vertices, faces = compact(vertices, faces[kept])
    return vertices, faces
