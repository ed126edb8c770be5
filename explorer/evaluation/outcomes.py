"""What a decision rule gets right, gets wrong and rejects: counted on the points, or exact."""

from dataclasses import dataclass

import numpy as np

from classifiers.analysis.metrics import area_under_curve, confusion_matrix, roc_curve
from classifiers.analysis.outcomes import ExactOutcomes
from explorer.picture.picture import Button, Needs
from explorer.scene.models import Gaussian

from .fitted import Fitted, mixed_columns
from .sample import Floats
from .work import Work

ROC_VERTICES = 400


@dataclass(frozen=True, eq=False)
class Tally:
    confusion: Floats  # (C, C + 1): true class by decision, with the rejected last
    exact: bool  # probabilities under the true densities, not counts
    roc: Floats | None = None  # (n, 2), with two classes
    area: float | None = None

    @property
    def shares(self) -> Floats:
        return np.asarray(self.confusion / self.confusion.sum())

    @property
    def error(self) -> float:
        decided = self.shares[:, :-1]
        return float(decided[~np.eye(len(decided), dtype=bool)].sum())

    @property
    def rejected(self) -> float:
        return float(self.shares[:, -1].sum())

    @property
    def operating_point(self) -> Floats:
        """The share of each of two classes that is called positive. A rejected point is not."""
        return np.asarray(self.confusion[:, 1] / self.confusion.sum(axis=1))

    def mean_loss(self, loss: Floats) -> float:
        """A rejection costs nothing."""
        return float((self.shares[:, :-1] * loss).sum())


def tally(work: Work, fitted: Fitted) -> Tally:
    spec, decision, classes = fitted.spec, work.scene.decision, work.n_classes
    is_linear = isinstance(spec, Gaussian) and spec.given and spec.is_plain and fitted.model.shared
    if is_linear and work.truth is not None and classes == 2 and fitted.model.coef_.any():
        exact = ExactOutcomes(fitted.model, work.truth)
        confusion = exact.confusion(decision.matrix(2), decision.reject)
        return Tally(confusion, True, np.column_stack(exact.roc_curve()), exact.area_under_curve())
    if not work.sample.counts.all():
        offers = [Button("Sample 200 points", {"data.size": 200})] * (work.truth is not None)
        raise Needs("These decisions are judged by counting, which needs points of every class.", *offers)
    outcomes = np.where(fitted.rejected, classes, fitted.predicted)
    counts = confusion_matrix(work.sample.y, outcomes, classes + 1)[:-1].astype(float)
    if classes > 2:
        return Tally(counts, False)
    return Tally(counts, False, *work.cached(("roc", spec), lambda: _counted_roc(fitted)))


def _counted_roc(fitted: Fitted) -> tuple[Floats, float]:
    sample = fitted.sample
    model, X = (fitted.whole, mixed_columns(sample)) if fitted.whole else (fitted.model, sample.X)
    false_positives, true_positives, _ = roc_curve(sample.y == 1, model.decision_function(X))
    curve = np.column_stack([false_positives, true_positives])
    kept = np.linspace(0, len(curve) - 1, min(len(curve), ROC_VERTICES)).round().astype(int)
    return curve[kept], area_under_curve(false_positives, true_positives)
