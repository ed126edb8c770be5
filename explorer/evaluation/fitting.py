"""From a specification and points to a fitted model."""

from dataclasses import replace

import numpy as np

from classifiers import Classifier, FitError
from explorer.scene.model import Capability, Model
from explorer.scene.scene import Decision

from .cache import cached
from .data import Data
from .fitted import Fitted, Origin
from .plot import check_axes
from .sample import Floats, Sample, commonest_codes

FEWEST_MISTAKES = Decision()


def fit(data: Data, spec: Model, decision: Decision = FEWEST_MISTAKES) -> Fitted:
    """`spec` with its given parameters, or else fitted on the training points."""
    return _fit(data, spec) if decision == FEWEST_MISTAKES else _judged_by(data, spec, decision)


@cached
def _judged_by(data: Data, spec: Model, decision: Decision) -> Fitted:
    return replace(_fit(data, spec), decision=decision)


@cached
def _fit(data: Data, spec: Model) -> Fitted:
    if not _takes_text(spec, data.sample):
        check_axes(data)
    if data.truth is not None and spec.is_given(data.source):
        model = spec.given_estimator(data.truth)
        return Fitted(spec, spec.title, Origin.GIVEN, data.sample, FEWEST_MISTAKES, model, model)
    return learn(spec, data.sample)


def assess(data: Data, model: Classifier, spec: Model, title: str) -> Fitted:
    """Judge a model of the kind of `spec` whose parameters were set by other means than a fit."""
    return Fitted(spec, title, Origin.SET, data.sample, FEWEST_MISTAKES, model, model)


def learn(spec: Model, sample: Sample) -> Fitted:
    """`spec` fitted on the sample's training rows, with their text if it can use that."""
    train = sample.take(~sample.is_test) if sample.is_test.any() else sample
    shares = training_shares(train)
    if not _takes_text(spec, sample):
        model = spec.build(shares).fit(train.X, train.y)
        return Fitted(spec, spec.title, Origin.LEARNT, sample, FEWEST_MISTAKES, model, model)
    text = range(sample.dimensions, sample.dimensions + len(sample.categories))
    full = spec.estimator_with_text(shares, text).fit(train.numbers_and_codes, train.y)
    codes = commonest_codes(train).astype(float)
    plotted = spec.slice_through(full, train.X, train.y, codes) if sample.dimensions else None
    return Fitted(spec, spec.title, Origin.LEARNT, sample, FEWEST_MISTAKES, full, plotted)


def training_shares(train: Sample) -> Floats:
    """Each class's share of the training points. Raises `FitError` if one has none."""
    if not len(train):
        raise FitError("There are no points yet. Choose Add above the picture, and click to place some.")
    if not train.counts.all():
        raise FitError(f"There are no training points of {train.classes[train.counts.argmin()]}. Add some.")
    return np.asarray(train.counts / len(train))


def _takes_text(spec: Model, sample: Sample) -> bool:
    return bool(sample.categories) and Capability.TEXT in spec.capabilities(len(sample.classes))
