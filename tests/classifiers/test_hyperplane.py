import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from classifiers import FitError, Perceptron, WithBasis, is_separable
from classifiers.analysis.hyperplane import GivenWeights, foot, mistakes_by_bias, signed_distance
from classifiers.analysis.separability import widest_weights
from classifiers.bases import Products
from tests.classifiers.examples import blobs

CORNERS = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
AND, XOR = np.array([0, 0, 0, 1]), np.array([0, 1, 1, 0])


def test_the_point_3_4_scores_20_at_distance_4():
    weights, x = np.array([-5.0, 3, 4]), np.array([3.0, 4])
    assert GivenWeights.ready(weights).decision_function([x]) == [20]
    assert signed_distance(weights, np.array([x, [0, 0]])) == pytest.approx([4, -1])
    assert foot(weights, x) == pytest.approx([0.6, 0.8])


def test_a_point_on_the_line_is_class_0():
    assert_array_equal(GivenWeights.ready([-2, 2, 1]).predict(CORNERS), AND)


def test_given_weights_take_the_labels_of_a_fit_and_refuse_the_wrong_shape():
    assert list(GivenWeights([-2, 2, 1]).fit(CORNERS, list("aaab")).predict(CORNERS)) == list("aaab")
    with pytest.raises(FitError, match=r"Give shape \(3,\)"):
        GivenWeights([1, 2]).fit(CORNERS, AND)


def test_a_perceptron_s_weights_give_its_scores():
    X, y = blobs(3)
    run = Perceptron(50).fit(X, y)
    given = GivenWeights.ready(run.trace_.weights_after(run.n_updates_))
    assert_array_equal(given.class_scores(X), run.class_scores(X))


def test_mistakes_by_bias_counts_as_the_classifier_does_ties_included():
    biases = np.arange(-4, 1.5, 0.5)
    counted = [np.sum(GivenWeights.ready([bias, 2, 1]).predict(CORNERS) != AND) for bias in biases]
    assert_array_equal(mistakes_by_bias(np.array([2, 1]), CORNERS, AND, biases), counted)


def test_the_widest_weights_of_and():
    assert_allclose(widest_weights(CORNERS, AND), np.array([[-3, 2, 2]]) / np.sqrt(17))
    assert widest_weights(CORNERS, XOR) is None


def test_the_pocket_s_history_lists_each_new_best():
    X, y = blobs(2)
    run = Perceptron(200, pocket=True).fit(X, y)
    errors = [np.sum(GivenWeights.ready(run.trace_.weights_after(k)).predict(X) != y) for k in range(201)]
    records = [(k, count) for k, count in enumerate(errors) if count < min(errors[:k], default=np.inf)]
    assert run.pocket_history_ == records


def test_one_product_makes_xor_separable():
    model = WithBasis(Products(), Perceptron()).fit(CORNERS, XOR)
    assert model.basis_.feature_names(["a", "b"]) == ["a", "b", "a b"]
    assert is_separable(model.features(CORNERS), XOR)
    assert model.score(CORNERS, XOR) == 1
    assert_allclose(model.quadrics_(CORNERS), model.class_scores(CORNERS), atol=1e-12)
