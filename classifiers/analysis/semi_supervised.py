"""Gaussian classes learnt from a few labelled points and many unlabelled ones, by expectation-maximisation.

EM climbs  ln L = Σ_labelled ln p(x, y) + Σ_unlabelled ln p(x),  where p(x) = Σ_c π_c p(x | c).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..core.inputs import FitError, Floats, as_numbers, check_count
from ..core.interruption import checked
from ..gaussian import GaussianClassifier
from ..numerics.moments import class_moments, make_invertible
from .softmax import log_sum_exp

UNLABELLED = -1
TOLERANCE = 1e-5  # EM has settled once a round gains less than this in ln L for each point


class Round(NamedTuple):
    model: GaussianClassifier
    log_likelihood: float


def expectation_maximisation(
    X: ArrayLike, labels: ArrayLike, covariance: str = "full", shared: bool = True, max_rounds: int = 100
) -> list[Round]:
    """The fit to the labelled points alone, and then the model after each round.

    labels (n,) are 0 … C − 1, or `UNLABELLED`. `covariance` and `shared` are as in `GaussianClassifier`.
    """
    points, y = as_numbers(X), np.asarray(labels)
    check_count("max_rounds", max_rounds, 0)
    if y.shape != (len(points),) or y.dtype.kind not in "iu":
        raise FitError(f"Give one whole number for each point: its class, or {UNLABELLED} if it has none.")
    known = y != UNLABELLED
    model = GaussianClassifier(covariance, shared).fit(points[known], y[known])
    if not np.array_equal(model.classes_, np.arange(len(model.classes_))):
        raise FitError("Number the classes from 0, and label at least one point of each.")
    scale = class_moments(points, np.zeros(len(points), np.intp)).scale

    responsibilities, log_likelihood = _expect(model, points, y)
    rounds = [Round(model, log_likelihood)]
    for _ in checked(range(max_rounds)):
        model, is_widened = _maximise(points, responsibilities, covariance, shared, scale)
        responsibilities, log_likelihood = _expect(model, points, y)
        gain = log_likelihood - rounds[-1].log_likelihood
        if is_widened and gain < 0:  # a flat Σ that had to be widened is no maximum, and may be no better
            break
        rounds.append(Round(model, log_likelihood))
        if gain < TOLERANCE * len(points):
            break
    return rounds


def _expect(model: GaussianClassifier, X: Floats, y: ArrayLike) -> tuple[Floats, float]:
    """The E step: r_nc = p(c | x_n) (n, C), which is 0 or 1 where the label is known; and ln L."""
    column = np.asarray(y)[:, None]
    is_possible = (column == UNLABELLED) | (column == model.classes_)
    log_joint = np.where(is_possible, np.log(model.priors_) + model.log_densities(X), -np.inf)
    log_totals = log_sum_exp(log_joint)
    return np.exp(log_joint - log_totals[:, None]), float(log_totals.sum())


def _maximise(
    X: Floats, r: Floats, covariance: str, shared: bool, scale: Floats
) -> tuple[GaussianClassifier, bool]:
    """The M step: the usual estimates, with point n counted r_nc times in class c; and whether Σ was flat."""
    counts, (n, D) = r.sum(axis=0), X.shape
    means = X[0] + r.T @ (X - X[0]) / counts[:, None]
    scatters = np.array([(X - mu).T * share @ (X - mu) for mu, share in zip(means, r.T, strict=True)])
    sigma = scatters.sum(axis=0, keepdims=True) / n if shared else scatters / counts[:, None, None]
    if covariance == "spherical":
        sigma = sigma.trace(axis1=1, axis2=2)[:, None, None] / D * np.eye(D)
    elif covariance == "diagonal":
        sigma = sigma * np.eye(D)
    sigma, _, widened = make_invertible(sigma, scale)
    model = GaussianClassifier.from_parameters(means, sigma[0] if shared else sigma, counts / n)
    return model, bool(widened.any())
