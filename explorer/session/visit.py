"""One visitor's state, and every way that it changes. Widgets and the stage only call these methods."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from pydantic import TypeAdapter

from explorer.evaluation.evaluation import Evaluation
from explorer.evaluation.refusals import REFUSALS
from explorer.evaluation.upload import Upload
from explorer.formats.lesson import Lesson, lessons
from explorer.formats.links import Camera, LinkError, pack, read_scene_file, unpack
from explorer.scene.scene import Scene
from explorer.scene.settings import reason
from explorer.scene.sources import Edits, Source, Uploaded
from explorer.views.topics import TOPICS, Topic, example_in, examples_of, opened, opening_scene, topic_of
from explorer.views.view import View, view_of

from .actions import Action, Drag, Press, Slide, reframed
from .history import History
from .pending_upload import PendingUpload

_ACTION: TypeAdapter[Action] = TypeAdapter(Action)
_CAMERA: TypeAdapter[Camera] = TypeAdapter(Camera)


class Visit:
    def __init__(self) -> None:
        self.token = secrets.token_hex(8)  # tells the stage when it is talking to a new session
        self.history = History(opening_scene(TOPICS["generative"].views[0]))
        self.upload: Upload | None = None
        self.pending: PendingUpload | None = None
        self.awaits_file_over: Source | None = None  # the data that stays on screen until a file is chosen
        self.camera: Camera | None = None
        self.presenting = False
        self.lesson: Lesson | None = None
        self.stop = 0
        self.message = ""  # why the last change was refused
        self.page = ""
        self.acknowledged = 0  # the last command of the stage that was carried out
        self._start = self.scene
        self._chose_data = False
        self._sources: dict[str, tuple[Source, Edits]] = {}
        self._last_on_page: dict[str, Scene] = {}

    @property
    def scene(self) -> Scene:
        return self.history.scene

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

    def change(self, changes: Mapping[str, Any]) -> None:
        self._chose_data |= any(path.startswith("data") for path in changes)
        self.act(Press(changes=dict(changes)))

    def act(self, action: Action) -> None:
        with self.attempt():
            before, evaluation = self.scene, self.evaluation()
            scene = action.applied(evaluation)
            if not isinstance(action, Drag):
                with suppress(*REFUSALS):  # the picture will say what is wrong
                    scene = reframed(before, evaluation.on(scene))
            self._remember_source()
            self.history.push(scene, action.path if isinstance(action, Slide | Drag) else "")

    def show(self, scene: Scene) -> None:
        """Start afresh from `scene`, which Reset then comes back to."""
        self._remember_source()
        self.history.push(scene)
        self._start, self.message = scene, ""

    def reset(self) -> None:
        """Take back the edits and all that was dragged, but keep the chosen data and classifier."""
        scene = self.scene.replaced(edits=Edits(), window=None)
        start = self._start
        if type(start.view) is type(scene.view) and start.data.space == scene.data.space:
            scene = start.replaced(edits=Edits(), data=scene.data if self._chose_data else start.data)
            if start.model.kind != self.scene.model.kind:
                scene = scene.replaced(models=self.scene.models)
        self.history.push(scene)

    @property
    def _has_own_data(self) -> bool:
        return self._chose_data or (example_in(self.scene) is None and not self._shows_lesson_data)

    @property
    def _shows_lesson_data(self) -> bool:
        return self.lesson is not None and self.scene.data == self._start.data and not self.scene.edits

    def open_view(self, view: type[View]) -> None:
        scene = opened(self.scene, view, keep_data=self._has_own_data)
        self.lesson = None
        self.show(scene)

    def open_example(self, name: str) -> None:
        self._chose_data = False
        self.show(examples_of(type(view_of(self.scene)))[name])

    def open_page(self, topic: Topic) -> None:
        """Come back to the page as it was left, but with the visitor's present data."""
        here = topic_of(self.scene)
        if here is topic:
            return
        self._last_on_page[here.name] = self.scene
        left = self._last_on_page.get(topic.name)
        if left is None:
            self.open_view(topic.views[0])
            return
        keep = {"data": self.scene.data, "edits": self.scene.edits} if self._has_own_data else {}
        if not keep and isinstance(left.data, Uploaded):
            left = opening_scene(type(view_of(left)))
        self.lesson = None
        self.show(left.replaced(**keep))

    def switch_source(self, kind: str, default: Source | None) -> None:
        """Go back to the data last used of this kind, with its edits, or else to `default`."""
        data, edits = self._sources.get(kind, (default, Edits()))
        if data is not None and kind != self.scene.data.kind:
            self.change({"data": data, "edits": edits})

    def _remember_source(self) -> None:
        self._sources[self.scene.data.kind] = (self.scene.data, self.scene.edits)

    def use_upload(self, upload: Upload, scene: Scene) -> None:
        """Raises `DataError`, and changes nothing, if the scene's columns give no usable rows."""
        Evaluation(scene, upload).data.rows  # noqa: B018
        self.upload, self._chose_data, self.message = upload, True, ""
        self._remember_source()
        self.history.push(scene)
        self._remember_source()
        self.history.forget(lambda old: isinstance(old.data, Uploaded) and old.data.digest != upload.digest)

    def open_scene_file(self, content: bytes) -> None:
        scene, upload, self.camera = read_scene_file(content)
        if upload:
            self.use_upload(upload, scene)
        self.lesson = None
        self.show(scene)

    def start_lesson(self, lesson: Lesson, stop: int = 0) -> None:
        self.lesson, self.stop = lesson, min(max(stop, 0), len(lesson.stops) - 1)
        index, answered = lesson.stops[self.stop]
        self._chose_data = False
        self.show(lesson.steps[index].scene(answered))

    def step(self, by: int) -> None:
        """Through the lesson or, without one, through the examples of the page's views."""
        if self.lesson:
            self.start_lesson(self.lesson, self.stop + by)
            return
        slides = [(view, name) for view in topic_of(self.scene).views for name in examples_of(view)]
        current = type(view_of(self.scene))
        name = example_in(self.scene) or example_in(self._start) or next(iter(examples_of(current)))
        position = slides.index((current, name)) if (current, name) in slides else 0
        view, name = slides[min(max(position + by, 0), len(slides) - 1)]
        self._chose_data = False
        self.show(examples_of(view)[name])

    def address(self) -> dict[str, str]:
        """The query of a link to this very picture. An upload or a large drawing is only named."""
        packed = pack(self.scene)
        missing = "upload" if isinstance(self.scene.data, Uploaded) else "drawing"
        query = {"scene": packed} if packed else {"without": missing, "view": self.scene.view.name}
        if self.camera:
            query["camera"] = "_".join(f"{x:g}" for x in self.camera)
        if name := next((name for name, lesson in lessons().items() if lesson is self.lesson), None):
            query |= {"lesson": name, "step": lessons()[name].stop_names[self.stop]}
        return query | ({"present": "1"} if self.presenting else {})

    def follow(self, query: Mapping[str, str]) -> None:
        """Open what an address asks for. A fault in it leaves the page's own picture, with a message."""
        self.presenting = query.get("present") == "1"
        with suppress(ValueError):
            self.camera = _CAMERA.validate_python(query.get("camera", "").split("_"))
        try:
            if name := query.get("lesson"):
                if name not in lessons():
                    raise LinkError("This link names a lesson that is not on this server.")
                names, step = lessons()[name].stop_names, query.get("step", "")
                self.start_lesson(lessons()[name], names.index(step) if step in names else 0)
            if "scene" in query and query["scene"] != pack(self.scene):
                self.show(unpack(query["scene"]))
        except LinkError as error:
            self.message = f"{error} Here is the page's own picture instead."
        if "without" in query and pack(self.scene):
            views = {view.model_fields["name"].default: view for view in topic_of(self.scene).views}
            self.open_view(views.get(query.get("view"), type(view_of(self.scene))))
            self.message = (
                "This picture was of an uploaded file, which links do not carry. Please upload it again."
                if query["without"] == "upload"
                else "This link was of a drawing too large for a link. Open its scene file from Share."
            )

    def obey(self, command: Mapping[str, Any]) -> None:
        """Carry out one command of the stage: an action on the scene, or one of the few that are not."""
        with self.attempt():
            match command:
                case {"do": "undo"}:
                    self.history.undo()
                case {"do": "redo"}:
                    self.history.redo()
                case {"do": "reset"}:
                    self.reset()
                case {"do": "step", "by": int(by)}:
                    self.step(by)
                case {"do": "end-lesson"}:
                    self.lesson = None
                case {"do": "present", "on": bool(on)}:
                    self.presenting = on
                case {"do": "camera", "at": at}:
                    self.camera = _CAMERA.validate_python(at)
                case {"do": "follow", "query": dict(query)}:
                    self.follow({str(name): str(value) for name, value in query.items()})
                case _:
                    self.act(_ACTION.validate_python(command))
