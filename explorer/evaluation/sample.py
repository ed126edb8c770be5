"""The points on screen: a source's rows, put on at most three axes, with the user's edits."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

import datasets
from datasets.sampling import class_sizes
from explorer.scene.sources import Columns, Drawn, Edits, Sampled

from .layout import Layout, learn_layout

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

AXIS_SYMBOLS = ("x₁", "x₂", "x₃")
FIRST_TEST_ID = 100_000  # so that adding outliers to a sample renumbers none of its test points
_WHOLE_NUMBER = re.compile(r"[-−+]?[0-9]{1,4}")


@dataclass(frozen=True, eq=False)
class Sample:
    X: Floats  # (n, D) the numeric features
    y: Indices  # (n,) positions in `classes`
    ids: Indices  # (n,) stay with a row through edits
    is_test: Mask
    codes: Indices  # (n, T) the text features, as positions in `categories`
    classes: tuple[str, ...]  # names, ready for a sentence
    styles: tuple[int, ...]  # each class's position in the source, which fixes its colour and shape
    features: tuple[str, ...]
    categories: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    same_units: bool = True
    notes: tuple[str, ...] = ()
    # Where a model's features are not simply X: the table's numeric columns (n, W), and how they lead to X.
    columns: Floats | None = None
    layout: Layout | None = None
    one_hot: bool = False  # whether models of numbers are given the text too
    held_at: Mapping[str, float] = field(default_factory=dict)  # by column, where the slice has been moved

    def __len__(self) -> int:
        return len(self.y)

    @property
    def dimensions(self) -> int:
        return len(self.features)

    @property
    def counts(self) -> Indices:
        return np.bincount(self.y, minlength=len(self.classes))

    @property
    def symbols(self) -> tuple[str, ...]:
        """What stands for each class in a formula: its label if all are numbers, and else its position."""
        labels = tuple(name.rpartition(" ")[2].replace("−", "-") for name in self.classes)
        are_numbers = all(map(_WHOLE_NUMBER.fullmatch, labels)) and len(set(labels)) == len(labels)
        return labels if are_numbers else tuple(map(str, self.styles))

    @property
    def is_signed(self) -> bool:
        """Whether the labels are −1 and +1, so that a formula may multiply by y."""
        return self.symbols in (("-1", "+1"), ("-1", "1"))

    @property
    def held_columns(self) -> tuple[str, ...]:
        """The numeric columns that models use and the plot has no axis for."""
        return self.layout.columns[self.dimensions :] if self.layout and not self.layout.fisher else ()

    @property
    def number_names(self) -> tuple[str, ...]:
        return self.layout.names if self.layout else self.features

    @property
    def numbers(self) -> Floats:
        """All the numeric features of a model: X, and then any that a slice holds still."""
        if self.layout is None or self.columns is None or not self.held_columns:
            return self.X
        return np.hstack([self.X, self.layout.features(self.columns)[:, self.dimensions :]])

    @property
    def numbers_and_codes(self) -> Floats:
        """The numeric features and then the text ones, as a model that takes text is given them."""
        return np.hstack([self.numbers, self.codes])

    def positions_of(self, ids: ArrayLike) -> Indices | None:
        """Where the rows with these ids stand. None unless all are here."""
        if not len(self):
            return None if np.size(ids) else self.ids
        rows = self._by_id.take(self.ids.searchsorted(np.asarray(ids), sorter=self._by_id), mode="clip")
        return None if np.count_nonzero(self.ids[rows] != ids) else rows

    @cached_property
    def _by_id(self) -> Indices:
        return self.ids.argsort(kind="stable")

    def take(self, rows: Indices | Mask) -> Self:
        rows = np.flatnonzero(rows) if np.asarray(rows).dtype == bool else rows  # a mask is slower each time
        return replace(
            self,
            X=self.X.take(rows, axis=0),
            y=self.y[rows],
            ids=self.ids[rows],
            is_test=self.is_test[rows],
            codes=self.codes.take(rows, axis=0),
            columns=None if self.columns is None else self.columns[rows],
        )


def blank_rows(source: Drawn | Sampled) -> Sample:
    names = source.axis_names if isinstance(source, Drawn) else ()
    return Sample(
        X=np.empty((0, source.dimensions)),
        y=np.empty(0, np.intp),
        ids=np.empty(0, np.intp),
        is_test=np.empty(0, bool),
        codes=np.empty((0, 0), np.intp),
        classes=tuple(f"class {index}" for index in range(source.classes)),
        styles=tuple(range(source.classes)),
        features=(*names, *AXIS_SYMBOLS[len(names) :])[: source.dimensions],
        same_units=not names,
    )


def sampler_arguments(source: Sampled) -> list[dict[str, Any]]:
    """What `datasets.sample` is given for the training points, and for the test points if there are any."""
    fewest = 2**source.dimensions if datasets.SHAPES[source.shape].truth_table else source.classes
    held_out = round(source.size * source.share_when_sampled)
    settings = source.model_dump(exclude={"kind", "test_share", "sampled_share", "names", "prior_sum"})
    if held_out < fewest:
        return [_attainable(source, settings | {"size": max(source.size, fewest)})]
    train = settings | {"size": max(source.size - held_out, fewest)}
    test = settings | {"size": held_out, "outliers": 0, "part": "test"}
    return [_attainable(source, train), _attainable(source, test)]


def _attainable(source: Sampled, arguments: dict[str, Any]) -> dict[str, Any]:
    """Exact moments need more points in each class than there are dimensions."""
    is_asked = source.exact and source.is_gaussian
    if is_asked and class_sizes(source.priors, arguments["size"]).min() <= source.dimensions:
        return arguments | {"exact": False}
    return arguments


def _inexact_notes(source: Sampled) -> tuple[str, ...]:
    parts = zip(("training", "test"), sampler_arguments(source), strict=False)
    if not (inexact := [name for name, arguments in parts if arguments["exact"] != source.exact]):
        return ()
    return (
        f"“Exact moments” needs {source.dimensions + 1} points in each class, so the {' and '.join(inexact)} "
        "points are an ordinary sample. Raise “Points” to make them exact.",
    )


def sampled_rows(source: Sampled) -> Sample:
    if source.size == 0:
        return blank_rows(source)
    parts = [datasets.sample(**arguments) for arguments in sampler_arguments(source)]
    ids = np.concatenate([FIRST_TEST_ID * index + np.arange(len(part.y)) for index, part in enumerate(parts)])
    y = np.concatenate([part.y for part in parts])
    is_as_sampled = source.sampled_share is None
    return replace(
        blank_rows(source),
        X=np.vstack([part.X for part in parts]),
        y=y,
        ids=ids,
        is_test=ids >= FIRST_TEST_ID if is_as_sampled else datasets.split(y, source.test_share, source.seed),
        codes=np.empty((len(ids), 0), np.intp),
        notes=_inexact_notes(source),
    )


def renamed(rows: Sample, names: tuple[str, ...]) -> Sample:
    """Raises `DataError` if two classes would share a name."""
    classes = list(rows.classes)
    for index, name in enumerate(names[: len(classes)]):
        if name:
            classes[index] = f"class {name.replace('-', '−')}" if _WHOLE_NUMBER.fullmatch(name) else name
    if repeated := next((name for name in classes if classes.count(name) > 1), None):
        raise datasets.DataError(f"Two classes are called “{repeated}”. Rename one under “Class names”.")
    return replace(rows, classes=tuple(classes))


def on_axes(rows: Sample, source: Columns) -> Sample:
    """The rows with at most three features: Fisher's first directions, or the first columns."""
    rows = replace(rows, one_hot=source.one_hot)
    if not (source.projection or source.sliced):
        rows = replace(rows, X=rows.X[:, : source.axes], features=rows.features[: source.axes])
    if not rows.dimensions or not (source.projection or source.standardise or rows.dimensions > source.axes):
        return rows
    train = rows.take(~rows.is_test)
    layout = learn_layout(rows.features, train.X, train.y, source.standardise, source.projection)
    X, notes = layout.features(rows.X)[:, : source.projection or source.axes], rows.notes
    if layout.fisher:
        note = f"The axes are Fisher's projection of {rows.dimensions} columns, found on the training rows."
        if X.shape[1] < source.projection:
            note += f" These classes and columns give only {X.shape[1]}."
        notes = (note, *layout.fisher.notes_, *notes)
    same_units = not source.projection and (source.standardise or share_units(rows.features[: X.shape[1]]))
    features = layout.names[: X.shape[1]]
    return replace(
        rows, X=X, features=features, same_units=same_units, notes=notes, columns=rows.X, layout=layout
    )


def share_units(features: tuple[str, ...]) -> bool:
    return len({name[name.rfind("(") :] if name.endswith(")") else name for name in features}) == 1


def is_among(ids: Indices, chosen: Sequence[int]) -> Mask:
    """`np.isin`, which is slow for the one point of a drag."""
    return np.asarray(ids == chosen[0]) if len(chosen) == 1 else np.isin(ids, chosen)


def edited(rows: Sample, edits: Edits) -> Sample:
    """Moved rows keep their place in the order, and added ones come last.

    A point drawn in other dimensions keeps all its coordinates. Any that it lacks count as 0.
    """
    if not edits:
        return rows
    fitting = [
        (row_id, label, (*position, 0.0, 0.0)[: rows.dimensions])
        for row_id, label, position in edits.placed
        if label < len(rows.classes) and (row_id < 0 or len(position) == rows.dimensions)
    ]
    added = sorted({row[0] for row in fitting if row[0] < 0}, reverse=True)
    ids = np.concatenate([rows.ids, np.array(added, np.intp)])
    X = np.concatenate([rows.X, np.zeros((len(added), rows.dimensions))])
    y = np.concatenate([rows.y, np.zeros(len(added), np.intp)])
    touched = np.flatnonzero(is_among(ids, [row[0] for row in fitting]))
    place_of = dict(zip(ids[touched].tolist(), touched, strict=True))
    for row_id, label, position in fitting:
        if row_id in place_of:
            X[place_of[row_id]], y[place_of[row_id]] = position, label
    enlarged = replace(
        rows,
        X=X,
        y=y,
        ids=ids,
        is_test=np.concatenate([rows.is_test, np.zeros(len(added), bool)]),
        codes=np.vstack([rows.codes, np.tile(commonest_codes(rows), (len(added), 1))])
        if added
        else rows.codes,
        columns=_columns_behind(rows, X, touched),
    )
    return enlarged.take(~is_among(ids, edits.removed)) if edits.removed else enlarged


def with_points(rows: Sample, X: Floats, y: Indices) -> Sample:
    """The rows and then these training points, which take the commonest value of any text column."""
    return replace(
        rows,
        X=np.vstack([rows.X, X]),
        columns=_columns_behind(rows, np.vstack([rows.X, X]), len(rows) + np.arange(len(y))),
        y=np.concatenate([rows.y, y]),
        ids=np.concatenate([rows.ids, rows.ids.min(initial=0) - 1 - np.arange(len(y))]),
        is_test=np.concatenate([rows.is_test, np.zeros(len(y), bool)]),
        codes=np.vstack([rows.codes, np.tile(commonest_codes(rows), (len(y), 1))]),
    )


def _columns_behind(rows: Sample, X: Floats, touched: Indices) -> Floats | None:
    """The table's columns once its rows are at X. Rows beyond the table's start from its means."""
    if rows.layout is None or rows.columns is None:
        return None
    columns = np.vstack([rows.columns, np.tile(rows.layout.means, (len(X) - len(rows), 1))])
    columns[touched] = rows.layout.moved(columns[touched], X[touched])
    return columns


def commonest_codes(rows: Sample) -> Indices:
    return np.array([np.bincount(column, minlength=1).argmax() for column in rows.codes.T], np.intp)


def without_empty_classes(rows: Sample) -> Sample:
    """Renumber the classes that have points. A class left with only test points is trained on those."""
    present = np.flatnonzero(rows.counts)
    trained = np.bincount(rows.y[~rows.is_test], minlength=len(rows.classes)) > 0
    if trained.all() or len(present) < 2:
        return rows
    return replace(
        rows,
        y=np.searchsorted(present, rows.y),
        is_test=rows.is_test & trained[rows.y],
        classes=tuple(rows.classes[index] for index in present),
        styles=tuple(present.tolist()),
    )
