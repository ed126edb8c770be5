"""A Gaussian's contours: the points at one Mahalanobis distance from its mean, and the mass they hold."""

import numpy as np

from ..core.inputs import Floats
from ..numerics.special import chdtr


def mass_within(radius: float, dimensions: int) -> float:
    """The chance of lying within `radius` of the mean. The squared distance has the χ² distribution."""
    return float(chdtr(dimensions, radius**2))


def semi_axes(covariance: Floats) -> Floats:
    """Rows (D, D) √λ_k u_k, from the mean to the ends of the contour at radius 1. The longest is first."""
    variances, directions = np.linalg.eigh(-covariance)  # negated, so that a circle's axes keep their order
    largest = directions[np.abs(directions).argmax(axis=0), np.arange(len(variances))]
    return np.asarray((directions * np.sign(largest) * np.sqrt(np.abs(variances))).T)


def pulled(covariance: Floats, held: Floats, to: Floats) -> Floats:
    """Σ (2, 2) once the end of a semi-axis is taken from `held` to `to`, both measured from the mean.

    The other axis keeps its length and stays at a right angle.
    """
    other_variance = covariance.trace() - held @ held
    across = np.array([-to[1], to[0]]) / np.linalg.norm(to)
    return np.asarray(np.outer(to, to) + other_variance * np.outer(across, across))


def separation(means: Floats, covariances: Floats, priors: Floats) -> float:
    """d, the Mahalanobis distance between the first two means under their pooled Σ."""
    step = means[1] - means[0]
    pooled = np.average(covariances[:2], axis=0, weights=priors[:2])
    return float(np.sqrt(step @ np.linalg.solve(pooled, step)))
