"""What every classifier shares: it scores each class, and the highest score wins.

A model writes `_fit` and `_scores`, which receive checked arrays and classes numbered from 0.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..numerics.quadric import QuadricScores
from .estimator import Estimator
from .inputs import FitError, Floats, Indices, as_labels, as_numbers, column_names, encode_labels
from .interruption import checkpoint
from .notes import Note

__all__ = [
    "TIES",
    "Classifier",
    "FitError",
    "NotFittedError",
    "ProbabilisticClassifier",
    "highest",
    "log_softmax",
]

TIES = ("negative", "positive", "mistake")


class NotFittedError(ValueError, AttributeError):
    """A model was asked to predict before it was fitted."""


def highest(scores: Floats, ties: str = "negative") -> Indices:
    """The best class for scores (n, C). Among equals it is the first, or the last if ties are "positive"."""
    winners: Indices = (scores[:, ::-1] if ties == "positive" else scores).argmax(axis=1)
    return scores.shape[1] - 1 - winners if ties == "positive" else winners


def log_softmax(scores: Floats) -> Floats:
    """ln p_c = g_c − ln Σ_k exp g_k for scores (n, C). Subtracting the largest first avoids overflow."""
    shifted = np.array(scores.T, order="C")  # numpy reduces long rows much faster than short ones
    shifted -= shifted.max(axis=0)
    shifted -= np.log(np.exp(shifted).sum(axis=0))
    return shifted.T


class Classifier(Estimator, ABC):
    """After `fit`:

    classes_   (C,) the sorted labels; with two, the second is the positive class
    notes_     a `Note` on anything done about awkward data or a spent budget
    quadrics_  the class scores as polynomials when their degree is at most 2, else None
    """

    classes_: NDArray[Any]
    notes_: list[Note]
    quadrics_: QuadricScores | None
    # Scores that never jump can guide the search for the boundary, which is quicker and gives finer meshes.
    has_smooth_scores_: bool = False

    @abstractmethod
    def _fit(self, X: Floats, labels: Indices) -> None:
        """Learn from X (n, D) and labels (n,) that run from 0 to C − 1."""

    @abstractmethod
    def _scores(self, X: Floats) -> Floats:
        """The class scores (n, C)."""

    def _relative_scores(self, X: Floats) -> Floats:
        """The scores, less any term that all classes share and that would only cost digits."""
        return self._scores(X)

    def _winners(self, X: Floats) -> Indices:
        """The predicted classes (n,), numbered from 0."""
        return highest(self._relative_scores(X))

    def _score_offsets(self, log_weights: Floats) -> Floats | None:
        """Offsets (C,) to the scores that make the largest w_c p(c | x) win, or None if none do."""
        return None

    def cuts(self, columns: int) -> list[Floats] | None:
        """If its scores change only at thresholds: those of each of the first so many columns, sorted."""
        return None

    def _resume(self, earlier: Callable[[], Self | None]) -> None:
        """Before a fit: offers a fit of the same settings to nearly the same rows, if that can save work."""

    def _read(self, X: ArrayLike) -> NDArray[Any]:
        return as_numbers(X)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from points X (n, D) and their labels y (n,), or raise `FitError`."""
        checkpoint()
        table = self._read(X)
        classes, labels = encode_labels(y, len(table))
        self._begin(classes, table.shape[1], column_names(X))
        try:
            self._fit(table, labels)
        except BaseException:
            del self.classes_  # an unfinished fit must not leave a model that predicts from stale weights
            raise
        return self

    def _begin(self, classes: NDArray[Any], n_features: int, columns: list[str] | None = None) -> None:
        self.classes_ = classes
        self.n_features_in_ = n_features
        self.notes_ = []
        self.quadrics_ = None
        self._columns = columns

    def _query(self, X: ArrayLike) -> NDArray[Any]:
        """X, checked against what the model was fitted on."""
        if not hasattr(self, "classes_"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit(X, y) first.")
        table = self._read(X)
        self._check_columns(X, table.shape[1])
        return table

    def class_scores(self, X: ArrayLike) -> Floats:
        """The score g_c(x) of each class (n, C). A two-class linear model gives columns 0 and f(x)."""
        return self._scores(self._query(X))

    def decision_function(self, X: ArrayLike) -> Floats:
        """g_1 − g_0 (n,) for two classes; otherwise the scores (n, C), up to a term they all share."""
        scores = self._relative_scores(self._query(X))
        return scores[:, 1] - scores[:, 0] if scores.shape[1] == 2 else scores

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class with the highest score (n,). Ties go to the first class."""
        winners = self._winners(self._query(X))
        return self.classes_[winners]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of rows that are classified correctly."""
        predicted = self.predict(X)
        return float(np.mean(predicted == as_labels(y, len(predicted))))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(),
        )


class ProbabilisticClassifier(Classifier):
    """A classifier whose posterior is the softmax of its scores."""

    def _score_offsets(self, log_weights: Floats) -> Floats | None:
        is_softmax = type(self).predict_log_proba is ProbabilisticClassifier.predict_log_proba
        return log_weights if is_softmax else None

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """ln p(c | x), shape (n, C)."""
        return log_softmax(self._relative_scores(self._query(X)))

    def predict_proba(self, X: ArrayLike) -> Floats:
        """p(c | x), shape (n, C)."""
        return np.exp(self.predict_log_proba(X))
