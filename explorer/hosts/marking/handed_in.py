"""The files of answers in what a lecturer has: files, folders, and the zips of a learning platform."""

import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO

from explorer.formats.answers import MAX_ANSWER_BYTES, AnswerFile, read_answers
from explorer.formats.homework import student_key
from explorer.formats.lesson import Lesson
from explorer.scene.complaints import reason

MOST_FILES = 20_000
MOST_BYTES = 200_000_000  # in all, once unpacked
DEEPEST_ZIP = 2  # a student may zip their file, and the platform all of them
LITTER = ("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini")
UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


class TooMuch(Exception):
    """More was handed in than any class's answers could be."""


@dataclass
class HandedIn:
    """Each student's files by name, and every file that cannot be marked, with the reason."""

    lesson: Lesson
    by_student: dict[str, dict[str, AnswerFile]] = field(default_factory=dict)
    problems: list[tuple[str, str]] = field(default_factory=list)
    _files: int = 0
    _bytes: int = 0

    def __post_init__(self) -> None:
        self._fingerprint = self.lesson.fingerprint

    def take_paths(self, paths: Iterable[Path]) -> None:
        for path in _files_under(paths):
            try:
                with path.open("rb") as file:
                    self._take(str(path), file, depth=0)
            except OSError as error:
                self.problems.append((str(path), f"It cannot be opened: {error.strerror}."))
        for files in self.by_student.values():
            self._note_duplicates(files)

    def _take(self, name: str, file: IO[bytes], depth: int) -> None:
        self._count(files=1)
        try:
            content = file.read(MAX_ANSWER_BYTES + 1)
            self._count(size=len(content))
            if content.startswith(b"PK") and name.lower().endswith(".zip") and depth < DEEPEST_ZIP:
                self._take_zip(name, BytesIO(content) if depth else file, depth)
                return
        except UNREADABLE:
            self.problems.append((name, "It is a damaged or locked zip."))
            return
        try:
            self._add(name, read_answers(content))
        except ValueError as error:
            self.problems.append((name, reason(error)))

    def _take_zip(self, name: str, file: IO[bytes], depth: int) -> None:
        with zipfile.ZipFile(file) as zipped:
            for entry in zipped.infolist():
                if entry.is_dir() or _is_litter(PurePosixPath(entry.filename).parts):
                    continue
                try:
                    with zipped.open(entry) as member:
                        self._take(f"{name}/{entry.filename}", member, depth + 1)
                except UNREADABLE:
                    self.problems.append(
                        (f"{name}/{entry.filename}", "It is damaged, or locked by a password.")
                    )

    def _count(self, files: int = 0, size: int = 0) -> None:
        self._files, self._bytes = self._files + files, self._bytes + size
        if self._files > MOST_FILES or self._bytes > MOST_BYTES:
            raise TooMuch(f"This is over {MOST_FILES:,} files or {MOST_BYTES // 10**6} MB, once unpacked.")

    def _add(self, name: str, answers: AnswerFile) -> None:
        if answers.lesson != self._fingerprint:
            is_same = answers.title == self.lesson.title
            other = "another version of this lesson" if is_same else f"another lesson, “{answers.title[:60]}”"
            raise ValueError(f"It has the answers of {answers.student} to {other}.")
        self.by_student.setdefault(student_key(answers.student), {})[name] = answers

    def _note_duplicates(self, files: dict[str, AnswerFile]) -> None:
        (first, answers), *others = files.items()
        if not agree(files):
            self.problems += [
                (name, f"{answers.student} has files that differ, so none is marked.") for name in files
            ]
        else:
            self.problems += [(name, f"It is a duplicate of {first}, which is marked.") for name, _ in others]


def agree(files: dict[str, AnswerFile]) -> bool:
    first, *others = files.values()
    return all(other.responses == first.responses for other in others)


def _files_under(paths: Iterable[Path]) -> Iterator[Path]:
    seen = set()
    for path in paths:
        inside = (each for each in sorted(path.rglob("*")) if not _is_litter(each.relative_to(path).parts))
        for file in filter(Path.is_file, inside) if path.is_dir() else [path]:
            if file.resolve() not in seen:
                seen.add(file.resolve())
                yield file


def _is_litter(parts: tuple[str, ...]) -> bool:
    return any(part in LITTER or part.startswith("._") for part in parts)
