"""How the compared models score, and what can fairly be said of their differences."""

from typing import NamedTuple

import numpy as np

from classifiers import FitError
from classifiers.analysis.metrics import log_loss
from classifiers.analysis.validation import clearly_worse, fold_errors, stratified_folds
from datasets import split
from explorer.evaluation.fitted import Fitted, mixed_columns
from explorer.evaluation.sample import Floats, Sample
from explorer.evaluation.work import Work
from explorer.scene.models import Model

from .lineup import listed, name_of

FOLDS = 10
MOST_VALIDATED = 10_000


class Validation(NamedTuple):
    errors: dict[Model, Floats]  # on each fold
    rows: int
    problems: dict[Model, str]


def cross_validate(work: Work, fits: dict[Model, Fitted]) -> Validation:
    """All models on the same folds of the training rows, so that the test rows stay unseen."""
    return work.cached(("folds", tuple(fits)), lambda: _cross_validate(work, fits))


def _cross_validate(work: Work, fits: dict[Model, Fitted]) -> Validation:
    rows = work.train
    if len(rows) > MOST_VALIDATED:
        kept = ~split(rows.y, 1 - MOST_VALIDATED / len(rows), seed=0)
        for index in range(len(rows.classes)):  # however rare, a class needs two rows
            kept[np.flatnonzero(rows.y == index)[:2]] = True
        rows = rows.take(kept)
    result = Validation({}, len(rows), {})
    for spec, fitted in work.progress(list(fits.items()), "Cross-validating"):
        try:
            folds = stratified_folds(rows.y, FOLDS)
            model = fitted.whole or fitted.model
            result.errors[spec] = fold_errors(model, _columns(fitted, rows), rows.y, folds)
        except FitError as reason:
            result.problems[spec] = str(reason)
    return result


def _columns(fitted: Fitted, rows: Sample) -> Floats:
    return mixed_columns(rows) if fitted.whole else rows.X


def loss_of(work: Work, fitted: Fitted) -> float | None:
    """The log loss on the test points, or on the training points if there are none."""
    if not fitted.probabilistic:
        return None
    rows = work.test if len(work.test) else work.train
    return log_loss(rows.y, (fitted.whole or fitted.model).predict_log_proba(_columns(fitted, rows)))


def with_spread(errors: Floats) -> str:
    """The mean and standard deviation, with no space at which a narrow cell could break."""
    return f"{100 * errors.mean():.1f}±{errors.std(ddof=1):.1%}"


def verdict(errors: dict[Model, Floats], judged: int, overlap: float = 0.0) -> str:
    """A sentence that names a winner only if it beats every other model by more than noise."""
    names = [name_of(spec) for spec in errors]
    if len(names) == 1:
        return f"Choose another model to compare {names[0]} with."
    is_worse = clearly_worse(np.array(list(errors.values())), judged, overlap)
    leaders = [name for name, worse in zip(names, is_worse, strict=True) if not worse]
    if not is_worse.any():
        return "No clear winner: the gaps between the errors could be chance."
    if len(leaders) == 1:
        return f"{leaders[0]} makes the fewest errors, by more than chance could explain."
    behind = [name for name in names if name not in leaders]
    return (
        f"{listed(behind)} clearly {'trails' if len(behind) == 1 else 'trail'}. "
        f"{listed(leaders) if len(leaders) < 4 else 'The others'} are too close to call."
    )
