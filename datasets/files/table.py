"""A table that has been read from a file, with its pandas frame and how it was read."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ..column_cells import Cells
from ..dataset import class_name
from ..plain_table import ColumnFacts, PlainTable
from .column_roles import is_text, likeliest_label, values_for_testing
from .column_types import Column


@dataclass(frozen=True, eq=False)
class Table(PlainTable):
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
    def shape(self) -> tuple[int, int]:
        return self.frame.shape

    def guess_label(self) -> str:
        return self._label or self._likeliest_label

    @cached_property
    def _facts(self) -> Mapping[str, ColumnFacts]:
        return {
            name: ColumnFacts(
                is_text(self.frame[name]),
                tuple(column.notes),
                column.not_numeric,
                column.damaged,
                self._identifiers.get(name),
                tuple(sorted(map(class_name, values_for_testing(self.frame[name], name)))),
            )
            for name, column in self._columns.items()
        }

    def _cells(self, name: str) -> Cells:
        column = self.frame[name]
        if not is_text(column):
            return Cells(column.to_numpy())
        codes, distinct = pd.factorize(column)
        return Cells(codes, distinct.to_numpy(dtype=object))

    @property
    def _usable(self) -> list[str]:
        return [name for name in self.frame.columns if name not in self._identifiers]

    @cached_property
    def _likeliest_label(self) -> str:
        return likeliest_label(self.frame[self._usable] if self._usable else self.frame)
