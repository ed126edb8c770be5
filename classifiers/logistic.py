"""Logistic regression, and softmax regression for more than two classes."""

import numpy as np

from .analysis.separability import is_partly_separable
from .core.base import ProbabilisticClassifier
from .core.inputs import FitError, Floats, Indices, check_choice, check_count, check_range, check_weight_count
from .core.linear import LinearClassifier
from .core.notes import Note
from .numerics.cross_entropy import CrossEntropy, Expansion
from .numerics.lasso import Lasso
from .numerics.newton import Solution, minimise
from .numerics.scaling import DEPENDENT_COLUMNS, class_sums_agree, standardise, whitener, with_bias

# With no finite optimum the fit stops at this loss, where every point's own class has p > 0.999.
SEPARATED_LOSS = 1e-3
# The budget of one fit. A fit that could not evaluate the loss a few times within it is refused.
MOST_MULTIPLICATIONS = 3e11
FEWEST_EVALUATIONS = 8


class LogisticRegression(LinearClassifier, ProbabilisticClassifier):
    """Minimises −Σ_n ln p(y_n | x_n) + λ‖w‖₂² (penalty "l2") or + λ‖w‖₁ ("l1"), where λ is `strength`.

    p is the sigmoid of wᵀx + w₀, or the softmax of one such score per class. The penalty applies to the
    weights in the data's units, and never to the bias.

    Learns `coef_`, `intercept_`, `n_iter_`, `converged_`, and `separated_`: true when no finite optimum
    exists, because λ = 0 and some or all of the points can be split off without error.
    """

    def __init__(
        self, penalty: str = "l2", strength: float = 0.0, fit_intercept: bool = True, max_iter: int = 100
    ) -> None:
        self.penalty = penalty
        self.strength = strength
        self.fit_intercept = fit_intercept
        self.max_iter = max_iter

    def _fit(self, X: Floats, labels: Indices) -> None:
        check_choice("penalty", self.penalty, ("l2", "l1"))
        check_range("The penalty strength λ", self.strength, 0)
        check_count("max_iter", self.max_iter, 1)
        Z, centre, scale = standardise(X, centred=self.fit_intercept)

        if self.strength > 0:
            # A weight v on z is v / scale in the data's units.
            per_weight = self.strength / (scale**2 if self.penalty == "l2" else scale)
            bias, weights = self._solve(Z, labels, per_weight)
        else:
            P = whitener(Z)  # drops the directions that the data leaves undetermined
            if len(P) < len(Z):
                self.notes_.append(DEPENDENT_COLUMNS)
            bias, weights = self._solve(P @ Z, labels, np.zeros(len(P)))
            weights = weights @ P

        if class_sums_agree(Z, labels, centre, scale):
            bias = self.fit_intercept * np.log(np.bincount(labels))
            weights = np.zeros((len(bias), len(Z)))
        if len(bias) > 1:
            weights = weights - self._free_offset(weights)
            bias = bias - (bias - weights / scale @ centre).mean()
        self._set_weights(bias, weights, centre, scale)

        if self.separated_:
            self.notes_.append(
                Note(
                    "separated",
                    "Some or all of the classes can be separated, so the likelihood has no finite "
                    "maximum: the weights would grow for ever and were stopped. A penalty λ > 0 gives a "
                    "finite answer.",
                )
            )
        elif not self.converged_:
            first_remedy = "Allow more steps, raise λ" if self.n_iter_ == self.max_iter else "Raise λ"
            self.notes_.append(
                Note(
                    "not-converged",
                    f"Newton's method had not converged when it stopped after {self.n_iter_} steps. "
                    f"{first_remedy}, use fewer features, or give the columns similar units.",
                )
            )

    def _solve(self, Z: Floats, labels: Indices, per_weight: Floats) -> tuple[Floats, Floats]:
        """The biases (K,) and weights (K, D) for Z (D, n), where K is 1 for two classes and C otherwise."""
        design, penalties = Z, per_weight
        if self.fit_intercept:
            design, penalties = with_bias(Z), np.concatenate([[0.0], per_weight])
        entropy = CrossEntropy(design, labels, len(self.classes_))
        K, size = entropy.n_vectors, entropy.size
        max_evaluations = _affordable_evaluations(size, len(labels))
        is_lasso = self.penalty == "l1" and self.strength > 0

        def pinned_entropy(weights: Floats) -> Expansion:
            # Adding one vector to every class's weights changes no probability. Curvature in
            # those directions keeps Newton's steps out of them, except where L1 must choose.
            loss, gradient, hessian = entropy(weights)
            pinned = hessian.diagonal().reshape(K, -1).mean(axis=0) / K
            if is_lasso:
                pinned = pinned * (penalties == 0)
            return Expansion(loss, gradient, hessian + np.tile(np.diag(pinned), (K, K)))

        every_penalty = np.concatenate([penalties] * K)
        solution = minimise(
            entropy if K == 1 else pinned_entropy,
            ridge=np.zeros(size) if is_lasso else every_penalty,
            lasso=Lasso(every_penalty) if is_lasso else None,
            max_steps=self.max_iter,
            max_evaluations=max_evaluations,
            good_enough=SEPARATED_LOSS if self.strength == 0 else 0.0,
        )
        self.separated_ = self.strength == 0 and self._is_separated(solution, design, labels)
        self.converged_ = solution.converged and not self.separated_
        self.n_iter_ = solution.n_steps
        weights = solution.weights.reshape(K, -1)
        return (weights[:, 0], weights[:, 1:]) if self.fit_intercept else (np.zeros(K), weights)

    def _is_separated(self, solution: Solution, design: Floats, labels: Indices) -> bool:
        if solution.loss < np.log(2) * 0.99:  # a single point that is wrong or tied costs ln 2
            return True
        if solution.converged:
            # On separated data a Newton step always moves some margin by 1 or more. So a
            # small step proves a finite optimum, provided that it was computed accurately.
            curvatures = np.linalg.eigvalsh(solution.hessian)
            largest_move = np.abs(solution.last_step.reshape(-1, len(design)) @ design).max()
            if largest_move < 0.1 and curvatures[0] > 1e-9 * curvatures[-1]:
                return False
        try:
            return is_partly_separable(design, labels, len(self.classes_))
        except FitError:
            self.notes_.append(
                Note(
                    "separation-unknown",
                    "The test for separated classes could not finish, so these weights may be running away. "
                    "A penalty λ > 0 gives a finite answer.",
                )
            )
            return False

    def _free_offset(self, weights: Floats) -> Floats:
        """The vector (D,) to take from every class's weights (C, D) that centres them at no cost."""
        mean: Floats = weights.mean(axis=0)
        if self.penalty == "l2" or self.strength == 0:
            return mean
        # Σ_c |w_c − offset| is least anywhere between the two middle weights.
        ordered, C = np.sort(weights, axis=0), len(weights)
        return np.asarray(np.clip(mean, ordered[(C - 1) // 2], ordered[C // 2]))


def _affordable_evaluations(n_weights: int, n_rows: int) -> int:
    """How often the budget allows the loss and its Hessian to be worked out."""
    if n_weights == 0:
        raise FitError("Every value is 0 and the bias is off, so nothing can be fitted. Turn the bias on.")
    check_weight_count(n_weights)
    affordable = int(MOST_MULTIPLICATIONS / (n_weights**2 * (n_rows + n_weights)))
    if affordable < FEWEST_EVALUATIONS:
        raise FitError(
            f"Fitting {n_weights:,} weights to {n_rows:,} rows would take too long. "
            "Use fewer rows, columns or classes."
        )
    return affordable
