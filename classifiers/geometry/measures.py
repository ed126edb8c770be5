"""Where a quadric is centred and how large it is, in the data's units."""

from typing import NamedTuple

import numpy as np

from ..numerics.quadric import Floats, Quadric
from .canonical import canonical_form


class Measures(NamedTuple):
    centre: Floats  # (D,) where the gradient is zero; a cylinder has a whole line of such points
    semi_axes: Floats  # (K, D) from the centre to the vertices, shortest first


def measures(quadric: Quadric) -> Measures | None:
    """None for shapes with no centre: planes, parabolas and their kin."""
    unit = quadric.scale.max()
    stretch = unit / quadric.scale  # lengths and right angles need one scale on all axes
    A, b = quadric.A * np.outer(stretch, stretch), quadric.b * stretch
    form = canonical_form(Quadric(quadric.centre, np.full(len(b), unit), A, b, quadric.c))
    if form.slope or not form.curvatures.any():
        return None
    reached = np.flatnonzero(form.curvatures * form.constant < 0)
    lengths = np.sqrt(-form.constant / form.curvatures[reached])
    return Measures(unit * form.origin, unit * (form.axes[:, reached] * lengths).T[np.argsort(lengths)])
