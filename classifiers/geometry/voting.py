"""The boundary of a one-versus-one vote: the parts of the pair boundaries across which the winner changes.

The two winners need not be the pair itself, since one changed vote can make or break a tie with a third.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from ..core.interruption import checkpoint
from ..numerics.quadric import Floats
from .cutting import for_any_line
from .meshes import Mesh, compact, divide, ranges_on_faces
from .piece import Field, Indices, Piece
from .polylines import DISCARD, labelled_runs
from .roots import lengths, values_and_gradients

# How far to either side of a piece to look for the votes that it changes.
BESIDE = 1e-6


def voting_boundary(
    pairs: Sequence[tuple[int, int]],
    leads: Field,
    each_lead: Sequence[Field],
    zero_sets: Sequence[list[Piece]],
) -> list[Piece]:
    """In window coordinates. `leads` (n, P) is positive where a pair votes for its second class.

    `each_lead` gives its columns one by one, which is far quicker where one is enough.
    """
    return [
        part
        for index, pieces in enumerate(zero_sets)
        for piece in pieces
        for part in _deciding_parts(piece, index, np.array(pairs), leads, each_lead)
    ]


def _deciding_parts(
    piece: Piece, index: int, pairs: Indices, leads: Field, each_lead: Sequence[Field]
) -> Iterator[Piece]:
    checkpoint()
    surface, n_classes = each_lead[index], int(pairs.max()) + 1
    # Usually only this pair's vote changes here, but other pairs may have the very same boundary.
    gradients = values_and_gradients(surface, piece.vertices)[1]
    steps = BESIDE * gradients / (lengths(gradients)[:, None] + np.finfo(float).tiny)
    behind, ahead = leads(piece.vertices - steps) > 0, leads(piece.vertices + steps) > 0
    flips = (behind != ahead).all(axis=0)
    flips[index] = True
    if flips[:index].any():
        return
    votes_ahead = ahead[0] | (np.arange(len(pairs)) == index)
    first, second = np.eye(n_classes)[pairs.T]

    def others(points: Floats) -> Floats:
        return leads(points)[:, ~flips]

    def winners(values: Floats) -> Indices:
        """The winners behind and ahead as one number, or DISCARD where they are the same."""
        tally = first.sum(axis=0) + (values > 0) @ (second - first)[~flips]
        before = (tally + ~votes_ahead[flips] @ (second - first)[flips]).argmax(axis=1)
        after = (tally + votes_ahead[flips] @ (second - first)[flips]).argmax(axis=1)
        if piece.faces is None:
            before, after = np.minimum(before, after), np.maximum(before, after)
        return np.where(before == after, DISCARD, before * n_classes + after)

    vertices, faces = piece.vertices, piece.faces
    if faces is not None and len(faces):
        each_other = list(compress(each_lead, ~flips))
        vertices, faces = _divided_by_votes(
            (vertices, faces), surface, others, each_other, pairs[~flips], pairs[flips]
        )
        labels = winners(others(vertices)[faces].sum(axis=1))
        for label in np.unique(labels[labels != DISCARD]):
            i, j = divmod(int(label), n_classes)
            wound = faces[labels == label, :: 1 if i < j else -1]
            yield Piece((min(i, j), max(i, j)), *compact(vertices, wound))
        return
    runs = (
        labelled_runs([vertices], for_any_line(surface), for_any_line(others), winners)
        if len(vertices) > 1
        else [(0, int(winners(others(vertices))[0]), vertices)]
    )
    for _, code, run in runs:
        if code != DISCARD:
            i, j = sorted(divmod(code, n_classes))
            yield Piece((i, j), run, faces)


def _divided_by_votes(
    mesh: Mesh, surface: Field, leads: Field, each_lead: Sequence[Field], pairs: Indices, changing: Indices
) -> Mesh:
    """Divide a mesh where the votes of `pairs` change, keeping faces where the `changing` pairs matter."""
    vertices, faces = mesh
    n_classes = int(np.concatenate([pairs, changing]).max()) + 1
    first, second = np.eye(n_classes)[:, pairs.T].transpose(1, 0, 2)
    at_stake = np.bincount(changing.ravel(), minlength=n_classes)
    uncut = np.ones(len(pairs), dtype=bool)
    while len(faces):
        checkpoint()
        lowest, highest = ranges_on_faces((vertices, faces), leads)
        unsure = (lowest < 0) & (highest > 0) & uncut[:, None]
        for_second = lowest + highest > 0
        fewest = first @ (~unsure & ~for_second) + second @ (~unsure & for_second)
        may_win = fewest + (first + second) @ unsure + at_stake[:, None] >= fewest.max(axis=0)
        alive = may_win[at_stake > 0].any(axis=0)
        vertices, faces = compact(vertices, faces[alive])
        # The votes of the classes at stake go first, since they rule out most.
        worth = (unsure & alive & may_win[pairs].any(axis=1)).sum(axis=1)
        if not worth.any():
            break
        column = int(np.argmax(worth * np.where(at_stake[pairs].any(axis=1), len(faces), 1)))
        (vertices, faces), _ = divide((vertices, faces), surface, each_lead[column])
        uncut[column] = False
    return vertices, faces
