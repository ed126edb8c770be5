import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import eigh

from classifiers import FisherDiscriminant, GaussianClassifier, LeastSquares
from tests.classifiers.examples import blobs, correlated, degrees_between, gaussians


def criterion(model, w):
    return (w @ model.between_ @ w) / (w @ model.within_ @ w)


def test_the_best_direction_beats_the_mean_difference():
    model = FisherDiscriminant().fit(*gaussians([[-1, 0], [1, 0]], [correlated(0.9)] * 2, [50, 50]))
    assert 100 * criterion(model, np.array([1, 0])) == pytest.approx(4.0)
    assert 100 * model.eigenvalues_ == pytest.approx([21.05], abs=0.005)


def test_the_within_scatter_weights_classes_by_their_size():
    X, y = gaussians([[0, 0], [2, 1]], [np.diag([4, 0.25]), np.diag([0.25, 4])], [180, 20])
    model = FisherDiscriminant().fit(X, y)
    assert degrees_between(model.directions_[0], [1, 0]) == pytest.approx(71.0, abs=0.05)
    assert model.eigenvalues_ == pytest.approx([0.01352], abs=5e-6)
    first, second = (model.transform(X[y == c]) for c in range(2))
    by_hand = (second.mean() - first.mean()) ** 2 / (180 * first.var() + 20 * second.var())
    assert model.eigenvalues_ == pytest.approx([by_hand])


def test_it_is_not_the_widest_direction():
    X, y = gaussians([[0, -1], [0, 1]], [np.diag([25, 0.25])] * 2, [20_000, 20_000])
    assert 1 - FisherDiscriminant().fit(X, y).score(X, y) == pytest.approx(0.023, abs=0.002)


def test_for_two_classes_it_is_the_direction_of_lda_and_least_squares():
    X, y = blobs(2, 4)
    (direction,) = FisherDiscriminant().fit(X, y).directions_
    for model in (GaussianClassifier(), LeastSquares()):
        assert degrees_between(direction, model.fit(X, y).coef_[0]) < 1e-5


@pytest.mark.parametrize(("n_classes", "n_features", "n_directions"), [(3, 5, 2), (5, 3, 3)])
def test_many_classes_solve_the_generalised_eigenproblem(n_classes, n_features, n_directions):
    X, y = blobs(n_classes, n_features)
    model = FisherDiscriminant().fit(X, y)
    means = np.array([X[y == c].mean(axis=0) for c in range(n_classes)])[y]
    between, within = (rows.T @ rows for rows in (means - X.mean(axis=0), X - means))
    assert_allclose(model.eigenvalues_, eigh(between, within, eigvals_only=True)[::-1][:n_directions])
    assert_allclose([criterion(model, w) for w in model.directions_], model.eigenvalues_)
    assert_allclose(np.linalg.norm(model.directions_, axis=1), 1)
    projected = model.transform(X)
    assert (projected[y == n_classes - 1].mean(axis=0) > projected[y == 0].mean(axis=0)).all()
    assert_allclose(model.predict_proba(X), GaussianClassifier().fit(projected, y).predict_proba(projected))
