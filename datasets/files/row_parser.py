"""Handing the rows of a table to pandas, and catching those that it would let through misread."""

import io
import warnings
from itertools import chain
from typing import Any

import pandas as pd

from ..limits import MAX_BYTES, MAX_CLASSES, MAX_ROWS, DataError, check_size
from ..wording import counted, quoted
from .cells import MISSING_NUMBER
from .layout import Layout
from .separators import SEPARATORS, filled, join_rows, split_line, split_lines

_PIECE = 2**16
_UNCLOSED = 'A quotation mark (") opens a cell and is never closed. Remove it or add its partner.'


class _Pieces(io.TextIOBase):
    """Text handed over a piece at a time. StringIO would first copy all of it, at four bytes a letter."""

    def __init__(self, text: str) -> None:
        pieces = (text[at : at + _PIECE] for at in range(0, len(text), _PIECE))
        # The empty first row keeps pandas from making an index out of a row that is too long.
        self._pieces = chain(["\n"], pieces)

    def read(self, size: int | None = -1, /) -> str:
        return next(self._pieces, "")


def parse(text: str, separator: str, decimal: str, layout: Layout) -> pd.DataFrame:
    """Every row that is not empty, indexed by its line in the file."""
    # Refuse before pandas makes a full row of every line, empty or not.
    lines = text.count("\n") + 1
    if lines > MAX_ROWS:
        check_size(rows=lines - 2 * text.count("\n\n"))
    if lines * layout.body.width > MAX_BYTES:
        raise DataError("Most lines of the file are empty or cut short. Delete them.")
    raw = _read_csv(text, separator, decimal, layout)
    if raw is None and text.count('"') % 2:
        raise DataError(_UNCLOSED)
    spans_lines = raw is None or len(raw) < lines
    if raw is None or _may_be_uneven(raw, text, separator, layout):
        raw = _read_csv(_evened(text, separator, layout), separator, decimal, layout)
    if raw is None:
        raise DataError(_UNCLOSED)
    if spans_lines:
        _check_quotes(raw, separator, layout)
    raw = raw.iloc[:, :-1]
    raw.index += layout.first_row
    empty = _blank(raw[0])
    if empty.any():
        raw = raw.drop(index=raw.index[empty][raw[empty].apply(_blank).all(axis="columns")])
    check_size(rows=len(raw))
    if raw.empty:
        raise DataError("The file has column names but no rows of data.")
    return raw


def _read_csv(text: str, separator: str, decimal: str, layout: Layout) -> pd.DataFrame | None:
    # One spare column takes trailing separators, and shows up cells that have no column.
    positions = range(layout.body.width + 1)
    missing: dict[Any, list[str]] = {at: sorted(MISSING_NUMBER) for at in layout.body.numeric}
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        try:
            raw = pd.read_csv(
                _Pieces(text),
                sep=r"\s+" if separator == " " and "\t" in text else separator,
                decimal=decimal,
                names=positions,
                dtype={at: _text_type(at, layout) for at in positions if at not in layout.body.numeric},
                na_values=missing,
                keep_default_na=False,
                skipinitialspace=" " in text,  # slower, so only where it can matter
                skip_blank_lines=False,
            )
        except pd.errors.ParserError:
            return None
    return raw.iloc[1:]


def _text_type(position: int, layout: Layout) -> str:
    """Categories are quick to read only where values repeat."""
    is_varied = position < layout.body.width and len(layout.body.columns[position]) > MAX_CLASSES
    return "str" if is_varied else "category"


def _blank(column: pd.Series) -> pd.Series:
    return column.isna() | (column == "")


def _needed_cells(layout: Layout) -> int:
    """Rows may stop early only where the first ones leave cells empty."""
    return max((at + 1 for at, cells in enumerate(layout.body.columns) if "" not in cells), default=0)


def _may_be_uneven(raw: pd.DataFrame, text: str, separator: str, layout: Layout) -> bool:
    """pandas pads a short row in silence, so look at the lines that end in a gap."""
    if (raw[layout.body.width] != "").any():
        return True
    needed = _needed_cells(layout)
    gaps = raw.index[_blank(raw[needed - 1])].tolist() if needed else []
    if not gaps:
        return False
    lines = text.split("\n")
    suspects = split_lines((lines[at - 1] for at in gaps), separator)
    return len(lines) != len(raw) or any(any(row) and len(row) < needed for row in suspects)


def _evened(text: str, separator: str, layout: Layout) -> str:
    """Check the length of every row, and drop surplus empty cells."""
    width, needed = layout.body.width, _needed_cells(layout)
    rows = []
    for line, row in enumerate(split_lines(text.split("\n"), separator), start=layout.first_row + 1):
        if any(row[width:]) and separator == "\t" and len(filled(row)) == width:
            row = filled(row)
        if any(row[width:]) or (any(row) and len(row) < needed):
            raise DataError(
                f"Line {line} has {counted(len(row), 'cell')} where the table has {width}: "
                f"{quoted(separator.join(row))}. Correct it, or put quotation marks around text that "
                f"contains {SEPARATORS[separator]}."
            )
        rows.append(row[:width])
    return join_rows(rows, separator)


def _check_quotes(raw: pd.DataFrame, separator: str, layout: Layout) -> None:
    """A stray quotation mark swallows the rows down to the next one."""
    for _, column in raw.select_dtypes(exclude="number").items():
        for cell in column.unique().tolist():
            if isinstance(cell, str) and "\n" in cell:
                row = split_line(cell.split("\n")[1], separator)
                if layout.body.numbers(row) and layout.body.is_clean(row):
                    raise DataError(f"{_UNCLOSED} It stands before {quoted(cell.splitlines()[0])}.")
