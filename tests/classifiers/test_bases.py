import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.preprocessing import PolynomialFeatures

from classifiers import (
    FitError,
    GaussianBumps,
    GaussianClassifier,
    LogisticRegression,
    NotFittedError,
    Perceptron,
    Polar,
    Polynomial,
    WithBasis,
    is_separable,
)
from tests.classifiers.examples import CORNERS, XOR, blobs, for_models, has_note

ANGLES = np.linspace(0.05, 0.05 + 2 * np.pi, 60, endpoint=False)
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
RINGS, RING_OF = np.vstack([CIRCLE, 2 * CIRCLE]), np.repeat([0, 1], 60)


def features(basis, X):
    return basis.fit(X).transform(X)


@pytest.mark.parametrize(
    ("point", "expected"), [([-3], [3]), ([0, 2], [np.pi / 2, 2]), ([0, -2, 0], [-np.pi / 2, np.pi / 2, 2])]
)
def test_polar_coordinates(point, expected):
    assert_allclose(features(Polar(), [point]), [expected])


@for_models(without=["spherical"])
def test_polar_features_let_every_model_split_rings(model):
    assert WithBasis(Polar(), model).fit(RINGS, RING_OF).score(RINGS, RING_OF) == 1


def test_a_line_cannot_split_rings_and_neither_can_polar_features_once_they_move():
    assert LogisticRegression().fit(RINGS, RING_OF).score(RINGS, RING_OF) == pytest.approx(0.5, abs=0.1)
    moved = RINGS + np.array([3, 0])
    assert not is_separable(features(Polar(), moved), RING_OF)
    assert is_separable(features(Polynomial(), moved), RING_OF)


@pytest.mark.parametrize("basis", [Polynomial(), GaussianBumps(4)], ids=repr)
def test_a_basis_solves_xor(basis):
    assert WithBasis(basis, Perceptron()).fit(CORNERS, XOR).predict(CORNERS).tolist() == XOR


def test_polynomial_features_agree_with_scikit_learn():
    X, _ = blobs(2, 3)
    assert_allclose(features(Polynomial(3), X), PolynomialFeatures(3, include_bias=False).fit_transform(X))
    assert Polynomial().feature_names(["a", "b"]) == ["a", "b", "a^2", "a b", "b^2"]


def test_powers_of_distant_data_keep_their_digits_and_show_their_origin():
    X, y = blobs()
    near, far = (WithBasis(Polynomial(3), GaussianClassifier()).fit(X + shift, y) for shift in (0, 1e6))
    assert_allclose(far.predict_proba(X + 1e6), near.predict_proba(X), atol=1e-6)
    assert has_note(far, "far from 0")
    assert far.basis_.feature_names(["a", "b"])[0] == f"(a - {far.basis_.origin_[0]:.0f})"


@pytest.mark.parametrize("count", [9, 7])
def test_bumps_peak_at_their_centres_and_ignore_units(count):
    X, _ = blobs()
    basis = GaussianBumps(count).fit(X)
    assert_allclose(basis.transform(basis.centres_).diagonal(), 1)
    assert_allclose(basis.transform(basis.centres_ + basis.widths_ * [1, 0]).diagonal(), np.exp(-0.5))
    assert_allclose(features(GaussianBumps(count), X * [1e6, 1e-6]), basis.transform(X))


@pytest.mark.parametrize("degree", [1, 2])
@for_models("perceptron", "LDA", "logistic", "one versus rest")
def test_a_linear_model_of_low_powers_is_an_exact_quadric(model, degree):
    X, y = blobs()
    fitted = WithBasis(Polynomial(degree), model).fit(X + 50, y)
    assert_allclose(fitted.quadrics_(X + 50), fitted.class_scores(X + 50), atol=1e-7)


def test_higher_powers_are_not_quadrics():
    assert WithBasis(Polynomial(3), Perceptron()).fit(*blobs()).quadrics_ is None
    assert WithBasis(Polynomial(2), GaussianClassifier(shared=False)).fit(*blobs()).quadrics_ is None


@pytest.mark.parametrize(
    ("basis", "X", "words"),
    [
        (Polar(), np.eye(4), "1 to 3 columns"),
        (Polynomial(0), CORNERS, "degree is 0"),
        (Polynomial(), np.eye(100), "over 1,000 features"),
        (Polynomial(8), CORNERS * 1e9, "too large"),
        (Polynomial(40), np.zeros((200_000, 2)), "too much memory"),
        (GaussianBumps(1000), np.zeros((200_000, 1)), "too much memory"),
        (GaussianBumps(width=0), CORNERS, "width of the bumps"),
    ],
)
def test_an_impossible_basis_is_refused(basis, X, words):
    with pytest.raises(FitError, match=words):
        features(basis, X)


def test_a_basis_must_be_fitted_first():
    with pytest.raises(NotFittedError, match="Call fit"):
        Polar().transform(CORNERS)
