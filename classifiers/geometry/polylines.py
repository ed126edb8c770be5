"""Cutting polylines where other functions cross zero."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from ..quadric import Floats
from .piece import Field, Indices
from .roots import TOUCHING, lengths, parabola_roots, settle

# How far a chord may stray from the curve it stands for: 0.005% of the window's width.
SAG = 1e-4
DISCARD = -1


def labelled_runs(
    line: Floats, surface: Field, limits: Field, label: Callable[[Floats], Indices]
) -> Iterator[tuple[int, Floats]]:
    """Break `line` (n, D), on the zero of `surface`, into the longest runs of one label inside the window.

    `label` takes values of `limits` (n, K) to integers (n,), and may change only where one changes sign.
    """
    n_walls = 2 * line.shape[1]

    def walls_and_limits(points: Floats) -> Floats:
        return np.concatenate([1 - points, 1 + points, limits(points)], axis=1)

    chords = line[1:] - line[:-1]
    values = walls_and_limits(np.concatenate([line, line[:-1] + chords / 2]))
    roots = parabola_roots(values[: len(chords)], values[len(line) :], values[1 : len(line)])
    crossing = (roots > 0) & (roots < 1)
    _, chord, column = np.nonzero(crossing)

    # A position counts chords from the start of the line, so whole numbers are its vertices.
    positions = np.concatenate([np.arange(len(line)), chord + roots[crossing]])
    order = np.argsort(positions, kind="stable")
    points = np.concatenate([line, line[chord] + roots[crossing][:, None] * chords[chord]])[order]
    causes = np.concatenate([np.full(len(line), -1), column])[order]
    spans = lengths(points[1:] - points[:-1])
    # Several limits meeting in one point leave stretches of no length, whose label means nothing.
    distinct = np.concatenate([[True], spans > TOUCHING * min(1.0, spans.sum())])
    points, causes = points[distinct], causes[distinct]
    if len(points) < 2:
        return

    values = walls_and_limits((points[1:] + points[:-1]) / 2)
    labels = np.where(values[:, :n_walls].min(axis=1) >= -TOUCHING, label(values[:, n_walls:]), DISCARD)
    changes = np.flatnonzero(labels[1:] != labels[:-1]) + 1
    cuts = changes[causes[changes] >= 0]
    if len(cuts) and len(line) > 2:  # a straight line's cuts are on it already

        def cause(probes: Floats) -> Floats:
            return walls_and_limits(probes)[np.arange(len(probes)), np.resize(causes[cuts], len(probes))]

        reach = np.full(len(cuts), min(100 * SAG, spans.max()))
        points[cuts] = settle(points[cuts], reach, surface, cause if causes[cuts].max() >= n_walls else None)

    ends = [0, *changes, len(labels)]
    runs = [(int(labels[start]), points[start : stop + 1]) for start, stop in pairwise(ends)]
    closed = np.array_equal(line[0], line[-1])
    if closed and len(runs) == 1:
        points[-1] = points[0]
    elif closed and runs[0][0] == runs[-1][0]:
        runs = [(runs[0][0], np.concatenate([runs[-1][1][:-1], runs[0][1]])), *runs[1:-1]]
    yield from (run for run in runs if run[0] != DISCARD)
