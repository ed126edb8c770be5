"""Ellipses, hyperbolas and parabolas as polylines, from their parametric equations.

Only the stretch that can reach the window is sampled, so a huge conic costs no more than a small one.
"""

from __future__ import annotations

import math

import numpy as np

from ..numerics.quadric import Floats
from .canonical import Canonical

# However small a curve is, no chord covers more of its angle than this.
LARGEST_STEP = 2 * math.pi / 56


def conic_curves(form: Canonical, sag: float) -> list[Floats]:
    """Polylines (n, D) on a curved conic, whose chords stray at most `sag` from it.

    In 3D `form` is a cylinder, and these are its cross-section through `form.origin`.
    """
    (first, second), axes = form.curvatures[:2].tolist(), form.axes
    if form.slope:
        opening = -np.sign(form.slope) * axes[:, -1]
        return _parabola(form.origin, opening, axes[:, 0], first / abs(form.slope), sag)
    a, b = math.sqrt(-form.constant / first), math.sqrt(abs(form.constant / second))
    if second > 0:
        return _ellipse(form.origin, axes[:, 1], b, a * axes[:, 0], sag)
    return [
        curve for side in (1, -1) for curve in _branch(form.origin, side * axes[:, 0], a, b * axes[:, 1], sag)
    ]


def extent(origin: Floats, direction: Floats) -> tuple[float, float]:
    """How far from `origin` the window begins and ends along a unit `direction`, with a little to spare."""
    middle, half = -float(origin @ direction), sum(map(abs, direction.tolist())) + 0.01
    return middle - half, middle + half


def _ellipse(centre: Floats, major: Floats, a: float, minor: Floats, sag: float) -> list[Floats]:
    """centre + a cos t · major + sin t · minor."""
    near, far = extent(centre, major)
    start, stop = (math.acos(min(max(end / a, -1), 1)) for end in (far, near))
    step = min(math.sqrt(8 * sag / a), LARGEST_STEP)
    if start > 0 and stop == math.pi:
        # Seen from the other end, the two mirrored stretches join at t = 0.
        major, start, stop = -major, 0.0, math.pi - start
    curves = [centre + a * np.cos(t) * major + np.sin(t) * minor for t in _mirrored(start, stop, step)]
    if start == 0 and stop == math.pi:
        curves[0][-1] = curves[0][0]
    return curves


def _branch(centre: Floats, axis: Floats, a: float, conjugate: Floats, sag: float) -> list[Floats]:
    """centre + a cosh t · axis + sinh t · conjugate."""
    start, stop = (math.acosh(max(end / a, 1)) for end in extent(centre, axis))
    step = min(math.sqrt(8 * sag / a), LARGEST_STEP)
    return [centre + a * np.cosh(t) * axis + np.sinh(t) * conjugate for t in _mirrored(start, stop, step)]


def _parabola(vertex: Floats, axis: Floats, across: Floats, bend: float, sag: float) -> list[Floats]:
    """vertex + bend · t² · axis + t · across."""
    start, stop = (math.sqrt(max(end, 0) / bend) for end in extent(vertex, axis))
    step = math.sqrt(4 * sag / bend)
    return [vertex + bend * t**2 * axis + t * across for t in _mirrored(start, stop, step)]


def _mirrored(start: float, stop: float, step: float) -> list[Floats]:
    """Columns (n, 1) of parameters covering start ≤ |t| ≤ stop: one if they meet at zero, else two."""
    if stop <= start:
        return []
    count = math.ceil((stop - start) / step)
    t = np.arange(count + 1)[:, None] * ((stop - start) / count) + start
    return [np.concatenate([-t[:0:-1], t])] if start == 0 else [-t[::-1], t]
