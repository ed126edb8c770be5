"""Boundaries of linear and quadratic scores, from the algebra. No grid is involved, so nothing is too small.

Classes i and j meet on the quadric g_i = g_j, wherever no rival k has g_k above them.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import combinations

import numpy as np

from ..quadric import Floats, Quadric, QuadricScores
from .canonical import TOLERANCE, Canonical, canonical_form
from .curves import conic_curves
from .cutting import trimmed
from .flats import flat_pieces
from .matrices import as_field, as_matrix, largest_entries
from .meshes import facing
from .piece import Piece, Window, unlabelled
from .polylines import SAG
from .surfaces import quadric_meshes


def exact_boundary(scores: QuadricScores, window: Window) -> list[Piece]:
    """The pieces of the argmax boundary, in window coordinates and labelled by class index."""
    n_classes, size = len(scores.c), window.dimension + 1
    leads = {(i, j): window.view(scores.difference(j, i)) for i, j in combinations(range(n_classes), 2)}
    matrices = np.zeros((n_classes, n_classes, size, size))  # entry [j, i] is g_j − g_i
    for (i, j), lead in leads.items():
        matrices[j, i] = as_matrix(lead)
    matrices -= matrices.transpose(1, 0, 2, 3).copy()
    sizes = np.abs(matrices).max(axis=(2, 3))
    # Ties go to the first class, so a later copy of a score never wins.
    contenders = [k for k in range(n_classes) if sizes[k, :k].all()]

    pieces = []
    for i, j in combinations(contenders, 2):
        rivals = np.array([k for k in contenders if k not in (i, j)], dtype=np.intp)
        # On the boundary either class can stand for both. The one more like the rival keeps more digits.
        own = np.where(sizes[i, rivals] < sizes[j, rivals], i, j)
        parts = exact_zero_set(leads[i, j], matrices[own, rivals], matrices[own, i + j - own])
        pieces += [replace(part, classes=(i, j)) for part in parts]
    return pieces


def exact_zero_set(quadric: Quadric, limits: Floats | None = None, gaps: Floats | None = None) -> list[Piece]:
    """The zero set of a quadric in window coordinates, where no limit is negative.

    `limits` (K, D+1, D+1) holds the lead of one class of the pair over each rival, as from `as_matrix`,
    and `gaps` (K, D+1, D+1) the lead of that same class over the other one of the pair.
    """
    if limits is None or gaps is None:
        limits = gaps = np.empty((0, len(quadric.b) + 1, len(quadric.b) + 1))
    if len(limits):
        # A rival that ties all along the boundary scores between the two, or else squeezes one of them out.
        shares = (limits * gaps).sum(axis=(1, 2)) / (gaps * gaps).sum(axis=(1, 2))
        tied = largest_entries(limits - shares[:, None, None] * gaps) <= TOLERANCE * largest_entries(limits)
        if (tied & ((shares < 0) | (shares > 1))).any():
            return []
        limits, gaps = limits[~tied], gaps[~tied]

    form = canonical_form(quadric)
    if hyperplanes := form.hyperplanes():
        return [part for plane in hyperplanes for part in flat_pieces(quadric, *plane, limits, gaps)]
    margins = as_field(limits)
    return [part for piece in _curved(quadric, form) for part in trimmed(piece, quadric, margins)]


def _curved(quadric: Quadric, form: Canonical) -> list[Piece]:
    """A zero set that is not made of hyperplanes, before any cutting."""
    (positive, negative), dimension = form.signature, len(form.origin)
    if form.is_empty or positive == 0:
        return []
    if negative == 0 and not form.slope and form.constant == 0:
        # An ellipse shrunk to a point, or a cylinder to its axis.
        no_faces = np.empty((0, 3), dtype=np.intp) if dimension == 3 else None
        if positive == dimension:
            return [unlabelled(form.origin[None], no_faces)]
        axis = form.axes[:, -1]
        return [unlabelled(form.origin + (np.array([[-2], [2]]) - form.origin @ axis) * axis, no_faces)]
    if dimension == 2:
        return [unlabelled(curve) for curve in conic_curves(form, SAG)]
    return [unlabelled(*facing(mesh, quadric)) for mesh in quadric_meshes(form) if len(mesh[1])]
