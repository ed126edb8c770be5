import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression

from classifiers import GaussianClassifier, LeastSquares
from tests.classifiers.examples import blobs, column, gaussians


def test_it_regresses_on_one_hot_targets():
    X, y = blobs(4, 3)
    ours, theirs = LeastSquares().fit(X, y), LinearRegression().fit(X, np.eye(4)[y])
    assert_allclose(ours.coef_, theirs.coef_)
    assert_allclose(ours.intercept_, theirs.intercept_)
    assert not hasattr(ours, "predict_proba")


def test_two_classes_regress_on_plus_and_minus_one():
    X, y = blobs(2)
    expected = LinearRegression().fit(X, 2 * y - 1).predict(X)
    assert_allclose(LeastSquares().fit(X, y).decision_function(X), expected)


def test_it_masks_a_middle_class_that_lda_finds():
    X, y = gaussians(column(-4, 0, 4), [[[1]]] * 3, [2000] * 3)
    middle = X[y == 1], y[y == 1]
    assert LeastSquares().fit(X, y).score(*middle) < 0.01
    assert GaussianClassifier().fit(X, y).score(*middle) == pytest.approx(0.95, abs=0.015)
