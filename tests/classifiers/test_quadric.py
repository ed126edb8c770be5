from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifiers.numerics.quadric import Quadric, QuadricScores


@given(st.integers(0, 10_000), st.integers(1, 4), st.booleans())
def test_every_form_of_the_scores_gives_the_same_values(seed, dimension, linear):
    random = np.random.RandomState(seed)
    A = random.randn(3, dimension, dimension)
    scores = QuadricScores(
        random.randn(dimension),
        random.uniform(0.5, 3, dimension),
        None if linear else A + A.transpose(0, 2, 1),
        random.randn(3, dimension),
        random.randn(3),
    )
    X = random.randn(20, dimension)
    A, b, c = scores.expanded()
    assert A.any() != linear
    np.testing.assert_allclose(scores(X), np.einsum("ni,cij,nj->nc", X, A, X) + X @ b.T + c)
    np.testing.assert_allclose(scores.difference(2, 0)(X), scores(X)[:, 2] - scores(X)[:, 0])
    np.testing.assert_allclose(scores.shifted([1, 2, 3])(X), scores(X) + np.array([1, 2, 3]))


def test_a_difference_drops_rounding_residue_but_not_small_terms():
    A = np.array([[[0.1 + 0.2, 1e-17], [1e-17, 1]], [[0.3, -2e-17], [-2e-17, 1]]])
    b, c = np.array([[1, 1e-17], [-1, 0]]), np.array([0.1 + 0.2, 0.3])
    scores = QuadricScores(np.zeros(2), np.ones(2), A, b, c)
    difference = scores.difference(0, 1)
    assert (difference.A.any(), difference.b.tolist(), difference.c) == (False, [2, 0], 0)
    tiny = replace(scores, A=A * 1e-20, b=b * 1e-20, c=c * 1e-20)
    assert tiny.difference(0, 1).b.tolist() == [2e-20, 0]


def test_expanding_drops_rounding_residue():
    _, b, c = Quadric(
        np.array([0.1]), np.array([0.3]), np.zeros((1, 1)), np.array([0.9]), 0.1 + 0.2
    ).expanded()
    assert (b[0], c) == (pytest.approx(3), 0)


def test_data_far_from_the_origin_keeps_its_digits():
    circle = Quadric(np.full(2, 1e9), np.ones(2), np.eye(2), np.zeros(2), -1.0)
    assert circle([[1e9 + 0.5, 1e9]]) == [-0.75]
