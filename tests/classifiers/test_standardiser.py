import numpy as np
from numpy.testing import assert_allclose
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from classifiers import Standardiser, WithBasis
from tests.classifiers.examples import blobs, for_models


def test_it_agrees_with_scikit_learn_and_learns_nothing_from_later_rows():
    train, test = (np.insert(blobs(seed=seed)[0] * [1e3, 1e-3] + 5, 1, 0.1, axis=1) for seed in (0, 1))
    expected = StandardScaler().fit(train).transform(test + 1)
    assert_allclose(Standardiser().fit(train).transform(test + 1), expected)


@for_models("perceptron", "LDA", "spherical", "L2", "linear SVM", "RBF SVM", "neighbours")
def test_a_standardised_model_ignores_units_and_keeps_its_exact_boundary(model):
    X, y = blobs(2)
    moved = X * [1e4, 0.01] + 100
    ours, theirs = (
        WithBasis(Standardiser(), model).fit(moved, y),
        make_pipeline(StandardScaler(), model.clone()),
    )
    assert_allclose(ours.decision_function(moved), theirs.fit(X, y).decision_function(X), atol=1e-6)
    assert (ours.quadrics_ is None) == (ours.model_.quadrics_ is None)
    if ours.quadrics_ is not None:
        assert_allclose(ours.quadrics_.difference(1, 0)(moved), ours.decision_function(moved), atol=1e-9)
