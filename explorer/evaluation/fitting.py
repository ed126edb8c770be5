"""From a specification and points to a fitted model."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from classifiers import Classifier, FitError, OneHot
from explorer.scene.model import Capability, Model
from explorer.scene.model_parts import TableTerms
from explorer.scene.scene import Decision

from .cache import cached
from .data import Data
from .fitted import Fitted, Origin, extent_of
from .plot import check_axes
from .refusals import REFUSALS
from .sample import Floats, Sample
from .slicing import held_codes, held_numbers, sliced

FEWEST_MISTAKES = Decision()


def fit(data: Data, spec: Model, decision: Decision = FEWEST_MISTAKES) -> Fitted:
    """`spec` with its given parameters, or else fitted on the training points."""
    return _fit(data, spec) if decision == FEWEST_MISTAKES else _judged_by(data, spec, decision)


@cached
def _judged_by(data: Data, spec: Model, decision: Decision) -> Fitted:
    return replace(_fit(data, spec), decision=decision)


@cached
def _fit(data: Data, spec: Model) -> Fitted:
    if data.unmoved is not data:
        return _seen_in(_fit(data.unmoved, spec), data.sample)
    if not (takes_text(spec, data.sample) or codes_text(spec, data.sample)):
        check_axes(data)
    if data.truth is not None and spec.is_given(data.source):
        model = spec.given_estimator(data.truth)
        return Fitted(spec, spec.title, Origin.GIVEN, data.sample, FEWEST_MISTAKES, model, model)
    return learn(spec, data.sample, data.earlier)


def assess(data: Data, model: Classifier, spec: Model, title: str) -> Fitted:
    """Judge a model of the kind of `spec` whose parameters were set by other means than a fit."""
    return Fitted(spec, title, Origin.SET, data.sample, FEWEST_MISTAKES, model, model)


def learn(spec: Model, sample: Sample, earlier: Data | None = None) -> Fitted:
    """`spec` fitted on the sample's training rows, with all their columns that it can use.

    The sample's standardising and projection stay as they are. To judge a refit fairly, see `pipeline`.
    """
    train = sample.take(~sample.is_test) if sample.is_test.any() else sample
    model = unfitted(spec, sample, training_shares(train))
    coder = OneHot().fit(train.codes) if codes_text(spec, sample) else None
    fitted = Fitted(spec, spec.title, Origin.LEARNT, sample, FEWEST_MISTAKES, model, None, coder)
    if earlier is not None:
        model._resume(partial(_earlier_model, earlier, spec))
    model.fit(fitted.inputs(train), train.y)
    return _seen_in(fitted, sample)


@cached
def _earlier_model(data: Data, spec: Model) -> Any:
    """None if those points have no fit."""
    try:
        return _fit(data, spec).full_model
    except REFUSALS:
        return None


def unfitted(spec: Model, sample: Sample, shares: Floats) -> Classifier:
    spec = spec.for_table(TableTerms(sample.number_names, tuple(sample.categories.items()), sample.classes))
    if not takes_text(spec, sample):
        return spec.build_for(shares, extent_of(sample))
    numbers = len(sample.number_names)
    return spec.estimator_with_text(shares, range(numbers, numbers + len(sample.categories)))


def _seen_in(fitted: Fitted, sample: Sample) -> Fitted:
    """With the model of the sample's axes: the full one, or the slice that the sample asks for."""
    model, held = fitted.full_model, held_numbers(sample)
    if not sample.dimensions:
        return fitted
    if fitted.uses_text:
        train, codes = sample.take(~sample.is_test), held_codes(sample).astype(float)
        numeric = fitted.spec.slice_through(model, train.numbers, train.y, codes)
        model, held = (model, np.append(held, codes)) if numeric is None else (numeric, held)
    elif fitted.coder:
        held = np.append(held, fitted.coder.transform([held_codes(sample)]))
    return replace(fitted, sample=sample, plotted_model=sliced(model, held))


def training_shares(train: Sample) -> Floats:
    """Each class's share of the training points. Raises `FitError` if one has none."""
    if not len(train):
        raise FitError("There are no points yet. Choose Add above the picture, and click to place some.")
    if len(train.classes) == 1:
        raise FitError(f"Only {train.classes[0]} is chosen. Add another class under “Classes”.")
    if not train.counts.all():
        raise FitError(f"There are no training points of {train.classes[train.counts.argmin()]}. Add some.")
    return np.asarray(train.counts / len(train))


def takes_text(spec: Model, sample: Sample) -> bool:
    """As categories, which only some models can."""
    return bool(sample.categories) and Capability.TEXT in spec.capabilities(len(sample.classes))


def codes_text(spec: Model, sample: Sample) -> bool:
    """As columns of 0 and 1."""
    return bool(sample.categories) and sample.one_hot and not takes_text(spec, sample)
