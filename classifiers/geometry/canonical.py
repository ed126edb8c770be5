"""Turn and shift a quadric until its shape can be read off: diagonalise A, then complete the squares."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..quadric import ROUNDING, Floats, Quadric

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
        return int(np.count_nonzero(self.curvatures > 0)), int(np.count_nonzero(self.curvatures < 0))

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
    curvatures, axes = np.linalg.eigh(quadric.A)
    slopes = quadric.b @ axes
    size = max(np.abs(curvatures).max(), np.abs(slopes).max())
    # A nearly flat class makes some coefficients huge. The ordinary ones beside them still matter.
    noise = TOLERANCE * min(size, 1.0)
    negligible = max(noise, ROUNDING * size)
    curved = np.abs(curvatures) > np.maximum(negligible, TOLERANCE * np.abs(slopes))

    curvatures, curved_axes, flat_axes = curvatures[curved], axes[:, curved], axes[:, ~curved]
    shift = -slopes[curved] / (2 * curvatures)
    squares = curvatures * shift**2
    origin = quadric.centre / quadric.scale + curved_axes @ shift
    constant = float(quadric.c - squares.sum())

    flat_slopes = slopes[~curved]
    slope = float(np.sqrt(flat_slopes @ flat_slopes))
    if slope > negligible:
        # Turn the flat directions so that only the last one climbs, and slide along it to the zero.
        flat_axes = flat_axes @ frame_around(flat_slopes / slope)
        origin, constant = origin - constant / slope * flat_axes[:, -1], 0.0
    else:
        slope = 0.0
        if abs(constant) <= max(noise, ROUNDING * np.abs(squares).sum()):
            constant = 0.0

    majority = np.sign(curvatures).sum()
    # A constant alone is made positive, so that it reads as empty.
    sign = float(np.sign(majority or (-constant if curved.any() else constant) or 1))
    curvatures = sign * curvatures
    order = np.argsort(-curvatures)
    return Canonical(
        origin,
        np.concatenate([curved_axes[:, order], flat_axes], axis=1),
        np.concatenate([curvatures[order], np.zeros(len(flat_slopes))]),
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
