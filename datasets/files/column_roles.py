"""Guessing what a column is for: naming rows, labelling them, or neither."""

import re

import numpy as np
import pandas as pd

from ..limits import MAX_CLASSES
from .cells import DATE

LABEL_NAME = re.compile(
    r"(.*[ _.])?(labels?|class|classes|target|species|outcome|diagnosis|cultivar|variety|survived)"
    r"([ _.]?(id|name|label))?",
    re.IGNORECASE,
)
_WEAK_LABEL_NAME = re.compile(r"y|category|group|type|response|result", re.IGNORECASE)
_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid)|row[ _.]?names?|unnamed: [\d.]+"
    r"|(row|sample|case|record|serial|subject|student|patient)( code)?[ _.]?(number|num|no\.?|nr))"
    r"|.*[a-z]I[dD]"
)
_COUNTER_NAME = re.compile(r"#|n[or]\.?|num(ber)?|index|idx|row|obs|case|sample|subject|", re.IGNORECASE)
_COORDINATE_NAME = re.compile(r"[xyz][_.]?\d?|[XYZ][_.]?\d")
# In fewer rows than this, 1, 2, 3… is more likely a typed exercise than row numbers.
_SHORTEST_COUNTER = 10
_JUDGED_ROWS = 2_000


def why_not_a_feature(column: pd.Series, name: str, has_header: bool, width: int) -> str | None:
    """What the column holds if it only tells rows apart. `name` is as in the file, so it may be empty."""
    head = column.iloc[:_JUDGED_ROWS].dropna()
    distinct = head.nunique()
    all_differ = distinct == len(head)
    if LABEL_NAME.fullmatch(name) and distinct <= MAX_CLASSES:
        return None
    if _ID_NAME.fullmatch(name) and (is_text(column) or is_whole(head)):
        return "ids"
    if is_text(column):
        if distinct and sum(bool(DATE.fullmatch(cell)) for cell in head.unique()) > 0.8 * distinct:
            return "dates"
        many = distinct > MAX_CLASSES and 2 * distinct > len(head)
        return "names or free text" if many or (all_differ and distinct > 5) else None
    if width < 3 or not all_differ or not is_whole(head):
        return None
    if has_header and _COUNTER_NAME.fullmatch(name):
        return "row numbers"
    counts_up = len(head) >= _SHORTEST_COUNTER and (np.diff(head) == 1).mean() > 0.9
    return "row numbers" if counts_up and not _COORDINATE_NAME.fullmatch(name) else None


def likeliest_label(frame: pd.DataFrame) -> str:
    """A column of few values that is named like a label, or else stands last or first."""
    head = frame.iloc[:: len(frame) // _JUDGED_ROWS + 1]
    names = list(frame.columns)

    def rank(name: str) -> tuple[int, ...]:
        column = head[name].dropna()
        distinct, text = column.nunique(), is_text(column)
        repeats = text or 2 * distinct <= len(column)
        is_coordinate = name.casefold() == "y" and "x" in map(str.casefold, names) and name != names[-1]
        return (
            distinct <= MAX_CLASSES and (text or is_whole(column) or 4 * distinct <= len(column)),
            bool(LABEL_NAME.fullmatch(name)),
            distinct > 1 or frame[name].nunique() > 1,
            bool(_WEAK_LABEL_NAME.fullmatch(name)) and repeats and not is_coordinate,
            distinct < len(column) and 2 * len(column) > len(head) and name.casefold() != "year",
            name == names[-1] and repeats and (text or distinct <= 11),
            name == names[0] and text,
            text,
            name in (names[0], names[-1]),
            -distinct,
        )

    return str(max(reversed(names), key=rank))


def is_text(column: pd.Series) -> bool:
    return not pd.api.types.is_numeric_dtype(column)


def is_whole(column: pd.Series) -> bool:
    return bool(((column.abs() < 2**63) & (column == column.round())).all())
