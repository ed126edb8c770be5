"""The points on screen: a source's rows, put on at most three axes, with the user's edits."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import datasets
from classifiers import FisherDiscriminant
from datasets.sampling import class_sizes
from explorer.scene.sources import Columns, Drawn, Edits, Sampled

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
    def numbers_and_codes(self) -> Floats:
        """The numeric features and then the text ones, as a model that takes text is given them."""
        return np.hstack([self.X, self.codes])

    def take(self, rows: Indices | Mask) -> Self:
        return replace(
            self,
            X=self.X[rows],
            y=self.y[rows],
            ids=self.ids[rows],
            is_test=self.is_test[rows],
            codes=self.codes[rows],
        )


def blank_rows(source: Drawn | Sampled) -> Sample:
    return Sample(
        X=np.empty((0, source.dimensions)),
        y=np.empty(0, np.intp),
        ids=np.empty(0, np.intp),
        is_test=np.empty(0, bool),
        codes=np.empty((0, 0), np.intp),
        classes=tuple(f"class {index}" for index in range(source.classes)),
        styles=tuple(range(source.classes)),
        features=AXIS_SYMBOLS[: source.dimensions],
    )


def sampler_arguments(source: Sampled) -> list[dict[str, Any]]:
    """What `datasets.sample` is given for the training points, and for the test points if there are any."""
    fewest = 2**source.dimensions if datasets.SHAPES[source.shape].truth_table else source.classes
    held_out = round(source.size * source.share_when_sampled)
    settings = source.model_dump(exclude={"kind", "test_share", "sampled_share", "names"})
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


def table_rows(source: Columns, table: datasets.Table) -> Sample:
    data = table.dataset(source.features, source.label, source.classes or None)
    names, y = data.encoded()
    numeric = [at for at in range(len(source.features)) if at not in data.categorical]
    factors = {source.features[at]: pd.factorize(data.X[:, at], sort=True) for at in data.categorical}
    features = tuple(source.features[at] for at in numeric)
    units = {name[name.rfind("(") :] if name.endswith(")") else name for name in features}
    if data.y.dtype.kind != "O":  # a bare number would be lost in a sentence full of numbers
        names = tuple(f"{source.label} {name}" for name in names)
    return Sample(
        X=data.X[:, numeric].astype(float) if data.categorical else data.X,
        y=y,
        ids=np.arange(len(y)),
        is_test=datasets.split(y, source.test_share, source.seed),
        codes=np.array([codes for codes, _ in factors.values()], np.intp).reshape(len(factors), len(y)).T,
        classes=names,
        styles=tuple(range(len(names))),
        features=features,
        categories={name: tuple(map(str, values)) for name, (_, values) in factors.items()},
        same_units=len(units) == 1,
        notes=data.notes,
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


def on_axes(rows: Sample, projection: int) -> Sample:
    """The rows with at most three features: Fisher's first `projection` directions, or the first columns."""
    if projection and rows.dimensions:
        fisher = FisherDiscriminant().fit(rows.X[~rows.is_test], rows.y[~rows.is_test])
        X = fisher.transform(rows.X)[:, :projection]
        note = f"The axes are Fisher's projection of {rows.dimensions} columns, found on the training rows."
        if X.shape[1] < projection:
            note += f" These classes and columns give only {X.shape[1]}."
        names = tuple(f"discriminant {index + 1}" for index in range(X.shape[1]))
        notes = (note, *fisher.notes_, *rows.notes)
        return replace(rows, X=X, features=names, same_units=False, notes=notes)
    if rows.dimensions > 3:
        note = f"This is a refit on the first 3 of the {rows.dimensions} chosen columns, not a projection."
        return replace(rows, X=rows.X[:, :3], features=rows.features[:3], notes=(note, *rows.notes))
    return rows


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
    X = np.vstack([rows.X, np.zeros((len(added), rows.dimensions))])
    y = np.concatenate([rows.y, np.zeros(len(added), np.intp)])
    touched = np.flatnonzero(np.isin(ids, [row[0] for row in fitting]))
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
        codes=np.vstack([rows.codes, np.tile(commonest_codes(rows), (len(added), 1))]),
    )
    return enlarged.take(~np.isin(ids, edits.removed))


def with_points(rows: Sample, X: Floats, y: Indices) -> Sample:
    """The rows and then these training points, which take the commonest value of any text column."""
    return replace(
        rows,
        X=np.vstack([rows.X, X]),
        y=np.concatenate([rows.y, y]),
        ids=np.concatenate([rows.ids, rows.ids.min(initial=0) - 1 - np.arange(len(y))]),
        is_test=np.concatenate([rows.is_test, np.zeros(len(y), bool)]),
        codes=np.vstack([rows.codes, np.tile(commonest_codes(rows), (len(y), 1))]),
    )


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
