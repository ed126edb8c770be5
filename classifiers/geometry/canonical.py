"""Turn and shift a quadric until its shape can be read off: diagonalise A, then complete the squares."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from ..numerics.quadric import ROUNDING, Floats, Quadric

# A coefficient this small beside the others counts as zero. Exact-moment samples 10⁶ from the origin
# carry errors of about 10⁻¹⁰, and must still land on the special shapes.
TOLERANCE = 1e-8


@dataclass(frozen=True, eq=False)
class Canonical:
    """The zero set Σ λ_k y_k² + slope · y_last + constant = 0, at the points origin + axes @ y.

    `curvatures` (D,) holds λ: the positive ones, largest first, then the negative ones, then the zeros.
    The overall sign makes the positive ones the majority or, in a draw, the constant negative.
    At most one of `slope` and `constant` is not zero. Shapes: origin (D,), axes (D, D) orthonormal.
    """

    origin: Floats
    axes: Floats
    curvatures: Floats
    slope: float
    constant: float

    @property
    def signature(self) -> tuple[int, int]:
        """How many curvatures are positive, and how many negative."""
        curvatures = self.curvatures.tolist()
        return sum(value > 0 for value in curvatures), sum(value < 0 for value in curvatures)

    @property
    def is_empty(self) -> bool:
        """Whether a sum of squares is asked to be negative."""
        return self.signature[1] == 0 and self.constant > 0

    def place(self, Y: Floats) -> Floats:
        """Canonical points (n, D), back in the quadric's own coordinates."""
        return self.origin + Y @ self.axes.T

    def hyperplanes(self) -> list[tuple[Floats, Floats]]:
        """A point (D,) and a unit normal (D,) for each flat part; none unless the zero set is flat."""
        signature, first = self.signature, self.axes[:, 0]
        if self.slope:
            return [(self.origin, self.axes[:, -1])] if signature == (0, 0) else []
        if signature == (1, 0) and self.constant == 0:
            return [(self.origin, first)]
        if signature == (1, 0) and self.constant < 0:
            offset = np.sqrt(-self.constant / self.curvatures[0]) * first
            return [(self.origin - offset, first), (self.origin + offset, first)]
        if signature == (1, 1) and self.constant == 0:
            angle = np.arctan(np.sqrt(-self.curvatures[1] / self.curvatures[0]))
            along, across = np.cos(angle) * first, np.sin(angle) * self.axes[:, 1]
            return [(self.origin, along + across), (self.origin, along - across)]
        return []


def canonical_form(quadric: Quadric) -> Canonical:
    """The canonical form in the coordinates x / scale."""
    if quadric.is_hyperplane:  # the commonest case needs none of the work below
        steepness = math.hypot(*quadric.b)
        normal = quadric.b / steepness
        origin = quadric.centre / quadric.scale - quadric.c / steepness * normal
        return Canonical(origin, frame_around(normal), np.zeros(len(normal)), steepness, 0.0)

    curvatures, axes = np.linalg.eigh(quadric.A)
    slopes = quadric.b @ axes
    terms = list(zip(curvatures.tolist(), slopes.tolist(), strict=True))  # plain floats are quicker here
    size = max(abs(value) for term in terms for value in term)
    # A nearly flat class makes some coefficients huge. The ordinary ones beside them still matter.
    noise = TOLERANCE * min(size, 1.0)
    negligible = max(noise, ROUNDING * size)
    curved = [k for k, (a, b) in enumerate(terms) if abs(a) > max(negligible, TOLERANCE * abs(b))]
    flat = [k for k in range(len(terms)) if k not in curved]

    # a y² + b y = a (y − shift)² − a shift²
    shifts = [-b / (2 * a) if k in curved else 0.0 for k, (a, b) in enumerate(terms)]
    squares = [a * shift**2 for (a, _), shift in zip(terms, shifts, strict=True)]
    origin = quadric.centre / quadric.scale + axes @ shifts
    constant = float(quadric.c - sum(squares))

    slope = math.hypot(*(terms[k][1] for k in flat))
    if slope > negligible:
        # Turn the flat directions so that only the last one climbs, and slide along it to the zero.
        axes[:, flat] = axes[:, flat] @ frame_around(slopes[flat] / slope)
        origin, constant = origin - constant / slope * axes[:, flat[-1]], 0.0
    else:
        slope = 0.0
        if abs(constant) <= max(noise, ROUNDING * sum(map(abs, squares))):
            constant = 0.0

    majority = sum(math.copysign(1, terms[k][0]) for k in curved)
    # A constant alone is made positive, so that it reads as empty.
    sign = math.copysign(1, majority or (-constant if curved else constant) or 1)
    curved.sort(key=lambda k: -sign * terms[k][0])
    return Canonical(
        origin,
        axes.take(curved + flat, axis=1),
        np.array([sign * terms[k][0] for k in curved] + [0.0] * len(flat)),
        sign * slope,
        sign * constant,
    )


def frame_around(direction: Floats) -> Floats:
    """Orthonormal columns (D, D), the last being the unit vector `direction` (D,). A reflection does it."""
    sign = 1.0 if direction[-1] >= 0 else -1.0
    mirror = direction.copy()
    mirror[-1] += sign
    frame: Floats = sign * (2 * mirror * mirror[:, None] / (mirror @ mirror) - np.eye(len(direction)))
    return frame
