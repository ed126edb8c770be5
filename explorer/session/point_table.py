"""The points as a table, and changes to that table as the same actions that gestures give."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from explorer.evaluation.data import Data
from explorer.evaluation.sample import AXIS_SYMBOLS

from .actions import Action, Add, Erase, Move, Relabel

CLASS = "class"


def point_table(data: Data) -> pd.DataFrame:
    rows = data.sample.take(data.shown)
    table = pd.DataFrame(rows.X, columns=list(AXIS_SYMBOLS[: rows.dimensions]))
    return table.assign(**{CLASS: pd.Series(np.array(rows.classes)[rows.y], dtype=str)})


def table_actions(data: Data, changes: Mapping[str, Any]) -> Iterator[Action]:
    """`changes` has the cells edited in each row, the rows added, and the positions of rows deleted."""
    rows, axes, names = data.sample.take(data.shown), AXIS_SYMBOLS[: data.dimensions], data.unedited.classes
    for position, cells in changes["edited_rows"].items():
        row_id, old = int(rows.ids[int(position)]), rows.X[int(position)].tolist()
        new = [x if cells.get(axis) is None else cells[axis] for axis, x in zip(axes, old, strict=True)]
        if new != old:
            yield Move(id=row_id, to=tuple(new), typed=True)
        if cells.get(CLASS) in names:
            yield Relabel(ids=(row_id,), label=names.index(cells[CLASS]))
    for cells in changes["added_rows"]:
        if is_complete(data, cells):
            yield Add(at=(tuple(cells[axis] for axis in axes),), label=names.index(cells[CLASS]), typed=True)
    if changes["deleted_rows"]:
        yield Erase(ids=tuple(rows.ids[changes["deleted_rows"]].tolist()))


def is_complete(data: Data, cells: Mapping[str, Any]) -> bool:
    return all(cells.get(name) is not None for name in (*AXIS_SYMBOLS[: data.dimensions], CLASS))
