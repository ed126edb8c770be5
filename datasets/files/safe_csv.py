"""Tables for download."""

import re

import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_SIGNED_NUMBER = re.compile(r"[+-](\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


def spreadsheet_safe(frame: pd.DataFrame, header: bool = True) -> bytes:
    """CSV in which an apostrophe keeps text such as =1+1 from running as a formula.

    To write a long table in pieces, give `header=False` for all but the first, and join the bytes.
    """
    safe = frame.set_axis(range(frame.shape[1]), axis="columns")
    for position in safe.select_dtypes(exclude=["number", "bool"]):
        safe[position] = safe[position].map(_as_text)
    if not header:
        return safe.to_csv(index=False, header=False, lineterminator="\r\n").encode()
    names = [str(_as_text(name)) for name in frame.columns]
    # Excel needs the byte-order mark to read UTF-8.
    return safe.to_csv(index=False, header=names, lineterminator="\r\n").encode("utf-8-sig")


def _as_text(cell: object) -> object:
    if isinstance(cell, str) and _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell
