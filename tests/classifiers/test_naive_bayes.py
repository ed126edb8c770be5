import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from classifiers import FitError, GaussianClassifier, NaiveBayes
from tests.classifiers.examples import blobs, has_note

TOYS, KINDS = [["red", "small"]] * 2 + [["blue", "large"]] * 2, list("AABB")


def test_numeric_columns_agree_with_scikit_learn_and_a_diagonal_gaussian():
    X, y = blobs(3, 4)
    expected = GaussianNB(var_smoothing=0).fit(X, y).predict_proba(X)
    assert_allclose(NaiveBayes().fit(X, y).predict_proba(X), expected)
    assert_allclose(GaussianClassifier("diagonal", shared=False).fit(X, y).predict_proba(X), expected)


def test_unbiased_variances_and_given_priors():
    X, y = blobs(2)
    model = NaiveBayes(unbiased=True, priors=[0.2, 0.8]).fit(X, y)
    assert_allclose(model.variances_, [X[y == c].var(axis=0, ddof=1) for c in range(2)])
    assert_allclose(model.priors_, [0.2, 0.8])


def test_mixed_columns_multiply_their_likelihoods():
    X, y = blobs(3, 3)
    codes = np.digitize(X[:, [1]], [-1, 0, 1])
    mixed = X.astype(object)
    mixed[:, 1] = np.array(list("wxyz"))[codes.ravel()]
    model = NaiveBayes(categorical=[1], alpha=0.5).fit(mixed, y)
    counted = CategoricalNB(alpha=0.5).fit(codes, y).feature_log_prob_[0][:, codes.ravel()].T
    measured = GaussianNB(var_smoothing=0).fit(X[:, ::2], y).predict_joint_log_proba(X[:, ::2])
    assert_allclose(model.class_scores(mixed), counted + measured)
    assert_allclose(model.evidence(mixed)[:, 1], counted)
    assert_allclose(model.evidence(mixed).sum(axis=1) + np.log(model.priors_), model.class_scores(mixed))


def test_an_unseen_category_is_no_evidence():
    model = NaiveBayes(categorical=[0, 1]).fit(TOYS, KINDS)
    assert_allclose(model.predict_proba([["red", "medium"]]), [[0.75, 0.25]])


def test_without_smoothing_a_point_that_every_class_rules_out_has_a_posterior():
    model = NaiveBayes(categorical=[0, 1], alpha=0).fit(TOYS, KINDS)
    assert_allclose(
        model.predict_proba([["red", "large"], ["red", "small"]]), [[0.5, 0.5], [1, 0]], atol=1e-12
    )
    assert has_note(model, "Raise α")


@pytest.mark.parametrize(
    ("categorical", "X", "words"),
    [
        ([2], TOYS, "positions from 0 to 1"),
        (0, TOYS, "List column positions"),
        (None, TOYS, "List column positions"),
        ([0], TOYS, "holds text"),
        ([0], [["a"], [None], ["b"], ["a"]], "Column 1 has missing values"),
    ],
)
def test_wrongly_declared_columns_are_refused(categorical, X, words):
    with pytest.raises(FitError, match=words):
        NaiveBayes(categorical).fit(X, KINDS)
