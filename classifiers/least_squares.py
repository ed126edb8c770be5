"""Classification by regression on one-hot targets."""

import numpy as np

from .core.inputs import Floats, Indices
from .core.linear import LinearClassifier
from .numerics.quadric import without_residue
from .numerics.scaling import DEPENDENT_COLUMNS, class_sums_agree, standardise, whitener


def normal_equations(Z: Floats, targets: Floats, P: Floats) -> Floats:
    """W = T Zᵀ (Z Zᵀ)⁻¹, for centred Z (D, n) and centred targets T (C, n), where (Z Zᵀ)⁻¹ = PᵀP / n."""
    return np.asarray(targets @ (P @ Z).T @ P / Z.shape[1])


class LeastSquares(LinearClassifier):
    """Minimises Σ_n ‖W x_n + w₀ − t_n‖², where t_n is 1 at the row's class and 0 elsewhere.

    The fitted values sum to 1 but can be negative, so they are not probabilities. With two classes the
    score f(x) is the second fitted value minus the first, which is the regression on targets ±1.
    """

    def _fit(self, X: Floats, labels: Indices) -> None:
        Z, centre, scale = standardise(X)
        targets = (labels == np.arange(len(self.classes_))[:, None]).astype(np.float64)  # (C, n)
        shares = targets.mean(axis=1)

        P = whitener(Z)
        weights = normal_equations(Z, targets - shares[:, None], P)
        weights = without_residue(weights, np.abs(weights).max(axis=0))  # a flat score stays exactly flat
        if class_sums_agree(Z, labels, centre, scale):
            weights = np.zeros_like(weights)

        if len(P) < len(Z):
            self.notes_.append(DEPENDENT_COLUMNS)
        self._set_learnt_weights(shares, weights, centre, scale)
