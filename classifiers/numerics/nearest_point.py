"""The nearest point to a target that satisfies many linear constraints, which are met one at a time.

This is Goldfarb and Idnani's dual method. The point only ever moves further from the target, so a caller can
give up once it is too far, and only the constraints that are broken on the way need ever be written down.
"""

import numpy as np

from ..core.inputs import Floats
from ..core.interruption import checkpoint

# A constraint with less than this share of its length outside the span of the tight ones lies in that span.
DEPENDENT = 1e-11


class NearestPoint:
    """`point` (P,) is the nearest to the target that satisfies the constraints now held tight."""

    def __init__(self, target: Floats) -> None:
        size = len(target)
        self.point = target.copy()
        self._count = 0
        # The first `_count` rows of each are in use. `_basis` is orthonormal and spans the tight constraints,
        # and `_mixes` turns coordinates in it into a mix of those constraints.
        self._basis, self._mixes = np.zeros((size, size)), np.zeros((size, size))
        self._forces = np.zeros(size)

    def satisfy(self, normal: Floats, least: float) -> bool:
        """Move until normal · point = least, letting go of what no longer pushes. False if it cannot."""
        force = 0.0
        while True:
            checkpoint()
            k = self._count
            basis, forces = self._basis[:k], self._forces[:k]
            inside = basis @ normal
            outside = normal - inside @ basis
            again = basis @ outside  # a second pass restores the digits that the first one cancelled
            inside, outside = inside + again, outside - again @ basis
            mix, length = self._mixes[:k, :k] @ inside, float(np.sqrt(outside @ outside))

            is_free = k < len(normal) and length > DEPENDENT * np.sqrt(normal @ normal)
            needed = float(least - normal @ self.point) / length**2 if is_free else np.inf
            fading = np.flatnonzero(mix > DEPENDENT * np.abs(mix).max(initial=0.0))
            lasts = forces[fading] / mix[fading]
            step = float(min(needed, lasts.min(initial=np.inf)))
            if step == np.inf:
                return False
            if is_free:
                self.point += step * outside
            np.maximum(forces - step * mix, 0.0, out=forces)
            force += step
            if step == needed:
                self._basis[k], self._forces[k] = outside / length, force
                self._mixes[k, :k], self._mixes[:k, k], self._mixes[k, k] = 0.0, -mix / length, 1 / length
                self._count += 1
                return True
            self._let_go(int(fading[lasts.argmin()]))

    def _let_go(self, index: int) -> None:
        """Reflect the basis so that its last vector is all that this constraint adds, and drop both."""
        k = self._count
        basis, mixes = self._basis[:k], self._mixes[:k, :k]
        mirror = mixes[index] / np.sqrt(mixes[index] @ mixes[index])
        mirror[-1] += 1.0 if mirror[-1] >= 0 else -1.0
        mirror *= np.sqrt(2 / (mirror @ mirror))
        basis -= mirror[:, None] * (mirror @ basis)
        mixes -= (mixes @ mirror)[:, None] * mirror
        mixes[index], self._forces[index] = mixes[-1], self._forces[k - 1]
        self._count -= 1
