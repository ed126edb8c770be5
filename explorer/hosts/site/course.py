"""The lecturer's own lessons and tables, read now, since the site cannot read tables."""

import os
from dataclasses import dataclass
from pathlib import Path

from datasets import DataError
from explorer.evaluation.upload import first_look, open_upload, plain_content
from explorer.formats import course_tables, lesson

MOST_TABLE_BYTES = 5_000_000  # of all the tables as read, which every visitor downloads


class SiteError(Exception):
    """The message says what to change."""


@dataclass(frozen=True)
class Course:
    files: dict[str, bytes]  # as the worker finds them


def read_course(lessons: Path | None, tables: Path | None) -> Course:
    """From here on, this process offers them too. Unlike a server, it stops at a file that it cannot use."""
    files = {}
    for path in sorted(_existing(lessons).glob("*.toml")) if lessons else []:
        try:
            lesson.read_lesson(path.read_bytes())
        except lesson.LessonError as error:
            raise SiteError(f"{path}: {error}") from None
        files[f"course/lessons/{path.name}"] = path.read_bytes()
    size = 0
    for path in course_tables.files_of_tables(_existing(tables)) if tables else []:
        try:
            upload = open_upload(path.read_bytes(), path.name)
            first_look(upload)
        except DataError as error:
            raise SiteError(f"{path}: {error}") from None
        files[f"course/tables/{path.name}"] = content = plain_content(upload)
        if (size := size + len(content)) > MOST_TABLE_BYTES:
            raise SiteError(
                f"With {path}, the tables hold over {MOST_TABLE_BYTES // 10**6} MB. Use fewer rows."
            )
    for variable, folder in ((lesson.FOLDER_VARIABLE, lessons), (course_tables.FOLDER_VARIABLE, tables)):
        if folder:
            os.environ[variable] = str(folder)
    lesson.lessons.cache_clear()
    course_tables.course_tables.cache_clear()
    return Course(files)


def _existing(folder: Path) -> Path:
    if not folder.is_dir():
        raise SiteError(f"There is no folder {folder}.")
    return folder
