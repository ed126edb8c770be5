"""Cutting polylines where other functions cross zero."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np

from ..numerics.quadric import Floats
from .piece import Indices, LineField
from .roots import TOUCHING, lengths, parabola_roots, settle

# How far a chord may stray from the curve it stands for: 0.005% of the window's width.
SAG = 1e-4
DISCARD = -1


def labelled_runs(
    lines: Sequence[Floats], surface: LineField, limits: LineField, label: Callable[[Floats], Indices]
) -> Iterator[tuple[int, int, Floats]]:
    """Break `lines`, each (n, D) on the zero of `surface`, into the longest runs of one label in the window.

    `label` takes values of `limits` (n, K) to integers (n,), and may change only where one changes sign.
    Yields each run's line, label and points. All lines go at once, since numpy's cost is mostly per call.
    """
    n_walls = 2 * lines[0].shape[1]

    def walls_and_limits(points: Floats, owners: Indices) -> Floats:
        """One row (n,) for each, which numpy handles much faster than columns."""
        own = limits(points, owners).T
        values = np.empty((n_walls + len(own), len(points)))
        values[: n_walls // 2], values[n_walls // 2 : n_walls], values[n_walls:] = (
            1 - points.T,
            1 + points.T,
            own,
        )
        return values

    points, owners, causes = _with_crossings(lines, walls_and_limits)
    joined = owners[1:] == owners[:-1]
    if not joined.any():
        return
    values = walls_and_limits((points[1:] + points[:-1]) / 2, owners[1:])
    inside = joined & (values[:n_walls].min(axis=0) >= -TOUCHING)
    labels = np.where(inside, label(values[n_walls:].T), DISCARD)
    changes = np.flatnonzero(labels[1:] != labels[:-1]) + 1

    bent = np.array([len(line) > 2 for line in lines])  # a straight line's cuts are on it already
    cuts = changes[(causes[changes] >= 0) & bent[owners[changes]]]
    if len(cuts):

        def own_surface(probes: Floats) -> Floats:
            return surface(probes, np.resize(owners[cuts], len(probes)))

        def cause(probes: Floats) -> Floats:
            cut = np.resize(cuts, len(probes))
            return walls_and_limits(probes, owners[cut])[causes[cut], np.arange(len(probes))]

        reach = np.full(len(cuts), 100 * SAG)
        points[cuts] = settle(
            points[cuts], reach, own_surface, cause if causes[cuts].max() >= n_walls else None
        )

    stretches = [(a, b) for a, b in pairwise([0, *changes.tolist(), len(labels)]) if labels[a] != DISCARD]
    for owner, own in groupby(stretches, key=lambda stretch: int(owners[stretch[0]])):
        runs = [(int(labels[start]), points[start : stop + 1]) for start, stop in own]
        yield from ((owner, *run) for run in _rejoined(runs))


def _with_crossings(lines: Sequence[Floats], fields: LineField) -> tuple[Floats, Indices, Indices]:
    """The lines end to end, with a point added wherever one of `fields` (K, n) is zero.

    Also gives each point's line, and the field that is zero there or else −1.
    """
    vertices = np.concatenate(lines)
    owners = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    chords = vertices[1:] - vertices[:-1]
    values, middles = fields(vertices, owners), fields(vertices[:-1] + chords / 2, owners[1:])
    starts, ends = values[:, :-1], values[:, 1:]
    # A parabola with a root in the chord changes by more than its middle value towards one of the ends.
    near = np.abs(middles) <= np.abs(starts - middles) + np.abs(ends - middles)
    field, chord = np.divmod(np.flatnonzero(near & (owners[1:] == owners[:-1])), len(chords))
    roots = parabola_roots(starts[field, chord], middles[field, chord], ends[field, chord])
    crossing = (roots > 0) & (roots < 1)
    shares, found = roots[crossing], np.nonzero(crossing)[1]
    field, chord = field[found], chord[found]

    # A position counts chords from the start, so whole numbers are the vertices.
    order = np.argsort(np.concatenate([np.arange(len(vertices)), chord + shares]), kind="stable")
    points = np.concatenate([vertices, vertices[chord] + shares[:, None] * chords[chord]]).take(order, axis=0)
    causes = np.concatenate([np.full(len(vertices), -1), field])[order]
    owners = np.concatenate([owners, owners[chord]])[order]
    # Several limits meeting in one point leave stretches of no length, whose label means nothing.
    apart = lengths(points[1:] - points[:-1]) > TOUCHING
    distinct = np.concatenate([[True], apart | (owners[1:] != owners[:-1])])
    return points.compress(distinct, axis=0), owners[distinct], causes[distinct]


def _rejoined(runs: list[tuple[int, Floats]]) -> list[tuple[int, Floats]]:
    """The runs of one line, with the last and the first made one if a closed curve was opened there."""
    (first_label, first), (last_label, last) = runs[0], runs[-1]
    if first_label != last_label or math.dist(first[0], last[-1]) > TOUCHING:
        return runs
    if len(runs) == 1:
        return [(first_label, np.concatenate([first[:-1], first[:1]]))]
    return [(first_label, np.concatenate([last[:-1], first])), *runs[1:-1]]
