"""What a decision rule does to two Gaussian classes, exactly, when its log-odds f(x) is linear.

Within class c, f(x) = wᵀx + w₀ is itself Gaussian, with mean f(μ_c) and variance wᵀΣ_c w.
So every probability is a difference of two values of the normal distribution function Φ.
"""

import numpy as np
from numpy.typing import ArrayLike

from ..core.inputs import FitError, Floats
from ..decisions import WithDecision
from ..gaussian import GaussianClassifier
from ..numerics.special import logit, ndtr


def break_even(loss: ArrayLike) -> float | None:
    """The p(1 | x) at which both decisions have the same expected loss. None if one is never the worse."""
    (right_0, false_alarm), (miss, right_1) = np.asarray(loss, dtype=float)
    against, in_favour = false_alarm - right_0, miss - right_1
    return float(against / (against + in_favour)) if against * in_favour > 0 else None


class ExactOutcomes:
    """For a two-class `model` with `coef_`, on points that come from the Gaussians of `truth`."""

    def __init__(self, model: GaussianClassifier, truth: GaussianClassifier) -> None:
        if len(truth.priors_) != 2 or not model.shared or not model.coef_.any():
            raise FitError("Exact outcomes need two classes with different means, and a shared covariance.")
        self._model, self._truth, self._w = model, truth, model.coef_[0]
        self._means = model.decision_function(truth.means_)
        self._deviations = np.sqrt(self._w @ truth.covariances_ @ self._w)

    def _above(self, thresholds: Floats) -> Floats:
        """P(f > threshold | c), shape (2, n)."""
        return np.asarray(ndtr((self._means[:, None] - thresholds) / self._deviations[:, None]))

    def roc_curve(self) -> tuple[Floats, Floats]:
        """False and true positive rates, from (0, 0) to (1, 1)."""
        thresholds = self._means[:, None] + self._deviations[:, None] * np.linspace(-4, 4, 41)
        false_positives, true_positives = self._above(np.sort([np.inf, *thresholds.flat, -np.inf])[::-1])
        return false_positives, true_positives

    def area_under_curve(self) -> float:
        """The chance that a point of class 1 outscores one of class 0: Φ((m₁ − m₀) / √(s₀² + s₁²))."""
        return float(ndtr((self._means[1] - self._means[0]) / np.hypot(*self._deviations)))

    def confusion(self, loss: ArrayLike, reject_below: float = 0.0) -> Floats:
        """Joint probabilities (2, 3): a row for each true class; columns decide 0, decide 1 and reject."""
        rule = WithDecision.around(self._model, loss, reject_below)
        # The rule can change its mind only at these posteriors, so ask it once between each two.
        levels = [break_even(loss) or 0.5, *([reject_below, 1 - reject_below] * (0.5 < reject_below < 1))]
        cuts = np.unique(logit(levels))
        between = np.concatenate([[cuts[0] - 1], (cuts[:-1] + cuts[1:]) / 2, [cuts[-1] + 1]])
        points = self._truth.means_[0] + np.outer(between - self._means[0], self._w) / (self._w @ self._w)
        outcomes = np.where(rule.rejects(points), 2, rule.predict(points))
        masses = -np.diff(self._above(np.concatenate([[-np.inf], cuts, [np.inf]])))
        return np.asarray(self._truth.priors_[:, None] * masses @ np.eye(3)[outcomes])
