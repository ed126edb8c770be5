"""For anything that refits on part of the rows: an estimator that learns all that it needs inside its fit.

    estimator, X = pipeline(spec, rows)
    errors = fold_errors(estimator, X, rows.y, folds)

Standardising, one-hot coding and Fisher's projection are then found anew in each fold or draw. `rows.X` is
no substitute for that X: it has been through all of them already, with every training row in sight.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from classifiers import Classifier, OneHot
from classifiers.core.wrapper import SoftWrapper
from explorer.scene.model import Model

from .fitting import codes_text, takes_text, training_shares, unfitted
from .layout import Layout, learn_layout
from .sample import Floats, Indices, Sample


class Pipeline(NamedTuple):
    estimator: Classifier  # unfitted
    X: Floats  # (n, W + T): the table's own numeric columns, and the codes of any text that is used


class Prepared(SoftWrapper):
    """`model` behind the preparation of its columns, the last `text` of which hold codes."""

    def __init__(
        self, model: Classifier, lay_out: Callable[[Floats, Indices], Layout] | None, text: int, one_hot: bool
    ) -> None:
        self.model, self.lay_out, self.text, self.one_hot = model, lay_out, text, one_hot

    def _fit(self, X: Floats, labels: Indices) -> None:
        numbers, codes = np.hsplit(X, [X.shape[1] - self.text])
        self.layout_ = self.lay_out(numbers, labels) if self.lay_out else None
        self.coder_ = OneHot().fit(codes) if self.one_hot else None
        self.model_ = self.model.clone().fit(self._features(X), self.classes_[labels])
        self.notes_ = self.model_.notes_

    def _features(self, X: Floats) -> Floats:
        numbers, codes = np.hsplit(X, [X.shape[1] - self.text])
        numbers = self.layout_.features(numbers) if self.layout_ else numbers
        return np.hstack([numbers, self.coder_.transform(codes) if self.coder_ else codes])

    def _scores(self, X: Floats) -> Floats:
        return self.model_._relative_scores(self._features(X))

    def _winners(self, X: Floats) -> Indices:
        return self.model_._winners(self._features(X))

    def _log_posterior(self, X: Floats) -> Floats:
        return self.model_.predict_log_proba(self._features(X))  # type: ignore[attr-defined, no-any-return]


def pipeline(spec: Model, rows: Sample) -> Pipeline:
    """The estimator that `fit` would give for `spec`, and what it takes for each of `rows`."""
    model = unfitted(spec, rows, training_shares(rows.take(~rows.is_test)))
    one_hot, layout = codes_text(spec, rows), rows.layout
    codes = rows.codes if one_hot or takes_text(spec, rows) else rows.codes[:, :0]
    X = np.hstack([rows.X if rows.columns is None else rows.columns, codes])
    if layout is None:
        return Pipeline(Prepared(model, None, codes.shape[1], one_hot) if one_hot else model, X)
    lay_out = partial(
        learn_layout, layout.columns, standardise=bool(layout.standardiser), projection=layout.projection
    )
    return Pipeline(Prepared(model, lay_out, codes.shape[1], one_hot), X)
