"""The gradebook as CSV, and the list of IDs that a lecturer gives."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import chardet

from datasets.spreadsheet import as_text
from explorer.formats.homework import student_key
from explorer.formats.lesson import Lesson

from .marks import Marks

MOST_IDS = 5000
HEADINGS = frozenset(
    {"id", "ids", "student", "students", "studentid", "student_id", "idnumber", "studentnumber"}
)


class Row(NamedTuple):
    student: str
    marks: Marks | None
    files: Sequence[str]


def gradebook(lesson: Lesson, rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    table, questions = csv.writer(text), lesson.questions
    table.writerow(
        ["student", *(f"step {index + 1}" for index in questions), "total", "out of", "file", "remarks"]
    )
    for student, marks, files in rows:
        scores = marks.scores if marks else [None] * len(questions)
        total = sum(filter(None, scores)) if marks else None
        unmarked = "Several files that differ." if files else "No file."
        remarks = " ".join(marks.remarks) if marks else unmarked
        table.writerow(
            [_as_id(student), *scores, total, len(questions), as_text("; ".join(files)), as_text(remarks)]
        )
    return text.getvalue().encode("utf-8-sig", "replace")


def _as_id(student: str) -> str:
    """Behind an apostrophe, a spreadsheet makes no number, date or formula of it, and drops no zero."""
    is_a_word = (
        student[0].isalpha()
        and not any(map(str.isdigit, student))
        and student.lower() not in ("true", "false")
    )
    return student if is_a_word else f"'{student}"


def read_ids(content: bytes) -> dict[str, str]:
    """One a line, or a table's first column. As written, by their keys."""
    text = content.decode(chardet.detect(content)["encoding"] or "utf-8", "replace")
    cells = (
        next(csv.reader([line.replace("\t", ",").replace(";", ",")]), [""])[0] for line in text.splitlines()
    )
    ids = [cell.strip().removeprefix("'") for cell in cells if cell.strip()]
    if ids and student_key(ids[0]) in HEADINGS:
        del ids[0]
    if not 0 < len(ids) <= MOST_IDS:
        raise ValueError(f"The list needs 1 to {MOST_IDS:,} IDs, one a line.")
    return {student_key(each): each for each in ids}
