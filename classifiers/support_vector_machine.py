"""The support vector machine: the widest margin, with slack and kernels.

With labels y = ±1 and f(x) = wᵀφ(x) + w₀, minimise ½‖w‖² + C Σ ξ_n, where y_n f(x_n) ≥ 1 − ξ_n and ξ_n ≥ 0.
Give each margin a multiplier α_n, and write β_n = α_n y_n. The Lagrangian is least at w = Σ β_n φ(x_n), so
f(x) = Σ β_n k(x_n, x) + w₀ needs only the kernel k(x, x′) = φ(x)ᵀφ(x′). What remains is the dual:

    maximise  Σ y_n β_n − ½ Σ Σ β_n β_m k(x_n, x_m),  with 0 ≤ α_n ≤ C and Σ β_n = 0.

Its gradient, y_n − Σ β_m k(x_m, x_n), is the w₀ that would put point n on its margin. While a point whose β
can rise has a larger gradient than one whose β can fall, moving some β from the second to the first gains.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import combinations
from typing import Self

import numpy as np

from .analysis.separability import separator
from .core.base import Classifier
from .core.inputs import (
    LARGEST_VALUE,
    MOST_WEIGHTS,
    FitError,
    Floats,
    Indices,
    check_choice,
    check_count,
    check_range,
)
from .core.notes import Note
from .kernel_features import KernelFeatures
from .multiclass import OneVsOne
from .numerics.distances import row_blocks
from .numerics.dual import OutOfDigits, Solution, bias_range, maximise
from .numerics.kernels import KERNELS, kernel_matrix, kernel_sums
from .numerics.primal import minimise_hinge
from .numerics.quadric import QuadricScores, tie_tolerance, without_residue
from .numerics.scaling import restate, standardise

__all__ = ["NotSeparable", "SupportVectorMachine", "kernel_matrix", "sequential_minimal_optimisation"]


def sequential_minimal_optimisation(K: Floats, y: Floats, C: float) -> tuple[Floats, float]:
    """β (n,) and w₀, from the kernel matrix K (n, n) and labels y (n,) of ±1."""
    beta, lowest, highest = np.zeros(len(y)), np.minimum(C * y, 0), np.maximum(C * y, 0)
    while True:
        gradient = y - K @ beta
        i = np.where(beta < highest - 1e-12, gradient, -np.inf).argmax()
        j = np.where(beta > lowest + 1e-12, gradient, np.inf).argmin()
        if gradient[i] - gradient[j] < 1e-9:
            return beta, (gradient[i] + gradient[j]) / 2
        best_step = (gradient[i] - gradient[j]) / (K[i, i] + K[j, j] - 2 * K[i, j])
        step = min(best_step, highest[i] - beta[i], beta[j] - lowest[j])
        beta[i] += step
        beta[j] -= step


MOST_ROWS = 20_000
MOST_DEGREE = 20
LARGEST_KERNEL = 1e100
# With no more columns than this, a linear machine is quicker to solve for w than for β.
FEW_FEATURES = 40
# The same, when some columns spread a hundred times further than others, which slows the dual down.
FEW_UNEVEN_FEATURES = 200

NOT_SEPARABLE = (
    "A hard margin needs classes that this kernel can separate, and these overlap, touch or come too close "
    "to tell. Choose a finite C, which allows slack."
)
TOO_LARGE = "C = {:g} is too large to compute with. Lower it, or standardise the features."
OUT_OF_STEPS = Note(
    "not-converged",
    "The search for the widest margin ran out of steps or of digits. Standardise the features, or lower C.",
)


class NotSeparable(FitError):
    """There is no hard margin."""


class SupportVectorMachine(Classifier):
    """Two classes get one machine. More get one for each pair, and the scores are their votes.

    C       the price of slack; `inf` is the hard margin, which refuses classes that cannot be separated
    kernel  "linear" xᵀx′, "polynomial" (γ xᵀx′ + 1)^degree, or "rbf" exp(−γ ‖x − x′‖²)

    Learns `support_` (S,), the rows with α > 0, in order; `support_vectors_` (S, D); `dual_coef_` (P, S),
    their α y; `intercept_` (P,); `coef_` (P, D) if the kernel is linear; `converged_` and `n_iter_`.
    P is 1 for two classes, which also have `margin_` = 1 / ‖w‖ and each row's `slack_` (n,). With more,
    `estimators_[p]` decides between the classes at positions `pairs_[p]`, the second being positive.
    """

    has_smooth_scores_ = True
    _earlier: Callable[[], Self | None] | None = None

    def __init__(self, C: float = 1.0, kernel: str = "linear", degree: int = 2, gamma: float = 1.0) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma

    def _fit(self, X: Floats, labels: Indices) -> None:
        self._check(X)
        for learnt in ("pairs_", "estimators_", "margin_", "slack_", "coef_"):  # not every fit has these
            vars(self).pop(learnt, None)
        if len(self.classes_) == 2:
            self._fit_two(X, 2.0 * labels - 1.0)
        else:
            self._fit_pairs(X, labels)
        self._earlier = None

    def _resume(self, earlier: Callable[[], Self | None]) -> None:
        self._earlier = earlier

    def _first_guess(self, y: Floats) -> Floats | None:
        """An earlier fit's β. It suits any points, as long as its support vectors have kept their labels."""
        earlier = self._earlier and self._earlier()
        if not earlier or len(earlier.classes_) > 2 or earlier.support_.max(initial=0) >= len(y):
            return None
        beta = np.zeros(len(y))
        beta[earlier.support_] = earlier.dual_coef_[0]
        return beta if (beta * y >= 0).all() else None

    def _check(self, X: Floats) -> None:
        check_range("C", self.C, 1e-12, np.inf)
        check_choice("kernel", self.kernel, KERNELS)
        check_count("The degree", self.degree, 1)
        check_range("The degree", self.degree, 1, MOST_DEGREE)
        check_range("γ", self.gamma, 1e-50)
        if len(X) > MOST_ROWS:
            raise FitError(
                f"A support vector machine takes {MOST_ROWS:,} rows at most, and there are {len(X):,}. "
                "Use fewer rows, or logistic regression."
            )

    def _check_powers(self, X: Floats) -> None:
        is_polynomial = self.kernel == "polynomial" and len(X)
        if is_polynomial and self.gamma * np.abs(X).max() ** 2 > LARGEST_KERNEL ** (1 / self.degree):
            raise FitError(
                "These powers are too large to compute with. Lower the degree or γ, or standardise."
            )

    def _fit_two(self, X: Floats, y: Floats) -> None:
        self._check_powers(X)
        _, centre, scale = standardise(X)
        beta, scores, squared_length, self.converged_, self.n_iter_ = self._solve(X, y, centre, scale)
        self.notes_ += [] if self.converged_ else [OUT_OF_STEPS]
        self.support_ = np.flatnonzero(beta)
        self.support_vectors_, self.dual_coef_ = X[self.support_], beta[None, self.support_]
        self.margin_ = float(squared_length**-0.5) if squared_length else np.inf

        # The points with 0 < α < C fix w₀. With none, a whole range is as good, and this is its middle.
        asks, is_bound = y - scores, np.abs(beta) == self.C
        is_free = (beta != 0) & ~is_bound
        bias = asks[is_free].mean() if is_free.any() else np.mean(bias_range(beta, y, self.C, scores))
        self.slack_ = is_bound * np.maximum(y * (asks - bias), 0.0)
        self._bias = float(without_residue(bias, 1.0) if squared_length else np.rint(bias) + 0.0)
        self.intercept_ = np.array([self._bias - (0.0 if self._w is None else self._w @ self._origin)])
        if self.kernel == "linear":
            self.coef_ = np.array([self._w])
        self.quadrics_ = self._as_quadrics(centre, scale)

    def _solve(self, X: Floats, y: Floats, centre: Floats, scale: Floats) -> Solution:
        """Through the dual where that is quick and keeps its digits, and otherwise for w itself."""
        self._w: Floats | None = None  # where it is known, f(x) = wᵀ(φ(x) − origin) + bias
        self._origin, is_linear = centre, self.kernel == "linear"
        self._features: KernelFeatures | None = None
        is_few = len(scale) <= (FEW_UNEVEN_FEATURES if scale.max() > 100 * scale.min() else FEW_FEATURES)
        if not (is_linear and is_few):
            points = X - centre if is_linear else X
            kernel = partial(kernel_matrix, kernel=self.kernel, degree=self.degree, gamma=self.gamma)
            with suppress(OutOfDigits):
                solution = maximise(points, y, float(self.C), kernel, self._first_guess(y))
                self._w = _sum(solution.beta, points) * (solution.squared_length > 0) if is_linear else None
                return solution
        if self.kernel == "polynomial":
            with suppress(FitError):  # there may be too many
                features = KernelFeatures("polynomial", self.degree, self.gamma).fit(X)
                X = features.transform(X)
                self._features, self._origin = features, standardise(X)[1]
        return self._solve_for_w(
            X, y, (is_linear or self._features is not None) and X.shape[1] < MOST_WEIGHTS
        )

    def _solve_for_w(self, features: Floats, y: Floats, is_possible: bool) -> Solution:
        C, start = float(self.C), None
        refusal = NotSeparable(NOT_SEPARABLE) if np.isinf(C) else FitError(TOO_LARGE.format(C))
        if not is_possible:
            raise refusal
        if C > LARGEST_VALUE:  # its products would overflow, but a hard margin is the answer if no α passes C
            weights = separator(features, (y > 0).astype(np.intp), 2)
            if weights is None:
                raise refusal
            start = weights[0, 1:]
        self._w, solution = minimise_hinge(features - self._origin, y, C if start is None else np.inf, start)
        if np.abs(solution.beta).max() > C:
            raise refusal
        return solution

    def _fit_pairs(self, X: Floats, labels: Indices) -> None:
        self._votes = OneVsOne(self).fit(X, self.classes_[labels])
        self.pairs_, self.notes_ = list(combinations(range(len(self.classes_)), 2)), self._votes.notes_
        self.estimators_ = [
            each for each in self._votes.estimators_ if isinstance(each, SupportVectorMachine)
        ]
        rows = [
            np.flatnonzero((labels == i) | (labels == j))[machine.support_]
            for (i, j), machine in zip(self.pairs_, self.estimators_, strict=True)
        ]
        self.support_ = np.unique(np.concatenate(rows))
        self.support_vectors_, self.dual_coef_ = X[self.support_], np.zeros((len(rows), len(self.support_)))
        for coefficients, own, machine in zip(self.dual_coef_, rows, self.estimators_, strict=True):
            coefficients[self.support_.searchsorted(own)] = machine.dual_coef_[0]
        self.intercept_ = np.concatenate([machine.intercept_ for machine in self.estimators_])
        if self.kernel == "linear":
            self.coef_ = np.concatenate([machine.coef_ for machine in self.estimators_])
        self.converged_ = all(machine.converged_ for machine in self.estimators_)
        self.n_iter_ = sum(machine.n_iter_ for machine in self.estimators_)

    def _as_quadrics(self, centre: Floats, scale: Floats) -> QuadricScores | None:
        """f multiplied out, if its degree is at most 2."""
        D, beta, vectors = len(scale), self.dual_coef_[0], self.gamma * self.support_vectors_
        if self.kernel == "linear" or self.margin_ == np.inf:
            w = self.coef_[0] if self.kernel == "linear" else np.zeros(D)
            return QuadricScores(
                centre, scale, None, np.array([0 * w, w * scale]), np.append(0.0, self._bias)
            )
        if self.kernel == "rbf" or self.degree > 2:
            return None
        if self._features is None or self._w is None:
            # (γ sᵀx + 1)² = xᵀ(γ² s sᵀ)x + 2γ sᵀx + 1, and the ones cancel because Σ β = 0.
            A, b = _sum(vectors.T * beta, vectors), self.degree * _sum(beta, vectors)
        else:
            weights, A = self._w * np.sqrt(self._features.squared_weights_), np.zeros((D, D))
            A[np.triu_indices(D)] = weights[1 + D :] if self.degree == 2 else 0.0
            A, b = (A + A.T) / 2, weights[1 : 1 + D]
        squares, bias = np.array([0 * A, A]) if self.degree == 2 else None, np.append(0.0, self.intercept_)
        about_zero = QuadricScores(np.zeros(D), np.ones(D), squares, np.array([0 * b, b]), bias)
        return restate(about_zero, centre, scale)

    def _scores(self, X: Floats) -> Floats:
        if len(self.classes_) > 2:
            return self._votes.class_scores(X)
        if self.quadrics_ is not None:
            return self.quadrics_.with_ties(X)
        self._check_powers(X)
        scores = np.zeros((len(X), 2))
        if self._features is not None and self._w is not None:
            for block in row_blocks(len(X), len(self._origin)):
                scores[block, 1] = (self._features.transform(X[block]) - self._origin) @ self._w + self._bias
            return scores
        f, size = kernel_sums(
            X, self.support_vectors_, self.dual_coef_[0], self.kernel, self.degree, self.gamma
        )
        f += self._bias
        scores[:, 1] = np.where(np.abs(f) <= tie_tolerance(size), 0.0, f)
        return scores


def _sum(weights: Floats, rows: Floats) -> Floats:
    """weights @ rows, with exact zeros where the terms cancel."""
    return without_residue(weights @ rows, 0.01 * np.abs(weights) @ np.abs(rows))
