"""Lessons: plain TOML files of steps, each a scene with a few sentences."""

import logging
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import parse_qs, urlsplit

from pydantic import Field, model_validator

from explorer.evaluation.budget import OutOfTime
from explorer.scene.complaints import reason
from explorer.scene.scene import Scene
from explorer.scene.settings import Settings
from explorer.views.render import picture_for_all
from explorer.views.topics import Topic, examples_of, opening_scene, topic_of, view_called

from .former_names import RENAMED_EXAMPLES
from .links import MAX_LINK_LENGTH, unpack

FOLDER_VARIABLE = "BOUNDARY_EXPLORER_LESSONS"
MAX_LESSON_BYTES = 200_000
FACT = re.compile(r"\{([a-z_][a-z0-9_]*)\}")


class LessonError(ValueError):
    """A lesson file cannot be played. The message says where and why."""


class Step(Settings):
    """The picture is a view's example or a link, then `change`d. Answering applies `reveal` on top."""

    text: str
    view: str = ""
    example: str = ""
    link: Annotated[str, Field(max_length=MAX_LINK_LENGTH + 500)] = ""
    change: dict[str, Any] = Field(default_factory=dict)
    question: str = ""
    answer: str = ""
    reveal: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if bool(self.view) == bool(self.link):
            raise ValueError("A step needs either a view or a link.")
        if bool(self.question) != bool(self.answer):
            raise ValueError("A question needs an answer, and an answer a question.")
        self.scene(answered=True)
        return self

    def scene(self, answered: bool = False) -> Scene:
        scene = self._start().changed(dict(_paths(self.change)))
        return scene.changed(dict(_paths(self.reveal))) if answered else scene

    def _start(self) -> Scene:
        if self.link:
            return unpack(parse_qs(urlsplit(self.link).query).get("scene", [self.link])[0])
        view = view_called(self.view)
        example = RENAMED_EXAMPLES.get(self.view, {}).get(self.example, self.example)
        if example and example not in examples_of(view):
            raise ValueError(f"The examples of {self.view} are: {', '.join(examples_of(view))}.")
        return examples_of(view)[example] if example else opening_scene(view)

    def words(self, answered: bool) -> dict[str, str]:
        """The step's sentences, with each {fact} computed from the picture that they describe."""
        before = self.scene()
        return {
            "text": _with_facts(self.text, before),
            "question": _with_facts(self.question, before),
            "answer": _with_facts(self.answer, self.scene(True)) if answered else "",
        }


class Lesson(Settings):
    version: Annotated[int, Field(ge=1, le=1)] = 1
    title: str
    steps: Annotated[tuple[Step, ...], Field(min_length=1, max_length=60)]

    @property
    def topic(self) -> Topic:
        return topic_of(self.steps[0].scene())

    @property
    def stops(self) -> list[tuple[int, bool]]:
        """What each press of a clicker shows: a step, and whether its question is answered."""
        return [
            (index, answered)
            for index, step in enumerate(self.steps)
            for answered in ((False, True) if step.question else (False,))
        ]

    @property
    def stop_names(self) -> list[str]:
        """As links call the stops: "3" for the third step, and "3a" once it is answered."""
        return [f"{index + 1}{'a' * answered}" for index, answered in self.stops]


def read_lesson(content: bytes) -> Lesson:
    if len(content) > MAX_LESSON_BYTES:
        raise LessonError(f"A lesson file may hold {MAX_LESSON_BYTES // 1000} kB at most.")
    try:
        fields = tomllib.loads(content.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise LessonError(f"The lesson is not TOML saved as UTF-8: {error}") from None
    steps = fields.get("steps")
    for number, step in enumerate(steps if isinstance(steps, list) else [], start=1):
        try:
            Step.model_validate(step)
        except ValueError as error:
            raise LessonError(f"Step {number}: {reason(error)}") from None
    try:
        return Lesson.model_validate(fields)
    except ValueError as error:
        raise LessonError(reason(error)) from None


@cache
def lessons() -> dict[str, Lesson]:
    """The bundled lessons and the host's own, by file name. A number in front only sets the order."""
    folders = [Path(__file__).parent / "lessons"]
    if FOLDER_VARIABLE in os.environ:
        folders.append(Path(os.environ[FOLDER_VARIABLE]))
    found = {}
    for path in (path for folder in folders for path in sorted(folder.glob("*.toml"))):
        try:
            found[re.sub(r"^\d+-", "", path.stem)] = read_lesson(path.read_bytes())
        except LessonError as error:
            logging.getLogger(__name__).warning("Skipped the lesson %s. %s", path, error)
    return found


def _paths(changes: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads `data.size = 4` as nested tables. One with a `kind` is a whole model or data source."""
    for name, value in changes.items():
        if isinstance(value, Mapping) and "kind" not in value:
            yield from _paths(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _with_facts(sentence: str, scene: Scene) -> str:
    if not FACT.search(sentence):
        return sentence
    try:
        facts = picture_for_all(scene).facts
    except OutOfTime:
        return FACT.sub("…", sentence)
    known = ", ".join(facts) or "none"
    return FACT.sub(
        lambda match: facts.get(match[1], f"[no fact “{match[1]}” here; there are: {known}]"), sentence
    )
