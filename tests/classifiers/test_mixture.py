import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import softmax
from scipy.stats import multivariate_normal

import datasets
from classifiers import FitError, GaussianClassifier
from classifiers.analysis.mixture import generate, log_density, marginal, share_among
from classifiers.analysis.softmax import class_weights, log_sum_exp

MEANS = np.array([[0, 0], [3, 1], [-1, 4]])
SIGMAS = np.array([[[1, 0.6], [0.6, 1]], [[2, -1], [-1, 1]], [[0.5, 0], [0, 3]]])
PRIORS = [0.5, 0.2, 0.3]
MODEL = GaussianClassifier.from_parameters(MEANS, SIGMAS, PRIORS)


def test_log_sum_exp_of_one_two_three_and_of_scores_that_would_overflow():
    assert_allclose(log_sum_exp(np.array([[1.0, 2, 3], [1001, 1002, 1003]])), [3.408, 1003.408], atol=5e-4)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_posterior_is_the_softmax_of_one_linear_score_a_class(classes):
    model = GaussianClassifier.from_parameters(MEANS[:classes], SIGMAS[0], [[0.2, 0.8], PRIORS][classes - 2])
    weights, offsets = class_weights(model)
    X = np.random.RandomState(0).normal(size=(20, 2))
    assert_allclose(weights @ SIGMAS[0], MEANS[:classes], atol=1e-12)
    assert_allclose(softmax(X @ weights.T + offsets, axis=1), model.predict_proba(X))


def test_covariances_that_differ_give_no_linear_scores():
    with pytest.raises(FitError, match="shared"):
        class_weights(MODEL)


def test_a_large_generated_sample_has_the_models_parameters():
    X, labels, _ = generate(MODEL, 100_000)
    refit = GaussianClassifier(shared=False).fit(X, labels)
    assert_allclose(refit.priors_, PRIORS, atol=0.005)
    assert_allclose(refit.means_, MEANS, atol=0.03)
    assert_allclose(refit.covariances_, SIGMAS, atol=0.06)


def test_a_larger_sample_only_appends_and_another_seed_gives_other_points():
    assert_array_equal(generate(MODEL, 50, seed=4).X[:7], generate(MODEL, 7, seed=4).X)
    assert not np.isin(generate(MODEL, 7, seed=5).X, generate(MODEL, 7, seed=4).X).any()


@pytest.mark.parametrize(("shape", "low", "high"), [("gaussians", 0.9, 0.99), ("rings", 0, 0.4)])
def test_gaussians_imitate_gaussians_but_not_rings(shape, low, high):
    data = datasets.sample(shape, size=1000)
    X, labels, _ = generate(GaussianClassifier(shared=False).fit(data.X, data.y), 2000)
    assert low < share_among(data.X[data.y == 1], X[labels == 1]) < high


def test_marginalising_against_filling_in_the_mean():
    model = GaussianClassifier.from_parameters([[-1, 0], [1, 0]], [[1, 0.9], [0.9, 1]])
    assert marginal(model, [0]).predict_proba([[0.5]])[0, 1] == pytest.approx(0.731, abs=5e-4)
    assert model.predict_proba([[0.5, 0]])[0, 1] == pytest.approx(0.995, abs=5e-4)


def test_the_marginal_density_is_the_integral_over_the_missing_feature():
    x = np.linspace(-15, 15, 3001)
    joint = np.exp(MODEL.log_densities(np.column_stack([x, np.full(len(x), 1.5)])))
    assert_allclose(np.exp(marginal(MODEL, [1]).log_densities([[1.5]])[0]), joint.sum(axis=0) * 0.01)


def test_a_marginal_keeps_the_names_of_the_classes():
    model = GaussianClassifier().fit([[0, 0], [1, 2], [5, 1], [7, 0]], ["a", "a", "b", "b"])
    assert marginal(model, [0]).predict([[0], [6]]).tolist() == ["a", "b"]


@pytest.mark.parametrize("features", [[], [2], [0, 0], [-1]])
def test_a_marginal_needs_features_that_exist(features):
    with pytest.raises(FitError, match="positions from 0 to 1"):
        marginal(MODEL, features)


def test_the_density_is_the_mixture_of_the_classes():
    X = [[0, 0], [2, 2], [9, -9]]
    parts = [pi * multivariate_normal(mu, S).pdf(X) for pi, mu, S in zip(PRIORS, MEANS, SIGMAS, strict=True)]
    assert_allclose(log_density(MODEL, X), np.log(sum(parts)))
