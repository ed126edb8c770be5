"""A scene's points, worked out when first asked for."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from classifiers import GaussianClassifier
from datasets import BUILT_IN, DataError, PlainTable, stratified_sample
from explorer.scene.sources import BuiltIn, Columns, Drawn, Edits, Sampled, Source, Uploaded

from .cache import Cache, Keyed, cached
from .refusals import REFUSALS
from .sample import (
    Indices,
    Sample,
    blank_rows,
    edited,
    on_axes,
    renamed,
    sampled_rows,
    without_empty_classes,
)
from .table_rows import table_rows
from .upload import Upload

MOST_SHOWN = 2000


class Data(Keyed):
    """`upload` is the visitor's table, or its rows as a preview brings them.

    Given parameters need no points, so for them `keeps_empty_classes`.
    """

    # In mid-gesture, the points as they were before it. A fit may start from theirs, but never depends on it.
    earlier: "Data | None" = None

    def __init__(
        self,
        source: Source,
        edits: Edits,
        keeps_empty_classes: bool,
        upload: Upload | Sample | None,
        cache: Cache,
    ) -> None:
        super().__init__(_Key((source, edits, keeps_empty_classes)), cache)
        self.source, self.edits, self.upload = source, edits, upload
        self.keeps_empty_classes = keeps_empty_classes

    @cached_property
    def unmoved(self) -> "Data":
        """With the slice in its usual place, so that all slices of a model share its fit."""
        if not (isinstance(self.source, Columns) and self.source.through):
            return self
        source = self.source.model_copy(update={"through": ()})
        return Data(source, self.edits, self.keeps_empty_classes, self.upload, self.cache)

    @cached_property
    def _unedited(self) -> "Data":
        """So that all edits to one source share its rows."""
        if not (self.edits or self.keeps_empty_classes):
            return self.unmoved
        return Data(self.unmoved.source, Edits(), False, self.upload, self.cache)

    @property
    def table(self) -> PlainTable | None:
        """The table that the rows come from. A preview of an upload has only the rows."""
        source, upload = self.source, self.upload
        if isinstance(source, BuiltIn):
            return BUILT_IN[source.name].plain_table()
        is_ours = (
            isinstance(source, Uploaded) and isinstance(upload, Upload) and upload.digest == source.digest
        )
        return upload.table if is_ours and isinstance(upload, Upload) else None

    @property
    def test_table(self) -> PlainTable | None:
        """The second file, if it gives the test rows."""
        is_used = isinstance(self.source, Uploaded) and self.source.test_file
        return self.upload.test_table if is_used and isinstance(self.upload, Upload) else None

    @cached_property
    def rows(self) -> Sample:
        """The source's rows with all the chosen columns, before projection and edits."""
        return _renamed_rows(self._unedited) if self.source.names else _read_rows(self._unedited)

    @property
    def own_class_names(self) -> tuple[str, ...]:
        """As the source has them, before any renaming."""
        return _read_rows(self._unedited).classes

    @property
    def numeric_columns(self) -> tuple[str, ...]:
        """All of a table's columns that could be axes, as far as they are known."""
        if (table := self.table) is None or not isinstance(self.source, Columns):
            return self.rows.features
        return tuple(name for name in table.numeric_columns if name != self.source.label)

    @cached_property
    def unedited(self) -> Sample:
        return _on_axes(self._unedited) if isinstance(self.source, Columns) else self.rows

    @cached_property
    def sample(self) -> Sample:
        """The training and test points in at most three dimensions. Only classes with points count."""
        rows = _edited(self.unmoved) if self.edits else self.unedited
        return rows if self.unmoved is self else _with_the_slice_moved(self, rows)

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
        touched = [row_id for row_id, _, _ in self.edits.placed]
        return np.flatnonzero(np.isin(self.sample.ids, [*_ids_to_show(self._unedited), *touched]))

    @property
    def dimensions(self) -> int:
        return self.sample.dimensions

    @property
    def has_axes(self) -> bool:
        """False when the columns cannot be read, or hold only text."""
        try:
            return self.dimensions > 0
        except REFUSALS:
            return False

    @property
    def n_classes(self) -> int:
        return len(self.sample.classes)

    @cached_property
    def truth(self) -> GaussianClassifier | None:
        """The Gaussians that were sampled, if any. Label noise, outliers and edits are no part of them."""
        if not (isinstance(self.source, Sampled) and self.source.is_gaussian):
            return None
        return _gaussians(self._unedited, self.source, self.sample.styles)

    @property
    def pure_truth(self) -> GaussianClassifier | None:
        """`truth`, if every point and label on screen came from it."""
        source = self.source
        is_pure = isinstance(source, Sampled) and not (source.label_noise or source.outliers)
        return self.truth if is_pure and not self.edits else None


class _Key(tuple[object, ...]):
    """Hashed once, since it may hold thousands of edits."""

    @cached_property
    def _hash(self) -> int:
        return super().__hash__()

    def __hash__(self) -> int:
        return self._hash


@cached
def _read_rows(data: Data) -> Sample:
    source = data.source
    if isinstance(source, Sampled):
        return sampled_rows(source)
    if isinstance(source, Drawn):
        return blank_rows(source)
    if (table := data.table) is not None:
        return table_rows(source, table, data.test_table)
    if isinstance(data.upload, Sample):
        return data.upload
    raise DataError("This picture is of an uploaded file, which links do not carry. Open it again.")


@cached
def _renamed_rows(data: Data) -> Sample:
    return renamed(_read_rows(data), data.source.names)


@cached
def _on_axes(data: Data) -> Sample:
    assert isinstance(data.source, Columns)
    return on_axes(data.rows, data.source)


@cached
def _with_the_slice_moved(data: Data, rows: Sample) -> Sample:
    assert isinstance(data.source, Columns)
    return replace(rows, held_at=data.source.held_at)


@cached
def _edited(data: Data) -> Sample:
    rows = edited(data.unedited, data.edits)
    return rows if data.keeps_empty_classes else without_empty_classes(rows)


@cached
def _ids_to_show(data: Data) -> Indices:
    rows = data.unedited
    # Training and test rows are sampled apart: by class alone, the shuffle would repeat the split's.
    return rows.ids[stratified_sample(2 * rows.y + rows.is_test, MOST_SHOWN)]


@cached
def _gaussians(_: Data, source: Sampled, classes: tuple[int, ...]) -> GaussianClassifier:
    kept = list(classes)
    means, priors = np.array(source.means)[kept] + (source.offset or 0), np.array(source.priors)[kept]
    return GaussianClassifier.from_parameters(
        means, np.array(source.covariances)[kept], priors / priors.sum()
    )
