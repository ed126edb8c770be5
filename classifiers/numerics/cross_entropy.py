"""The summed cross-entropy of logistic and softmax regression, with its gradient and Hessian."""

from typing import NamedTuple

import numpy as np

from ..core.inputs import Floats, Indices

# Rows are summed in blocks small enough for the intermediate arrays to stay in the processor's cache.
BLOCK_ROWS = 8192


class Expansion(NamedTuple):
    """A function's value and first two derivatives at some weights (P,)."""

    loss: float
    gradient: Floats  # (P,)
    hessian: Floats  # (P, P)


class CrossEntropy:
    """E(w) = −Σ_n ln p(y_n | x_n), for a design (M, n) with one column (1, x) per point, and labels (n,).

    The weights are one flat vector: M of them for two classes, else M for each class in turn.
    """

    def __init__(self, design: Floats, labels: Indices, n_classes: int) -> None:
        self.n_vectors = 1 if n_classes == 2 else n_classes
        self.size = self.n_vectors * len(design)
        self._blocks = [
            (design[:, first : first + BLOCK_ROWS], labels[first : first + BLOCK_ROWS])
            for first in range(0, len(labels), BLOCK_ROWS)
        ]
        if n_classes == 2:  # flipping class 0 makes wᵀx the margin: positive when the point is right
            self._blocks = [(block * (2.0 * y - 1.0), y) for block, y in self._blocks]

    def __call__(self, weights: Floats) -> Expansion:
        parts = (
            _sigmoid(weights, design) if self.n_vectors == 1 else _softmax(weights, design, labels)
            for design, labels in self._blocks
        )
        loss, gradient, hessian = next(parts)
        for part in parts:
            loss, gradient, hessian = loss + part.loss, gradient + part.gradient, hessian + part.hessian
        return Expansion(loss, gradient, hessian)


def _sigmoid(weights: Floats, signed_design: Floats) -> Expansion:
    """∇E = Σ (p − y) x and H = Σ p (1 − p) x xᵀ, with p = σ(wᵀx)."""
    margins = weights.dot(signed_design)
    odds = np.exp(-np.abs(margins))  # of the less likely class, so they cannot overflow
    # −ln σ(m) = ln(1 + e^−|m|) − min(m, 0)
    loss = (np.log1p(odds) - np.minimum(margins, 0.0)).sum()
    p_likelier = 1.0 / (1.0 + odds)
    p_other = odds * p_likelier
    p_wrong = np.abs((margins < 0) - p_other)  # 1 − p_other on the wrong side; quicker than np.where
    hessian = (signed_design * (p_likelier * p_other)).dot(signed_design.T)
    return Expansion(float(loss), -signed_design.dot(p_wrong), hessian)


def _softmax(weights: Floats, design: Floats, labels: Indices) -> Expansion:
    """∇_c E = Σ (p_c − t_c) x and H_ck = Σ p_c (δ_ck − p_k) x xᵀ, with t the one-hot label."""
    M, n = design.shape
    scores = weights.reshape(-1, M) @ design
    C, own = len(scores), (labels, np.arange(n))
    scores -= scores.max(axis=0)
    p = np.exp(scores)
    # A well classified point has p near 1. Summing its rivals apart keeps the digits of 1 − p.
    mine, p[own] = p[own], 0.0
    rivals, p[own] = p.sum(axis=0), mine
    loss = np.log1p(rivals + (mine - 1.0)).sum() - scores[own].sum()
    p /= mine + rivals
    complement = 1.0 - p
    complement[own] = rivals / (mine + rivals)

    weighted = (p[:, None, :] * design).reshape(C * M, n)
    hessian = -(weighted @ weighted.T)
    for c in range(C):
        block = slice(c * M, (c + 1) * M)
        hessian[block, block] = (weighted[block] * complement[c]) @ design.T
    p[own] = -complement[own]
    return Expansion(float(loss), (p @ design.T).ravel(), hessian)
