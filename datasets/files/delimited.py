"""Reading delimited text: the table is found from its first lines, then pandas parses all of it."""

import re
from collections.abc import Iterator
from itertools import chain, repeat

import pandas as pd

from ..limits import DataError
from .cells import guess_decimal
from .column_roles import why_not_a_feature
from .column_types import Column, tidy
from .layout import Layout, find_footer, find_table
from .names import distinct_name, printable, shortening_note
from .row_parser import parse
from .separators import COMMENT, SEPARATORS, filled, guess_separator, split_lines
from .table import Table
from .wording import counted, quoted

_HEAD = re.compile(r"(?:\s*+[#%].*\n)*+(?:\s*+.*){0,100}+")
_HEAD_CHARACTERS = 500_000
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_COMMENT_LINE = re.compile(r"\n#+(?: .*)?(?=\n|$)")
_WIDE_GAP = re.compile(r" {2,}")


def read_delimited(text: str, header: bool | None, separator: str | None, decimal: str | None) -> Table:
    """`text` ends its lines with \\n. Lines are emptied, never removed, so that messages can count them."""
    if declared := _SEPARATOR_LINE.match(text):
        separator = separator or (declared[1] if declared[1] in SEPARATORS else None)
        text = text[declared.end() :]
    lines = _head(text)
    separator = separator or guess_separator(lines)
    if separator == " " and _lined_up_with_spaces(lines):
        text, separator = _WIDE_GAP.sub("\t", re.sub(r"(?m)^ +", "", text)), "\t"
        lines = _head(text)
    elif separator == "\t" and _lined_up_with_tabs(lines):
        text = re.sub(r"\t[\t ]*", "\t", text).replace("\n\t", "\n").lstrip("\t")
        lines = _head(text)
    layout = find_table(lines, separator, header)

    notes = list(_layout_notes(lines, layout, header is None))
    decimal_is_guess = decimal is None
    if decimal is None:
        cells = (cell for at in layout.body.numeric for cell in layout.body.columns[at])
        decimal, doubts = guess_decimal(cells, separator)
        notes += doubts or ["Commas in numbers were read as decimal marks."] * (decimal == ",")

    start = sum(len(line) + 1 for line in lines[: layout.first_row])
    end = max(start, find_footer(text, separator, layout.body))
    notes += _skipped(text[end:].split("\n"), "below")
    text = text[start:end]
    if "#" in text:
        text = _COMMENT_LINE.sub("\n", text)
    if layout.header_row is not None and layout.body.numeric:  # files joined end to end repeat it
        text = text.replace(f"\n{lines[layout.header_row]}\n", "\n\n")

    raw = parse(text, separator, decimal, layout)
    columns, identifiers = _columns(raw, layout, decimal, decimal_is_guess)
    frame = pd.DataFrame({name: column.values for name, column in columns.items()}, copy=False)
    notes += [f"{quoted(name)} holds {what}, so it is not a feature." for name, what in identifiers.items()]
    for name, column in columns.items():
        if name not in identifiers:
            notes += (
                [f"{column.not_numeric} Correct it to use that column."] if column.damaged else column.notes
            )
    has_header = layout.header_row is not None
    return Table(
        frame.reset_index(drop=True), tuple(notes), has_header, separator, decimal, columns, identifiers
    )


def _head(text: str) -> list[str]:
    """Any opening comments and about a hundred lines more."""
    end = text.find("\n", _HEAD_CHARACTERS, 2 * _HEAD_CHARACTERS)
    head = _HEAD.match(text, 0, 2 * _HEAD_CHARACTERS if end < 0 else end)
    return head[0].split("\n") if head else []


def _lined_up_with_tabs(lines: list[str]) -> bool:
    rows = [row for row in split_lines(lines, "\t") if len(filled(row)) > 1]
    return len({len(filled(row)) for row in rows}) == 1 and len({len(row) for row in rows}) > 1


def _lined_up_with_spaces(lines: list[str]) -> bool:
    """Whether only wide gaps separate cells, while single spaces stand inside names and labels."""
    content = [line.strip() for line in lines if line.strip() and not COMMENT.match(line)]
    wide, narrow = ({len(re.split(gap, line)) for line in content} for gap in (_WIDE_GAP, r"\s+"))
    return len(wide) == 1 and wide != {1} and len(narrow) > 1 and not any('"' in line for line in content)


def _layout_notes(lines: list[str], layout: Layout, header_is_guess: bool) -> Iterator[str]:
    above = lines[: layout.first_row]
    if layout.header_row is not None:
        del above[layout.header_row : layout.header_row + 1 + "".join(layout.names).count("\n")]
    yield from _skipped(above, "above")
    if layout.header_row is None:
        yield "The first row was read as data, and the columns were numbered."
    elif header_is_guess:
        line, body = lines[layout.header_row], layout.body
        if not body.numeric or body.numbers(layout.names) or COMMENT.match(line):
            yield f"Line {layout.header_row + 1}, {quoted(line)}, was read as column names."


def _skipped(lines: list[str], where: str) -> Iterator[str]:
    if content := [line for line in lines if line.strip(' \t,;"')]:
        yield f"Skipped {counted(len(content), 'line')} {where} the data, from {quoted(content[0])}."


def _columns(
    raw: pd.DataFrame, layout: Layout, decimal: str, decimal_is_guess: bool
) -> tuple[dict[str, Column], dict[str, str]]:
    """The columns that are not empty under distinct names, and what those that only identify rows hold."""
    columns: dict[str, Column] = {}
    identifiers: dict[str, str] = {}
    for at, written in zip(raw.columns, chain(layout.names, repeat("")), strict=False):
        given = printable(written)
        name = distinct_name(given or f"column {len(columns) + 1}", columns)
        column = tidy(raw[at], name, decimal, decimal_is_guess)
        if not name.startswith(given):
            column.notes.append(shortening_note(name))
        if column.values.notna().any():
            columns[name] = column
            is_named = layout.header_row is not None and (bool(given) or len(columns) == 1)
            if what := why_not_a_feature(column.values, given, is_named, layout.body.width):
                identifiers[name] = what
    if len(columns) < 2:
        raise DataError("The table needs at least two columns with values: a feature and a label.")
    return columns, identifiers
