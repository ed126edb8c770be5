"""How often a rule is wrong on endless data from known Gaussians, and the least that any rule can be.

The error is Σ_c π_c P(decide ≠ c | c). Class c is written x = μ_c + L_c z, with L_c L_cᵀ = Σ_c and z a
standard normal vector, whose length has the χ distribution and whose direction is uniform.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..core.base import Classifier
from ..core.inputs import FitError, Floats
from ..gaussian import GaussianClassifier
from ..numerics.quadric import QuadricScores
from ..numerics.special import chdtr, ndtr, ndtri

# A numerical integral is repeated on this many shifted lattices, and their spread gives its precision.
REPEATS = 8
STANDARD_ERRORS = 4
RAYS = 233
POINTS = 987
FARTHEST = 40.0  # standard deviations; no mass that a float can hold lies beyond


class ErrorRate(NamedTuple):
    value: float
    precision: float = 0.0  # the truth lies within this of `value`; 0 for a closed form

    @property
    def is_exact(self) -> bool:
        return self.precision == 0


def bayes_error(truth: GaussianClassifier) -> ErrorRate:
    """The error of the Gaussians' own rule, which no classifier can beat."""
    return true_error(truth, truth)


def true_error(model: Classifier, truth: GaussianClassifier) -> ErrorRate:
    """The chance that a fitted `model` misclassifies a new point from the Gaussians of `truth`."""
    if model.n_features_in_ != truth.n_features_in_ or not np.array_equal(model.classes_, truth.classes_):
        raise FitError("The model and the Gaussians must have the same features and the same classes.")
    scores, (C, D) = model.quadrics_, truth.means_.shape
    gaussians = list(enumerate(zip(truth.means_, np.linalg.cholesky(truth.covariances_), strict=True)))
    if scores is None:
        z = _normals(D)
        wrong = np.array([model.predict(mu + z @ L.T) != truth.classes_[c] for c, (mu, L) in gaussians])
        return _averaged(truth.priors_ @ wrong, least=1 / POINTS)

    leads = [_leads(scores, c, mu, L) for c, (mu, L) in gaussians]
    if C == 2 and all(not A.any() and b.any() for A, b, _ in leads):
        # A linear lead is itself Gaussian, with mean c and standard deviation ‖b‖.
        return ErrorRate(float(truth.priors_ @ [ndtr(-c[0] / np.linalg.norm(b)) for _, b, c in leads]))
    lost = np.array([_lost_along_rays(*lead, index) for index, lead in enumerate(leads)])
    # A line has only two rays, and a sphere about the mean cuts all rays alike.
    if D == 1 or all(not b.any() and np.allclose(A, A[:, :1, :1] * np.eye(D), 1e-12, 0) for A, b, _ in leads):
        return ErrorRate(float(truth.priors_ @ lost.mean(axis=1)))
    return _averaged(truth.priors_ @ lost, least=1e-5)


def _leads(scores: QuadricScores, own: int, mean: Floats, L: Floats) -> tuple[Floats, Floats, Floats]:
    """g_own − g_k for the other classes k, as zᵀAz + bᵀz + c: A (C − 1, D, D), b (C − 1, D), c (C − 1,)."""
    rivals = np.delete(np.arange(len(scores.c)), own)
    lead = scores.differences(np.full(len(rivals), own), rivals)
    A = np.zeros((len(rivals), *L.shape)) if lead.A is None else lead.A
    shift, stretch = (mean - lead.centre) / lead.scale, L / lead.scale[:, None]
    return stretch.T @ A @ stretch, (lead.b + 2 * A @ shift) @ stretch, lead(mean[None])[0]


def _lost_along_rays(A: Floats, b: Floats, c: Floats, own: int) -> Floats:
    """For each ray z = r u, the mass of the stretches of r where some other class is ahead."""
    D = b.shape[1]
    u = _directions(D)
    square, slope, start = ((A @ u) * u).sum(axis=1), b @ u, c[:, None]  # each lead is a quadratic in r
    with np.errstate(all="ignore"):
        q = -(slope + np.copysign(np.sqrt(slope**2 - 4 * square * start), slope)) / 2
        roots = np.vstack([q / square, start / q])
    cuts = np.sort(np.where((roots > 0) & (roots < FARTHEST), roots, FARTHEST), axis=0)
    cuts = np.pad(cuts, ((1, 1), (0, 0)), constant_values=((0, FARTHEST), (0, 0)))
    r = (cuts[1:, None] + cuts[:-1, None]) / 2
    lead = (square * r + slope) * r + start
    is_lost = (lead[:, :own] <= 0).any(axis=1) | (lead[:, own:] < 0).any(axis=1)  # ties go to the first class
    within, is_cut = (cuts > 0).astype(float), (cuts > 0) & (cuts < FARTHEST)
    within[is_cut] = chdtr(D, cuts[is_cut] ** 2)
    return np.asarray((np.diff(within, axis=0) * is_lost).sum(axis=0))


@cache
def _directions(D: int) -> Floats:
    """Unit columns (D, n) spread evenly over the sphere, one repeat after another."""
    if D == 1:
        return np.array([[-1.0, 1.0]])
    if D > 3:
        z = _normals(D).T
        return np.asarray(z / np.linalg.norm(z, axis=0))
    unit = _lattices(RAYS if D == 2 else POINTS, D - 1).reshape(-1, D - 1).T
    angle, height = 2 * np.pi * unit[0], 2 * unit[1:] - 1
    width = np.sqrt(1 - (height**2).sum(axis=0))
    return np.vstack([width * np.cos(angle), width * np.sin(angle), height])


@cache
def _normals(D: int) -> Floats:
    """Rows (n, D) that follow the standard normal distribution, one repeat after another."""
    return ndtri(_lattices(POINTS, D)).reshape(-1, D)


def _lattices(n: int, D: int) -> Floats:
    """Points (REPEATS, n, D) that fill the unit cube more evenly than random ones, and never change."""
    golden = 2.0
    for _ in range(60):  # the root of x^D = x + 1, whose powers are as irrational as can be
        golden = (1 + golden) ** (1 / max(D, 2))
    steps = np.array([1 / n, *golden ** -np.arange(1.0, D)])
    shifts = np.random.RandomState(0).random_sample((REPEATS, 1, D))
    return np.asarray((np.arange(n)[:, None] * steps + shifts) % 1)


def _averaged(errors: Floats, least: float) -> ErrorRate:
    repeats = errors.reshape(REPEATS, -1).mean(axis=1)
    standard_error = float(repeats.std(ddof=1)) / REPEATS**0.5
    return ErrorRate(float(repeats.mean()), max(STANDARD_ERRORS * standard_error, least))
