"""A visitor's place in a lesson that they take, and the one that they write."""

from dataclasses import dataclass, field

from explorer.evaluation.budget import OutOfTime, time_limit
from explorer.formats.answers import Progress
from explorer.formats.draft import LessonDraft
from explorer.formats.facts import Pictures, Unanswerable
from explorer.formats.homework import variant
from explorer.formats.lesson import Lesson

from .patience import SECONDS


@dataclass
class Taking:
    progress: Progress = field(default_factory=Progress)
    shows_all: bool = False  # whether the visitor has asked for the controls that the step leaves out
    _posed: tuple[tuple[str, int, str], Pictures] | None = None

    def turn_to(self, lesson: Lesson) -> None:
        if self.progress.lesson != (fingerprint := lesson.fingerprint):
            self.progress, self.shows_all = Progress(lesson=fingerprint), False

    def pictures(self, lesson: Lesson, index: int) -> Pictures:
        """Of this step, for this student. The last are kept, since every state asks."""
        key = (self.progress.lesson, index, self.progress.student)
        if self._posed is None or self._posed[0] != key:
            self._posed = (key, self._pose(lesson, index))
        return self._posed[1]

    def _pose(self, lesson: Lesson, index: int) -> Pictures:
        if not (lesson.homework and self.progress.student):
            return lesson.steps[index].pictures(lesson.upload)
        try:
            with time_limit(SECONDS):
                return variant(lesson, index, self.progress.student)
        except OutOfTime:
            raise Unanswerable(f"Step {index + 1} of this homework takes too long to draw.") from None


@dataclass
class Writing:
    draft: LessonDraft | None = None
    is_open: bool = False
    selected: int = 0
    earlier: list[LessonDraft] = field(default_factory=list)  # before each change that removed something
