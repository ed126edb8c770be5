"""Logistic regression, and softmax regression for more than two classes.

Both minimise the cross-entropy E(w) = −Σ_n ln p(y_n | x_n) by Newton's method.
X has a column (1, x) per point.
"""

import numpy as np

from .core.base import ProbabilisticClassifier
from .core.inputs import FitError, Floats, Indices, check_choice, check_count, check_range, check_weight_count
from .core.interruption import checkpoint
from .core.linear import LinearClassifier
from .core.notes import Note
from .numerics.lasso import Lasso
from .numerics.newton import Expansion, minimise
from .numerics.scaling import DEPENDENT_COLUMNS, class_sums_agree, standardise, whitener, with_bias
from .numerics.separation import is_separated


def sigmoid(a: Floats) -> tuple[Floats, Floats]:
    """p = σ(a) = 1 / (1 + e^−a), and 1 − p with all its digits."""
    odds_against = np.exp(np.minimum(-a, 700.0))  # any more would overflow
    p = 1.0 / (1.0 + odds_against)
    return p, odds_against * p


def sigmoid_loss(w: Floats, X: Floats) -> Expansion:
    """E, ∇E = Σ (p − y) x and H = Σ p (1 − p) x xᵀ. Class 0's columns come negated, which makes every y 1."""
    a = w.dot(X)
    p, one_minus_p = sigmoid(a)
    gradient = -X.dot(one_minus_p)
    hessian = (X * (p * one_minus_p)).dot(X.T)
    log_p = np.log1p(-np.minimum(p, one_minus_p)) + np.minimum(a, 0.0)  # exact even where p rounds to 0 or 1
    return Expansion(-float(log_p.sum()), gradient, hessian)


def newton_step(gradient: Floats, hessian: Floats) -> Floats:
    """w ← w − H⁻¹∇E."""
    return np.asarray(np.linalg.solve(hessian, -gradient))


def softmax_loss(w: Floats, X: Floats, labels: Indices) -> Expansion:
    """E, ∇_c E = Σ (p_c − t_c) x and H_ck = Σ p_c (δ_ck − p_k) x xᵀ, with t the one-hot label."""
    M, n = X.shape
    scores = w.reshape(-1, M) @ X
    C, own = len(scores), (labels, np.arange(n))
    scores -= scores.max(axis=0)
    p = np.exp(scores)
    # A well classified point has p near 1. Summing its rivals apart keeps the digits of 1 − p.
    mine, p[own] = p[own], 0.0
    rivals, p[own] = p.sum(axis=0), mine
    loss = np.log1p(rivals + (mine - 1.0)).sum() - scores[own].sum()
    p /= mine + rivals
    one_minus_p = 1.0 - p
    one_minus_p[own] = rivals / (mine + rivals)

    weighted = (p[:, None, :] * X).reshape(C * M, n)
    hessian = -(weighted @ weighted.T)
    for c in range(C):
        block = slice(c * M, (c + 1) * M)
        hessian[block, block] = (weighted[block] * one_minus_p[c]) @ X.T
    p[own] = -one_minus_p[own]  # now p − t
    return Expansion(float(loss), (p @ X.T).ravel(), hessian)


# Rows are summed in blocks that stay in the processor's cache, and that take a few hundredths of a second.
BLOCK_ROWS = 8192
BLOCK_MULTIPLICATIONS = 2_000_000_000
# With no finite optimum the fit stops at this loss, where every point's own class has p > 0.999.
SEPARATED_LOSS = 1e-3
# The budget of one fit. A fit that could not evaluate the loss a few times within it is refused.
MOST_MULTIPLICATIONS = 3e11
FEWEST_EVALUATIONS = 8


class CrossEntropy:
    """E(w) for a design (M, n) with one column (1, x) per point, and labels (n,).

    The weights are one flat vector: M of them for two classes, else M for each class in turn.
    """

    def __init__(self, design: Floats, labels: Indices, n_classes: int) -> None:
        self.n_vectors = 1 if n_classes == 2 else n_classes
        self.size = self.n_vectors * len(design)
        rows = min(BLOCK_ROWS, 1 + BLOCK_MULTIPLICATIONS // max(self.size, 1) ** 2)
        self._blocks = [
            (design[:, first : first + rows], labels[first : first + rows])
            for first in range(0, len(labels), rows)
        ]
        if n_classes == 2:
            self._blocks = [(X * (2.0 * y - 1.0), y) for X, y in self._blocks]

    def __call__(self, weights: Floats) -> Expansion:
        total = None
        for X, labels in self._blocks:
            checkpoint()
            part = sigmoid_loss(weights, X) if self.n_vectors == 1 else softmax_loss(weights, X, labels)
            total = part if total is None else total.plus(part)
        assert total is not None
        return total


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
        self._set_learnt_weights(bias, weights, centre, scale)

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
            step_rule=newton_step,
        )
        self.separated_ = self.strength == 0 and is_separated(solution, design, labels, self.notes_)
        self.converged_ = solution.converged and not self.separated_
        self.n_iter_ = solution.n_steps
        weights = solution.weights.reshape(K, -1)
        return (weights[:, 0], weights[:, 1:]) if self.fit_intercept else (np.zeros(K), weights)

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
