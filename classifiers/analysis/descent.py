"""Gradient descent and Newton's method on the cross-entropy, keeping every step. Both start at zero."""

from typing import NamedTuple

import numpy as np

from ..core.inputs import Floats, Indices
from ..numerics.cross_entropy import CrossEntropy
from ..numerics.newton import MOST_HALVINGS
from ..numerics.scaling import standardise, with_bias

# A run has arrived once its loss is this close to the lowest.
CLOSE_ENOUGH = 1e-6
MOST_NEWTON_STEPS = 50


class Run(NamedTuple):
    weights: Floats  # (steps + 1, K, D + 1), bias first; K is 1 for two classes and C otherwise
    losses: Floats  # (steps + 1,)
    arrived: bool

    @property
    def steps(self) -> int:
        return len(self.losses) - 1


class Descent:
    """For points X (n, D) and labels (n,) from 0 to C − 1. Without `bias`, w₀ stays 0."""

    def __init__(self, X: Floats, labels: Indices, n_classes: int, bias: bool = True) -> None:
        self._X, self._labels, self._n_classes, self._bias = X, labels, n_classes, bias
        self._entropy = self._entropy_on(X.T)

    def _entropy_on(self, features: Floats) -> CrossEntropy:
        design = with_bias(features)
        design[0] = self._bias
        return CrossEntropy(design, self._labels, self._n_classes)

    @property
    def safe_rate(self) -> float:
        """1 over the loss's greatest curvature at zero, rounded to two figures."""
        curvature = np.linalg.eigvalsh(self._entropy(np.zeros(self._entropy.size)).hessian)[-1]
        return float(f"{1 / (curvature or 1):.2g}")

    def gradient_descent(self, rate: float, lowest: float, max_steps: int) -> Run:
        """Repeat w ← w − η∇E in the data's own units, until the loss is close to `lowest`."""
        path, losses = [np.zeros(self._entropy.size)], []
        while True:
            loss, gradient, _ = self._entropy(path[-1])
            losses.append(loss)
            if (arrived := loss - lowest < CLOSE_ENOUGH) or len(path) > max_steps:
                return Run(self._shaped(path), np.array(losses), bool(arrived))
            path.append(path[-1] - rate * gradient)

    def newton(self) -> Run:
        """Repeat w ← w − H⁻¹∇E, halving any step that would raise the loss."""
        # Newton's steps are the same in any units, so take them in those that lose no digits.
        Z, centre, scale = standardise(self._X, centred=self._bias)
        entropy = self._entropy_on(Z)
        path, losses = [np.zeros(entropy.size)], []
        while True:
            loss, gradient, hessian = entropy(path[-1])
            losses.append(loss)
            step = -np.linalg.lstsq(hessian, gradient, rcond=1e-12)[0]
            # A step promises to lower the loss by half of −∇Eᵀstep.
            if (arrived := -gradient @ step / 2 < CLOSE_ENOUGH) or len(path) > MOST_NEWTON_STEPS:
                break
            for _ in range(MOST_HALVINGS):
                if entropy(path[-1] + step).loss < loss:
                    break
                step = step / 2
            path.append(path[-1] + step)
        weights = self._shaped(path)
        weights[..., 1:] /= scale
        weights[..., 0] -= weights[..., 1:] @ centre
        return Run(weights, np.array(losses), bool(arrived))

    def _shaped(self, path: list[Floats]) -> Floats:
        return np.reshape(path, (len(path), self._entropy.n_vectors, -1))

    def landscape(self, weights: Floats, pair: tuple[int, int], values: Floats) -> Floats:
        """The loss (m,) as two of the last row of `weights` (K, D + 1) take each of `values` (m, 2)."""
        design = with_bias(self._X.T)
        scores = weights @ design
        moved = scores[-1] + (values - weights[-1, list(pair)]) @ design[list(pair)]  # (m, n)
        fixed = np.zeros_like(scores) if len(weights) == 1 else scores[:-1]
        is_last = self._labels == self._n_classes - 1
        own = moved @ is_last + fixed[self._labels[~is_last], ~is_last].sum()
        rivals = np.logaddexp.reduce(fixed, axis=0)
        log_sums = np.maximum(moved, rivals) + np.log1p(np.exp(-np.abs(moved - rivals)))
        return np.asarray(log_sums.sum(axis=1) - own)
