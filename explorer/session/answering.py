"""What a student's answers do to a visit."""

import re

from explorer.evaluation.budget import OutOfTime, time_limit
from explorer.formats.answers import AnswerFile, Progress
from explorer.formats.checks import Goal, Response
from explorer.formats.homework import student_key
from explorer.formats.lesson import Lesson

from .patience import SECONDS
from .saving import hand_over
from .visit import Visit


def _lesson(visit: Visit) -> Lesson:
    if visit.lesson is None:
        raise ValueError("No lesson is open.")
    return visit.lesson


def answer(visit: Visit, response: Response) -> None:
    """A goal takes the picture on screen, and any other question `response`."""
    lesson, taking = _lesson(visit), visit.taking
    index, answered = lesson.stops[visit.stop]
    if answered or (check := lesson.steps[index].check) is None or visit.needs_student:
        return
    pictures = taking.pictures(lesson, index)
    if isinstance(check, Goal):
        response = check.response_in(pictures.scene, visit.scene)
    check.read(response)
    if lesson.homework:
        taking.progress = taking.progress.with_response(index + 1, response)
        return
    try:
        with time_limit(SECONDS):
            verdict = check.judge(pictures, response)
    except OutOfTime:
        raise ValueError("This picture takes too long to check.") from None
    if isinstance(check, Goal) and not verdict.is_right:
        raise ValueError(f"Not yet. {verdict.says}")
    taking.progress = taking.progress.with_response(index + 1, response, verdict.is_right)
    visit.start_lesson(lesson, visit.stop + 1)


def identify(visit: Visit, student: str) -> None:
    """No ID at all asks for one again."""
    if student:
        student_key(student)
    _take_up(visit, visit.taking.progress.replaced(student=student.strip()))


def resume(visit: Visit, kept: str) -> None:
    """Takes up the progress that the browser has from an earlier day or another tab."""
    try:
        progress = Progress.model_validate_json(kept)
    except ValueError:
        raise ValueError("The answers that this browser kept are damaged, or from a newer version.") from None
    if visit.lesson and visit.taking.progress == Progress(lesson=progress.lesson):
        _take_up(visit, progress)


def _take_up(visit: Visit, progress: Progress) -> None:
    lesson, before, visit.taking.progress = _lesson(visit), visit.taking.progress, progress
    try:
        if lesson.homework:
            visit.start_lesson(lesson, visit.stop)
    except ValueError:
        visit.taking.progress = before
        raise


def save_answers(visit: Visit) -> None:
    lesson, progress = _lesson(visit), visit.taking.progress
    name = re.sub(r"[^\w-]", "_", student_key(progress.student))
    answers = AnswerFile(
        title=lesson.title, lesson=progress.lesson, student=progress.student, responses=progress.given
    )
    hand_over(visit, f"answers-{name}.json", "application/json", answers.model_dump_json(indent=1))
