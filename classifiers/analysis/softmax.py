"""With a shared Σ, the posterior of any number of classes is a softmax of linear scores."""

import numpy as np

from ..core.inputs import FitError, Floats
from ..gaussian import GaussianClassifier
from ..numerics.quadric import without_residue


def class_weights(model: GaussianClassifier) -> tuple[Floats, Floats]:
    """w_c = Σ⁻¹μ_c (C, D) and w_c0 = ln π_c − ½ μ_cᵀΣ⁻¹μ_c (C,), one a class even when there are two."""
    if not model.shared:
        raise FitError("Only a shared covariance gives linear scores. Fit with shared=True.")
    sigma = model.covariances_[0]
    weights = without_residue(np.linalg.solve(sigma, model.means_.T).T, sigma.diagonal() ** -0.5)
    return weights, np.log(model.priors_) - 0.5 * (weights * model.means_).sum(axis=1)


def log_sum_exp(scores: Floats) -> Floats:
    """ln Σ_c exp a_c for scores (n, C): a smooth maximum, at most ln C above the true one."""
    by_class = np.ascontiguousarray(scores.T)  # numpy reduces long rows much faster than short ones
    largest = by_class.max(axis=0)
    return np.asarray(largest + np.log(np.exp(by_class - largest).sum(axis=0)))
