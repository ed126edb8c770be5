"""From the bytes of a file to a Table."""

import csv
import io
from dataclasses import replace

import chardet

from ..limits import MAX_BYTES, DataError
from .arff import arff_as_csv, is_arff
from .delimited import read_delimited
from .separators import SEPARATORS
from .table import Table
from .wording import quoted
from .workbook import read_sheet

_JUDGED_BYTES = 2**21
_ENCODINGS = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
)
_OTHER_FORMATS: dict[bytes | tuple[bytes, ...], str] = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (.xls) or one with a password",
    b"%PDF": "a PDF document",
    b"\x1f\x8b": "a compressed file",
    b"{\\rtf": "a rich-text document",
    (b"[{", b"[\n", b"[\r", b"[[", b'{"', b"{\n", b"{\r"): "a JSON file",
    (b"<?xml", b"<!DOCTYPE", b"<!doctype", b"<html"): "a web page or XML file",
}


def read_table(
    data: bytes,
    filename: str,
    *,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Read delimited text, ARFF or an .xlsx workbook, told apart by content. An option left None is guessed.

    The separator " " means any run of white space. Whatever cannot be read raises DataError.
    """
    if len(data) > MAX_BYTES:
        raise DataError(
            f"{quoted(filename)} is larger than {MAX_BYTES >> 20} MB. Save fewer rows or columns."
        )
    if separator not in (None, *SEPARATORS):
        raise DataError(f"Cells can be separated by {', '.join(SEPARATORS.values())}.")
    if decimal not in (None, ".", ","):
        raise DataError("The decimal mark must be a point or a comma.")
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise DataError(f"{quoted(filename)} is {kind}. Save the table as .xlsx or CSV.")
    try:
        if data.startswith(b"PK\x03\x04"):
            found = read_sheet(data, sheet, decimal or ".")
            try:
                table = read_delimited(found.text, header, "\t", decimal)
            except DataError as error:
                error.sheets, error.sheet = found.all_names, found.name
                raise
            notes = (f"Read the sheet {quoted(found.name)}.",) * (len(found.all_names) > 1) + table.notes
            return replace(table, notes=notes, separator=None, sheets=found.all_names, sheet=found.name)
        text, notes = _text(data, filename)
        if is_arff(text):
            table = read_delimited(arff_as_csv(text), True, ",", ".")
        else:
            table = read_delimited(text, header, separator, decimal)
        return replace(table, notes=notes + table.notes)
    except csv.Error as error:
        raise DataError(
            f'{quoted(filename)} has a cell too long for a table. Look for a quotation mark (") never closed.'
        ) from error


def _text(data: bytes, filename: str) -> tuple[str, tuple[str, ...]]:
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=_JUDGED_BYTES)["encoding"]
    text = data.decode("utf-8" if encoding in (None, "ascii") else encoding, errors="replace")
    if encoding is None or "\0" in text:
        raise DataError(
            f"{quoted(filename)} is not a text file or a workbook. Save the table as .xlsx or CSV."
        )
    if not text or text.isspace():
        raise DataError(f"{quoted(filename)} is empty.")
    text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    if "\ufffd" in text:
        return text, ("Some letters could not be read, and show as �. Save the file as CSV UTF-8.",)
    note = f"The text was read as {encoding}. If letters look wrong, save the file as CSV UTF-8."
    return text, (note,) if encoding.startswith("Windows") else ()
