"""Models given by their scores alone, and the checks that any drawn boundary must pass."""

from types import SimpleNamespace

import numpy as np
from scipy.spatial import KDTree

from classifiers.numerics.quadric import QuadricScores

# The promised distance of a vertex from the true boundary, as a share of the window's width.
ACCURACY = {1: 1e-4, 2: 1e-4, 3: 2e-3}


def scored_by(scores, n_classes=None):
    """A model with these scores: drawn from the algebra if they are quadrics and no count is given."""
    return SimpleNamespace(
        classes_=np.arange(n_classes or len(scores.c)),
        class_scores=scores,
        quadrics_=None if n_classes else scores,
    )


def polynomial_scores(A, b, c):
    b = np.array(b, dtype=float)
    A = None if A is None else np.array(A, dtype=float)
    return QuadricScores(np.zeros(b.shape[1]), np.ones(b.shape[1]), A, b, np.array(c, dtype=float))


def random_scores(seed, dimension, n_classes, curvature):
    random = np.random.RandomState(seed)
    A = curvature * random.randn(n_classes, dimension, dimension)
    b, c = random.randn(n_classes, dimension), random.randn(n_classes)
    return polynomial_scores(A + A.transpose(0, 2, 1) if curvature else None, b, c)


def all_vertices(pieces):
    return np.concatenate([piece.vertices for piece in pieces])


def assert_vertices_are_ties(model, pieces, bounds):
    """At each vertex the piece's two classes tie and no other leads, to within the promised distance."""
    low, high = np.array(bounds, dtype=float).T
    steps = np.diag(high - low) * ACCURACY[len(low)]
    for piece in pieces:
        assert ((piece.vertices >= low) & (piece.vertices <= high)).all()
        scores = model.class_scores(piece.vertices)
        changes = np.array([model.class_scores(piece.vertices + step) - scores for step in steps])
        for label in piece.classes:
            own = [list(model.classes_).index(label)]
            slack = np.linalg.norm(changes - changes[..., own], axis=0)
            assert (scores - scores[:, own] <= slack).all()


def points_on(piece, spacing):
    """Points that cover a piece, about `spacing` apart at most."""
    vertices = piece.vertices
    if piece.faces is not None and len(piece.faces):
        corners = vertices[piece.faces]
    else:
        following = np.concatenate([vertices[1:], vertices[-1:]])
        corners = np.stack([vertices, following], axis=1)
    sizes = np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2).max(axis=1)
    counts, points = np.ceil(sizes / spacing).astype(int) + 1, []
    for count in np.unique(counts):
        shares = np.indices([count + 1] * (corners.shape[1] - 1)).reshape(corners.shape[1] - 1, -1).T
        shares = shares[shares.sum(axis=1) <= count] / count
        weights = np.column_stack([shares, 1 - shares.sum(axis=1)])
        points.append((weights @ corners[counts == count]).reshape(-1, vertices.shape[1]))
    return np.concatenate(points)


def assert_changes_are_drawn(model, pieces, half_width, dimension):
    """Wherever neighbours on a fine grid get different predictions, a piece passes close by."""
    axis, spacing = np.linspace(-half_width, half_width, {1: 2000, 2: 150, 3: 30}[dimension], retstep=True)
    grid = np.stack(np.meshgrid(*[axis] * dimension, indexing="ij"), axis=-1)
    winners = model.class_scores(grid.reshape(-1, dimension)).argmax(axis=1).reshape(grid.shape[:-1])
    changes = np.concatenate(
        [
            np.delete(grid, -1, axis=k)[np.diff(winners, axis=k) != 0] + spacing / 2 * np.eye(dimension)[k]
            for k in range(dimension)
        ]
    )
    if len(changes):
        assert pieces
        drawn = KDTree(np.concatenate([points_on(piece, spacing / 2) for piece in pieces]))
        assert drawn.query(changes)[0].max() < spacing


def directed_edges(piece):
    return [tuple(edge) for edge in piece.faces[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2).tolist()]


def rim(piece):
    """The vertices on edges that only one face has."""
    edges = set(directed_edges(piece))
    return piece.vertices[[start for start, end in edges if (end, start) not in edges]]


def assert_faces_look_at_second_class(model, piece):
    edges = directed_edges(piece)
    assert len(set(edges)) == len(edges)
    a, b, c = piece.vertices[piece.faces.T]
    normals, middles = np.cross(b - a, c - a), (a + b + c) / 3
    areas = np.linalg.norm(normals, axis=1)
    change = model.class_scores(middles + 1e-3 * normals) - model.class_scores(middles - 1e-3 * normals)
    first, second = piece.classes
    assert areas[change[:, second] > change[:, first]].sum() > 0.99 * areas.sum()
