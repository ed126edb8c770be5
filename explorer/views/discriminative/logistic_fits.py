"""Logistic regression as this page's views fit it: unpenalised, and on few enough rows to refit often."""

import numpy as np

from classifiers import Classifier, LogisticRegression, WithBasis
from datasets import stratified_sample
from explorer.evaluation.evaluation import Evaluation
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.sample import Floats, Sample
from explorer.scene.models import Logistic
from explorer.scene.view_settings import Only

LOGISTIC = Only(Logistic())
PENALTY_SETTINGS = ("model.penalty", "model.strength")
MOST_REFITTED = 1000


def maximum_likelihood(evaluation: Evaluation) -> Fitted:
    """The fit with no penalty."""
    return evaluation.fit(Logistic(bias=evaluation.scene.model_as(Logistic).bias))


def linear_part(model: Classifier) -> LogisticRegression:
    """The logistic regression itself, inside any basis."""
    inner = model.model_ if isinstance(model, WithBasis) else model
    assert isinstance(inner, LogisticRegression)
    return inner


def weights_of(model: LogisticRegression) -> Floats:
    """Bias first: (1, D + 1) for two classes, else (C, D + 1)."""
    return np.column_stack([model.intercept_, model.coef_])


def few_of(rows: Sample) -> Sample:
    """Few enough rows to be gone through hundreds of times."""
    return rows.take(stratified_sample(rows.y, MOST_REFITTED)) if len(rows) > MOST_REFITTED else rows


def sizes_by_loss(losses: Floats) -> Floats:
    """Marker widths whose area grows with each point's loss."""
    return np.asarray(np.sqrt(36 + 130 * np.minimum(losses, 6)))
