import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA

from classifiers import FisherDiscriminant
from classifiers.analysis.projection import (
    degrees_between,
    mean_direction,
    principal_direction,
    project,
    standardised_weights,
)
from tests.classifiers.examples import blobs, correlated, gaussians


def test_the_projected_moments_give_the_criterion():
    X, y = gaussians([[-1, 0], [1, 0]], [correlated(0.9)] * 2, [60, 40])
    w = np.array([0.6, -0.8])
    counts, means, variances = project(X, y, w)
    assert_allclose(means, [-0.6, 0.6])
    assert_allclose(variances, [1 - 2 * 0.9 * 0.48] * 2)
    assert FisherDiscriminant().fit(X, y).criterion(w) == pytest.approx(1.2**2 / (counts @ variances))


def test_variances_keep_their_digits_far_from_the_origin():
    X, y = blobs()
    w = np.array([0.6, 0.8])
    assert_allclose(project(X + 1e8, y, w).variances, project(X, y, w).variances, rtol=1e-6)


@pytest.mark.parametrize("duplicated", [False, True])
def test_the_criterion_peaks_at_the_eigenvalues(duplicated):
    X, y = blobs(3, 3)
    if duplicated:
        X[:, 2] = X[:, 0]
    fisher = FisherDiscriminant().fit(X, y)
    assert bool(fisher.notes_) == duplicated
    assert_allclose(fisher.criterion(fisher.directions_), fisher.eigenvalues_)
    assert fisher.criterion(np.random.RandomState(0).randn(500, 3)).max() < fisher.eigenvalues_[0]


def test_the_simpler_directions():
    X, y = blobs(2, 4)
    gap = X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)
    assert_allclose(mean_direction(FisherDiscriminant().fit(X, y)), gap / np.linalg.norm(gap))
    first = PCA(1).fit(X).components_[0]
    assert_allclose(principal_direction(X, towards=-first), -first)


@pytest.mark.parametrize(("v", "angle"), [((3, 3), 45), ((-2, 0), 180), ((1, 1e-10), np.degrees(1e-10))])
def test_the_angle_between_vectors(v, angle):
    assert degrees_between(np.array([5.0, 0.0]), np.array(v)) == pytest.approx(angle, rel=1e-9)


def test_standardised_weights_do_not_depend_on_units():
    X, y = blobs(3, 4)
    usual, rescaled = (FisherDiscriminant().fit(X * units, y) for units in (1, [1e6, 1, 1e-3, 1]))
    assert_allclose(standardised_weights(rescaled), standardised_weights(usual))
