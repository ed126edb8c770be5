"""A fitted model's scores as they would be written on a board, in the data's own units."""

from typing import NamedTuple

import numpy as np

from ..core.base import Classifier
from ..core.inputs import Floats
from ..decisions import WithDecision
from ..numerics.quadric import without_residue
from ..with_basis import WithBasis


class Equation(NamedTuple):
    """g(x) = xᵀAx + bᵀx + c for each class, less any term that all share. Two classes have one: g₁ − g₀."""

    A: Floats  # (K, M, M)
    b: Floats  # (K, M)
    c: Floats  # (K,)
    in_features: bool  # x stands for the M features φ(x) of a basis
    before_costs: bool  # the decision rule has no equation, so this is its model's

    def __str__(self) -> str:
        letter = "φ(x)" if self.in_features else "x"
        form = f"{letter}ᵀA {letter} + " if self.A.any() else ""
        rows = [f"g(x) = {form}bᵀ{letter} + c" + (", before costs" if self.before_costs else "")]
        for A, b, c in zip(self.A, self.b, self.c, strict=True):
            squares = f"A = {_written(A)}, " if self.A.any() else ""
            rows.append(f"{squares}b = {_written(b)}, c = {c:.6g}")
        return "\n".join(rows)


def equation_of(model: Classifier) -> Equation | None:
    """None if the scores are no polynomials of degree two at most, in x or in a basis."""
    before_costs = in_features = False
    if model.quadrics_ is None and isinstance(model, WithDecision):
        model, before_costs = model.model_, True
    if model.quadrics_ is None and isinstance(model, WithBasis):
        model, in_features = model.model_, True
    if (scores := model.quadrics_) is None:
        return None
    if len(scores.c) == 2:
        A, b, c = (np.array([term]) for term in scores.difference(1, 0).expanded())
        return Equation(A, b, c, in_features, before_costs)
    A, b, c = scores.expanded()
    if (A[0] == A).all():
        A = np.zeros_like(A)
        if (intercepts := getattr(model, "intercept_", None)) is not None:  # LDA's leave out −½ ln|Σ|
            c = np.where(without_residue(c - intercepts, np.abs(c).max()) == 0, c, intercepts)
    return Equation(A, b, c, in_features, before_costs)


def _written(values: Floats) -> str:
    if values.ndim > 1:
        return "[" + ", ".join(map(_written, values)) + "]"
    return "[" + ", ".join(f"{value + 0.0:.6g}" for value in values) + "]"
