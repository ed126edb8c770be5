"""Finding the table in a file: where its rows start and end, and what names its columns."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from .cells import MISSING_NUMBER, is_number
from .limits import DataError, check_size
from .roles import LABEL_NAME
from .splitting import COMMENT, SEPARATORS, Row, filled, split_line, usual
from .wording import quoted

_SUMMARY = re.compile(r"(grand |sub)?(totals?|sum|mean|average|median|count|std|sd|min|max)\b.{0,12}", re.I)
_UNITS = re.compile(r"[(\[].*[)\]]|[cmk]?[mg]|s|%|")


@dataclass(frozen=True)
class Body:
    """What the rows of data look like, judged from the first lines of the file."""

    width: int
    columns: list[Counter[str]]
    numeric: list[int]

    @classmethod
    def of(cls, rows: list[Row]) -> "Body":
        width = usual(len(row) for row in rows if len(filled(row)) > 1)
        if not width:
            raise DataError(
                "No table was found. It needs at least two columns, a feature and a label, separated by "
                "commas, semicolons, tabs or spaces."
            )
        check_size(columns=width)
        regular = [row for row in rows if len(row) == width and len(filled(row)) > 1]
        columns = [Counter(cells) for cells in zip(*(regular[1:] or regular), strict=True)]
        return cls(width, columns, [at for at, cells in enumerate(columns) if _mostly_numbers(cells)])

    def holds(self, row: Row) -> bool:
        """Whether this is a row of data, rather than a title, a header or a footnote."""
        if len(filled(row)) < 2 or COMMENT.match(row[0]):
            return False
        used = sum(any(column) for column in self.columns)
        if not self.numeric:
            return len(row) >= self.width and 2 * len(filled(row)) > used
        cells = [row[at] for at in self.numeric if at < len(row) and row[at]]
        numbers = sum(map(is_number, cells))
        words = sum(cell not in MISSING_NUMBER for cell in cells) - numbers
        if words:
            return numbers >= words and len(row) == self.width and 2 * len(filled(row)) > used
        return self.repeats_text(row) or 2 * len(cells) > len(self.numeric) or is_number(row[0])

    def repeats_text(self, row: Row) -> bool:
        return any(
            cell and at not in self.numeric and column[cell]
            for at, (cell, column) in enumerate(zip(row, self.columns, strict=False))
        )

    def is_footer(self, row: Row) -> bool:
        cells = filled(row)
        if cells and _SUMMARY.fullmatch(cells[0]) and self.columns[0][cells[0]] < 2:
            return not self.repeats_text([cell if cell != cells[0] else "" for cell in row]) and (
                row[0] == cells[0] and (0 in self.numeric or cells[0].casefold().startswith(("total", "sum")))
            )
        # A damaged last row stays, to be reported like any other.
        return not self.holds(row) and not (cells and is_number(row[0]) and len(row) >= self.width)


@dataclass(frozen=True)
class Layout:
    body: Body
    first_row: int
    header_row: int | None
    names: Row  # empty where a column has no name


def find_table(lines: list[str], separator: str, header: bool | None) -> Layout:
    rows = [split_line(line, separator) for line in lines]
    body = Body.of([row for row, line in zip(rows, lines, strict=True) if not COMMENT.match(line)])
    first = next((at for at, row in enumerate(rows) if body.holds(row)), None)
    if first is None:
        raise DataError("No rows of data were found. Check that the file holds a table, and its separator.")

    above = _header_above(lines[:first], separator, body) if header is not False else None
    if above:
        return Layout(body, first, *above)
    if header or (header is None and _looks_like_names(rows[first], rows[first + 1 :], body)):
        return Layout(body, first + 1, first, _padded(rows[first], body))
    if header is False and (above := _header_above(lines[:first], separator, body, strict=False)):
        first = first if COMMENT.match(lines[above[0]]) else above[0]
    return Layout(body, first, None, [""] * body.width)


def _header_above(
    lines: list[str], separator: str, body: Body, strict: bool = True
) -> tuple[int, Row] | None:
    """The line that names the most columns. On a tie, the nearest one that is not a comment or units."""
    candidates = []
    for at, line in enumerate(lines):
        comment = COMMENT.match(line)
        names = split_line(line[comment.end() :] if comment else re.sub(r"^#(?=\w)", "", line), separator)
        if comment and len(names) != body.width:  # numpy writes its header as it was typed
            names = line[comment.end() :].replace(",", " ").split()
        if comment and separator != "," and len(names) == body.width - 1 and _has_row_names(body):
            names = ["#", *names]
        if not comment and len(names) == body.width - 1 and _has_row_names(body):
            names = ["", *names]
        names = names[: body.width] if not any(names[body.width :]) else names
        unnamed_data = any(any(column) for column in body.columns[len(names) :])
        if len(filled(names)) > 1 and len(names) <= body.width and not unnamed_data:
            units = all(_UNITS.fullmatch(name) for name in names)
            candidates.append(((not comment, not units, len(filled(names)), at), _padded(names, body)))
    if candidates:
        rank, names = max(candidates)
        return rank[-1], names
    last = lines[-1] if lines else ""
    count = len(filled(split_line(last, separator)))
    is_prose = separator == " " or f"{separator} " in last or COMMENT.match(last)
    if strict and count > 1 and not is_prose:
        hint = " If the numbers have decimal commas, save the file with semicolons." * (separator == ",")
        raise DataError(
            f"Line {len(lines)}, {quoted(last)}, has {count} names, but the rows below it have {body.width} "
            f"cells between {SEPARATORS[separator]}. Give each column one name, or say there is no header.{hint}"
        )
    return None


def _looks_like_names(row: Row, below: list[Row], body: Body) -> bool:
    """Whether a first row that could be data is a header: all text, or numbered like 0, 1, 2 or by years."""
    below = [other for other in below if len(other) == len(row) and other != row]
    seen = [any(other[at] == cell for other in below) for at, cell in enumerate(row)]
    if not body.numeric:
        return not any(seen)
    words = [at for at, cell in enumerate(row) if cell not in MISSING_NUMBER and not is_number(cell)]
    if any(seen[at] for at in words):
        return False
    if any(LABEL_NAME.fullmatch(row[at]) for at in words):
        return True
    digits = [cell for cell in filled(row) if is_number(cell)]
    if len(digits) < 2 or not all(cell.isdecimal() and len(cell) < 5 for cell in digits):
        return False
    if any(int(after) - int(before) != 1 for before, after in pairwise(digits)):
        return False
    if any(at in body.numeric for at in words):
        return True
    from_zero_or_years = digits[0] == "0" or len(digits[0]) == 4
    return (from_zero_or_years or len(digits) > 3) and not all(seen) and (len(digits) > 2 or len(below) > 5)


def _mostly_numbers(cells: Counter[str]) -> bool:
    present = [(cell, count) for cell, count in cells.items() if cell not in MISSING_NUMBER]
    return bool(present) and sum(count if is_number(cell) else -count for cell, count in present) >= 0


def _has_row_names(body: Body) -> bool:
    cells = body.columns[0]
    is_measured = 0 in body.numeric and not all(cell.isdecimal() for cell in cells)
    return max(cells.values()) == 1 and not is_measured and any(body.columns[-1])


def _padded(names: Row, body: Body) -> Row:
    return (names + [""] * body.width)[: body.width]
