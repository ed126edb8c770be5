import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import PredefinedSplit, cross_val_score

from classifiers import FitError, GaussianClassifier
from classifiers.analysis.validation import clearly_worse, fold_errors, stratified_folds
from tests.classifiers.examples import blobs


def test_folds_share_out_each_class_evenly():
    labels = np.repeat([0, 1, 2], [53, 21, 2])
    folds = stratified_folds(labels, 10)
    assert np.ptp(np.bincount(folds)) == 1
    assert all(np.ptp(np.bincount(folds[labels == c], minlength=10)) == 1 for c in range(3))


def test_a_class_of_one_point_cannot_be_validated():
    with pytest.raises(FitError, match="two training points in every class"):
        stratified_folds(np.array([0, 0, 1]), 10)


def test_fold_errors_are_those_of_scikit_learn():
    X, y = blobs(3, 2)
    X += 2 * np.random.RandomState(0).randn(*X.shape)
    folds = stratified_folds(y, 10)
    scores = cross_val_score(LinearDiscriminantAnalysis(solver="lsqr"), X, y, cv=PredefinedSplit(folds))
    assert scores.mean() < 1
    assert_allclose(fold_errors(GaussianClassifier(), X, y, folds), 1 - scores)


def test_equally_good_models_are_seldom_told_apart():
    random, alarms = np.random.RandomState(0), 0
    for _ in range(100):
        y = np.arange(80) % 2
        X, folds = random.randn(80, 3) + y[:, None], stratified_folds(y, 5)
        errors = np.array([fold_errors(GaussianClassifier(), X[:, [d]], y, folds) for d in range(3)])
        alarms += clearly_worse(errors, 80, overlap=1 / 4).any()
    assert alarms <= 5


def test_a_steady_gap_counts_only_if_it_rests_on_enough_points():
    errors = np.array([[0.1] * 10, [0.2] * 10, [0.1] * 10])
    assert clearly_worse(errors, judged=1000).tolist() == [False, True, False]
    assert not clearly_worse(errors, judged=20).any()
