"""From parsed cells to a Table: each column gets a name, a type and a role."""

from collections.abc import Sequence
from itertools import chain, repeat

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..limits import DataError
from ..wording import LABELS_ELSEWHERE, quoted
from .column_roles import why_not_a_feature
from .column_types import Column, declared_categories, tidy
from .declarations import Declared
from .names import distinct_name, printable, shortening_note
from .table import Table


def assemble(
    raw: pd.DataFrame, names: Sequence[str] | None, decimal: str | None, guessed: str, declared: Declared
) -> Table:
    """`raw` is indexed by line. `names` is None with no header, and `decimal` if it is only `guessed`."""
    columns: dict[str, Column] = {}
    identifiers: dict[str, str] = {}
    label = None
    for at, written in zip(range(raw.shape[1]), chain(names or (), repeat("")), strict=False):
        given = printable(written)
        name = distinct_name(given or f"column {len(columns) + 1}", columns)
        if at in declared.categories:
            column = declared_categories(raw[at], name, declared.categories[at])
        else:
            column = tidy(raw[at], name, decimal or guessed, decimal is None)
        if not name.startswith(given):
            column.notes.append(shortening_note(name))
        if not column.values.notna().any():
            continue
        is_first = not columns
        has_header = names is not None and (bool(given) or is_first)
        columns[name] = column
        if at == declared.label:
            label = name
        elif what := declared.set_aside.get(at) or why_not_a_feature(
            column.values, given, has_header, raw.shape[1], is_first=is_first, is_mistyped=column.mistyped
        ):
            identifiers[name] = what

    notes = [f"{quoted(name)} holds {what}, so it is not a feature." for name, what in identifiers.items()]
    for name, column in columns.items():
        if name not in identifiers:
            notes += (
                [f"{column.not_numeric} Correct it to use that column."] if column.damaged else column.notes
            )
    frame = pd.DataFrame({name: column.values for name, column in columns.items()}, copy=False)
    frame, mark = frame.reset_index(drop=True), decimal or guessed
    return Table(frame, tuple(notes), names is not None, None, mark, columns, identifiers, _label=label)


def from_arrays(columns: Sequence[tuple[str, NDArray[np.generic]]], declared: Declared) -> Table:
    raw = pd.DataFrame({at: _native(values) for at, (_, values) in enumerate(columns)}, copy=False)
    raw.index += 1
    names = [name for name, _ in columns]
    return assemble(raw, names if any(names) else None, None, ".", declared)


def check_two_columns(table: Table) -> Table:
    if table.frame.shape[1] < 2:
        raise DataError(
            f"The table needs at least two columns with values: a feature and a label. {LABELS_ELSEWHERE}"
        )
    return table


def _native(values: NDArray[np.generic]) -> NDArray[np.generic]:
    """pandas takes neither bytes, nor half precision, nor another machine's byte order."""
    if values.dtype.kind == "S":
        return np.char.decode(values.astype(np.bytes_), errors="replace")
    return values.astype(object if values.dtype.kind in "UO" else float, copy=False)
