"""What this page's views have in common."""

import numpy as np

from classifiers import LogisticRegression
from datasets import stratified_sample
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.sample import Floats, Sample
from explorer.evaluation.work import Work
from explorer.scene.models import Logistic

LOGISTIC = ("Logistic regression",)
PENALTY_SETTINGS = ("model.penalty", "model.strength")
MOST_REFITTED = 1000


def logistic_spec(work: Work) -> Logistic:
    spec = work.scene.model
    assert isinstance(spec, Logistic)
    return spec


def maximum_likelihood(work: Work) -> Fitted:
    """The fit with no penalty."""
    return work.fit(Logistic(bias=logistic_spec(work).bias))


def weights_of(model: LogisticRegression) -> Floats:
    """Bias first: (1, D + 1) for two classes, else (C, D + 1)."""
    return np.column_stack([model.intercept_, model.coef_])


def few_of(rows: Sample) -> Sample:
    """Few enough rows to be gone through hundreds of times."""
    return rows.take(stratified_sample(rows.y, MOST_REFITTED)) if len(rows) > MOST_REFITTED else rows


def sizes_by_loss(losses: Floats) -> Floats:
    """Marker widths whose area grows with each point's loss."""
    return np.asarray(np.sqrt(36 + 130 * np.minimum(losses, 6)))
