"""What the classes look like along a direction w, and the directions that Fisher's is compared with."""

from typing import NamedTuple

import numpy as np

from ..core.inputs import Floats, Indices
from ..fisher import FisherDiscriminant


class Projected(NamedTuple):
    counts: Indices  # (C,) n_c
    means: Floats  # (C,) m_c = wᵀμ_c
    variances: Floats  # (C,) s_c² = wᵀS_c w


def project(X: Floats, labels: Indices, w: Floats) -> Projected:
    """The moments of wᵀx in each class, for X (n, D) and labels (n,) from 0 to C − 1."""
    along = (X - X[0]) @ w  # measuring from one of the rows keeps digits far from the origin
    counts = np.bincount(labels)
    means = np.bincount(labels, along) / counts
    variances = np.bincount(labels, (along - means[labels]) ** 2) / counts
    return Projected(counts, means + X[0] @ w, variances)


def mean_direction(fisher: FisherDiscriminant) -> Floats:
    """The unit vector along μ₁ − μ₀. With more classes, that along which their means spread most."""
    return _widest(fisher.between_, fisher.means_[-1] - fisher.means_[0])


def principal_direction(X: Floats, towards: Floats) -> Floats:
    """The first principal component: the unit vector of largest variance, with the sign nearer `towards`."""
    offsets = X - X.mean(axis=0)
    return _widest(offsets.T @ offsets, towards)


def _widest(scatter: Floats, towards: Floats) -> Floats:
    w: Floats = np.linalg.eigh(scatter).eigenvectors[:, -1]
    lean = w @ towards
    if abs(lean) <= 1e-9 * np.linalg.norm(towards):  # at right angles, rounding must not choose the sign
        lean = w[np.abs(w).argmax()]
    return -w if lean < 0 else w


def degrees_between(u: Floats, v: Floats) -> float:
    """The angle between two vectors, from 0 to 180. Unlike arccos, this keeps its digits near 0."""
    a, b = u * np.linalg.norm(v), v * np.linalg.norm(u)
    return float(np.degrees(2 * np.arctan2(np.linalg.norm(a - b), np.linalg.norm(a + b))))


def standardised_weights(fisher: FisherDiscriminant) -> Floats:
    """The directions (K, D) as unit rows for columns of equal spread within classes, whatever their units."""
    weights = fisher.directions_ * np.sqrt(fisher.invertible_within_.diagonal())
    return np.asarray(weights / np.linalg.norm(weights, axis=1, keepdims=True))
