"""The conics and quadrics that two Gaussians can make: their names, their sizes and their meshes."""

import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.stats import special_ortho_group

from classifiers import GaussianClassifier, boundary, boundary_shape
from tests.classifiers.boundary_checks import (
    all_vertices,
    assert_changes_are_drawn,
    assert_faces_look_at_second_class,
    assert_vertices_are_ties,
    points_on,
    rim,
)

UP = [(0, 0, -1), (0, 0, 1)]
# Name, then the two classes' variances, their means if not 0, and the prior of the second.
GALLERY = [
    ("line", (1, 1), (1, 1), [(-1, 0), (1, 0)], 0.5),
    ("parallel lines", (1, 1), (4, 1), 0, 0.5),
    ("crossing lines", (1, 4), (4, 1), 0, 0.5),
    ("circle", (1, 1), (4, 4), 0, 0.5),
    ("point", (1, 1), (4, 4), 0, 0.8),
    ("empty", (1, 1), (4, 4), 0, 0.9),
    ("ellipse", (1, 1), (9, 2), 0, 0.5),
    ("parabola", (0.5, 2), (2, 2), [(3, 6), (3, -2)], 0.5),
    ("hyperbola", (1, 4), (4, 1), [(-1, 0), (1, 0)], 0.5),
    ("plane", (1, 1, 1), (1, 1, 1), [(-1, 0, 0), (1, 0, 0)], 0.5),
    ("parallel planes", (1, 1, 1), (4, 1, 1), 0, 0.5),
    ("crossing planes", (1, 4, 1), (4, 1, 1), 0, 0.5),
    ("hyperbolic cylinder", (1, 4, 1), (4, 1, 1), 0, 0.3),
    ("sphere", (1, 1, 1), (4, 4, 4), 0, 0.5),
    ("ellipsoid", (1, 1, 1), (9, 4, 2), 0, 0.5),
    ("circular cylinder", (1, 1, 1), (4, 4, 1), 0, 0.5),
    ("elliptic cylinder", (1, 1, 1), (9, 2, 1), 0, 0.5),
    ("parabolic cylinder", (1, 1, 1), (4, 1, 1), UP, 0.5),
    ("elliptic paraboloid", (1, 1, 1), (4, 4, 1), UP, 0.5),
    ("hyperbolic paraboloid", (1, 4, 1), (4, 1, 1), UP, 0.5),
    ("hyperboloid of one sheet", (1, 1, 4), (4, 4, 1), 0, 0.5),
    ("cone", (1, 1, 4), (4, 4, 1), 0, 2 / 3),
    ("hyperboloid of two sheets", (1, 1, 4), (4, 4, 1), 0, 0.8),
]
SHAPES = {name: parameters for name, *parameters in GALLERY}
SURFACES = [name for name, variances, *_ in GALLERY if len(variances) == 3]
STRETCHED = {"circle": "ellipse", "sphere": "ellipsoid", "circular cylinder": "elliptic cylinder"}
HALF_WIDTH = 5


def parameters_of(name, seed=None):
    """Means, covariances and priors, turned at random if there is a seed."""
    first, second, means, prior = SHAPES[name]
    D = len(first)
    turn = np.eye(D) if seed is None else special_ortho_group.rvs(D, random_state=seed)
    covariances = turn @ np.array([np.diag(first), np.diag(second)]) @ turn.T
    return np.broadcast_to(means, (2, D)) @ turn.T, covariances, [1 - prior, prior]


def gaussians(name, seed=None):
    return GaussianClassifier.from_parameters(*parameters_of(name, seed))


def window(model):
    return np.array([(-HALF_WIDTH, HALF_WIDTH)] * model.n_features_in_)


def drawn(name):
    model = gaussians(name)
    return all_vertices(boundary(model, window(model)))


@pytest.mark.parametrize("name", SHAPES)
def test_each_shape_is_named_and_drawn_at_any_rotation_offset_and_unit(name):
    for seed, (offset, unit) in enumerate([(0, 1), (7.3, 1), (1e6, 1), (0, 1e-6), (-3e6, 1e6)]):
        means, covariances, priors = parameters_of(name, seed or None)
        model = GaussianClassifier.from_parameters(means * unit + offset, covariances * unit**2, priors)
        bounds = window(model) * unit + offset
        pieces = boundary(model, bounds)
        assert boundary_shape(model) == name
        assert bool(pieces) == (name != "empty")
        assert_vertices_are_ties(model, pieces, bounds)


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_another_unit_for_one_feature_changes_only_roundness(name, unit):
    means, covariances, priors = parameters_of(name, 1)
    units = np.array([unit, 1, 1])[: means.shape[1]]
    model = GaussianClassifier.from_parameters(means * units, covariances * np.outer(units, units), priors)
    assert boundary_shape(model) == STRETCHED.get(name, name)


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("offset", [0, 1e6])
def test_a_sample_with_exact_moments_lands_on_the_shape(name, offset):
    means, covariances, priors = parameters_of(name, 2)
    noise = np.random.RandomState(0).randn(60, means.shape[1])
    white = np.linalg.qr(noise - noise.mean(axis=0))[0] * np.sqrt(60)
    X = np.concatenate(means[:, None] + white @ np.linalg.cholesky(covariances).transpose(0, 2, 1))
    model = GaussianClassifier(shared=False, priors=priors).fit(X + offset, np.repeat([0, 1], 60))
    assert boundary_shape(model) == name


@pytest.mark.parametrize(
    ("name", "measure", "value"),
    [
        ("line", lambda x, y: x, 0),
        ("parallel lines", lambda x, y: abs(x), 1.360),
        ("crossing lines", lambda x, y: abs(x) - abs(y), 0),
        ("circle", np.hypot, 1.923),
        ("point", np.hypot, 0),
        ("ellipse", lambda x, y: [x.max(), y.max()], [1.803, 2.404]),
        ("parabola", lambda x, y: y + 1.125 * x - 0.1875 * x**2, 3.514),
        ("hyperbola", lambda x, y: [x[x < -2].max(), x[x > -2].min()], [-3, -1 / 3]),
        ("sphere", lambda *X: np.linalg.norm(X, axis=0), 2.355),
    ],
)
def test_the_drawn_shapes_have_the_textbook_measurements(name, measure, value):
    np.testing.assert_allclose(measure(*drawn(name).T), value, atol=5e-4)


def test_unequal_variances_give_two_thresholds():
    model = GaussianClassifier.from_parameters([[0], [2]], [[[1]], [[9]]])
    thresholds = np.sort(all_vertices(boundary(model, window(model))).ravel())
    np.testing.assert_allclose(thresholds, [-1.992, 1.492], atol=5e-4)
    assert boundary_shape(model) == "two points"


@pytest.mark.parametrize("name", SURFACES)
@pytest.mark.parametrize("seed", [None, 3])
def test_a_surface_is_light_whole_and_ends_on_the_window(name, seed):
    model = gaussians(name, seed)
    pieces = boundary(model, window(model))
    assert len(all_vertices(pieces)) <= 3000
    assert_changes_are_drawn(model, pieces, HALF_WIDTH, 3)
    for piece in pieces:
        assert_faces_look_at_second_class(model, piece)
        np.testing.assert_allclose(np.abs(rim(piece)).max(axis=1), HALF_WIDTH)


@pytest.mark.parametrize(("nudge", "sheets"), [(-1e-5, "one sheet"), (1e-5, "two sheets")])
def test_a_hyperboloid_passes_through_the_cone_without_a_jump(nudge, sheets):
    means, covariances, _ = parameters_of("cone")
    model = GaussianClassifier.from_parameters(means, covariances, [1 / 3 - nudge, 2 / 3 + nudge])
    assert boundary_shape(model) == f"hyperboloid of {sheets}"
    near, cone = boundary(model, window(model)), boundary(gaussians("cone"), window(model))
    assert len(all_vertices(near)) <= 3000
    for one, other in [(near, cone), (cone, near)]:
        surface = KDTree(np.concatenate([points_on(piece, 0.15) for piece in other]))
        assert surface.query(all_vertices(one))[0].max() < 0.1
