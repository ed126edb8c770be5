"""A model fitted to a sample, with its decision rule and the mistakes that this rule makes."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import classifiers
from classifiers import Classifier, FitError, GaussianClassifier
from classifiers.decisions import WithDecision
from explorer.scene.models import Gaussian, Model, NaiveBayes
from explorer.scene.scene import Decision

from .sample import Indices, Mask, Sample, commonest_codes


@dataclass(frozen=True, eq=False)
class Fitted:
    """Classes are positions in `sample.classes`. Draw `rule`'s boundary: it is what `predicted` follows."""

    spec: Model
    sample: Sample
    model: Any  # an estimator on the plotted features
    rule: Any  # `model` under the scene's loss matrix and reject option, or `model` itself
    predicted: Indices  # for each row of `sample`
    rejected: Mask
    notes: tuple[str, ...] = ()
    whole: Any = None  # naive Bayes on text features too; `model` is then one slice through it

    @property
    def probabilistic(self) -> bool:
        return hasattr(self.model, "predict_proba")

    @property
    def wrong(self) -> Mask:
        return np.asarray((self.predicted != self.sample.y) & ~self.rejected)

    @property
    def train_error(self) -> float | None:
        return self._error(~self.sample.is_test)

    @property
    def test_error(self) -> float | None:
        return self._error(self.sample.is_test)

    def _error(self, rows: Mask) -> float | None:
        return float(self.wrong[rows].mean()) if rows.any() else None


def fit_estimator(spec: Model, train: Sample) -> Classifier:
    return spec.build(training_shares(train)).fit(train.X, train.y)


def given_estimator(spec: Gaussian, truth: GaussianClassifier) -> GaussianClassifier:
    """The model that endless data from `truth` would give: its parameters, under the model's constraints."""
    sigmas, identity = truth.covariances_, np.eye(truth.n_features_in_)
    if spec.shared:
        sigmas = np.tensordot(truth.priors_, sigmas, 1)[None].repeat(len(sigmas), axis=0)
    if spec.covariance == "spherical":
        sigmas = sigmas.trace(axis1=1, axis2=2)[:, None, None] / len(identity) * identity
    shrinkage = 1.0 if spec.covariance == "diagonal" else spec.shrinkage
    sigmas = (1 - shrinkage) * sigmas + shrinkage * sigmas * identity
    return GaussianClassifier.from_parameters(
        truth.means_, sigmas, spec.priors(truth.priors_) or truth.priors_
    )


def assess(spec: Model, model: Classifier, sample: Sample, decision: Decision) -> Fitted:
    rule = _with_decision(model, decision)
    notes = [_with_class_names(note, sample) for note in getattr(model, "notes_", ())]
    if sample.categories:
        left_out = ", ".join(f"“{name}”" for name in sample.categories)
        notes.append(
            f"{spec.title} works on numbers here, so it leaves out {left_out}. Naive Bayes takes text."
        )
    return Fitted(spec, sample, model, rule, *_decide(rule, sample.X), tuple(notes))


def fit_with_text(spec: NaiveBayes, sample: Sample, decision: Decision) -> Fitted:
    """Naive Bayes on the numeric columns and then the text ones, as given by `mixed_columns`."""
    train = sample.take(~sample.is_test)
    text = range(sample.dimensions, sample.dimensions + len(sample.categories))
    whole = (
        spec.bare(training_shares(train))
        .set_params(categorical=tuple(text))
        .fit(mixed_columns(train), train.y)
    )
    notes = [_with_column_names(_with_class_names(note, sample), sample) for note in whole.notes_]
    model = None
    if sample.dimensions:
        # With the text fixed, its evidence is a constant for each class: just what a prior is.
        codes = commonest_codes(train)
        logs = np.log(whole.priors_) + whole.evidence([[*train.X[0], *codes]])[0, text].sum(axis=0)
        priors = np.maximum(np.exp(logs - logs.max()), 1e-300)
        model = classifiers.NaiveBayes(unbiased=spec.unbiased, priors=priors / priors.sum())
        model.fit(train.X, train.y)
        values = zip(sample.categories.items(), codes, strict=True)
        where = " and ".join(f"{name} is {categories[code]}" for (name, categories), code in values)
        notes.append(f"The picture is the slice where {where}. Mistakes are judged on each row's own text.")
    decisions = _decide(_with_decision(whole, decision), mixed_columns(sample))
    rule = model and _with_decision(model, decision)
    return Fitted(spec, sample, model, rule, *decisions, tuple(notes), whole)


def mixed_columns(sample: Sample) -> NDArray[np.float64]:
    return np.hstack([sample.X, sample.codes])


def training_shares(train: Sample) -> NDArray[np.float64]:
    """Each class's share of the training points. Raises `FitError` if one has none."""
    if not len(train):
        raise FitError("There are no points yet. Choose Add above the picture, and click to place some.")
    if not train.counts.all():
        raise FitError(f"There are no training points of {train.classes[train.counts.argmin()]}. Add some.")
    return np.asarray(train.counts / len(train))


def _with_decision(model: Classifier, decision: Decision) -> Classifier:
    loss = decision.matrix(len(model.classes_)) if decision.loss else None
    if not hasattr(model, "predict_proba") or (loss is None and not decision.reject):
        return model
    return WithDecision.around(model, loss, decision.reject)


def _decide(rule: Classifier, X: NDArray[np.float64]) -> tuple[Indices, Mask]:
    if not len(X):
        return np.empty(0, np.intp), np.empty(0, bool)
    return rule.predict(X), rule.rejects(X) if isinstance(rule, WithDecision) else np.zeros(len(X), bool)


def _with_class_names(note: str, sample: Sample) -> str:
    """Estimators know the classes by number only."""

    def name(match: re.Match[str]) -> str:
        known = sample.classes[int(match[1])]
        return known.capitalize() if known.startswith("class ") else f"Class “{known}”"

    return re.sub(r"^Class (\d+)", name, note)


def _with_column_names(note: str, sample: Sample) -> str:
    """Estimators count the columns of `mixed_columns`, which are not in the table's order."""
    names = [*sample.features, *sample.categories]
    return re.sub(r"(?<=^A value in )column (\d+)", lambda match: f"“{names[int(match[1]) - 1]}”", note)
