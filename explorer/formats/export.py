"""The numbers behind a picture, for other programs."""

import codecs
import csv
import io
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from classifiers.core.interruption import checkpoint
from datasets import DataError
from datasets.spreadsheet import as_text
from explorer.evaluation.fitted import Fitted, with_probabilities
from explorer.evaluation.sample import Sample
from explorer.picture.picture import Picture, Table

Column = tuple[str, NDArray[Any]]

MAX_CSV_BYTES = 300 * 2**20
_CELLS_AT_ONCE = 200_000
_JUDGED_ROWS = 200
_NUMBER = re.compile(r"−?[0-9,]+(\.[0-9]+)?(e−?[0-9]+)?")
_FEW_ROWS = 5_000  # even 1,000 columns of them stay under the limit


def predictions_csv(picture: Picture) -> bytes:
    """Every row, with what each of the picture's models decides for it. Raises `DataError` if too large."""
    if refusal := csv_refusal(picture):
        raise DataError(refusal)
    rows = picture.models[0].sample
    names = [name for name, _ in _columns(picture, rows.take(np.arange(min(len(rows), 1))))]
    file, step = io.BytesIO(), max(_CELLS_AT_ONCE // len(names), 1)
    file.write(codecs.BOM_UTF8 + _lines([[as_text(name)] for name in names]))  # Excel needs the mark
    for start in range(0, len(rows), step):
        checkpoint()
        file.write(_rows_as_csv(picture, rows.take(np.arange(start, min(start + step, len(rows))))))
    return file.getvalue()


def csv_refusal(picture: Picture) -> str | None:
    """Why there is no CSV, if its size, judged from a few rows, would be over the limit."""
    rows = picture.models[0].sample
    if len(rows) <= _FEW_ROWS:
        return None
    judged = rows.take(np.linspace(0, len(rows) - 1, _JUDGED_ROWS).astype(np.intp))
    size = len(_rows_as_csv(picture, judged)) * len(rows) // _JUDGED_ROWS
    if size <= MAX_CSV_BYTES:
        return None
    return (
        f"The CSV would take about {size >> 20:,} MB, and the most is {MAX_CSV_BYTES >> 20} MB. Choose fewer "
        "classes or columns, or make the predictions with the Python script."
    )


def _rows_as_csv(picture: Picture, rows: Sample) -> bytes:
    return _lines([_cells(values) for _, values in _columns(picture, rows)])


def _cells(values: NDArray[Any]) -> list[object]:
    if values.dtype.kind == "f":
        return list(np.where(np.isnan(values), np.array(None), values))
    texts = values.tolist()
    safe = {text: as_text(text) for text in set(texts)}
    return [safe[text] for text in texts]


def _lines(columns: list[list[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(zip(*columns, strict=True))
    return text.getvalue().encode()


def _columns(picture: Picture, rows: Sample) -> list[Column]:
    columns = _data_columns(rows)
    for fitted in picture.models if len(rows) else ():
        prefix = f"{fitted.title}: " if len(picture.models) > 1 else ""
        columns += [(prefix + name, values) for name, values in _model_columns(fitted, rows)]
    return columns


def _data_columns(rows: Sample) -> list[Column]:
    columns: list[Column] = list(zip(rows.number_names, rows.numbers.T, strict=True))
    for (name, values), codes in zip(rows.categories.items(), rows.codes.T, strict=True):
        columns.append((name, np.array(values, dtype=object)[codes]))
    classes = np.array(rows.classes, dtype=object)[rows.y]
    return [*columns, ("class", classes), ("set", np.where(rows.is_test, "test", "train"))]


def _model_columns(fitted: Fitted, rows: Sample) -> list[Column]:
    (predicted, rejected), X = fitted.decide(rows), fitted.inputs(rows)
    if fitted.probabilistic:
        quantity, values = "probability", with_probabilities(fitted.full_model).predict_proba(X)
    else:
        quantity, values = "score", fitted.full_model.class_scores(X)
    return [
        ("predicted", np.where(rejected, "rejected", np.array(rows.classes, dtype=object)[predicted])),
        *((f"{quantity} of {name}", each) for name, each in zip(rows.classes, values.T, strict=True)),
    ]


def steps_csv(table: Table) -> bytes:
    """With the minus signs and ungrouped digits that other programs read as numbers."""

    def cell(text: str) -> object:
        return as_text(text.replace("−", "-").replace(",", "") if _NUMBER.fullmatch(text) else text)

    rows = ([cell(str(each)) for each in row] for row in (table.header, *table.rows))
    return codecs.BOM_UTF8 + _lines([list(column) for column in zip(*rows, strict=True)])
