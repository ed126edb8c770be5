"""Tables for download."""

import pandas as pd

from ..spreadsheet import as_text


def spreadsheet_safe(frame: pd.DataFrame, header: bool = True) -> bytes:
    """CSV in which an apostrophe keeps text such as =1+1 from running as a formula.

    To write a long table in pieces, give `header=False` for all but the first, and join the bytes.
    """
    safe = frame.set_axis(range(frame.shape[1]), axis="columns")
    for position in safe.select_dtypes(exclude=["number", "bool"]):
        safe[position] = safe[position].map(as_text)
    if not header:
        return safe.to_csv(index=False, header=False, lineterminator="\r\n").encode()
    names = [str(as_text(name)) for name in frame.columns]
    # Excel needs the byte-order mark to read UTF-8.
    return safe.to_csv(index=False, header=names, lineterminator="\r\n").encode("utf-8-sig")
