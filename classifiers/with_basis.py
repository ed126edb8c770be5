"""Any classifier, fitted on features φ(x) instead of x."""

import numpy as np
from numpy.typing import ArrayLike

from .bases import Basis, Polynomial
from .core.base import Classifier
from .core.inputs import Floats, Indices
from .core.notes import ColumnName, Note
from .core.wrapper import SoftWrapper
from .numerics.quadric import QuadricScores
from .numerics.scaling import restate, standardise


class WithBasis(SoftWrapper):
    """Fits copies of `basis` and `model`, kept as `basis_` and `model_`. The latter's weights multiply φ(x).

    The scores are the model's, less any term that all classes share, such as LDA's −½ φᵀΣ⁻¹φ.
    """

    def __init__(self, basis: Basis, model: Classifier) -> None:
        self.basis = basis
        self.model = model

    def _fit(self, X: Floats, labels: Indices) -> None:
        self.basis_ = self.basis.clone().fit(X)
        self.model_ = self.model.clone().fit(self.basis_.transform(X), self.classes_[labels])
        self.notes_ = [*self.basis_.notes_, *map(_about_features, self.model_.notes_)]
        self.quadrics_ = _substitute(self.basis_, self.model_, X)

    def _scores(self, X: Floats) -> Floats:
        return self.model_._relative_scores(self.basis_.transform(X))

    def _winners(self, X: Floats) -> Indices:
        return self.model_._winners(self.basis_.transform(X))

    def _log_posterior(self, X: Floats) -> Floats:
        log_posterior: Floats = self.model_.predict_log_proba(self.basis_.transform(X))  # type: ignore[attr-defined]
        return log_posterior

    def features(self, X: ArrayLike) -> Floats:
        """φ(x), shape (n, M): the points as `model_` sees them."""
        return self.basis_.transform(self._query(X))


def _about_features(note: Note) -> Note:
    """The inner model's columns are features of the basis, and must not pass for columns of X."""
    phrases = [f"feature {p.position + 1}" if isinstance(p, ColumnName) else p for p in note.phrases]
    return Note(note.code, *phrases, classes=note.classes)


def _substitute(basis: Basis, model: Classifier, X: Floats) -> QuadricScores | None:
    """The model's scores as polynomials in x, or None unless they are of degree 2 at most."""
    inner = model.quadrics_
    if inner is None:
        return None
    is_linear = inner.A is None or bool((inner.A[0] == inner.A).all())
    if is_linear and not inner.b.any():  # constant scores stay constant on any basis
        return QuadricScores(*standardise(X)[1:], None, np.zeros((len(inner.c), X.shape[1])), inner.c)
    if not isinstance(basis, Polynomial):
        return None
    if basis.degree == 1:
        shares_a_term = is_linear and getattr(model, "shared", False)
        return QuadricScores(inner.centre, inner.scale, None, inner.b, inner.c) if shares_a_term else inner
    if basis.degree > 2 or not is_linear:
        return None

    D, weights = X.shape[1], inner.b / inner.scale
    A = np.zeros((len(weights), D, D))
    for (i, j), weight in zip(basis.terms_[D:], weights.T[D:], strict=True):
        A[:, i, j] += weight / 2
        A[:, j, i] += weight / 2
    about_origin = QuadricScores(
        basis.origin_, np.ones(D), A, weights[:, :D], inner.c - weights @ inner.centre
    )
    return restate(about_origin, *standardise(X)[1:])
