"""Boundaries of linear and quadratic scores, from the algebra. No grid is involved, so nothing is too small.

Classes i and j meet on the quadric g_i = g_j, wherever no rival k has g_k above them.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from ..numerics.quadric import Floats, Quadric, QuadricScores
from .adjacency import may_meet
from .canonical import TOLERANCE, Canonical, canonical_form
from .curves import conic_curves
from .cutting import allowed, trimmed
from .flats import beside_shared_flats, flat_corners, line_pieces, plane_pieces
from .matrices import as_field, as_line_field, as_matrix, largest_entries
from .meshes import facing
from .piece import Piece, Window, unlabelled
from .polylines import SAG, labelled_runs
from .surfaces import quadric_meshes


def exact_boundary(scores: QuadricScores, window: Window) -> list[Piece]:
    """The pieces of the argmax boundary, in window coordinates and labelled by class index."""
    n_classes, size = len(scores.c), window.dimension + 1
    if n_classes == 2:
        return exact_zero_set(window.view(scores.difference(1, 0)))

    first, second = np.array(list(combinations(range(n_classes), 2))).T
    leads = window.view(scores.differences(second, first))
    quadrics = leads.each()
    matrices = np.zeros((n_classes, n_classes, size, size))  # entry [j, i] is g_j − g_i
    matrices[second, first] = as_matrix(leads)
    matrices[first, second] = -matrices[second, first]
    sizes, meet = largest_entries(matrices), may_meet(matrices[:, 0])
    contends = meet.diagonal().copy()
    contends[second[sizes[second, first] == 0]] = False  # ties go to the first, so a copy never wins
    pairs = np.flatnonzero(meet[first, second] & contends[first] & contends[second])
    if not len(pairs):
        return []

    i, j = first[pairs, None], second[pairs, None]
    classes = np.arange(n_classes)
    rivals = np.nonzero(contends & (classes != i) & (classes != j))[1].reshape(len(pairs), -1)
    # On the boundary either class can stand for both. The one more like the rival keeps more digits.
    own = np.where(sizes[i, rivals] < sizes[j, rivals], i, j)
    found = _zero_sets(
        [quadrics[pair] for pair in pairs],
        matrices[j, i][:, 0],
        matrices[own, rivals],
        matrices[own, i + j - own],
    )
    return [
        Piece((int(i[k, 0]), int(j[k, 0])), part.vertices, part.faces)
        for k, part in sorted(found, key=lambda item: item[0])
    ]


def exact_zero_set(quadric: Quadric) -> list[Piece]:
    """The zero set of a quadric in window coordinates."""
    if len(quadric.b) == 2 and quadric.is_hyperplane:
        return line_pieces(quadric)
    none = np.empty((1, 0, len(quadric.b) + 1, len(quadric.b) + 1))
    return [piece for _, piece in _zero_sets([quadric], as_matrix(quadric)[None], none, none)]


def _zero_sets(
    quadrics: list[Quadric], matrices: Floats, limits: Floats, gaps: Floats
) -> Iterator[tuple[int, Piece]]:
    """Pieces of each pair's quadric where none of its limits is negative, with the pair's position.

    `matrices` (P, D+1, D+1) holds the quadrics again. `limits` (P, K, D+1, D+1) holds the lead of one class
    of the pair over each rival, and `gaps` the lead of that same class over the other one of the pair.
    """
    limits, squeezed = _without_tied_rivals(limits, gaps)
    forms = {k: canonical_form(quadric) for k, quadric in enumerate(quadrics) if not squeezed[k]}
    flats, parts = [], []
    for k, form in forms.items():
        if hyperplanes := form.hyperplanes():
            flats += [(k, flat_corners(point, normal), normal) for point, normal in hyperplanes]
        else:
            parts += [(k, piece, limits[k]) for piece in _curved(quadrics[k], form)]

    if flats:
        owners, corners, normals = (np.array(column) for column in zip(*flats, strict=True))
        flat_limits = beside_shared_flats(corners, normals, limits[owners], gaps[owners])
        for (k, flat, normal), own in zip(flats, flat_limits, strict=True):
            if len(normal) == 3:
                yield from ((k, piece) for piece in plane_pieces(quadrics[k], flat, normal, own))
            else:
                parts.append((k, unlabelled(flat), own))

    lines = []
    for k, piece, own in parts:
        if piece.faces is None and len(piece.vertices) > 1:
            lines.append((k, piece.vertices, own))
        else:
            yield from ((k, part) for part in trimmed(piece, quadrics[k], as_field(own)))
    if lines:
        pair_of, vertices, line_limits = zip(*lines, strict=True)
        surfaces = as_line_field(matrices[list(pair_of), None])
        margins = as_line_field(np.array(line_limits))
        runs = labelled_runs(vertices, lambda points, line: surfaces(points, line)[:, 0], margins, allowed)
        yield from ((pair_of[line], unlabelled(run)) for line, _, run in runs)


def _without_tied_rivals(limits: Floats, gaps: Floats) -> tuple[Floats, np.ndarray]:
    """A rival that ties all along a boundary scores between the two, or else squeezes one of them out.

    Gives the limits with such rivals made harmless, and whether each pair (P,) is squeezed.
    """
    shares = (limits * gaps).sum(axis=(2, 3)) / (gaps * gaps).sum(axis=(2, 3))
    tied = largest_entries(limits - shares[..., None, None] * gaps) <= TOLERANCE * largest_entries(limits)
    always_one = np.zeros(limits.shape[2:])
    always_one[-1, -1] = 1
    squeezed: np.ndarray = np.asarray((tied & ((shares < 0) | (shares > 1))).any(axis=1))
    return np.where(tied[..., None, None], always_one, limits), squeezed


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
