"""Text as numbers: one column of 0 and 1 for each value, so that any classifier can use it."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .core.base import NotFittedError
from .core.estimator import Estimator
from .core.inputs import FitError, Floats

MOST_INDICATORS = 1000
MOST_VALUES = 100_000_000


class OneHot(Estimator):
    """A column's first value in sorted order is its baseline and gets no indicator, as in R's formulas.

    The bias already stands for the baseline. A value that `fit` did not see counts as the baseline too.

    indicators_  for each column that `transform` gives, the position of its text column and its value
    """

    def __init__(self) -> None:
        pass

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        text = _as_columns(X)
        indicators = [(at, value) for at, column in enumerate(text.T) for value in np.unique(column)[1:]]
        if len(indicators) > MOST_INDICATORS or len(indicators) * len(text) > MOST_VALUES:
            raise FitError(
                f"The text columns would become {len(indicators):,} columns of 0 and 1, which is too many. "
                "Leave out those with the most different values."
            )
        self.n_features_in_, self.indicators_ = text.shape[1], indicators
        return self

    def transform(self, X: ArrayLike) -> Floats:
        if not hasattr(self, "indicators_"):
            raise NotFittedError("This OneHot is not fitted yet. Call fit(X) first.")
        text = _as_columns(X)
        if text.shape[1] != self.n_features_in_:
            raise FitError(f"X has {text.shape[1]} columns. Use the {self.n_features_in_} of the fit.")
        columns = [text[:, at] == value for at, value in self.indicators_]
        return np.array(columns, float).reshape(len(columns), len(text)).T

    def fit_transform(self, X: ArrayLike, y: ArrayLike | None = None) -> Floats:
        return self.fit(X).transform(X)


def _as_columns(X: ArrayLike) -> NDArray[Any]:
    text = np.asarray(X)
    if text.ndim != 2:
        raise FitError("X must be a table, with a row for each point and a column for each text feature.")
    return text
