"""Seeded samples of a shape, with class balance, label noise and outliers."""

import numpy as np
from numpy.typing import ArrayLike

from .dataset import Dataset, Floats, Indices
from .limits import MAX_ROWS, DataError
from .shapes import SHAPES, Draw, Shape, corners, default_means

FEATURE_NAMES = ("x₁", "x₂", "x₃")
# A position in these two tuples is part of a stream's seed: only ever append.
PARTS = ("train", "test")
PURPOSES = ("uniform", "normal", "flips", "outliers", "target")
FAR_CORNER = 12.0
OUTLIER_SPREAD = 0.3


def sample(
    shape: str,
    *,
    dimensions: int = 2,
    classes: int = 2,
    size: int = 200,
    seed: int = 0,
    priors: ArrayLike | None = None,
    spread: float = 1.0,
    gap: float = 1.0,
    offset: ArrayLike | None = None,
    means: ArrayLike | None = None,
    covariances: ArrayLike | None = None,
    exact: bool = False,
    label_noise: float = 0.0,
    outliers: int = 0,
    outlier_at: ArrayLike | None = None,
    part: str = "train",
) -> Dataset:
    """Draw `size` points of a shape in `SHAPES`, then `outliers` more.

    A shape ignores settings it does not use.
    priors is (C,), means (C, D), covariances (C, D, D), offset and outlier_at (D,).
    """
    form = _supported(shape, dimensions, classes)
    _check_range("size", size, 2**dimensions if form.truth_table else classes, MAX_ROWS)
    _check_range("seed", seed, 0, 2**32 - 1)
    _check_range("spread", spread, 0, 10**6)
    _check_range("gap", gap, 0, 10**6)
    _check_range("label noise", label_noise, 0, 1)
    _check_range("number of outliers", outliers, 0, MAX_ROWS)
    if part not in PARTS:
        raise DataError(f"The part must be one of {', '.join(PARTS)}.")
    centres = _array("means", means, default_means(classes, dimensions))
    sigmas = _array("covariances", covariances, np.tile(np.eye(dimensions), (classes, 1, 1)))
    if (sigmas != sigmas.mT).any() and not np.allclose(sigmas, sigmas.mT):
        raise DataError("Each covariance must be a symmetric matrix.")

    random = np.random.RandomState(0)

    def stream(purpose: str, index: int = 0) -> np.random.RandomState:
        # Seeding again is far quicker than making a generator.
        random.seed([seed, PARTS.index(part), PURPOSES.index(purpose), index])
        return random

    if form.truth_table:
        y = form.truth_table(corners(np.arange(size), dimensions))
    elif form.has_target:
        y = np.zeros(size, np.intp)  # one stream draws all the points, and they are labelled afterwards
    else:
        y = _interleaved(_array("priors", priors, np.ones(classes)), size)
    X = np.empty((size, dimensions))
    for c in range(classes):
        rows = np.flatnonzero(y == c)
        uniform = stream("uniform", c).random_sample((len(rows), dimensions))
        normal = stream("normal", c).standard_normal((len(rows), dimensions))
        X[rows] = form.points(
            Draw(c, classes, rows, uniform, normal, spread, gap, centres[c], sigmas[c], exact)
        )

    if form.has_target:
        weights = target_weights(seed, dimensions)
        y = (X @ weights[1:] + weights[0] > 0).astype(np.intp)
    if label_noise:
        y = _flipped(y, classes, round(label_noise * size), stream("flips"))
    far = _array("outliers' position", outlier_at, np.full(dimensions, FAR_CORNER))
    if outliers:
        cluster = far + OUTLIER_SPREAD * stream("outliers").standard_normal((outliers, dimensions))
        X, y = np.vstack([X, cluster]), np.concatenate([y, np.full(outliers, classes - 1)])
    return Dataset(X + _array("offset", offset, np.zeros(dimensions)), y, FEATURE_NAMES[:dimensions])


def target_weights(seed: int, dimensions: int = 2) -> Floats:
    """(w₀, w) of the hyperplane that labels the shape "target": it passes through D random points."""
    random = np.random.RandomState([seed, 0, PURPOSES.index("target"), 0])
    through = np.insert(random.uniform(-1, 1, (dimensions, dimensions)), 0, 1.0, axis=1)
    return np.array([(-1) ** k * np.linalg.det(np.delete(through, k, axis=1)) for k in range(dimensions + 1)])


def class_sizes(priors: ArrayLike, size: int) -> Indices:
    """How many (C,) of a sample's `size` points each class gets, before label noise and outliers."""
    shares = np.asarray(priors, dtype=float)
    return np.bincount(_interleaved(shares, size), minlength=len(shares))


def _interleaved(priors: Floats, size: int) -> Indices:
    """Deal rows to classes by Webster's method, under which a larger size only appends."""
    if priors.min() < 0 or priors.sum() == 0:
        raise DataError("The priors cannot be negative or all 0.")
    shares = np.maximum(priors / priors.sum(), 1e-12)
    turns = (np.arange(size) + 0.5) / shares[:, None]
    turns[:, 0] = 0
    # Single precision makes equal turns tie, however the priors were rounded.
    return np.argsort(turns.astype(np.float32), axis=None, kind="stable")[:size] // size


def _flipped(y: Indices, classes: int, count: int, random: np.random.RandomState) -> Indices:
    turn, target = random.random_sample((len(y), 2)).T
    # Each class's first row flips last, so that no class vanishes.
    turn[np.unique(y, return_index=True)[1]] += 1
    rows = np.argsort(turn, kind="stable")[:count]
    noisy = y.copy()
    noisy[rows] = (y[rows] + 1 + (target[rows] * (classes - 1)).astype(int)) % classes
    return noisy


def _supported(shape: str, dimensions: int, classes: int) -> Shape:
    if shape not in SHAPES:
        raise DataError(f"There is no shape called “{shape}”. Choose from {', '.join(SHAPES)}.")
    form = SHAPES[shape]
    if dimensions not in form.dimensions:
        allowed = " or ".join(f"{count}D" for count in form.dimensions)
        raise DataError(f"The shape “{form.label}” comes in {allowed}, not in {dimensions}D.")
    if not 2 <= classes <= form.max_classes:
        allowed = "2" if form.max_classes == 2 else f"2 to {form.max_classes}"
        raise DataError(f"The shape “{form.label}” has {allowed} classes, not {classes}.")
    return form


def _check_range(name: str, value: float, low: int, high: int) -> None:
    if not low <= value <= high:
        raise DataError(f"The {name} must be between {low:,} and {high:,}, not {value}.")


def _array(name: str, given: ArrayLike | None, default: Floats) -> Floats:
    problem = DataError(f"The {name} must be {' × '.join(map(str, default.shape))} finite numbers.")
    try:
        values = np.asarray(default if given is None else given, dtype=float)
    except (TypeError, ValueError):
        raise problem from None
    if values.shape != default.shape or not np.isfinite(values).all():
        raise problem
    return values
