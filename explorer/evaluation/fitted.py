"""A model with its parameters, its decision rule, and the mistakes that this rule makes on a sample."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import TypeVar, cast

import numpy as np

from classifiers import (
    Classifier,
    GaussianClassifier,
    Note,
    OneHot,
    ProbabilisticClassifier,
    QuadricScores,
    WithDecision,
    WithThreshold,
)
from classifiers.core.notes import NoteCode
from explorer.scene.model import Capability, Model
from explorer.scene.model_parts import Extent
from explorer.scene.scene import Decision

from .refusals import CannotShow
from .rows import Rows
from .sample import Floats, Indices, Mask, Sample
from .slicing import Slice, held_codes, sliced

C = TypeVar("C", bound=Classifier)
TEXT_ADVICE = (
    "Naive Bayes and trees take text, and with “One-hot text” so does any model on a page's first view."
)
OF_A_SLICE = Capability.PROBABILITIES | Capability.POLYNOMIAL


class Origin(Enum):
    """Where a model's parameters come from."""

    LEARNT = auto()  # from the sample's training rows
    GIVEN = auto()  # by the sampler
    SET = auto()  # by hand, or at some step of an algorithm


@dataclass(frozen=True, eq=False)
class Fitted:
    """Classes are positions in `sample.classes`. Draw `rule`'s boundary: it is what `predicted` follows."""

    spec: Model
    title: str
    origin: Origin
    sample: Sample
    decision: Decision
    full_model: Classifier  # takes `inputs`, which may hold text
    plotted_model: Classifier | None  # `full_model`, or a slice through it; None if there are no axes
    coder: OneHot | None = None  # if `full_model` takes the text as columns of 0 and 1
    resumes_at: int = 0  # for a step of an algorithm: the training row that it turns to next
    stepped_on: Sample | None = None  # and the training rows that it works on, if not all

    def can(self, capability: Capability) -> bool:
        """Whether `model` offers this."""
        return capability in self._capabilities

    @cached_property
    def _capabilities(self) -> Capability:
        offered = self.spec.capabilities(len(self.sample.classes))
        return offered & OF_A_SLICE if isinstance(self.plotted_model, Slice) else offered

    @property
    def probabilistic(self) -> bool:
        return self.can(Capability.PROBABILITIES)

    @property
    def is_slice(self) -> bool:
        """Whether `full_model` has features that the plot does not show."""
        return self.full_model is not self.plotted_model

    @property
    def uses_text(self) -> bool:
        """Whether `full_model` takes the text columns as categories."""
        has_text = self.origin is Origin.LEARNT and bool(self.sample.categories)
        return has_text and Capability.TEXT in self.spec.capabilities(len(self.sample.classes))

    @property
    def model(self) -> Classifier:
        """The estimator on the plotted features."""
        if self.plotted_model is None:
            raise CannotShow("The chosen columns hold only text, so there are no axes. Add a numeric one.")
        return self.plotted_model

    def model_as(self, kind: type[C]) -> C:
        """`model`, for a view whose `classifiers` or a capability say what it is."""
        assert isinstance(self.model, kind)
        return self.model

    def full_model_as(self, kind: type[C]) -> C:
        assert isinstance(self.full_model, kind)
        return self.full_model

    @property
    def gaussians(self) -> GaussianClassifier:
        return self.model_as(GaussianClassifier)

    @cached_property
    def rule(self) -> Classifier:
        """`model` under the scene's loss matrix and reject option, or `model` itself."""
        return self._with_decision(self.model)

    @cached_property
    def full_rule(self) -> Classifier:
        return self._with_decision(self.full_model) if self.is_slice else self.rule

    def _with_decision(self, model: Classifier) -> Classifier:
        if self.decision.cutoff and not self.probabilistic and len(model.classes_) == 2:
            return WithThreshold.around(model, self.decision.cutoff)
        loss = self.decision.matrix(len(model.classes_)) if self.decision.loss else None
        if not self.probabilistic or (loss is None and not self.decision.reject):
            return model
        return WithDecision.around(model, loss, self.decision.reject)

    @property
    def sees_axes_alone(self) -> bool:
        """Whether `full_model` takes just the plotted features, since its parameters were set for those."""
        return self.origin is not Origin.LEARNT and not self.is_slice

    def inputs(self, rows: Sample) -> Floats:
        """What `full_model` is given for these rows."""
        if self.sees_axes_alone:
            return rows.X
        if self.coder:
            return np.hstack([rows.numbers, self.coder.transform(rows.codes)])
        return rows.numbers_and_codes if self.uses_text else rows.numbers

    @property
    def input_names(self) -> list[str]:
        """Of the columns of `inputs`."""
        sample, text = self.sample, list(self.sample.categories.items())
        if self.sees_axes_alone:
            return list(sample.features)
        if self.coder:
            coded = [f"{text[at][0]} is {text[at][1][code]}" for at, code in self.coder.indicators_]
            return [*sample.number_names, *coded]
        return [*sample.number_names, *(sample.categories if self.uses_text else ())]

    def with_parameters(self, model: Classifier, title: str) -> "Fitted":
        """A state on the way to this fit, such as a step or a round: `model` takes the same `inputs`."""
        assert not self.uses_text and self.plotted_model is not None
        return replace(self.relearnt(model), title=title, origin=Origin.SET)

    def relearnt(self, model: Classifier) -> "Fitted":
        """With an estimator learnt from the same `inputs` under its own settings, as by stopping early."""
        plotted = self.plotted_model
        if plotted is not None:
            plotted = sliced(model, plotted.held) if isinstance(plotted, Slice) else model
        return replace(self, full_model=model, plotted_model=plotted)

    def in_slice(self, X: Floats) -> Floats:
        """The `inputs` of points (n, D) of the plot."""
        held = self.model.held if isinstance(self.model, Slice) else ()
        return np.hstack([X, np.tile(held, (len(X), 1))])

    def posterior(self, X: Floats) -> Floats:
        """p(c | x) at points (n, D) of the plot, shape (n, C)."""
        return with_probabilities(self.model).predict_proba(X)

    def rejects(self, X: Floats) -> Mask:
        """Which points (n, D) of the plot are given no class."""
        return _rejects(self.rule, X)

    def decide(self, rows: Sample) -> tuple[Indices, Mask]:
        """Each row's class, and whether it is rejected."""
        if not len(rows):
            return np.empty(0, np.intp), np.empty(0, bool)
        X = self.inputs(rows)
        return self.full_rule.predict(X), _rejects(self.full_rule, X)

    @cached_property
    def _decisions(self) -> tuple[Indices, Mask]:
        return self.decide(self.sample)

    @property
    def predicted(self) -> Indices:
        return self._decisions[0]

    @property
    def rejected(self) -> Mask:
        return self._decisions[1]

    @cached_property
    def wrong(self) -> Mask:
        return np.asarray((self.predicted != self.sample.y) & ~self.rejected)

    @property
    def training_mistakes(self) -> int:
        return int(self.wrong[~self.sample.is_test].sum())

    @property
    def train_error(self) -> float | None:
        return self.error(Rows.TRAINING)

    @property
    def test_error(self) -> float | None:
        return self.error(Rows.TEST)

    def error(self, rows: Rows) -> float | None:
        """On the training or the test rows. None if there are none."""
        assert rows in (Rows.TRAINING, Rows.TEST)
        wrong = self.wrong[rows.of(self.sample)]
        return int(np.count_nonzero(wrong)) / len(wrong) if len(wrong) else None

    @property
    def model_notes(self) -> list[Note]:
        """The estimator's own notes, with the user's names for classes and columns."""
        sample = self.sample
        columns = self.input_names if self.spec.basis == "none" else []
        return [note.named(sample.classes, columns) for note in self.full_model.notes_]

    @property
    def notes(self) -> list[str]:
        return self.notes_except()

    def notes_except(self, *codes: NoteCode) -> list[str]:
        """The estimator's notes, less those that the picture words better, and what became of any text."""
        remarks = self.spec.remarks(extent_of(self.sample)) if self.origin is Origin.LEARNT else []
        return [*(note for note in self.model_notes if note.code not in codes), *remarks, *self._text_notes()]

    def _text_notes(self) -> list[str]:
        sample = self.sample
        if not sample.categories or self.plotted_model is None:
            return []
        if not (self.uses_text or self.coder):
            left_out = ", ".join(f"“{name}”" for name in sample.categories)
            title = self.spec.title
            return [f"{title} works on numbers here, so it leaves out {left_out}. {TEXT_ADVICE}"]
        values = zip(sample.categories.items(), held_codes(sample), strict=True)
        where = " and ".join(f"{name} is {categories[code]}" for (name, categories), code in values)
        return [f"The picture is the slice where {where}. Mistakes are judged on each row's own text."]


def extent_of(sample: Sample) -> Extent:
    coded = sum(len(np.unique(each)) - 1 for each in sample.codes[~sample.is_test].T) if sample.one_hot else 0
    return Extent(int((~sample.is_test).sum()), len(sample.number_names) + coded, sample.styles)


def with_probabilities(model: Classifier) -> ProbabilisticClassifier:
    """For a model with the capability PROBABILITIES. A wrapper has the methods but not the type."""
    return cast(ProbabilisticClassifier, model)


def polynomial_scores(model: Classifier) -> QuadricScores:
    """For a model with the capability POLYNOMIAL."""
    assert model.quadrics_ is not None
    return model.quadrics_


def _rejects(rule: Classifier, X: Floats) -> Mask:
    return rule.rejects(X) if isinstance(rule, WithDecision) else np.zeros(len(X), bool)
