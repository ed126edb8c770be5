"""Error rates under known Gaussians, against closed forms and brute force."""

import numpy as np
import pytest
from scipy import stats

from classifiers import FitError, GaussianClassifier, LogisticRegression, Polynomial, WithBasis
from classifiers.analysis.bayes_error import bayes_error, true_error
from classifiers.analysis.contours import mass_within, pulled, semi_axes, separation

given = GaussianClassifier.from_parameters


def simulated(truth, size):
    random = np.random.RandomState(1)
    y = random.choice(len(truth.priors_), size, p=truth.priors_)
    z = random.standard_normal((size, truth.n_features_in_, 1))
    return truth.means_[y] + (np.linalg.cholesky(truth.covariances_)[y] @ z)[..., 0], y


@pytest.mark.parametrize(("d", "error"), [(0, 0.5), (1, 0.309), (2, 0.159), (4, 0.023)])
@pytest.mark.parametrize("dimensions", [1, 2, 3])
def test_overlap_depends_only_on_the_separation(d, error, dimensions):
    truth = given(np.outer([0, 3 * d], np.eye(dimensions)[0]) + 1e6, 9 * np.eye(dimensions))
    assert separation(truth.means_, truth.covariances_, truth.priors_) == pytest.approx(d)
    assert bayes_error(truth) == (pytest.approx(error, abs=5e-4), 0)


def test_ignoring_a_correlation_has_an_exact_price():
    means = [[-1, 0], [1, 0]]
    truth = given(means, [[1, 0.9], [0.9, 1]])
    assert bayes_error(truth) == (pytest.approx(0.011, abs=5e-4), 0)
    assert true_error(given(means, np.eye(2)), truth) == (pytest.approx(stats.norm.cdf(-1)), 0)


def test_two_thresholds_in_one_dimension_are_exact():
    cuts = np.sort(np.roots([4 / 9, 2 / 9, -2 / 9 - np.log(3)]))
    expected = (1 - np.diff(stats.norm.cdf(cuts)) + np.diff(stats.norm.cdf(cuts, 2, 3)))[0] / 2
    assert bayes_error(given([[0], [2]], [[[1]], [[9]]])) == (pytest.approx(expected), 0)


def test_concentric_circles_are_exact():
    square = 8 / 3 * np.log(4)
    expected = (np.exp(-square / 2) + 1 - np.exp(-square / 8)) / 2
    assert bayes_error(given(np.zeros((2, 2)), [np.eye(2), 4 * np.eye(2)])) == (pytest.approx(expected), 0)


@pytest.mark.parametrize("dimensions", [2, 3, 4])
def test_the_stated_precision_holds_where_the_answer_is_known(dimensions):
    """Features that all classes share change nothing, and a rotation hides which they are."""
    means, variances = np.array([[0.0], [2], [-3]]), np.array([1.0, 9, 0.5])
    exact = bayes_error(given(means, variances[:, None, None]))
    for seed in range(10):
        turn = stats.ortho_group.rvs(dimensions, random_state=seed)
        sigmas = [turn.T @ np.diag([v] + [1] * (dimensions - 1)) @ turn for v in variances]
        rate = bayes_error(given(means * turn[0], sigmas))
        assert abs(rate.value - exact.value) <= rate.precision < 3e-3


def test_a_model_on_any_basis_agrees_with_simulation():
    truth = given([[0, 0], [1, 1]], [np.eye(2), [[4, 1], [1, 0.5]]], [0.3, 0.7])
    model = WithBasis(Polynomial(3), LogisticRegression(strength=1)).fit(*simulated(truth, 100))
    rate = true_error(model, truth)
    assert 0 < rate.precision < 0.01
    assert rate.value == pytest.approx(
        1 - model.score(*simulated(truth, 200_000)), abs=rate.precision + 0.002
    )
    assert rate.value > bayes_error(truth).value
    assert true_error(model, truth) == rate


def test_a_model_of_other_classes_is_refused():
    with pytest.raises(FitError, match="same classes"):
        true_error(given([[0], [1], [2]], [[1]]), given([[0], [1]], [[1]]))


def test_contours_hold_less_mass_in_more_dimensions():
    masses = [mass_within(radius, dimensions) for dimensions in (1, 2) for radius in (1, 2)]
    assert masses == pytest.approx([0.683, 0.954, 0.393, 0.865], abs=6e-4)


def test_pulling_an_axis_turns_the_ellipse_and_keeps_the_other_axis():
    sigma = np.diag([4.0, 1.0])
    assert semi_axes(sigma) == pytest.approx(np.diag([2, 1]))
    turned = pulled(sigma, semi_axes(sigma)[0], np.array([3.0, 4.0]))
    assert semi_axes(turned) == pytest.approx(np.array([[3, 4], [0.8, -0.6]]))
