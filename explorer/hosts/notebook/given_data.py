"""The user's arrays or DataFrame as a table of the engine's, and the engine's rows as the user's again."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from datasets import MAX_CLASSES, PlainTable
from datasets.dataset import class_name
from explorer.evaluation.sample import Floats
from explorer.evaluation.table_rows import table_rows
from explorer.evaluation.upload import Reading, Upload
from explorer.scene.sources import Uploaded

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
Categories = Sequence[tuple[str, Sequence[str]]]  # each text column's name and values


@dataclass(frozen=True)
class UserTerms:
    """The user's own names for columns and labels, by the engine's."""

    columns: Mapping[str, Any] = field(default_factory=dict)  # in the order given
    labels: Mapping[str, Any] = field(default_factory=dict)
    is_frame: bool = False

    def X(self, values: Floats, numbers: Sequence[str], categories: Categories) -> Any:
        """A copy of numbers followed by codes. While the columns are all theirs, it is as they gave it."""
        names = [*numbers, *(name for name, _ in categories)]
        columns: dict[str, NDArray[Any]] = dict(zip(names, values.T, strict=False))
        for name, texts in categories if values.shape[1] == len(names) else ():
            columns[name] = np.array(texts, object)[columns[name].astype(int)]
        order = self.columns if self.columns.keys() == columns.keys() else columns
        if self.is_frame:
            return pd.DataFrame({self.columns.get(name, name): columns[name] for name in order})
        return np.column_stack([columns[name] for name in order])

    def y(self, classes: Sequence[str]) -> NDArray[Any]:
        """The label of each class."""
        for labels in (self.labels, {f"class {k}": k for k in range(MAX_CLASSES)}):
            if all(name in labels for name in classes):
                return np.array([labels[name] for name in classes])
        return np.array(classes)


def read_given(X: Any, y: Any) -> tuple[Upload, Uploaded, UserTerms]:
    """Raises `ValueError` with what to change."""
    if X is None or y is None:
        raise ValueError("Give both X and y, or neither for a blank sheet.")
    frame, is_frame = _as_frame(X)
    if isinstance(y, str):
        if y not in frame:
            raise ValueError(f"X has no column {y!r}.")
        frame, y = frame.drop(columns=y), frame[y]
    if np.shape(y) not in ((len(frame),), (len(frame), 1)):
        raise ValueError(f"X has {len(frame):,} rows, so y needs as many labels. Its shape is {np.shape(y)}.")
    columns = {str(name): name for name in frame.columns}
    if len(columns) != frame.shape[1] or not columns:
        raise ValueError("X needs at least one column, and no two with the same name.")
    label = next(name for name in ("class", "label", "y", secrets.token_hex(2)) if name not in columns)
    labels = pd.Series(np.ravel(np.asarray(y, object)))
    cells = {name: _cells(frame[own]) for name, own in columns.items()} | {label: _cells(labels)}
    table = PlainTable.of(cells, label)
    digest, numeric = secrets.token_hex(10), len(set(table.numeric_columns) - {label})
    source = Uploaded(
        digest=digest, label=label, features=tuple(columns), test_share=0,
        axes=2 if numeric > 3 else 3, sliced=True, one_hot=True,
    )  # fmt: skip
    own = {class_name(cell): own for cell, own in zip(cells[label], labels, strict=True) if cell is not None}
    shown = table_rows(source, table).classes
    named = {name: own[name if name in own else name.removeprefix(f"{label} ")] for name in shown}
    return Upload("X", b"", Reading(), table, digest), source, UserTerms(columns, named, is_frame)


def _as_frame(X: Any) -> tuple[pd.DataFrame, bool]:
    if isinstance(X, pd.DataFrame | pd.Series):
        return pd.DataFrame(X), True
    values = X.toarray() if hasattr(X, "toarray") else X
    if np.ndim(values) not in (1, 2):
        raise ValueError(f"X needs a row for each point. Its shape is {np.shape(values)}.")
    frame = pd.DataFrame(values if isinstance(values, list) else np.asarray(values))
    return frame.rename(columns=lambda at: f"x{at + 1}".translate(SUBSCRIPTS)), False


def _cells(column: "pd.Series[Any]") -> list[object]:
    column = column.astype(object).infer_objects()
    is_numeric = pd.api.types.is_numeric_dtype(column)
    values = column.astype(float).tolist() if is_numeric else [str(value) for value in column]
    is_missing = ~np.isfinite(values) if is_numeric else column.isna()
    return [None if missing else value for value, missing in zip(values, is_missing, strict=True)]
