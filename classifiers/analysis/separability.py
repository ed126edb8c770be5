"""Whether linear scores can classify every point correctly, and with how much room.

Each point x of class y asks, for every rival class c, that its margin (w_y − w_c)ᵀ(1, x) be positive.
That is linear in the weights, so a linear programme decides whether all can be satisfied together.
"""

import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..core.inputs import FitError, Floats, Indices, as_numbers, check_weight_count, encode_labels
from ..numerics.scaling import standardise, whitener, with_bias

# A margin below this, in standard deviations of the data, counts as touching.
TOUCHING = 1e-8
CONSTRAINTS_PER_ROUND = 400
# The limit on each linear programme, and the time after which no further one is begun.
MOST_SECONDS = 10.0
UNFINISHED = "The separability test could not finish. Use fewer columns or classes."

# Takes constraints (m, P). Gives weights (P,) and the margin that all must reach, or None if there are none.
Solver = Callable[[Floats], tuple[Floats, float] | None]


class MistakeBound(NamedTuple):
    radius: float  # R, the length of the longest vector (1, x)
    margin: float  # γ, the best smallest margin of any weights of length 1, bias included
    updates: float  # (R/γ)²; twice that with more classes, where an update moves two weight vectors


def is_separable(X: ArrayLike, y: ArrayLike) -> bool:
    """Whether some linear scores put every point strictly on its own class's side. Units do not matter."""
    points = as_numbers(X)
    classes, labels = encode_labels(y, len(points))
    return _separator(points, labels, len(classes)) is not None


def is_partly_separable(design: Floats, labels: Indices, n_classes: int) -> bool:
    """Whether some weights make no margin negative and some positive, for a whitened design (M, n)."""
    class_sums = _class_sums(design, labels, n_classes)
    total_margin = (n_classes * class_sums - class_sums.sum(axis=0))[int(n_classes == 2) :].ravel()

    def largest_total(constraints: Floats) -> tuple[Floats, float] | None:
        weights = _maximise(total_margin, constraints)
        # A direction that helps can be stretched until a weight reaches its limit of 1.
        return (weights, -TOUCHING / 10) if total_margin @ weights > 100 * TOUCHING else None

    return _satisfy_all(design, labels, n_classes, largest_total) is not None


def mistake_bound(X: ArrayLike, y: ArrayLike) -> MistakeBound | None:
    """Novikoff's limit on the updates of a perceptron that starts at zero, or None if not separable."""
    weights = widest_weights(X, y)
    return None if weights is None else bound_from(weights, X, y)


def bound_from(weights: Floats, X: ArrayLike, y: ArrayLike) -> MistakeBound:
    """The limit that follows from separating weights of length 1, as `widest_weights` gives them."""
    design = with_bias(as_numbers(X).T)
    classes, labels = encode_labels(y, design.shape[1])
    margin = float(_margins(weights, design, labels).min())
    if margin <= 0:
        raise FitError("The gap is lost in rounding this far from the origin. Move the data closer to it.")
    radius = float(np.linalg.norm(design, axis=0).max())
    ratio = radius / margin
    return MistakeBound(radius, margin, ratio * ratio * (1 if len(classes) == 2 else 2))


def widest_weights(X: ArrayLike, y: ArrayLike) -> Floats | None:
    """The weights of length 1 whose smallest margin is largest, or None if the data is not separable.

    The shape is (1, D + 1) for two classes, else (C, D + 1), with the bias first.
    """
    from scipy.optimize import nnls

    points = as_numbers(X)
    classes, labels = encode_labels(y, len(points))
    separator = _separator(points, labels, len(classes))
    if separator is None:
        return None
    design = with_bias(points.T)

    def shortest(constraints: Floats) -> tuple[Floats, float] | None:
        # The dual of "shortest w with every margin ≥ 1" is a non-negative least-squares
        # problem. Its non-zero entries mark the support vectors, whose margins are exactly 1.
        dual = np.vstack([constraints.T, np.ones(len(constraints))])
        try:
            support = constraints[nnls(dual, np.eye(len(dual))[-1], maxiter=30 * sum(dual.shape))[0] > 0]
        except RuntimeError:
            return None
        return np.asarray(np.linalg.lstsq(support, np.ones(len(support)), rcond=1e-15)[0]), 1 - 1e-6

    # Any separator gives a true bound, so the first stands in if rounding defeats the search for the best.
    candidates: list[Floats] = [
        weights / np.linalg.norm(weights)
        for weights in (separator, _satisfy_all(design, labels, len(classes), shortest))
        if weights is not None and weights.any()
    ]
    return max(candidates, key=lambda weights: float(_margins(weights, design, labels).min()))


def _separator(X: Floats, labels: Indices, n_classes: int) -> Floats | None:
    """Separating weights (K, D + 1) in the data's units, bias first; K is 1 for two classes, else C."""

    def widest(constraints: Floats) -> tuple[Floats, float] | None:
        # The last unknown is a margin t that every constraint must reach.
        with_margin = np.column_stack([constraints, -np.ones(len(constraints))])
        solution = _maximise(np.eye(with_margin.shape[1])[-1], with_margin)
        return (solution[:-1], solution[-1] / 2) if solution[-1] > TOUCHING else None

    Z, centre, scale = standardise(X)
    P = whitener(Z)
    design = with_bias(P @ Z)
    # On whitened data the class sums are the least-squares weights. They settle easy cases at
    # once, among them any points in general position with more columns than rows.
    guess = _class_sums(design, labels, n_classes) / len(labels)
    guess = np.diff(guess, axis=0) if n_classes == 2 else guess
    is_settled = _margins(guess, design, labels).min() > TOUCHING
    found = guess if is_settled else _satisfy_all(design, labels, n_classes, widest)
    if found is None:
        return None
    weights = found[:, 1:] @ P / scale
    return np.column_stack([found[:, 0] - weights @ centre, weights])


def _class_sums(design: Floats, labels: Indices, n_classes: int) -> Floats:
    return np.array([design[:, labels == c].sum(axis=1) for c in range(n_classes)])


def _satisfy_all(design: Floats, labels: Indices, n_classes: int, solve: Solver) -> Floats | None:
    """Solve for a few points, add the constraints that the answer breaks most, and repeat until none is."""
    chosen = np.zeros((n_classes, len(labels)), dtype=bool)
    chosen[:, :: 1 + len(labels) * (n_classes - 1) // CONSTRAINTS_PER_ROUND] = True
    chosen[labels, np.arange(len(labels))] = False
    signs = np.eye(n_classes)[:, int(n_classes == 2) :]  # with two classes, class 0's weights stay at zero
    check_weight_count(signs.shape[1] * len(design))
    deadline = time.monotonic() + MOST_SECONDS
    while time.monotonic() < deadline:
        rivals, rows = chosen.nonzero()
        constraints = (signs[labels[rows]] - signs[rivals])[:, :, None] * design.T[rows, None, :]
        answer = solve(constraints.reshape(len(rows), -1))
        if answer is None:
            return None
        weights = answer[0].reshape(-1, len(design))
        margins = _margins(weights, design, labels)
        broken = np.flatnonzero((margins < answer[1]) & ~chosen)
        if len(broken) == 0:
            return weights
        chosen.flat[broken[margins.flat[broken].argsort()[:CONSTRAINTS_PER_ROUND]]] = True
    raise FitError(UNFINISHED)


def _margins(weights: Floats, design: Floats, labels: Indices) -> Floats:
    """Each point's lead over each class (C, n); infinite over its own."""
    scores = weights @ design
    if len(weights) == 1:
        scores = np.vstack([np.zeros(len(labels)), scores])
    own = labels, np.arange(len(labels))
    margins: Floats = scores[own] - scores
    margins[own] = np.inf
    return margins


def _maximise(objective: Floats, constraints: Floats) -> Floats:
    """The w between −1 and 1 with constraints · w ≥ 0 that makes objective · w largest."""
    from scipy.optimize import linprog

    result = linprog(
        -objective / (np.abs(objective).max() or 1.0),
        A_ub=-constraints,
        b_ub=np.zeros(len(constraints)),
        bounds=(-1, 1),
        options={"primal_feasibility_tolerance": 1e-10, "presolve": False, "time_limit": MOST_SECONDS},
    )
    if not result.success:
        raise FitError(UNFINISHED)
    return np.asarray(result.x, dtype=np.float64)
