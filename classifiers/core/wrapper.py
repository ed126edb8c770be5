"""What the classifiers that are built from another classifier share."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .base import Classifier, log_softmax
from .inputs import Floats


class SoftWrapper(Classifier):
    """Has `predict_proba` and `predict_log_proba` exactly when its `model` has them."""

    model: Classifier

    def _log_posterior(self, X: NDArray[Any]) -> Floats:
        return log_softmax(self._relative_scores(X))

    @property
    def predict_log_proba(self) -> Callable[[ArrayLike], Floats]:
        """X (n, D) → ln p(c | x), shape (n, C)."""
        if not hasattr(self.model, "predict_proba"):
            raise AttributeError(f"{type(self.model).__name__} gives scores, not probabilities.")

        def predict_log_proba(X: ArrayLike) -> Floats:
            return self._log_posterior(self._query(X))

        return predict_log_proba

    @property
    def predict_proba(self) -> Callable[[ArrayLike], Floats]:
        """X (n, D) → p(c | x), shape (n, C)."""
        log_posterior = self.predict_log_proba

        def predict_proba(X: ArrayLike) -> Floats:
            return np.exp(log_posterior(X))

        return predict_proba
