from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classifiers import (
    GaussianBumps,
    GaussianClassifier,
    LeastSquares,
    LogisticRegression,
    OneVsOne,
    OneVsRest,
    Polar,
    Polynomial,
    WithBasis,
)
from classifiers.geometry import boundary, boundary_shape, shape_of, zero_set
from classifiers.numerics.quadric import Quadric
from tests.classifiers.boundary_checks import (
    all_vertices,
    assert_changes_are_drawn,
    assert_faces_look_at_second_class,
    assert_vertices_are_ties,
    points_on,
    polynomial_scores,
    random_scores,
    rim,
    scored_by,
)

seeds = st.integers(0, 10_000)
dimensions = pytest.mark.parametrize("dimension", [1, 2, 3])


def box(dimension):
    return [(-3, 3)] * dimension


def quadric(A, b, c):
    return Quadric(np.zeros(len(b)), np.ones(len(b)), np.array(A, float), np.array(b, float), c)


@dimensions
@given(seeds, st.integers(2, 5), st.sampled_from([0, 1e-7, 1e-3, 0.1, 1]))
def test_quadric_boundaries_are_ties_and_miss_nothing(dimension, seed, n_classes, curvature):
    model = scored_by(random_scores(seed, dimension, n_classes, curvature))
    pieces = boundary(model, box(dimension))
    assert_vertices_are_ties(model, pieces, box(dimension))
    assert_changes_are_drawn(model, pieces, 3, dimension)
    for piece in pieces if dimension == 3 else []:
        assert_faces_look_at_second_class(model, piece)


@dimensions
@settings(max_examples=8)
@given(seeds, st.integers(2, 4))
def test_traced_boundaries_are_ties_and_miss_nothing(dimension, seed, n_classes):
    scores = random_scores(seed, dimension, n_classes, 0.1)
    model = scored_by(lambda X: scores(X + 0.4 * np.sin(X[:, ::-1])), n_classes)
    pieces = boundary(model, box(dimension))
    assert_vertices_are_ties(model, pieces, box(dimension))
    assert_changes_are_drawn(model, pieces, 3, dimension)
    for piece in pieces if dimension == 3 else []:
        assert_faces_look_at_second_class(model, piece)


@given(seeds, st.sampled_from([1e-3, 0.1, 1]))
def test_conics_are_smooth_and_close_or_end_on_the_window(seed, curvature):
    model = scored_by(random_scores(seed, 2, 2, curvature))
    pieces = boundary(model, box(2))
    assert sum(len(piece.vertices) for piece in pieces) < 500
    for piece in pieces:
        first, last = piece.vertices[[0, -1]]
        assert np.array_equal(first, last) or np.abs(first).max() == np.abs(last).max() == 3
        piece.vertices[1:] = (piece.vertices[1:] + piece.vertices[:-1]) / 2
    assert_vertices_are_ties(model, pieces, box(2))


@pytest.mark.parametrize("dimension", [2, 3])
@pytest.mark.parametrize(("offset", "units"), [(0, [1, 1, 1]), (1e6, [1, 1, 1]), (0, [1e-6, 1e6, 1])])
def test_a_ball_far_smaller_than_any_grid_cell_is_drawn(dimension, offset, units):
    scale, centre = np.array(units[:dimension], float), np.full(dimension, offset + 0.0)
    ball = Quadric(centre, scale, np.eye(dimension), np.full(dimension, -0.6), 0.09 * dimension - 1e-6)
    (piece,) = zero_set(ball, np.column_stack([centre - 4 * scale, centre + 5 * scale]))
    radii = np.linalg.norm((piece.vertices - centre) / scale - 0.3, axis=1)
    assert len(radii) > 30
    np.testing.assert_allclose(radii, 1e-3, rtol=1e-5)


@pytest.mark.parametrize("dimension", [2, 3])
def test_a_small_third_class_makes_a_hole_in_a_flat_boundary(dimension):
    axis, nothing = np.eye(dimension)[0], np.zeros((dimension, dimension))
    A, b = [nothing, nothing, -100 * np.eye(dimension)], [-axis, axis, 200 * 0.7 * (1 - axis)]
    model = scored_by(polynomial_scores(A, b, [0, 0, 1 - 49 * (dimension - 1)]))
    flat = [piece for piece in boundary(model, box(dimension)) if piece.classes == (0, 1)]
    covered = np.concatenate([points_on(piece, 0.05) for piece in flat])
    assert np.linalg.norm(covered - 0.7 * (1 - axis), axis=1).min() == pytest.approx(0.1, abs=0.01)


def test_a_thin_ellipse_is_not_mistaken_for_parallel_lines():
    thin = quadric(np.diag([1, 1e9]), [0, 0], -4.0)
    assert shape_of(thin) == "ellipse"
    assert np.abs(all_vertices(zero_set(thin, box(2)))[:, 0]).max() == pytest.approx(2)


@dimensions
@pytest.mark.parametrize("traced", [False, True])
@pytest.mark.parametrize("slopes", [(-1, 0, 1), (0, -1, 2), (-0.3, 0.7, 0.1)])
def test_a_class_squeezed_to_nothing_leaves_one_boundary(dimension, traced, slopes):
    normal = np.array([1, 0.3, -0.7])[:dimension]
    scores = polynomial_scores(None, np.outer(slopes, normal), np.multiply(slopes, 0.6))
    (piece,) = boundary(scored_by(scores, 3 if traced else None), box(dimension))
    assert set(piece.classes) == {np.argmin(slopes), np.argmax(slopes)}
    np.testing.assert_allclose(piece.vertices @ normal, -0.6)


def test_curves_and_single_lines_shared_by_three_classes_are_drawn_once():
    circles = polynomial_scores([k * np.eye(2) for k in range(3)], np.zeros((3, 2)), [0, -1, -2])
    assert [piece.classes for piece in boundary(scored_by(circles), box(2))] == [(0, 2)]
    # The scores 0, x and xy all tie on the line x = 0.
    A = [np.zeros((2, 2)), np.zeros((2, 2)), [[0, 0.5], [0.5, 0]]]
    pieces = boundary(scored_by(polynomial_scores(A, [[0, 0], [1, 0], [0, 0]], [0, 0, 0])), box(2))
    on_axis = {p.classes: sorted(p.vertices[:, 1]) for p in pieces if np.allclose(p.vertices[:, 0], 0)}
    assert on_axis.keys() == {(1, 2), (0, 1), (0, 2)}
    np.testing.assert_allclose(
        [on_axis[1, 2], on_axis[0, 1], on_axis[0, 2]], [[-3, 0], [0, 1], [1, 3]], atol=1e-9
    )


@pytest.mark.parametrize("dimension", [2, 3])
def test_opposite_quadrants_share_no_piece(dimension):
    b = np.array([[1, 1, 0], [-1, 1, 0], [-1, -1, 0], [1, -1, 0]])[:, :dimension]
    pieces = boundary(scored_by(polynomial_scores(None, b, np.zeros(4))), box(dimension))
    assert [piece.classes for piece in pieces] == [(0, 1), (0, 3), (1, 2), (2, 3)]


def test_a_plane_is_just_its_polygon():
    (hexagon,) = zero_set(quadric(np.zeros((3, 3)), [1, 1, 1], 0.0), box(3))
    assert (len(hexagon.vertices), len(hexagon.faces)) == (6, 4)


@pytest.mark.parametrize("traced", [False, True])
def test_a_mesh_ends_only_at_the_window_or_at_a_third_class(traced):
    scores = random_scores(3, 3, 3, 0.3)
    pieces = boundary(scored_by(scores, 3 if traced else None), box(3))
    edge = np.concatenate([rim(piece) for piece in pieces])
    inner = edge[np.abs(edge).max(axis=1) < 3 - 1e-9]
    assert len(inner) > 20
    assert np.ptp(scores(inner), axis=1).max() < 1e-3


def test_a_copy_of_a_class_never_wins():
    model = scored_by(polynomial_scores(None, [[1, 0], [1, 0], [-1, 0]], [0, 0, 0]))
    model.classes_ = np.array(["a", "b", "c"])
    assert [piece.classes for piece in boundary(model, box(2))] == [("a", "c")]


def test_a_jump_in_the_scores_is_drawn_where_the_prediction_changes():
    pieces = zero_set(lambda X: np.arctan2(X[:, 1] - 0.11, X[:, 0]) - 1, box(2))
    x, y = (all_vertices(pieces) - [0, 0.11]).T
    on_seam = (np.abs(y) < 1e-4) & (x <= 0)
    assert x[on_seam].min() == -3
    np.testing.assert_allclose(np.arctan2(y, x)[~on_seam], 1, atol=1e-3)


def test_infinite_scores_give_finite_vertices():
    pieces = zero_set(lambda X: np.where(X[:, 0] > 0.4, np.inf, -np.inf), box(2))
    np.testing.assert_allclose(all_vertices(pieces)[:, 0], 0.4, atol=1e-4)


def vote_among(voters, n_classes):
    pairs = list(combinations(range(n_classes), 2))

    def votes(X):
        choices = [
            np.array(pair)[v.class_scores(X).argmax(axis=1)] for pair, v in zip(pairs, voters, strict=True)
        ]
        return np.eye(n_classes)[choices].sum(axis=0)

    return SimpleNamespace(
        classes_=np.arange(n_classes), quadrics_=None, class_scores=votes, pairs_=pairs, estimators_=voters
    )


@dimensions
@settings(max_examples=8)
@given(seeds, st.sampled_from([0, 0.2]), st.sampled_from([None, 2]))
def test_a_vote_is_drawn_just_where_its_winner_changes(dimension, seed, curvature, traced):
    voters = [scored_by(random_scores(seed + k, dimension, 2, curvature), traced) for k in range(6)]
    model = vote_among(voters, 4)
    pieces = boundary(model, box(dimension))
    assert_changes_are_drawn(model, pieces, 3, dimension)
    around = {1: 1e-4, 2: 2e-3, 3: 0.05}[dimension] * np.random.RandomState(0).randn(1000, dimension)
    for piece in pieces:
        middle = piece.vertices[: 2 if piece.faces is None else 1].mean(axis=0)
        assert set(piece.classes) <= set(model.class_scores(middle + around).argmax(axis=1))


@dimensions
def test_a_boundary_shared_by_all_voters_is_drawn_once(dimension):
    voter = scored_by(polynomial_scores(None, [np.zeros(dimension), np.ones(dimension)], [0, 0.5]))
    assert [piece.classes for piece in boundary(vote_among([voter] * 3, 3), box(dimension))] == [(0, 2)]


@pytest.mark.parametrize(
    ("model", "name"),
    [
        (scored_by(random_scores(0, 2, 3, 0)), "piecewise linear"),
        (scored_by(random_scores(0, 2, 3, 1)), "piecewise quadratic"),
        (scored_by(random_scores(0, 2, 2, 1), 2), "free-form"),
        (scored_by(random_scores(0, 5, 2, 0)), "hyperplane"),
        (scored_by(random_scores(0, 5, 2, 1)), "quadric"),
        (scored_by(polynomial_scores(None, [[1], [1]], [2, 2])), "tie everywhere"),
        (scored_by(polynomial_scores(None, [[1], [1]], [2, 3])), "empty"),
        (scored_by(polynomial_scores(None, [[1], [1]], [3, 2])), "empty"),
        (vote_among([scored_by(random_scores(k, 2, 2, 0)) for k in range(3)], 3), "piecewise linear"),
    ],
)
def test_names_beyond_the_gallery(model, name):
    assert boundary_shape(model) == name


def test_a_cylinder_shrunk_to_its_axis_is_a_line():
    axis = quadric(np.diag([1, 2, 0]), [0, 0, 0], 0.0)
    (piece,) = zero_set(axis, box(3))
    assert shape_of(axis) == "line"
    np.testing.assert_allclose(np.sort(piece.vertices, axis=0), [[0, 0, -3], [0, 0, 3]])


@pytest.mark.parametrize("bounds", [[], box(1), box(4), [(0, 0), (0, 1)], [(0, np.inf), (0, 1)]])
def test_unusable_bounds_are_refused(bounds):
    with pytest.raises(ValueError, match="bounds"):
        boundary(scored_by(random_scores(0, 2, 2, 1)), bounds)


@pytest.mark.parametrize(
    ("dimension", "n_classes", "shared"),
    [(1, 30, False), (2, 11, False), (2, 30, True), (2, 30, False), (3, 11, False), (3, 30, True)],
)
def test_many_classes_are_all_drawn(dimension, n_classes, shared):
    random = np.random.RandomState(0)
    variances = 1 if shared else random.uniform(0.2, 0.4, (n_classes, dimension, 1))
    model = GaussianClassifier.from_parameters(
        random.uniform(-3, 3, (n_classes, dimension)), variances * np.eye(dimension)
    )
    pieces = boundary(model, box(dimension))
    assert_vertices_are_ties(model, pieces, box(dimension))
    assert_changes_are_drawn(model, pieces, 3, dimension)


@dimensions
def test_a_class_far_smaller_than_any_grid_cell_keeps_its_boundary_among_others(dimension):
    means, variances = np.outer([-1, 1, 1.37], np.ones(dimension)), np.reshape([1, 1, 1e-8], (3, 1, 1))
    model = GaussianClassifier.from_parameters(means, variances * np.eye(dimension))
    speck = all_vertices([piece for piece in boundary(model, box(dimension)) if piece.classes == (1, 2)])
    radius = np.sqrt(1e-8 * dimension * (np.log(1e8) + 0.37**2))
    np.testing.assert_allclose(np.linalg.norm(speck - 1.37, axis=1), radius, rtol=1e-3)


def test_three_classes_with_the_first_touching_the_third_leave_no_sliver():
    model = GaussianClassifier.from_parameters([[-1, 0], [0, 3], [1, 0]], np.eye(2))
    (line,) = [piece for piece in boundary(model, box(2)) if piece.classes == (0, 2)]
    np.testing.assert_allclose(np.sort(line.vertices, axis=0), [[0, -3], [0, 4 / 3]], atol=1e-12)
    assert [piece.classes for piece in boundary(model, [(-3, 3), (-3, 1)])] == [(0, 2)]


def three_blobs(dimension):
    random, y = np.random.RandomState(0), np.arange(90) % 3
    return random.randn(90, dimension) + np.array([[-1.5, 0, 1], [1.5, 0, 0], [0, 1.5, -1]])[y, :dimension], y


@pytest.mark.parametrize(
    ("basis", "dimension"), [(Polynomial(3), 1), (Polynomial(3), 2), (Polynomial(3), 3), (GaussianBumps(), 2)]
)
def test_a_model_on_a_basis_is_traced(basis, dimension):
    model = WithBasis(basis, LogisticRegression(strength=0.1)).fit(*three_blobs(dimension))
    pieces = boundary(model, box(dimension))
    assert boundary_shape(model) == "free-form"
    assert_vertices_are_ties(model, pieces, box(dimension))
    assert_changes_are_drawn(model, pieces, 3, dimension)


def test_rings_on_the_polar_basis_are_parted_by_a_circle():
    angles, y = np.repeat(np.linspace(0, 2 * np.pi, 40, endpoint=False), 2), np.arange(80) % 2
    X = (1 + y[:, None]) * np.column_stack([np.cos(angles), np.sin(angles)])
    (circle,) = boundary(WithBasis(Polar(), LeastSquares()).fit(X, y), box(2))
    np.testing.assert_allclose(np.linalg.norm(circle.vertices, axis=1), 1.5, atol=1e-6)


@dimensions
@pytest.mark.parametrize("rule", [OneVsOne, OneVsRest])
def test_the_multiclass_rules_are_drawn(dimension, rule):
    model = rule(GaussianClassifier(shared=False)).fit(*three_blobs(dimension))
    pieces = boundary(model, box(dimension))
    assert {label for piece in pieces for label in piece.classes} == {0, 1, 2}
    assert_changes_are_drawn(model, pieces, 3, dimension)
