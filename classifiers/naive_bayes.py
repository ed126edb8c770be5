"""Naive Bayes over any mix of numeric and categorical columns."""

from collections.abc import Container, Iterator, Sequence
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .core.base import ProbabilisticClassifier
from .core.inputs import (
    FitError,
    Floats,
    Indices,
    as_numbers,
    as_table,
    check_priors,
    check_range,
    distinct,
    is_missing,
)
from .core.notes import ClassName, ColumnName, Note
from .numerics.moments import VARIANCE_FLOOR, class_moments, constant_columns, flat_note, is_flat
from .numerics.quadric import QuadricScores

# Stands in for α = 0, so that a point which every class rules out still has a posterior: the limit α → 0.
VANISHING_COUNT = 1e-100


class NaiveBayes(ProbabilisticClassifier):
    """Treats the features as independent within a class: g_c(x) = ln π_c + Σ_d ln p(x_d | c).

    categorical  positions of the columns with p(v | c) = (n_cv + α) / (n_c + α K); the rest are Gaussian
    unbiased     divide variances by n_c − 1 instead of n_c

    Learns `priors_` (C,); `means_` and `variances_` (C, len(numeric_)) for the columns in `numeric_`; and,
    keyed by column position, `categories_` (K,) and `category_probabilities_` (C, K).
    """

    def __init__(
        self,
        categorical: Sequence[int] = (),
        alpha: float = 1.0,
        unbiased: bool = False,
        priors: ArrayLike | None = None,
    ) -> None:
        self.categorical = categorical
        self.alpha = alpha
        self.unbiased = unbiased
        self.priors = priors

    def _read(self, X: ArrayLike) -> NDArray[Any]:
        if np.ndim(self.categorical) != 1:
            raise FitError(f"categorical is {self.categorical!r}. List column positions, such as [0, 2].")
        return as_table(X, object) if len(self.categorical) else as_numbers(X)

    def _fit(self, X: NDArray[Any], labels: Indices) -> None:
        check_range("The smoothing α", self.alpha, 0)
        D = X.shape[1]
        if not all(isinstance(d, Integral) and 0 <= int(d) < D for d in list[Any](self.categorical)):
            raise FitError(f"categorical is {self.categorical!r}. List column positions from 0 to {D - 1}.")
        counts = np.bincount(labels)
        self.priors_ = check_priors(self.priors, counts)
        self.numeric_ = [d for d in range(D) if d not in self.categorical]
        self.means_ = self.variances_ = np.empty((len(counts), 0))
        self._ignored: set[int] = set()
        self.categories_: dict[int, NDArray[Any]] = {}
        self.category_probabilities_: dict[int, Floats] = {}
        for d in sorted(set(self.categorical)):
            self._fit_categories(d, X[:, d], labels, counts)
        if self.numeric_:
            self._fit_gaussians(self._numeric_part(X), labels)

    def _numeric_part(self, X: NDArray[Any]) -> Floats:
        return as_numbers(X[:, self.numeric_]) if self.categories_ else X

    def _fit_categories(self, d: int, column: NDArray[Any], labels: Indices, counts: Indices) -> None:
        categories, codes = distinct(column)
        if any(map(is_missing, categories)):
            raise FitError(f"Column {d + 1} has missing values. Drop those rows or give them a category.")
        C, K = len(counts), len(categories)
        table = np.bincount(labels * K + codes, minlength=C * K).reshape(C, K)
        alpha = max(self.alpha, VANISHING_COUNT)
        self.categories_[d] = categories
        self.category_probabilities_[d] = (table + alpha) / (counts[:, None] + alpha * K)
        if self.alpha == 0 and not table.all():
            self.notes_.append(
                Note(
                    "zero-count",
                    "A value in ",
                    ColumnName(int(d)),
                    " never occurs in some class, and with α = 0 it rules that class out "
                    f"(its count is taken as {VANISHING_COUNT:g}). Raise α to soften this.",
                    classes=self.classes_[~table.all(axis=1)],
                )
            )

    def _fit_gaussians(self, X: Floats, labels: Indices) -> None:
        counts, self.means_, scatters, centre, scale = class_moments(X, labels)
        self._ignored = {self.numeric_[k] for k in constant_columns(self.means_, scatters).nonzero()[0]}
        divisors = np.maximum(counts - 1, 1) if self.unbiased else counts
        self.variances_ = scatters.diagonal(axis1=1, axis2=2) / divisors[:, None]
        flat = is_flat(self.variances_, scale)
        if flat.any():
            self.variances_ = self.variances_ + flat * VARIANCE_FLOOR * scale**2
            self.notes_ += [
                flat_note(ClassName(label, opens_sentence=True)) for label in self.classes_[flat.any(axis=1)]
            ]

        if not self.categories_:
            means, precisions = (self.means_ - centre) / scale, scale**2 / self.variances_
            A = -0.5 * precisions[:, :, None] * np.eye(len(scale))
            b = precisions * means
            c = np.log(self.priors_) - 0.5 * (np.log(2 * np.pi * self.variances_) + b * means).sum(axis=1)
            self.quadrics_ = QuadricScores(centre, scale, A, b, c)

    def evidence(self, X: ArrayLike) -> Floats:
        """ln p(x_d | c), shape (n, D, C). A category that the fit never saw gives 0 for every class."""
        by_column = dict(self._log_likelihoods(self._query(X)))
        return np.array([by_column[d] for d in range(self.n_features_in_)]).transpose(2, 0, 1)

    def _log_likelihoods(self, X: NDArray[Any]) -> Iterator[tuple[int, Floats]]:
        """Each column's position d, with ln p(x_d | c) as (C, n)."""
        if self.numeric_:
            numbers = self._numeric_part(X)
            for position, d in enumerate(self.numeric_):
                mean, variance = self.means_[:, position, None], self.variances_[:, position, None]
                distance = (numbers[:, position] - mean) ** 2 / variance
                yield d, -0.5 * (np.log(2 * np.pi * variance) + distance)
        for d, categories in self.categories_.items():
            code = {value: k for k, value in enumerate(categories)}
            with_unseen = np.pad(np.log(self.category_probabilities_[d]), ((0, 0), (0, 1)))
            yield d, with_unseen[:, [code.get(value, len(code)) for value in X[:, d]]]

    def _scores(self, X: NDArray[Any], without: Container[int] = ()) -> Floats:
        scores = np.log(self.priors_)[:, None].repeat(len(X), axis=1)
        for d, log_likelihood in self._log_likelihoods(X):
            if d not in without:
                scores += log_likelihood
        return np.asarray(scores.T)

    def _relative_scores(self, X: NDArray[Any]) -> Floats:
        return self._scores(X, without=self._ignored)
