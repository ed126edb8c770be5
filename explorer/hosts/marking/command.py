"""Marks the answers that students have saved from a homework, or writes its answer key."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

from tqdm import tqdm

from explorer.formats.lesson import MAX_LESSON_BYTES, Lesson, lessons, read_lesson
from explorer.formats.prose import escaped

from .gradebook import Row, gradebook, read_ids
from .handed_in import HandedIn, TooMuch, agree
from .marks import marks, worked_solutions

T = TypeVar("T")

STUDENTS_PER_PROCESS = 50  # fewer are not worth a process's start
MOST_ID_BYTES = 2_000_000


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="boundary-explorer mark", description=__doc__)
    add = parser.add_argument
    add("lesson", help="the homework's TOML file, or the name of a bundled one")
    add("files", nargs="*", type=Path, help="files of answers, folders of them, or zips")
    add("--ids", type=Path, help="student IDs, one a line: writes their answer key, and lists who is missing")
    add("--out", type=Path, default=Path("gradebook.csv"), help="default: gradebook.csv")
    add("--key", type=Path, default=Path("answer-key.md"), help="default: answer-key.md")
    options = parser.parse_intermixed_args(arguments)
    if not (options.files or options.ids):
        parser.error("give files of answers to mark, or --ids for an answer key")
    try:
        lesson = _homework(options.lesson)
        ids = read_ids(_start_of(options.ids, MOST_ID_BYTES)) if options.ids else {}
        for path in [options.out] * bool(options.files) + [options.key] * bool(ids):
            if not path.parent.is_dir():
                raise ValueError(f"There is no folder {path.parent}.")
        if options.files:
            _mark(lesson, options.files, ids, options.out)
        if ids:
            solutions = _each(partial(worked_solutions, lesson), "Answer key", list(ids.values()))
            options.key.write_text("\n\n".join([f"# {escaped(lesson.title)}", *solutions]) + "\n", "utf-8")
            print(f"The answer key for {len(ids):,} IDs is in {options.key}.")
    except (ValueError, OSError, TooMuch) as error:
        sys.exit(_printable(f"Stopped. {error}"))


def _homework(name: str) -> Lesson:
    path = Path(name)
    if not path.is_file() and name not in lessons():
        bundled = ", ".join(each for each, lesson in lessons().items() if lesson.homework)
        raise ValueError(f"There is no file {name}. The bundled homework is: {bundled}.")
    lesson = read_lesson(_start_of(path, MAX_LESSON_BYTES)) if path.is_file() else lessons()[name]
    if not lesson.homework:
        raise ValueError(f"“{lesson.title}” is not marked as homework.")
    return lesson


def _start_of(path: Path, limit: int) -> bytes:
    with path.open("rb") as file:
        return file.read(limit + 1)


def _mark(lesson: Lesson, paths: Sequence[Path], ids: dict[str, str], out: Path) -> None:
    handed_in = HandedIn(lesson)
    handed_in.take_paths(paths)
    students = handed_in.by_student
    answers = {key: next(iter(files.values())) for key, files in students.items()}
    markable = [key for key in answers if agree(students[key])]
    found = _each(partial(marks, lesson), "Marking", markable, [answers[key].responses for key in markable])
    marked, names = (
        dict(zip(markable, found, strict=True)),
        {key: each.student for key, each in answers.items()} | ids,
    )
    for name, why in handed_in.problems:
        print(_printable(f"{name}: {why}"))
    for key in marked.keys() - ids.keys() if ids else ():
        marked[key].remarks.append("This ID is not in the list.")
    if not students:
        raise ValueError("None of these is a file of answers to this lesson.")
    rows = (Row(names[key].strip(), marked.get(key), list(students.get(key, ()))) for key in sorted(names))
    out.write_bytes(gradebook(lesson, rows))
    print(f"Students marked: {len(marked):,}. Files listed above: {len(handed_in.problems):,}.")
    print(f"The marks are in {out}.")


def _each(work: Callable[..., T], label: str, *columns: Sequence[Any]) -> list[T]:
    """`work` for each student, on as many cores as they keep busy, with a progress bar."""
    count = len(columns[0])
    bar = partial(tqdm, desc=label, total=count, unit=" students")
    if (processes := min(os.cpu_count() or 1, count // STUDENTS_PER_PROCESS)) < 2:
        return list(bar(map(work, *columns)))
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    with ProcessPoolExecutor(processes, get_context("spawn")) as pool:
        return list(bar(pool.map(work, *columns, chunksize=5)))


def _printable(text: str) -> str:
    """Names come from students, and a terminal would obey control characters in them."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
