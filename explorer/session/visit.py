"""One visitor's state, and every way that it changes. Widgets and the stage only call these methods."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from explorer.evaluation.evaluation import Evaluation
from explorer.evaluation.refusals import REFUSALS
from explorer.evaluation.upload import Upload
from explorer.formats.checks import Goal
from explorer.formats.lesson import Lesson, lessons
from explorer.formats.links import Camera, read_scene_file
from explorer.scene.choices import Choices, Moment
from explorer.scene.complaints import reason
from explorer.scene.scene import Scene
from explorer.scene.sources import Edits, Sampled, Source, Uploaded
from explorer.views.topics import (
    TOPICS,
    VIEWS,
    Topic,
    example_in,
    examples_of,
    name_of,
    opening_scene,
    topic_of,
)
from explorer.views.view import View, view_of

from .actions import Change, Drag, Press, Slide, apply, reframed
from .carrying import dropped
from .course import Taking, Writing
from .following import in_view, noticed, with_classifier
from .history import History
from .kept_parts import KeptParts
from .patience import Patience
from .pending_upload import PendingUpload
from .saved_file import SavedFile

FIRST_MOMENT = Moment(scene=opening_scene(TOPICS["generative"].views[0]))
DRAGGED_PARAMETERS = ("means", "covariances", "priors", "prior_sum", "offset", "gap")
SMALL_UPLOAD = 10_000_000  # bytes; a file up to this size is kept for Undo when another takes its place


class Visit:
    def __init__(self) -> None:
        self.token = secrets.token_hex(8)  # tells the stage when it is talking to a new session
        self.history = History(FIRST_MOMENT)
        self.start = FIRST_MOMENT  # where Reset leads
        self.views: dict[str, Moment] = {}  # each as it was left, the latest last
        self.sources: dict[str, Moment] = {}  # the last use of each kind of data
        self.own_slide: Moment | None = None  # the presenter's own picture, while the clicker is elsewhere
        self.uploads: list[Upload] = []
        self.pending: PendingUpload | None = None
        self.awaits_file_over: Source | None = None  # the data that stays on screen until a file is chosen
        self.camera: Camera | None = None
        self.presenting = False
        self.lesson: Lesson | None = None
        self.stop = 0
        self.taking, self.writing = Taking(), Writing()
        self.message = ""  # why the last change was refused
        self.notice = ""  # what the last change dropped, which Undo brings back
        self.file: SavedFile | None = None  # what the last command asked to save
        self.patience = Patience()
        self.page = ""
        self.first_query: dict[str, str] = {}
        self.acknowledged = 0  # the last command of the stage that was carried out
        self.kept = KeptParts()

    @property
    def scene(self) -> Scene:
        return self.history.present.scene

    @property
    def upload(self) -> Upload | None:
        """The one that the scene shows, or else the latest."""
        digest = self.scene.data.digest if isinstance(self.scene.data, Uploaded) else ""
        shown = [each for each in self.uploads if each.digest == digest] or self.uploads
        return shown[-1] if shown else None

    @property
    def lesson_name(self) -> str | None:
        """None for a lesson of the user's own."""
        return next((name for name, lesson in lessons().items() if lesson is self.lesson), None)

    @property
    def needs_student(self) -> bool:
        """Homework shows nothing until it knows whose it is."""
        return bool(self.lesson and self.lesson.homework and not self.taking.progress.student)

    @property
    def lesson_controls(self) -> tuple[str, ...] | None:
        """The keys of the only controls to show beside the picture, or None for all of them."""
        if self.lesson is None or self.taking.shows_all:
            return None
        return self.lesson.steps[self.lesson.stops[self.stop][0]].controls

    def evaluation(self) -> Evaluation:
        return Evaluation(self.scene, self.upload)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A change that breaks a rule leaves the scene as it was, and says why."""
        self.message = ""
        try:
            yield
        except ValueError as error:
            self.message = reason(error)

    def _move_to(self, moment: Moment, control: str = "") -> None:
        present = self.history.present
        self.sources[present.scene.data.kind] = present
        self.views.pop(present.scene.view.name, None)
        self.views[present.scene.view.name] = present
        self.history.push(moment, control)
        self.message = self.notice = ""

    def change(self, changes: Mapping[str, Any]) -> None:
        self.act(Press(changes=dict(changes)))

    def act(self, *actions: Change, base: Moment | None = None) -> None:
        """Carry out the actions as one step of the history, on the present or on `base`."""
        with self.attempt():
            before = base or self.history.present
            evaluation = apply(Evaluation(before.scene, self.upload), actions)
            scene, paths = evaluation.scene, [path for action in actions for path in action.paths]
            if not any(isinstance(action, Drag) for action in actions):
                with suppress(*REFUSALS):  # the picture will say what is wrong
                    scene = reframed(before.scene, evaluation)
            if scene.view.name != before.scene.view.name:
                self.lesson = None
                self.begin_at(Moment(scene=scene, choices=before.choices.replaced(has_data=True)))
            else:
                is_held = len(actions) == 1 and isinstance(actions[0], Slide | Drag)
                self._move_to(noticed(before, scene, paths), paths[0] if is_held else "")
                self.notice = dropped(before.scene, scene)

    def choose_classifier(self, name: str) -> None:
        before = self.scene
        self.change({"models": with_classifier(self.history.present, name).models})
        if before.model.is_given(before.data) and not self.scene.model.is_given(self.scene.data):
            self.notice = (
                f"{self.scene.model.title} cannot take given parameters, so it is fitted to the points."
            )

    def begin_at(self, moment: Moment) -> None:
        """Start afresh from `moment`, which Reset then comes back to."""
        self._move_to(moment)
        self.start = moment

    def show(self, scene: Scene) -> None:
        """A scene from a link or a file. Unless it is an example, its data is the user's."""
        self.begin_at(Moment(scene=scene, choices=Choices(has_data=example_in(scene) is None)))

    def forget_the_past(self) -> None:
        self.history, self.views, self.sources = History(self.history.present), {}, {}

    def undo(self) -> None:
        self.history.undo()
        self.notice = ""

    def reset(self) -> None:
        """Take back the edits and all that was dragged, but keep the chosen data and classifier."""
        present, start = self.history.present, self.start.scene
        scene, choices = present.scene.replaced(edits=Edits(), window=None), present.choices
        if type(start.view) is type(scene.view) and start.data.space == scene.data.space:
            is_sampled = isinstance(scene.data, Sampled)
            dragged = {name: start.data.get(name) for name in DRAGGED_PARAMETERS if is_sampled}
            scene = start.replaced(edits=Edits(), data=scene.data.model_copy(update=dragged))
            choices = choices.replaced(settings=self.start.choices.settings)
            if start.model.family != present.scene.model.family:
                scene = scene.replaced(models=present.scene.models)
            if scene.data == start.data and not start.edits:
                choices = choices.replaced(has_data=self.start.choices.has_data)
        self._move_to(Moment(scene=scene, choices=choices))

    def open_view(self, view: type[View]) -> None:
        if view is not type(self.scene.view):
            self.lesson = None
            self.begin_at(in_view(self.history.present, view, self.views.get(name_of(view))))

    def open_page(self, topic: Topic) -> None:
        """Come back to the page's view that was left last."""
        if topic_of(self.scene) is not topic:
            left = [VIEWS[name] for name in self.views if VIEWS[name] in topic.views]
            self.open_view(left[-1] if left else topic.views[0])

    def open_example(self, name: str) -> None:
        self._replace_with(examples_of(type(view_of(self.scene)))[name], "The example")

    def start_lesson(self, lesson: Lesson, stop: int = 0) -> None:
        stop = min(max(stop, 0), len(lesson.stops) - 1)
        index, answered = lesson.stops[stop]
        self.taking.turn_to(lesson)
        step, pictures = lesson.steps[index], self.taking.pictures(lesson, index)
        scene = pictures.revealed if answered else pictures.scene
        if isinstance(step.check, Goal) and (lesson.homework or (answered and scene == pictures.scene)):
            with suppress(KeyError, ValueError):  # else the student has handed in no picture yet
                scene = step.check.scene_of(scene, self.taking.progress.given[index + 1])
        if lesson.upload:
            self.hold(lesson.upload)
        self._replace_with(
            scene if step.has_picture else lesson.backdrop(index), "" if stop else "The lesson"
        )
        self.lesson, self.stop = lesson, stop
        self.camera = self.camera if answered else step.own_camera or self.camera

    def _replace_with(self, scene: Scene, what: str) -> None:
        had_data = self.history.present.choices.has_data
        self.begin_at(Moment(scene=scene))
        if had_data and what:
            self.notice = f"{what} brings its own data in place of yours."

    def switch_source(self, kind: str, default: Source | None) -> None:
        """Go back to the data last used of this kind, with its edits, or else to `default`."""
        last = self.sources.get(kind)
        data, edits = (last.scene.data, last.scene.edits) if last else (default, Edits())
        if data is not None and kind != self.scene.data.kind:
            with self.attempt():
                self._move_to(
                    noticed(self.history.present, self.scene.changed({"data": data, "edits": edits}))
                )

    def use_upload(self, upload: Upload, scene: Scene) -> None:
        """Raises `DataError`, and changes nothing, if the scene's columns give no usable rows."""
        Evaluation(scene, upload).data.rows  # noqa: B018
        before, others = self.history.present, [each for each in self.uploads if each.digest != upload.digest]
        self._move_to(noticed(before, scene))
        self.keep_uploads([*(each for each in others[-1:] if len(each.content) <= SMALL_UPLOAD), upload])
        self.notice = (
            dropped(before.scene, scene) if self.history.past and self.history.past[-1] is before else ""
        )

    def hold(self, upload: Upload) -> None:
        """Have a lesson's or a link's table at hand, beside the visitor's own."""
        if all(each.digest != upload.digest for each in self.uploads):
            self.keep_uploads([*filter(None, [self.upload]), upload])

    def keep_uploads(self, uploads: list[Upload]) -> None:
        """Let go of all others, and of the pictures of them."""
        self.uploads, digests = uploads, {each.digest for each in uploads}

        def is_lost(moment: Moment) -> bool:
            return isinstance(moment.scene.data, Uploaded) and moment.scene.data.digest not in digests

        self.history.forget(is_lost)
        self.sources = {kind: each for kind, each in self.sources.items() if not is_lost(each)}
        self.views = {name: each for name, each in self.views.items() if not is_lost(each)}
        self.start = self.history.present if is_lost(self.start) else self.start
        self.own_slide = None if self.own_slide and is_lost(self.own_slide) else self.own_slide

    def open_scene_file(self, content: bytes) -> None:
        scene, upload, self.camera = read_scene_file(content)
        self.lesson = None
        if upload:
            Evaluation(scene, upload).data.rows  # noqa: B018  (raises if the file's columns are not the table's)
        self.show(scene)
        if upload:
            self.keep_uploads([upload])
