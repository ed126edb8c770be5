"""One student's marks and worked solutions. Every right answer is worked out here, from the ID."""

from collections.abc import Mapping
from typing import NamedTuple

from explorer.evaluation.budget import OutOfTime, time_limit
from explorer.formats.checks import Choice, Response
from explorer.formats.facts import Unanswerable
from explorer.formats.homework import variant
from explorer.formats.lesson import Lesson
from explorer.formats.prose import escaped
from explorer.formats.step import filled
from explorer.scene.complaints import reason

SECONDS = 10.0  # for one answer, since a goal's picture is the student's to choose


class Marks(NamedTuple):
    scores: list[int | None]  # None where there is no answer to mark
    remarks: list[str]


def marks(lesson: Lesson, student: str, responses: Mapping[int, Response]) -> Marks:
    found = Marks([], [])
    for index in lesson.questions:
        check, response, score = lesson.steps[index].check, responses.get(index + 1), None
        assert check is not None
        try:
            if response is not None:
                with time_limit(SECONDS):
                    score = int(check.judge(variant(lesson, index, student), response).is_right)
        except OutOfTime:
            found.remarks.append(f"Step {index + 1} takes over {SECONDS:.0f} s to mark.")
        except Unanswerable as error:
            found.remarks.append(str(error))
        except ValueError as error:
            score = 0
            found.remarks.append(f"Step {index + 1}: {reason(error)}")
        found.scores.append(score)
    return found


def worked_solutions(lesson: Lesson, student: str) -> str:
    """In Markdown."""
    blocks = [f"## {escaped(student)}"]
    for index in lesson.questions:
        try:
            blocks += [f"### Step {index + 1}", *_worked(lesson, index, student)]
        except Unanswerable as error:
            blocks += [f"### Step {index + 1}", escaped(str(error))]
    return "\n\n".join(filter(None, blocks))


def _worked(lesson: Lesson, index: int, student: str) -> list[str]:
    step, pictures = lesson.steps[index], variant(lesson, index, student)
    assert step.check is not None

    def prose(text: str, answered: bool = False) -> str:
        words = filled(text, pictures, answered, lesson.is_markdown)
        return words if lesson.is_markdown else escaped(words)

    solution = escaped(step.check.solution(pictures))
    if isinstance(step.check, Choice):
        solution += f", {prose(step.check.options[step.check.right(pictures)].text)}"
    formulas = [f"$$\n{formula.latex}\n$$" for formula in pictures.after.formulas] if step.has_picture else []
    return [
        prose(step.text),
        prose(step.question),
        f"**Right:** {solution}",
        prose(step.answer, True),
        *formulas,
    ]
