"""Newton's method for a convex loss plus a penalty Σ ridge_j w_j² + Σ lasso_j |w_j|."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .cross_entropy import Expansion
from .inputs import Floats

# Stop once a step promises less than this share of the loss. That last step squares the remaining error.
TOLERANCE = 1e-10
# Each curvature is raised by this share, so that a flat direction still gives a finite step.
DAMPING = 1e-12
MOST_HALVINGS = 40


class Solution(NamedTuple):
    weights: Floats  # (P,)
    loss: float  # with the penalty, before the last step if that was too small to matter
    n_steps: int
    converged: bool
    last_step: Floats  # (P,)
    hessian: Floats  # (P, P) the one that gave the last step


def minimise(
    loss: Callable[[Floats], Expansion],
    ridge: Floats,
    lasso: Floats | None,
    max_steps: int,
    good_enough: float = 0.0,
) -> Solution:
    """Start at zero and repeat w ← w − H⁻¹∇E, halving any step that fails to lower the penalised loss."""
    curvature = np.diag(2 * ridge + 1e-200)
    damping = 1 + DAMPING * np.eye(len(ridge))

    def kinks(weights: Floats) -> float:
        return 0.0 if lasso is None else float(lasso @ np.abs(weights))

    def penalised(weights: Floats) -> Expansion:
        value, gradient, hessian = loss(weights)
        pull = curvature.dot(weights)
        return Expansion(value + pull.dot(weights) / 2 + kinks(weights), gradient + pull, hessian + curvature)

    weights = step = np.zeros(len(ridge))
    here = penalised(weights)
    for n_steps in range(1, max_steps + 1):
        hessian = here.hessian * damping
        if lasso is None:
            step = np.linalg.solve(hessian, -here.gradient)
        else:
            step = _lasso_minimum(weights, here.gradient, hessian, lasso) - weights
        promised = kinks(weights) - kinks(weights + step) - here.gradient.dot(step)
        if abs(promised) <= TOLERANCE * here.loss:
            return Solution(weights + step, here.loss, n_steps, True, step, hessian)

        for _ in range(MOST_HALVINGS):
            there = penalised(weights + step)
            if there.loss < here.loss - 1e-4 * max(promised, 0.0):
                break
            step, promised = step / 2, promised / 2
        else:
            return Solution(weights, here.loss, n_steps - 1, False, step, hessian)
        weights, here = weights + step, there
        if here.loss < good_enough:
            return Solution(weights, here.loss, n_steps, False, step, hessian)
    return Solution(weights, here.loss, max_steps, False, step, here.hessian)


def _lasso_minimum(weights: Floats, gradient: Floats, hessian: Floats, lasso: Floats) -> Floats:
    """The minimum of the loss's quadratic expansion at `weights`, plus Σ lasso_j |w_j|.

    While no weight changes sign the penalty is linear, so one Newton step solves it. A weight that reaches
    zero is held exactly there, and is released only if the loss pulls on it harder than the penalty does.
    """
    point, signs, penalised = weights.copy(), np.sign(weights), lasso > 0
    for _ in range(10 * len(weights)):
        free = np.flatnonzero((signs != 0) | ~penalised)
        slope = gradient + hessian @ (point - weights) + lasso * signs
        move = np.zeros(len(point))
        move[free] = np.linalg.solve(hessian[free][:, free], -slope[free])

        crossing = np.flatnonzero(penalised & ((point + move) * signs < 0))
        if len(crossing):
            fractions = -point[crossing] / move[crossing]
            first = crossing[fractions.argmin()]
            point += fractions.min() * move
            point[first] = signs[first] = 0.0
            continue

        point += move
        slope = gradient + hessian @ (point - weights)
        excess = np.where(penalised & (signs == 0), np.abs(slope) - lasso * (1 + 1e-9), 0.0)
        strongest = excess.argmax()
        if excess[strongest] <= 0:
            break
        signs[strongest] = -np.sign(slope[strongest])
    return point
