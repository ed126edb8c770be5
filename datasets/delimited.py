"""Reading delimited text: the table is found from its first lines, then pandas parses all of it."""

import io
import re
import warnings
from collections.abc import Iterator

import pandas as pd

from .cells import MISSING_NUMBER, guess_decimal
from .columns import Column, tidy
from .layout import Body, Layout, find_table
from .limits import MAX_ROWS, DataError, check_size
from .roles import why_not_a_feature
from .splitting import SEPARATORS, filled, guess_separator, join_rows, split_line, split_lines
from .table import Table
from .wording import counted, quoted

_HEAD = re.compile(r"(?:\s*+[#%].*\n)*+(?:\s*+.*){0,100}+")
_HEAD_CHARACTERS = 500_000
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_COMMENT_LINE = re.compile(r"\n#+(?: .*)?(?=\n|$)")
_LONGEST_FOOTER = 20


def read_delimited(text: str, header: bool | None, separator: str | None, decimal: str | None) -> Table:
    """`text` ends its lines with \\n. Lines are emptied, never removed, so that messages can count them."""
    if declared := _SEPARATOR_LINE.match(text):
        separator = separator or (declared[1] if declared[1] in SEPARATORS else None)
        text = text[declared.end() :]
    lines = _head(text)
    separator = separator or guess_separator(lines)
    if separator == "\t" and _lined_up_with_tabs(lines):
        text = re.sub(r"\t[\t ]*", "\t", text).replace("\n\t", "\n").lstrip("\t")
        lines = _head(text)
    layout = find_table(lines, separator, header)

    notes = list(_layout_notes(lines, layout))
    decimal_is_guess = decimal is None
    if decimal is None:
        cells = (cell for at in layout.body.numeric for cell in layout.body.columns[at])
        decimal, doubts = guess_decimal(cells, separator)
        notes += doubts or ["Commas in numbers were read as decimal marks."] * (decimal == ",")

    text = text[sum(len(line) + 1 for line in lines[: layout.first_row]) :]
    if "#" in text:
        text = _COMMENT_LINE.sub("\n", text)
    if layout.header_row is not None and layout.body.numeric:  # files joined end to end repeat it
        text = text.replace(f"\n{lines[layout.header_row]}\n", "\n\n")
    text, footer = _without_footer(text, separator, layout.body)
    if footer:
        notes.append(f"Skipped {counted(len(footer), 'line')} below the table, from {quoted(footer[0])}.")

    raw = _parse(text, separator, decimal, layout)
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
    end = text.find("\n", _HEAD_CHARACTERS)
    head = _HEAD.match(text, 0, len(text) if end < 0 else end)
    return head[0].split("\n") if head else []


def _lined_up_with_tabs(lines: list[str]) -> bool:
    rows = [row for row in split_lines(lines, "\t") if len(filled(row)) > 1]
    return len({len(filled(row)) for row in rows}) == 1 and len({len(row) for row in rows}) > 1


def _layout_notes(lines: list[str], layout: Layout) -> Iterator[str]:
    above = [line for at, line in enumerate(lines[: layout.first_row]) if at != layout.header_row]
    if skipped := [line for line in above if line.strip(' \t,;"')]:
        yield f"Skipped {counted(len(skipped), 'line')} above the data, from {quoted(skipped[0])}."
    if layout.header_row is None:
        yield "The first row was read as data, and the columns were numbered."
    elif not layout.body.numeric or layout.body.holds(layout.names):
        yield f"Line {layout.header_row + 1}, {quoted(lines[layout.header_row])}, was read as column names."


def _without_footer(text: str, separator: str, body: Body) -> tuple[str, list[str]]:
    end = len(text)
    footer: list[str] = []
    while end > 0 and len(footer) <= _LONGEST_FOOTER:
        start = text.rfind("\n", 0, end) + 1
        line = text[start:end]
        if line.strip(separator + " "):
            # A lone quotation mark closes a cell that began on an earlier line.
            if line.count('"') % 2 or not body.is_footer(split_line(line, separator)):
                return text[:end], footer
            footer.insert(0, line)
        end = start - 1
    return text, []


def _parse(text: str, separator: str, decimal: str, layout: Layout) -> pd.DataFrame:
    """Every row that is not empty, indexed by its line in the file."""
    body = layout.body
    if text.count("\n") >= MAX_ROWS:
        check_size(rows=text.count("\n") + 1 - text.count("\n\n"))
    # One spare column takes trailing separators, and shows up cells that have no column.
    positions = range(body.width + 1)
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        try:
            raw = pd.read_csv(
                # The empty first row keeps pandas from making an index out of a row that is too long.
                io.BytesIO(b"\n" + text.encode()),
                sep=r"\s+" if separator == " " else separator,
                decimal=decimal,
                names=positions,
                dtype={at: "category" for at in positions if at not in body.numeric},
                na_values={at: sorted(MISSING_NUMBER) for at in body.numeric},
                keep_default_na=False,
                skipinitialspace=True,
                skip_blank_lines=False,
            )
        except pd.errors.ParserError:
            raw = None
    if raw is None or (raw[body.width] != "").any() or _blank(raw[body.width - 1])[1:].any():
        evened = _evened(text, separator, layout)
        if evened is not None:
            return _parse(evened, separator, decimal, layout)
    if raw is None:
        raise DataError(
            'A quotation mark (") opens a cell and is never closed. Remove it or add its partner.'
        )
    raw.index += layout.first_row
    raw = raw.iloc[1:, :-1]
    empty = _blank(raw[0])
    if empty.any():
        raw = raw.drop(index=raw.index[empty][raw[empty].apply(_blank).all(axis="columns")])
    check_size(rows=len(raw))
    if raw.empty:
        raise DataError("The file has column names but no rows of data.")
    return raw


def _blank(column: pd.Series) -> pd.Series:
    return column.isna() | (column == "")


def _evened(text: str, separator: str, layout: Layout) -> str | None:
    """Check the length of every row, and return the text without surplus empty cells if it has any."""
    width = layout.body.width
    needed = max((at + 1 for at, cells in enumerate(layout.body.columns) if "" not in cells), default=0)
    rows, changed = [], False
    for line, row in enumerate(split_lines(text.split("\n"), separator), start=layout.first_row + 1):
        if any(row[width:]) and separator == "\t" and len(filled(row)) == width:
            row, changed = filled(row), True
        # In a short row nothing says which cell is the missing one.
        if any(row[width:]) or (any(row) and len(row) < needed):
            raise DataError(
                f"Line {line} has {counted(len(row), 'cell')} where the table has {width}: "
                f"{quoted(separator.join(row))}. Correct it, or put quotation marks around text that "
                f"contains {SEPARATORS[separator]}."
            )
        changed |= len(row) > width + 1
        rows.append(row[:width])
    return join_rows(rows, separator) if changed else None


def _columns(
    raw: pd.DataFrame, layout: Layout, decimal: str, decimal_is_guess: bool
) -> tuple[dict[str, Column], dict[str, str]]:
    """The columns that are not empty under distinct names, and what those that only identify rows hold."""
    columns: dict[str, Column] = {}
    identifiers: dict[str, str] = {}
    for at, given in enumerate(" ".join(name.split()) for name in layout.names):
        name = stem = given or f"column {len(columns) + 1}"
        copies = 1
        while name in columns:
            copies += 1
            name = f"{stem} ({copies})"
        column = tidy(raw[at], name, decimal, decimal_is_guess)
        if column.values.notna().any():
            columns[name] = column
            is_named = layout.header_row is not None and (bool(given) or len(columns) == 1)
            if what := why_not_a_feature(column.values, given, is_named, len(layout.names)):
                identifiers[name] = what
    if len(columns) < 2:
        raise DataError("The table needs at least two columns with values: a feature and a label.")
    return columns, identifiers
