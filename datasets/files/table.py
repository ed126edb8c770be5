"""A table that has been read, and the choice of features and label from it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..dataset import Dataset, class_name
from ..limits import MAX_CLASSES, DataError
from .column_roles import is_text, is_whole, likeliest_label, values_for_testing
from .column_types import Column
from .wording import LABELS_ELSEWHERE, counted, quoted

_INTEGER = re.compile(r"[+-]?(0|[1-9][0-9]{0,14})")


@dataclass(frozen=True, eq=False)
class Table:
    """`frame` has every column of the file, as numbers or categories. `notes` say what was assumed."""

    frame: pd.DataFrame
    notes: tuple[str, ...]
    header: bool
    separator: str | None  # None unless the file is delimited text
    decimal: str
    _columns: Mapping[str, Column]
    _identifiers: Mapping[str, str]  # row numbers, ids and dates, each with which of those it is
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    _label: str | None = None  # if the file says which it is

    @property
    def numeric_columns(self) -> list[str]:
        return [name for name in self._usable if not is_text(self.frame[name])]

    @property
    def text_columns(self) -> list[str]:
        return [
            name for name in self._usable if is_text(self.frame[name]) and not self._columns[name].damaged
        ]

    @cached_property
    def split_columns(self) -> list[str]:
        """Columns that say which rows are for testing, such as `is_test`."""
        return [name for name in self._columns if values_for_testing(self.frame[name], name)]

    def guess_label(self) -> str:
        return self._label or self._likeliest_label

    def why_not_numeric(self, column: str) -> str | None:
        """Why the column is not among `numeric_columns`, or None if it is."""
        reason = self._column(column).not_numeric
        if column in self._identifiers:
            return f"{quoted(column)} holds {self._identifiers[column]}, not measurements."
        return reason

    def classes(self, label: str) -> list[str]:
        """The names of the label's classes, in the order of `Dataset.encoded`."""
        return [class_name(value) for value in self._class_values(label)]

    def dataset(
        self,
        features: Sequence[str] | None = None,
        label: str | None = None,
        classes: Sequence[object] | None = None,
        split: str | None = None,
    ) -> Dataset:
        """The rows of these classes that have all the chosen values. What is left out is guessed.

        `split` is one of `split_columns`, and gives the result its `is_test`.
        """
        label = self.guess_label() if label is None else label
        values = self._class_values(label)
        notes = []
        if features is None:
            features = self._default_features(label, split)
            notes += [
                f"{column.not_numeric} That column was left out."
                for name, column in self._columns.items()
                if column.damaged and name != label and name not in self._identifiers
            ]
        self._check_features(features, label)
        if split is not None and (split not in self.split_columns or split in (*features, label)):
            raise DataError(
                f"{quoted(split)} cannot give the split. That takes a column that marks the test rows, and "
                "is neither a feature nor the label."
            )
        labels = self._label_column(label)

        wanted = np.ones(len(self.frame), dtype=bool)
        if classes is not None:
            names = {class_name(name) for name in classes}
            if unknown := names - set(map(class_name, values)):
                raise DataError(f"{quoted(label)} has no class {quoted(min(unknown))}.")
            wanted = labels.isin([value for value in values if class_name(value) in names]).to_numpy()
        chosen = [*features, label] if split is None else [*features, label, split]
        present = {name: _present(self.frame[name]) for name in chosen}
        kept = wanted & np.logical_and.reduce(list(present.values()))
        gaps = ", ".join(quoted(name) for name, rows in present.items() if (wanted & ~rows).any())
        if not kept.any():
            raise DataError(
                f"Every row misses a value in one of {gaps}. Choose other columns."
                if gaps
                else "Choose at least one class."
            )
        if dropped := int(wanted.sum() - kept.sum()):
            notes.append(f"Left out {counted(dropped, 'row')} with a missing or infinite value in {gaps}.")
        notes += [note for name in present for note in self._columns[name].notes]

        categorical = tuple(at for at, name in enumerate(features) if is_text(self.frame[name]))
        X = np.empty((int(kept.sum()), len(features)), dtype=object if categorical else float)
        for at, name in enumerate(features):
            X[:, at] = self.frame[name].to_numpy(dtype=object if at in categorical else float)[kept]
        is_test = None
        if split is not None:
            is_test = self.frame[split].isin(values_for_testing(self.frame[split], split)).to_numpy()[kept]
        return Dataset(X, _labels(labels[kept]), tuple(features), categorical, tuple(notes), is_test)

    @property
    def _usable(self) -> list[str]:
        return [name for name in self.frame.columns if name not in self._identifiers]

    @cached_property
    def _likeliest_label(self) -> str:
        return likeliest_label(self.frame[self._usable] if self._usable else self.frame)

    def _column(self, name: str) -> Column:
        if name not in self._columns:
            raise DataError(f"The table has no column {quoted(name)}.")
        return self._columns[name]

    def _label_column(self, label: str) -> pd.Series:
        """Declared categories such as −1, 2 and 10 are numbers as classes, so that they sort as numbers."""
        self._column(label)
        column = self.frame[label]
        if isinstance(column.dtype, pd.CategoricalDtype):
            names = column.cat.categories
            if all(map(_INTEGER.fullmatch, names)) and len(set(map(int, names))) == len(names):
                return column.cat.rename_categories(int).astype(float)
        return column

    def _class_values(self, label: str) -> list[Any]:
        column = self._label_column(label)
        values = column[_present(column)].drop_duplicates()
        if len(values) > MAX_CLASSES:
            raise DataError(
                f"{quoted(label)} has {len(values):,} different values, so it holds measurements or names "
                f"rather than classes. Choose a label with at most {MAX_CLASSES} values."
            )
        return sorted(_labels(values).tolist())

    def _default_features(self, label: str, split: str | None) -> list[str]:
        for names in (self.numeric_columns, self.text_columns):
            if features := [name for name in names if name not in (label, split)]:
                return features
        reasons = [self.why_not_numeric(name) or "" for name in self._columns if name != label]
        cause = f"The table has no features, only the label {quoted(label)}."
        raise DataError(" ".join([cause, *filter(None, reasons[:3]), LABELS_ELSEWHERE]))

    def _check_features(self, features: Sequence[str], label: str) -> None:
        if not features:
            raise DataError("Choose at least one feature.")
        if label in features:
            raise DataError(f"{quoted(label)} cannot be both the label and a feature.")
        for name in features:
            if (column := self._column(name)).damaged:
                raise DataError(f"{column.not_numeric} Correct or empty that cell.")


def _present(column: pd.Series) -> NDArray[np.bool_]:
    return np.asarray(column.notna() if is_text(column) else np.isfinite(column))


def _labels(column: pd.Series) -> NDArray[Any]:
    if is_text(column):
        return column.to_numpy(dtype=object)
    return column.to_numpy(dtype=np.int64 if is_whole(column) else float)
