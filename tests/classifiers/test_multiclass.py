import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model, multiclass

from classifiers import GaussianClassifier, LogisticRegression, NaiveBayes, OneVsOne, OneVsRest, Perceptron
from datasets import sample
from tests.classifiers.examples import blobs, column, has_note

GRID = np.stack(np.meshgrid(*[np.linspace(-3.99, 3.99, 400)] * 2), axis=-1).reshape(-1, 2)
THEIR_LOGISTIC = linear_model.LogisticRegression(solver="newton-cg", tol=1e-10)


def test_one_versus_rest_agrees_with_scikit_learn():
    X, y = blobs(4)
    ours = OneVsRest(LogisticRegression(strength=0.5)).fit(X, y)
    theirs = multiclass.OneVsRestClassifier(THEIR_LOGISTIC).fit(X, y)
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-6)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-6)


def test_one_versus_one_counts_the_same_votes_as_scikit_learn():
    X, y = blobs(4)
    theirs = multiclass.OneVsOneClassifier(THEIR_LOGISTIC).fit(X, y).decision_function(X)
    assert_array_equal(OneVsOne(LogisticRegression(strength=0.5)).fit(X, y).votes(X), theirs.round())


def test_three_half_planes_leave_unclaimed_and_doubly_claimed_regions():
    angles = np.radians([90, 210, 330])
    normals = np.column_stack([np.cos(angles), np.sin(angles)])
    model = OneVsRest(Perceptron()).fit(normals, range(3))
    model.estimators_ = [Perceptron(0, start=[-1, *normal]).fit(normals, [0, 0, 1]) for normal in normals]
    shares = np.bincount(model.claims(GRID).sum(axis=1)) / len(GRID)
    assert shares[[0, 2]] == pytest.approx([0.08, 0.17], abs=0.005)
    assert model.ambiguous(GRID).mean() == pytest.approx(shares[0] + shares[2])


def test_a_tied_vote_is_ambiguous_and_goes_to_the_first_class():
    pinwheel = sample("pinwheel", classes=3)
    model = OneVsOne(GaussianClassifier()).fit(pinwheel.X, pinwheel.y)
    tied = GRID[model.ambiguous(GRID)]
    assert len(tied) > 100
    assert (model.votes(tied) == 1).all()
    assert (model.predict(tied) == 0).all()


def test_priors_are_shared_out_between_the_two_sides():
    inner = GaussianClassifier(priors=[0.2, 0.2, 0.6])
    assert_allclose(OneVsRest(inner).fit(*blobs()).estimators_[2].priors_, [0.4, 0.6])
    assert_allclose(OneVsOne(inner).fit(*blobs()).estimators_[2].priors_, [0.25, 0.75])


def test_notes_name_the_fit_that_made_them():
    model = OneVsRest(Perceptron(50)).fit(column(-1, 0, 1), ["left", "middle", "right"])
    assert len(model.notes_) == 1
    assert has_note(model, "class middle against the rest")
    assert not hasattr(model, "predict_proba")


@pytest.mark.parametrize("rule", [OneVsRest, OneVsOne])
def test_categorical_columns_reach_the_inner_model(rule):
    X, y = [["x"], ["y"], ["z"]] * 3, list("abc") * 3
    assert rule(NaiveBayes(categorical=[0])).fit(X, y).score(X, y) == 1
