"""A sheet of an Excel workbook, rewritten as tab-separated text so that it is read like any other file."""

import io
import warnings
import zipfile
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass

from ..limits import MAX_ROWS, MAX_UNPACKED_BYTES, DataError, check_size
from .separators import Row, filled, join_rows
from .wording import quoted

# Excel's own last row. A file that claims more would have empty rows made up for it without end.
_LAST_ROW = max(2**20, MAX_ROWS)


@dataclass(frozen=True)
class Sheet:
    name: str
    all_names: tuple[str, ...]
    text: str


def read_sheet(data: bytes, name: str | None, decimal: str) -> Sheet:
    """The named sheet, or else the first that holds a table. Numbers are written with this decimal mark."""
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles, which we ignore
            return _read_sheet(data, name, decimal)
    except DataError:
        raise
    except Exception as error:  # zipfile and openpyxl raise a dozen kinds for a damaged file
        raise DataError(
            "This is a zip archive or a damaged workbook, not a readable .xlsx file. Save the table as .xlsx "
            "or CSV."
        ) from error


def no_such_sheet(name: str, names: tuple[str, ...]) -> DataError:
    error = DataError(f"The file has no sheet {quoted(name)}, only {', '.join(map(quoted, names))}.")
    error.sheets = names
    return error


def _read_sheet(data: bytes, name: str | None, decimal: str) -> Sheet:
    import openpyxl  # slow to import, and most visitors never need it

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise DataError(
                f"The workbook unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB. Save the sheet as CSV."
            )
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
        names = tuple(sheet.title for sheet in book.worksheets)
        if name is not None and name not in names:
            raise no_such_sheet(name, names)
        best: tuple[int, str, list[Row]] = (-1, "", [])
        for title in names if name is None else [name]:
            sheet = book[title]
            sheet.reset_dimensions()  # some programs write wrong ones
            rows = _rows(sheet.iter_rows(values_only=True), decimal)
            size = sum(len(filled(row)) > 1 for row in rows)
            best = max(best, (size, title, rows), key=lambda found: found[0])
            if size > 5:  # fewer rows may be a cover sheet
                break
    _, title, rows = best
    width = max(map(len, rows), default=0)
    return Sheet(title, names, join_rows((row and row + [""] * (width - len(row)) for row in rows), "\t"))


def _rows(values: Iterable[tuple[object, ...]], decimal: str) -> list[Row]:
    rows: list[Row] = []
    for cells in values:
        end = max((at + 1 for at, cell in enumerate(cells) if cell is not None), default=0)
        check_size(columns=end, rows=len(rows) if len(rows) > _LAST_ROW else 0)
        rows.append([_spelled(cell, decimal) for cell in cells[:end]])
    return rows


def _spelled(cell: object, decimal: str) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        # Three decimals could pass for a thousands group, as in 1.234.
        return repr(cell).replace(".", decimal) + "0" * (repr(cell)[-4:-3] == "." and "e" not in repr(cell))
    return "" if cell is None else " ".join(str(cell).split())
