"""Curved quadrics as meshes, from their parametric equations. They overhang the window until they are cut."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from ..numerics.quadric import Floats
from .canonical import Canonical
from .curves import LARGEST_STEP, conic_curves, extent
from .meshes import SAG, Mesh, compact
from .piece import Indices
from .roots import lengths

LONGEST_EDGE = 0.4
# Takes parameters s (n, 1) and t (m,) to three canonical coordinates, each broadcasting to (n, m).
Chart = Callable[[Floats, Floats], tuple[Floats, Floats, Floats]]
# Takes t (m,) to the radius and the height of a ring.
Profile = Callable[[Floats], tuple[Floats, Floats]]


def quadric_meshes(form: Canonical) -> list[Mesh]:
    """One mesh for each sheet of a curved quadric in 3D."""
    if sum(form.signature) + bool(form.slope) == 2:
        return _cylinder(form)
    if form.signature == (1, 1):
        return [_saddle(form)]
    return [_rings(form, profile, t) for profile, t in _profiles(form)]


def _cylinder(form: Canonical) -> list[Mesh]:
    axis = form.axes[:, 1 if form.slope else 2]
    rulings = np.linspace(*extent(form.origin, axis), 10)[:, None] * axis
    return [_mesh(curve[:, None] + rulings) for curve in conic_curves(form, SAG / 2)]


def _saddle(form: Canonical) -> Mesh:
    first, second = -form.curvatures[:2] / form.slope
    s, t = (np.union1d(np.linspace(*extent(form.origin, axis), 24), [0.0]) for axis in form.axes.T[:2])
    return _fitted_mesh(form, lambda s, t: (s, t, first * s**2 + second * t**2), s, t)


def _profiles(form: Canonical) -> list[tuple[Profile, Floats]]:
    """Each sheet of λ₁y₁² + λ₂y₂² = radius², as its radius and height y₃ along a parameter t."""
    top = max(abs(end) for end in extent(form.origin, form.axes[:, 2]))
    if form.slope:
        rise = -1 / form.slope
        return [(lambda t: (t, rise * t**2), np.linspace(0, math.sqrt(top / abs(rise)), 28))]
    third = form.curvatures[2]
    if form.constant == 0:
        flare = math.sqrt(-third)
        return _both_ways(lambda t: (flare * t, t), np.linspace(0, top, 12))
    r, h = math.sqrt(abs(form.constant)), math.sqrt(abs(form.constant / third))
    if third > 0:
        # The sine of the distance from the pole is exactly 0 at both poles; the cosine of t is not.
        return [(lambda t: (r * np.sin(np.pi / 2 - np.abs(t)), h * np.sin(t)), _both_signs(np.pi / 2, 14))]
    if form.constant < 0:
        return [(lambda t: (r * np.cosh(t), h * np.sinh(t)), _both_signs(math.asinh(top / h), 16))]
    if top <= h:
        return []
    return _both_ways(lambda t: (r * np.sinh(t), h * np.cosh(t)), np.linspace(0, math.acosh(top / h), 17))


def _both_signs(stop: float, steps: int) -> Floats:
    return np.arange(-steps, steps + 1) / steps * stop


def _both_ways(profile: Profile, t: Floats) -> list[tuple[Profile, Floats]]:
    return [(profile, t), (lambda t: (profile(t)[0], -profile(t)[1]), t)]


def _rings(form: Canonical, profile: Profile, t: Floats) -> Mesh:
    a, b = 1 / np.sqrt(form.curvatures[:2])

    def chart(turns: Floats, t: Floats) -> tuple[Floats, Floats, Floats]:
        radius, height = profile(t)
        angle = 2 * np.pi * (turns % 1)
        return a * radius * np.cos(angle), b * radius * np.sin(angle), height

    return _fitted_mesh(form, chart, np.linspace(0, 1, round(2 * np.pi / LARGEST_STEP) + 1), t)


def _fitted_mesh(form: Canonical, chart: Chart, s: Floats, t: Floats) -> Mesh:
    """Mesh the cells of the (s, t) grid that reach the window, adding grid lines where they are too coarse.

    A nearly flat surface has its centre far away, and the window then lies within a single first cell.
    """
    low, high = np.array([extent(form.origin, axis) for axis in form.axes.T]).T
    for _ in range(24):  # each round divides by up to 4, so this outlasts double precision
        Y = np.stack(np.broadcast_arrays(*chart(s[:, None], t)), axis=-1)
        # No coordinate turns round inside a cell, so its corners bound it.
        reaches = _at_any_corner(Y - low >= 0) & _at_any_corner(Y - high <= 0)
        live = reaches[..., 0] & reaches[..., 1] & reaches[..., 2]
        s_parts = _parts_needed(form, Y, live)
        t_parts = _parts_needed(form, Y.transpose(1, 0, 2), live.T)
        if s_parts.max() == t_parts.max() == 1:
            break
        s, t = _divided(s, s_parts), _divided(t, t_parts)
    return _mesh(form.place(Y), live)


def _at_any_corner(holds: np.ndarray) -> np.ndarray:
    along_rows = holds[:-1] | holds[1:]
    result: np.ndarray = along_rows[:, :-1] | along_rows[:, 1:]
    return result


def _parts_needed(form: Canonical, Y: Floats, live: np.ndarray) -> Indices:
    """Into how many parts (n − 1,) to divide each step between rows of the grid Y (n, m, 3)."""
    edges = Y[1:] - Y[:-1]
    gradients = (Y[1:] + Y[:-1]) * form.curvatures + [0, 0, form.slope]
    # Halfway along a chord e the quadric's value is −eᵀΛe / 4.
    sag = np.abs(edges**2 @ form.curvatures) / 4 / (lengths(gradients) + np.finfo(float).tiny)
    parts = np.maximum(np.sqrt(sag / SAG), lengths(edges) / LONGEST_EDGE)
    worst = (np.maximum(parts[:, 1:], parts[:, :-1]) * live).max(axis=1)
    needed: Indices = np.clip(np.ceil(worst), 1, 4).astype(np.intp)
    return needed


def _divided(knots: Floats, parts: Indices) -> Floats:
    return np.interp(np.arange(parts.sum() + 1), np.concatenate([[0], np.cumsum(parts)]), knots)


def _mesh(grid: Floats, live: np.ndarray | None = None) -> Mesh:
    """Two triangles for each live cell (n − 1, m − 1) of `grid` (n, m, 3), welded at seams and poles."""
    index = np.arange(grid.shape[0] * grid.shape[1]).reshape(grid.shape[:2])
    if np.array_equal(grid[0], grid[-1]):
        index[-1] = index[0]
    for end in (0, -1):
        if (grid[:, end] == grid[0, end]).all():
            index[:, end] = index[0, end]
    cells = np.stack([index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]], axis=-1)
    faces = (cells.reshape(-1, 4) if live is None else cells[live])[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
    a, b, c = faces.T
    return compact(grid.reshape(-1, 3), faces[(a != b) & (b != c) & (c != a)])
