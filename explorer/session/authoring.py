"""Writing a lesson in the app."""

import re
from base64 import b64decode
from collections.abc import Mapping
from typing import Any, Literal, TypedDict

from explorer.formats.draft import LessonDraft
from explorer.formats.lesson import check_shape
from explorer.formats.step import Step

from .course import Writing
from .saving import hand_over
from .visit import Visit

MOST_UNDONE = 20
PICTURE_FIELDS = dict.fromkeys(("view", "example", "link", "change", "camera"))


class WriteCommand(TypedDict):
    do: Literal["write"]
    what: Literal[
        "start",
        "close",
        "new",
        "open",
        "save",
        "undo",
        "heading",
        "add picture",
        "add text",
        "select",
        "edit",
        "move",
        "remove",
        "show",
        "retake",
        "reveal",
        "preview",
    ]
    step: int
    value: Any


def write(visit: Visit, what: str, index: int, value: Any) -> None:
    writing = visit.writing
    draft = writing.draft = writing.draft or LessonDraft()
    match what:
        case "start":
            visit.lesson, writing.is_open = None, True
        case "close":
            writing.is_open = False
        case "new":
            _replace(writing, LessonDraft())
        case "open":
            _replace(writing, LessonDraft.read(b64decode(str(value))))
        case "save":
            name = "-".join(re.findall(r"\w+", draft.title.lower()))[:60] or "lesson"
            hand_over(visit, f"{name}.toml", "application/toml", draft.toml())
        case "undo" if writing.earlier:
            writing.draft = writing.earlier.pop()
        case "heading" if isinstance(value, Mapping):
            writing.draft = draft.replaced(
                **{name: value[name] for name in value.keys() & {"title", "homework"}}
            )
        case "add picture":
            writing.draft, writing.selected = _with_picture(visit, draft, len(draft.steps)), len(draft.steps)
        case "add text":
            writing.draft, writing.selected = draft.with_step(len(draft.steps), {}), len(draft.steps)
        case "preview":
            lesson = draft.lesson()
            visit.start_lesson(lesson, lesson.stops.index((min(max(index, 0), len(lesson.steps) - 1), False)))
        case _ if 0 <= index < len(draft.steps):
            writing.selected = index
            _change_step(visit, draft, what, index, value)
    writing.selected = max(min(writing.selected, len(writing.draft.steps) - 1), 0)


def _change_step(visit: Visit, draft: LessonDraft, what: str, index: int, value: Any) -> None:
    writing, steps = visit.writing, list(draft.steps)
    match what:
        case "edit" if isinstance(value, Mapping):
            check_shape(value)
            writing.draft = draft.with_step(index, value)
        case "move" if isinstance(value, int) and 0 <= value < len(steps):
            steps.insert(value, steps.pop(index))
            writing.draft, writing.selected = draft.replaced(steps=steps), value
        case "remove":
            del steps[index]
            _replace(writing, draft.replaced(steps=steps, table=draft.table if steps else None))
        case "retake":
            _replace(writing, _with_picture(visit, draft, index))
        case "reveal":
            carrying, link = draft.carrying(visit.scene, visit.upload)
            _replace(writing, carrying.with_step(index, {"reveal_link": link, "reveal": None}))
        case "show":
            step = picture_of(steps[index])
            if draft.table:
                visit.hold(draft.table.upload)
            visit.show(step.scene())
            visit.camera = step.own_camera


def picture_of(fields: Mapping[str, Any]) -> Step:
    """The step's pictures alone, which can be drawn while its words are unfinished."""
    names = (*PICTURE_FIELDS, "reveal", "reveal_link")
    return Step.model_validate({"text": "…", **{name: fields[name] for name in names if name in fields}})


def _with_picture(visit: Visit, draft: LessonDraft, index: int) -> LessonDraft:
    carrying, link = draft.carrying(visit.scene, visit.upload)
    camera = list(visit.camera) if visit.camera else None
    return carrying.with_step(index, {**PICTURE_FIELDS, "link": link, "camera": camera})


def _replace(writing: Writing, draft: LessonDraft) -> None:
    assert writing.draft is not None
    writing.earlier, writing.draft = [*writing.earlier[1 - MOST_UNDONE :], writing.draft], draft
