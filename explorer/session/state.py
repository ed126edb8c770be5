"""What the engine and the stage say to each other, whichever host carries it: states and commands."""

from typing import Literal, TypedDict

from explorer.evaluation.evaluation import Evaluation
from explorer.formats.links import Camera
from explorer.picture.picture import Picture
from explorer.picture.wire import EncodedPicture, Json, encode
from explorer.scene.sources import Drawn

from .actions import Action
from .preview import can_preview, inline_rows
from .visit import Visit

Export = tuple[int, Literal["svg", "png", "html"]]


class LessonStop(TypedDict):
    title: str
    progress: str
    text: str
    question: str
    answer: str
    first: bool
    last: bool


class State(TypedDict):
    picture: EncodedPicture
    scene: str  # as JSON, which the stage hands back unread with each preview
    rows: Json | None  # an upload's, handed back likewise
    live: bool  # whether previews are worth asking for
    blank: bool
    token: str
    acknowledged: int
    undo: bool
    redo: bool
    message: str
    address: dict[str, str]
    camera: Camera | None
    presenting: bool
    lesson: LessonStop | None
    export: Export | None  # the stage saves its picture whenever this count goes up


class PlainCommand(TypedDict):
    do: Literal["undo", "redo", "reset", "end-lesson"]


class StepCommand(TypedDict):
    do: Literal["step"]
    by: int


class PresentCommand(TypedDict):
    do: Literal["present"]
    on: bool


class CameraCommand(TypedDict):
    do: Literal["camera"]
    at: Camera


class FollowCommand(TypedDict):
    do: Literal["follow"]
    query: dict[str, str]


Command = Action | PlainCommand | StepCommand | PresentCommand | CameraCommand | FollowCommand


class Queue(TypedDict):
    """Every command that is not yet acknowledged, with its number."""

    token: str
    commands: list[tuple[int, Command]]


def stage_state(
    visit: Visit, evaluation: Evaluation, picture: Picture, export: Export | None = None
) -> State:
    return {
        "picture": encode(picture, evaluation.data),
        "scene": evaluation.scene.model_dump_json(),
        "rows": inline_rows(evaluation),
        "live": can_preview(evaluation),
        "blank": isinstance(evaluation.scene.data, Drawn) and not evaluation.scene.edits,
        "token": visit.token,
        "acknowledged": visit.acknowledged,
        "undo": bool(visit.history.past),
        "redo": bool(visit.history.future),
        "message": visit.message,
        "address": visit.address(),
        "camera": visit.camera,
        "presenting": visit.presenting,
        "lesson": _lesson_stop(visit),
        "export": export,
    }


def obey_queue(visit: Visit, queue: Queue) -> None:
    """The stage repeats each command until it is acknowledged, so none is lost and none is obeyed twice."""
    if queue["token"] != visit.token:
        return
    for number, command in queue["commands"]:
        if number > visit.acknowledged:
            visit.acknowledged = number
            visit.obey(dict(command))


def _lesson_stop(visit: Visit) -> LessonStop | None:
    lesson = visit.lesson
    if lesson is None:
        return None
    index, answered = lesson.stops[visit.stop]
    words = lesson.steps[index].words(answered)
    return {
        "title": lesson.title,
        "progress": f"{index + 1} of {len(lesson.steps)}",
        "text": words["text"],
        "question": words["question"],
        "answer": words["answer"],
        "first": visit.stop == 0,
        "last": visit.stop == len(lesson.stops) - 1,
    }
