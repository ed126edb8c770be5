"""Turning a column that pandas left as text into numbers, or into tidy categories."""

import re
import unicodedata
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..dataset import Indices, class_name
from ..limits import MAX_NAME_LENGTH
from ..wording import quoted
from .cells import MISSING_NUMBER, MISSING_TEXT, is_number, number
from .names import distinct_name, printable, shortening_note

_CODE = re.compile(r"(?!(YES|NO|TRUE|FALSE|MALE|LOW|HIGH|PASS|FAIL)$)[A-Z]{2,5}")
_GROUPED = {".": re.compile(r"\d,\d{3}"), ",": re.compile(r"\d\.\d{3}")}
_LIKE_A_NUMBER = re.compile(r"[(\[<>~]*[-+]?\d")
_JUDGED_VALUES = 1_000


@dataclass(frozen=True)
class Column:
    values: pd.Series
    notes: list[str] = field(default_factory=list)
    not_numeric: str | None = None
    damaged: bool = False  # numbers with a few bad cells, which must not pass for categories
    mistyped: bool = False  # damaged in so few cells that it cannot be a column of codes or names


def tidy(raw: pd.Series, name: str, decimal: str, decimal_is_guess: bool) -> Column:
    """`raw` is indexed by line number. The work is done on distinct values, which are few in most text."""
    if raw.dtype.kind in "iuf":
        return Column(raw)
    if _is_free_text(raw):  # a million names are slow to tidy, and of no use to a classifier
        return Column(raw.mask(raw == ""), not_numeric=f"{quoted(name)} holds text.")
    codes, distinct = pd.factorize(raw, use_na_sentinel=False)
    cells = [_spelled(value, decimal) for value in distinct.tolist()]
    present = [at for at, cell in enumerate(cells) if cell not in MISSING_NUMBER]
    judged = present[:_JUDGED_VALUES]
    mostly_numbers = 2 * sum(is_number(cells[at]) for at in judged) > len(judged)
    if not present and len(set(cells) - MISSING_TEXT) < 2:
        return Column(pd.Series(np.nan, index=raw.index))

    failures = []
    for mark in [decimal, *({".", ","} - {decimal} if decimal_is_guess else ())] if mostly_numbers else []:
        numbers = np.array([number(cell, mark) for cell in cells], dtype=float)
        failures.append([at for at in present if np.isnan(numbers[at])])
        if not failures[-1]:
            return Column(
                pd.Series(numbers[codes], index=raw.index), _number_notes(cells, name, mark, decimal)
            )

    bad = min(failures, key=len, default=None) or [
        next((at for at in present if not is_number(cells[at])), 0)
    ]
    where = np.flatnonzero(np.isin(np.arange(len(cells)), bad)[codes])
    reason = (
        f"{quoted(name)} has {quoted(cells[bad[0]])} on line {raw.index[where[0]]}, which is not a number."
    )
    # Levels such as 2, 3, 4 and "5 or more" are categories.
    are_levels = len(present) <= 10 and len(where) > max(1, len(raw) / 20) and not is_number(cells[bad[0]])
    values, notes = _categories(cells, codes, name)
    column = pd.Series(values, index=raw.index)
    if mostly_numbers and not are_levels:
        return Column(column, notes, reason, damaged=True, mistyped=len(where) <= max(2, len(raw) / 10))
    are_classes = len(present) <= 10 and 2 * len(present) <= len(raw)  # such as "1st" and "2nd"
    if judged and not are_classes and all(_LIKE_A_NUMBER.match(cells[at]) for at in judged):  # "1.5 cm"
        return Column(column, [*notes, f"{reason} The column was read as text."], reason)
    return Column(column, notes, f"{quoted(name)} holds text.")


def declared_categories(raw: pd.Series, name: str, listed: frozenset[str]) -> Column:
    """Text, even where it looks like numbers. The `listed` values are neither missing nor merged."""
    codes, distinct = pd.factorize(raw, use_na_sentinel=False)
    cells = [_spelled(value, ".") for value in distinct.tolist()]
    values, notes = _categories(cells, codes, name, listed)
    return Column(
        pd.Series(values, index=raw.index), notes, f"{quoted(name)} is declared to hold categories."
    )


def _is_free_text(raw: pd.Series) -> bool:
    head = raw.iloc[: 2 * _JUDGED_VALUES]
    return raw.dtype == "str" and head.nunique() > _JUDGED_VALUES and not head.dropna().map(is_number).any()


def _spelled(value: object, decimal: str) -> str:
    """pandas reads in blocks, and hands back numbers from those that hold no bad cell."""
    if isinstance(value, str):
        return printable(unicodedata.normalize("NFC", value).replace("\u200b", ""))
    return "" if value != value else class_name(value).replace(".", decimal)


def _number_notes(cells: list[str], name: str, mark: str, decimal: str) -> list[str]:
    for cell in cells:
        if cell not in MISSING_NUMBER and (
            (mark != decimal and mark in cell) or _GROUPED[mark].search(cell) or cell[-1] in "%)-"
        ):
            return [f"In {quoted(name)}, {quoted(cell)} was read as {class_name(number(cell, mark))}."]
    return []


def _categories(
    cells: list[str], codes: Indices, name: str, listed: frozenset[str] = frozenset()
) -> tuple[pd.Categorical, list[str]]:
    """Merge spellings that differ in case or spacing into the commonest one, and mark missing values."""
    notes = []
    missing = MISSING_TEXT - (listed - {"", "?"})
    others = set(cells) - missing
    if (
        "NA" in cells
        and "NA" in missing
        and (len(others) == 1 or all(_CODE.fullmatch(cell) for cell in others))
    ):
        missing -= {"NA"}
        notes.append(f"In {quoted(name)}, “NA” was kept as a value. Empty those cells if it means missing.")
    elif marks := sorted(missing.intersection(cells) - {""}):
        notes.append(f"In {quoted(name)}, {' and '.join(map(quoted, marks))} was read as a missing value.")

    spellings: dict[str, int] = {}
    names: list[str] = []
    merged: dict[str, str] = {}
    new_codes = np.full(len(cells), -1)
    for at in np.argsort(-np.bincount(codes), kind="stable").tolist():
        if (cell := cells[at]) not in missing:
            spelling = cell if cell in listed else cell.casefold().replace(" ", "")
            new_codes[at] = code = spellings.setdefault(spelling, len(names))
            if code == len(names):
                names.append(cell)
            elif cell != names[code]:
                merged[cell] = names[code]
    if merged:
        pairs = ", ".join(f"{quoted(old)} into {quoted(new)}" for old, new in list(merged.items())[:5])
        notes.append(f"In {quoted(name)}, spellings that differ in case or spacing were merged: {pairs}.")
    notes += _shorten(names)[:1]
    return pd.Categorical.from_codes(new_codes[codes], pd.Index(names, dtype="str")), notes


def _shorten(names: list[str]) -> list[str]:
    """Shorten over-long names in place, with a note for each."""
    taken, notes = set(names), []
    for at, name in enumerate(names):
        if len(name) > MAX_NAME_LENGTH:
            names[at] = distinct_name(name, taken)
            taken.add(names[at])
            notes.append(shortening_note(names[at]))
    return notes
