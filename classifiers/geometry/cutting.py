"""Keeping the part of a piece that is in the window and within some limits, in any dimension."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..quadric import Floats
from .meshes import compact, cut_to_window, divide
from .piece import Field, Indices, Piece
from .polylines import DISCARD, labelled_runs
from .roots import TOUCHING


def no_limits(points: Floats) -> Floats:
    return np.empty((len(points), 0))


def column_of(fields: Field, index: int) -> Field:
    return lambda points: fields(points)[:, index]


def trimmed(piece: Piece, surface: Field, limits: Field) -> list[Piece]:
    """What remains of `piece`, on the zero of `surface`, where none of `limits` (n, K) is negative."""
    vertices, faces = piece.vertices, piece.faces
    if faces is not None and len(faces):
        vertices, faces = cut_to_window((vertices, faces), surface)
        if not len(faces):
            return []
        # The limit that removes most goes first, and leaves least work for the others.
        for index in np.argsort((limits(vertices) > 0).sum(axis=0)):
            (vertices, faces), kept = divide((vertices, faces), surface, column_of(limits, index))
            if not kept.any():
                return []
            vertices, faces = compact(vertices, faces[kept])
        return [replace(piece, vertices=vertices, faces=faces)]
    if len(vertices) == 1:
        inside = np.abs(vertices).max() <= 1 + TOUCHING and (limits(vertices) >= 0).all()
        return [piece] if inside else []
    return [replace(piece, vertices=run) for _, run in labelled_runs(vertices, surface, limits, _allowed)]


def _allowed(values: Floats) -> Indices:
    return np.where((values >= 0).all(axis=1), 0, DISCARD)
