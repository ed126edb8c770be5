import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal

import datasets
from classifiers import FitError, GaussianClassifier
from classifiers.analysis.bayes_error import true_error
from classifiers.analysis.semi_supervised import UNLABELLED, expectation_maximisation

APART = [[-2, 0], [2, 0]]
FORMS = [(form, shared) for form in ("full", "diagonal", "spherical") for shared in (True, False)]


def partly_labelled(shape="gaussians", labelled=6, **settings):
    """The sampler deals rows to the classes in turn, so the first few hold as many of each."""
    data = datasets.sample(shape, size=300 + labelled, **settings)
    return data.X, np.where(np.arange(len(data.y)) < labelled, data.y, UNLABELLED)


def test_unlabelled_points_lower_the_median_error():
    truth, errors = GaussianClassifier.from_parameters(APART, np.eye(2)), []
    for seed in range(200):
        rounds = expectation_maximisation(*partly_labelled(means=APART, seed=seed))
        errors.append([true_error(rounds[k].model, truth).value for k in (0, -1)])
    before, after = np.median(errors, axis=0)
    assert before == pytest.approx(0.043, abs=0.003)
    assert after == pytest.approx(0.023, abs=0.001)


@pytest.mark.parametrize("shape", ["gaussians", "pinwheel", "rings"])
@pytest.mark.parametrize(("covariance", "shared"), FORMS)
def test_the_likelihood_never_falls(shape, covariance, shared):
    rounds = expectation_maximisation(*partly_labelled(shape, 12, classes=3), covariance, shared)
    assert len(rounds) > 2
    assert np.diff([each.log_likelihood for each in rounds]).min() >= 0


def test_the_likelihood_is_joint_for_labelled_points_and_marginal_for_the_rest():
    X, y = partly_labelled()
    model, reported = expectation_maximisation(X, y, shared=False)[-1]
    gaussians = map(multivariate_normal, model.means_, model.covariances_)
    joint = np.column_stack([gaussian.pdf(X) for gaussian in gaussians]) * model.priors_
    assert reported == pytest.approx(np.log(joint[range(6), y[:6]]).sum() + np.log(joint[6:].sum(1)).sum())


@pytest.mark.parametrize(("covariance", "shared"), FORMS)
def test_with_every_label_known_a_round_is_the_ordinary_fit(covariance, shared):
    data = datasets.sample("pinwheel", classes=3, priors=[0.5, 0.3, 0.2])
    rounds = expectation_maximisation(data.X, data.y, covariance, shared)
    ordinary = GaussianClassifier(covariance, shared).fit(data.X, data.y)
    assert len(rounds) == 2
    assert_allclose(rounds[1].model.class_scores(data.X), ordinary.class_scores(data.X), atol=1e-9)


def test_far_from_the_origin_and_in_mixed_units_the_answer_is_the_same():
    X, y = partly_labelled(means=APART)
    moved = X * [1e-3, 1e4] + [1e4, -1e9]
    expected = expectation_maximisation(X, y)[-1].model.predict_proba(X)
    assert_allclose(expectation_maximisation(moved, y)[-1].model.predict_proba(moved), expected, atol=1e-6)


@pytest.mark.parametrize("labels", [[0, 1], [0, 2, 0, 2], [0.5, 1, 0, 1], [0, 0, -1, -1], [-1] * 4])
def test_labels_that_cannot_be_used_are_refused(labels):
    with pytest.raises(FitError):
        expectation_maximisation([[0], [1], [2], [4]], labels)
