"""Newton's step under an L1 penalty, which sets weights to exactly zero."""

import numpy as np

from ..core.inputs import Floats
from ..core.interruption import checkpoint

# The work allowed over all the steps of one fit, in rough multiplications: several seconds' worth.
MOST_WORK = 3e11
WORK_OF_A_SMALL_SOLVE = 1e6


class Lasso:
    """The penalty Σ strengths_j |w_j|. `exhausted` says that the search for zeros has spent its budget."""

    def __init__(self, strengths: Floats) -> None:
        self.strengths = strengths
        self._work = 0.0

    def __call__(self, weights: Floats) -> float:
        return float(self.strengths @ np.abs(weights))

    @property
    def exhausted(self) -> bool:
        return self._work > MOST_WORK

    def minimum(self, weights: Floats, gradient: Floats, hessian: Floats) -> Floats:
        """The minimum of the loss's quadratic expansion at `weights`, plus this penalty.

        While no weight changes sign the penalty is linear, so one Newton step solves it. A weight that
        reaches zero is held exactly there, and is released only if the loss pulls harder than the penalty.
        """
        point, signs, penalised = weights.copy(), np.sign(weights), self.strengths > 0
        patterns_solved: set[bytes] = set()
        while not self.exhausted:
            checkpoint()
            free = np.flatnonzero((signs != 0) | ~penalised)
            self._work += WORK_OF_A_SMALL_SOLVE + 20 * hessian.size + len(free) ** 3
            slope = gradient + hessian @ (point - weights) + self.strengths * signs
            move = np.zeros(len(point))
            move[free] = np.linalg.solve(hessian[np.ix_(free, free)], -slope[free])

            crossing = np.flatnonzero((point + move) * signs * penalised < 0)
            if len(crossing):
                fractions = -point[crossing] / move[crossing]
                first = crossing[fractions == fractions.min()]
                point += fractions.min() * move
                point[first] = signs[first] = 0.0
                continue

            point += move
            slope = gradient + hessian @ (point - weights)
            excess = np.where(penalised & (signs == 0), np.abs(slope) - self.strengths * (1 + 1e-9), 0.0)
            # Each pattern of signs improves on the last, so only rounding error can bring one back.
            if excess.max() <= 0 or signs.tobytes() in patterns_solved:
                break
            patterns_solved.add(signs.tobytes())
            # Releasing a few at once saves solves when many weights end up free.
            strongest = np.argsort(-excess)[: min(1 + len(free) // 8, np.count_nonzero(excess > 0))]
            signs[strongest] = -np.sign(slope[strongest])
        return point
