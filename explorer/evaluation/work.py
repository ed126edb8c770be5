"""All that follows from a scene, worked out when first asked for. Views draw from this."""

import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from classifiers import Classifier, FitError, GaussianClassifier
from datasets import BUILT_IN, DataError, stratified_sample
from explorer.picture.picture import Button, Needs, Slider
from explorer.scene.models import Gaussian, Model, NaiveBayes, WithPrior
from explorer.scene.scene import Scene
from explorer.scene.settings import Position, Window
from explorer.scene.sources import BuiltIn, Columns, Drawn, Sampled, Uploaded

from . import fitted as fitting
from .fitted import Fitted
from .framing import BLANK_HALF_WIDTH, frame
from .memo import Memo
from .sample import (
    Floats,
    Indices,
    Sample,
    blank_rows,
    edited,
    on_axes,
    sampled_rows,
    table_rows,
    without_empty_classes,
)
from .upload import Upload

T = TypeVar("T")

MOST_SHOWN = 2000
# Shared by all visitors, so nothing that comes from an upload goes in.
_PUBLIC = Memo(300)


class OutOfTime(Exception):
    """The work has passed its deadline."""


class Work:
    def __init__(
        self,
        scene: Scene,
        upload: Upload | Sample | None = None,
        *,
        deadline: float | None = None,
        report: Callable[[str, float], None] | None = None,
    ) -> None:
        """`upload` is the visitor's table, or its rows as a preview brings them."""
        self.scene = scene
        self._upload = upload
        self._deadline = deadline
        self._report = report
        self._memo = _PUBLIC
        if isinstance(scene.data, Uploaded):
            self._memo = upload.memo if isinstance(upload, Upload) else Memo(12)

    def on(self, scene: Scene) -> "Work":
        """The work for another scene, with the same upload and deadline."""
        return Work(scene, self._upload, deadline=self._deadline, report=self._report)

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Remember a result that depends on nothing but the scene's points and `key`."""
        self.check_time()
        return self._memo.get((self.scene.data, self.scene.edits, self._is_given, key), compute)

    def progress(self, items: Sequence[T], label: str) -> Iterator[T]:
        """Go through a long loop, showing how far it is."""
        for done, item in enumerate(items):
            self.check_time()
            if self._report:
                self._report(label, done / len(items))
            yield item

    @property
    def is_preview(self) -> bool:
        """Whether this is a frame in mid-gesture, which may leave slow results to the release."""
        return self._deadline is not None

    def check_time(self) -> None:
        if self._deadline is not None and time.monotonic() > self._deadline:
            raise OutOfTime

    @cached_property
    def rows(self) -> Sample:
        """The source's rows with all the chosen columns, before projection and edits."""
        return self._memo.get(("rows", self.scene.data), self._read_rows)

    def _read_rows(self) -> Sample:
        source, upload = self.scene.data, self._upload
        if isinstance(source, Sampled):
            return sampled_rows(source)
        if isinstance(source, Drawn):
            return blank_rows(source)
        if isinstance(source, BuiltIn):
            return table_rows(source, BUILT_IN[source.name].table())
        if isinstance(upload, Sample):
            return upload
        if upload is None or upload.digest != source.digest:
            raise DataError("This picture is of an uploaded file, which links do not carry. Open it again.")
        return table_rows(source, upload.table)

    @property
    def numeric_columns(self) -> tuple[str, ...]:
        """All of a table's columns that could be axes. A preview of an upload knows only the chosen ones."""
        source, chosen = self.scene.data, self.rows.features
        if isinstance(source, BuiltIn):
            table = BUILT_IN[source.name].table()
        elif isinstance(source, Uploaded) and isinstance(self._upload, Upload):
            table = self._upload.table
        else:
            return chosen
        return tuple(name for name in table.numeric_columns if name != source.label)

    @cached_property
    def unedited(self) -> Sample:
        source = self.scene.data
        if not isinstance(source, Columns) or not (source.projection or self.rows.dimensions > 3):
            return self.rows
        return self._memo.get(("axes", source), lambda: on_axes(self.rows, source.projection))

    @cached_property
    def sample(self) -> Sample:
        """The training and test points in at most three dimensions. Only classes with points count."""
        if not self.scene.edits:
            return self.unedited
        rows = self.cached("edited", lambda: edited(self.unedited, self.scene.edits))
        return rows if self._is_given else without_empty_classes(rows)

    @cached_property
    def train(self) -> Sample:
        return self.sample.take(~self.sample.is_test)

    @cached_property
    def test(self) -> Sample:
        return self.sample.take(self.sample.is_test)

    @cached_property
    def shown(self) -> Indices:
        """The rows of `sample` to plot: all, or a stratified sample and those that the user has touched."""
        if len(self.sample) <= MOST_SHOWN:
            return np.arange(len(self.sample))
        rows = self.unedited
        # Training and test rows are sampled apart: by class alone, the shuffle would repeat the split's.
        chosen = self._memo.get(
            ("shown", self.scene.data), lambda: stratified_sample(2 * rows.y + rows.is_test, MOST_SHOWN)
        )
        touched = [row_id for row_id, _, _ in self.scene.edits.placed]
        return np.flatnonzero(np.isin(self.sample.ids, [*rows.ids[chosen], *touched]))

    @property
    def dimensions(self) -> int:
        return self.sample.dimensions

    @property
    def has_axes(self) -> bool:
        """False when the columns cannot be read, or hold only text."""
        try:
            return self.dimensions > 0
        except (DataError, FitError):
            return False

    @property
    def n_classes(self) -> int:
        return len(self.sample.classes)

    @cached_property
    def window(self) -> Window:
        if not self.dimensions:
            raise Needs(
                "The chosen columns hold only text, so there are no axes. Naive Bayes can still use them.",
                Button("Show their evidence", {"open": "naive-bayes"}),
            )
        pinned = self.scene.window
        if pinned is not None and len(pinned) == self.dimensions:
            return pinned
        points = [self.sample.X[self.shown]]
        if self.truth is not None:
            reach = 2.6 * np.sqrt(self.truth.covariances_.diagonal(axis1=1, axis2=2))
            points += [self.truth.means_ - reach, self.truth.means_ + reach]
        elif isinstance(self.scene.data, Drawn) or not len(self.sample):
            points.append(np.outer([-1, 1], [BLANK_HALF_WIDTH] * self.dimensions))
        return frame(np.vstack(points), self.sample.same_units)

    def place(self, position: Position | None, default: Sequence[float] = (0.62, 0.66, 0.6)) -> Floats:
        """A probe's position (D,). If unset, it stands at the `default` fractions of the window."""
        if position is not None and len(position) == self.dimensions:
            return np.array(position)
        low, high = np.array(self.window).T
        spot = low + (high - low) * np.array(default[: self.dimensions])
        return np.array(
            [round(x, int(np.ceil(np.log10(30 / span)))) for x, span in zip(spot, high - low, strict=True)]
        )

    @cached_property
    def truth(self) -> GaussianClassifier | None:
        """The Gaussians that were sampled, if any. Label noise, outliers and edits are no part of them."""
        source = self.scene.data
        if not (isinstance(source, Sampled) and source.shape == "gaussians"):
            return None
        kept = list(self.sample.styles)
        means, priors = np.array(source.means)[kept] + (source.offset or 0), np.array(source.priors)[kept]
        sigmas = np.array(source.covariances)[kept]
        return self.cached(
            "truth", lambda: GaussianClassifier.from_parameters(means, sigmas, priors / priors.sum())
        )

    @property
    def whole_truth(self) -> GaussianClassifier | None:
        """`truth`, if every point and label on screen came from it."""
        source = self.scene.data
        is_pure = isinstance(source, Sampled) and not (source.label_noise or source.outliers)
        return self.truth if is_pure and not self.scene.edits else None

    @property
    def _is_given(self) -> bool:
        is_gaussian = isinstance(self.scene.data, Sampled) and self.scene.data.shape == "gaussians"
        return is_gaussian and any(isinstance(model, Gaussian) and model.given for model in self.scene.models)

    def fit(self, spec: Model | None = None) -> Fitted:
        """`spec`, or the scene's model, fitted on the training points and judged by the scene's decision."""
        chosen, decision = spec or self.scene.model, self.scene.decision
        if isinstance(chosen, NaiveBayes) and self.sample.categories and chosen.is_plain:
            return self.cached(
                (chosen, decision), lambda: fitting.fit_with_text(chosen, self.sample, decision)
            )
        estimator = self.cached(("estimator", chosen), lambda: self._estimator(chosen))
        return self.cached((chosen, decision), lambda: self.assess(estimator, chosen))

    def _estimator(self, spec: Model) -> Classifier:
        self.window  # noqa: B018  (raises if there are no numeric features)
        if isinstance(spec, Gaussian) and spec.given and spec.is_plain and self.truth is not None:
            return fitting.given_estimator(spec, self.truth)
        return fitting.fit_estimator(spec, self.train)

    def assess(self, model: Classifier, spec: Model | None = None) -> Fitted:
        """Judge an estimator that was fitted or set by other means."""
        return fitting.assess(spec or self.scene.model, model, self.sample, self.scene.decision)

    def slider(self, path: str, value: float | None = None, **knob: object) -> Slider:
        """A live slider for a setting. `knob` overrides its label or range; `value` stands in for None."""
        stored = self.scene.get(path)
        shown = value if stored is None else stored
        return Slider(path, float(shown or 0), replace(self.scene.knob(path), **knob))  # type: ignore[arg-type]

    def prior_slider(self) -> Slider:
        """The slider of the model's prior, which starts at its class's share."""
        spec = self.scene.model
        assert isinstance(spec, WithPrior)
        index = spec.class_with_prior(self.n_classes)
        shares = self.train.counts / max(len(self.train), 1)
        share = (self.truth.priors_ if self._is_given and self.truth else shares)[index]
        return self.slider("model.prior", float(share), label=f"Prior π of {self.sample.classes[index]}")
