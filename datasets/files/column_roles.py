"""Guessing what a column is for: naming rows, labelling them, or neither."""

import re

import numpy as np
import pandas as pd

from ..dataset import class_name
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
_SMALLEST_ID = 100_000
_FLAG_NAME = re.compile(r"(?:i[sn][ _.]?)?(?:(test|holdout)|train)(?:ing)?(?:[ _.]?(?:set|flag|row))?", re.I)
_NO, _YES = {"0", "f", "false", "n", "no"}, {"1", "t", "true", "y", "yes"}
_TRAINING, _TEST = {"train", "training"}, {"test", "testing", "holdout"}
_VALIDATION = {"val", "valid", "validation", "dev"}


def why_not_a_feature(
    column: pd.Series,
    name: str,
    has_header: bool,
    width: int,
    *,
    is_first: bool = False,
    is_mistyped: bool = False,
) -> str | None:
    """What the column holds if it only tells rows apart. `name` is as in the file, so it may be empty."""
    head = column.iloc[:_JUDGED_ROWS].dropna()
    distinct = head.nunique()
    all_differ = distinct == len(head)
    if LABEL_NAME.fullmatch(name) and distinct <= MAX_CLASSES:
        return None
    if _ID_NAME.fullmatch(name) and (is_text(column) or is_whole(head)):
        return "ids"
    if name.casefold() != "test" and values_for_testing(column, name):  # a medical test may be the label
        return "a split into training and test rows"
    if is_mistyped:
        return None
    if is_text(column):
        if distinct and sum(bool(DATE.fullmatch(cell)) for cell in head.unique()) > 0.8 * distinct:
            return "dates"
        many = distinct > MAX_CLASSES and 2 * distinct > len(head)
        return "names or free text" if many or (all_differ and distinct > 5) else None
    if not is_whole(head):
        return None
    if has_header and _COUNTER_NAME.fullmatch(name) and (width > 2 or not name):
        return "row numbers" if all_differ or _counts_within_groups(column) else None
    if width < 3:
        return None
    if is_first and not name and _are_long_ids(head):
        return "ids"
    if not all_differ:
        return None
    counts_up = len(head) >= _SHORTEST_COUNTER and (np.diff(head) == 1).mean() > 0.9
    return "row numbers" if counts_up and not _COORDINATE_NAME.fullmatch(name) else None


def _counts_within_groups(column: pd.Series) -> bool:
    """Whether the values are 1, 2, 3… once for each of a few classes, in any order."""
    values, counts = np.unique(column.dropna(), return_counts=True)
    is_run = len(values) > 2 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())
    tapers = bool((np.diff(counts) <= 0).all())
    return is_run and tapers and bool(counts[0] == counts[1] <= min(len(values), MAX_CLASSES))


def _are_long_ids(head: pd.Series) -> bool:
    """Large numbers that hardly repeat, and are not rounded as prices are."""
    is_large = len(head) > 3 and head.min() >= 0 and head.median() >= _SMALLEST_ID
    return bool(is_large and head.nunique() > 0.8 * len(head) and (head % 10 == 0).mean() < 0.6)


def values_for_testing(column: pd.Series, name: str) -> list[object]:
    """The values that mark test rows, if the column is a flag such as `is_test`, or says train and test."""
    flag = _FLAG_NAME.fullmatch(name)
    if not (flag or is_text(column)) or column.iloc[:_JUDGED_ROWS].nunique() > 3:
        return []
    if len(distinct := column.dropna().unique()) > 3:
        return []
    spelled = {class_name(value).casefold(): value for value in distinct.tolist()}
    words = set(spelled)
    if words & _TRAINING and words <= _TRAINING | _TEST | _VALIDATION:
        return [spelled[word] for word in words & _TEST or words & _VALIDATION]
    if flag and len(words) == 2 and words & _YES and words & _NO:
        return [spelled[word] for word in words & (_YES if flag[1] else _NO)]
    return []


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
