"""A lesson as it is being written. A step may be unfinished, so nothing that was typed is ever refused."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field

from explorer.evaluation.upload import Upload, plain_content
from explorer.scene.complaints import reason
from explorer.scene.scene import Scene
from explorer.scene.settings import Settings
from explorer.scene.sources import Uploaded

from .lesson import (
    MAX_LESSON_BYTES,
    MAX_STEPS,
    MAX_TABLE_BYTES,
    VERSION,
    CarriedTable,
    Lesson,
    LessonError,
    check_shape,
    lesson_fields,
    lesson_from,
)
from .links import pack
from .prose import as_markdown

StepFields = dict[str, Any]
PROSE = ("text", "question", "answer")


class LessonDraft(Settings):
    title: str = "My lesson"
    homework: bool = False
    steps: Annotated[tuple[StepFields, ...], Field(max_length=MAX_STEPS)] = ()
    table: CarriedTable | None = None

    @classmethod
    def read(cls, content: bytes) -> Self:
        """A faulty step opens too, so that it can be mended. Plain text becomes Markdown that looks alike."""
        fields = lesson_fields(content)
        check_shape(fields)
        version = fields.pop("version", 1)
        try:
            draft = cls.model_validate(fields)
        except ValueError as error:
            raise LessonError(reason(error)) from None
        if version != 1:
            return draft
        steps = [
            {**step, **{n: as_markdown(str(step[n])) for n in PROSE if n in step}} for step in draft.steps
        ]
        return draft.replaced(steps=steps)

    @property
    def fields(self) -> dict[str, Any]:
        fields = {
            "version": VERSION,
            "title": self.title,
            **self.model_dump(mode="json", exclude_defaults=True),
        }
        return {name: _without_none(value) for name, value in fields.items()}

    def lesson(self) -> Lesson:
        if not self.steps:
            raise LessonError("The lesson has no steps yet. Add a picture as the first.")
        return lesson_from(self.fields)

    def toml(self) -> str:
        import tomli_w  # a picture needs none of it

        text = tomli_w.dumps(self.fields, multiline_strings=True)
        if len(text.encode()) > MAX_LESSON_BYTES:
            raise LessonError(
                f"A lesson may hold {MAX_LESSON_BYTES // 1000} kB at most. Split this one in two."
            )
        return text

    def with_step(self, index: int, fields: Mapping[str, Any]) -> Self:
        """The step at `index` with these fields changed, where None removes one. Past the end, a new step."""
        old = self.steps[index] if index < len(self.steps) else {"text": ""}
        new = _without_none({**old, **fields})
        return self.replaced(steps=(*self.steps[:index], new, *self.steps[index + 1 :]))

    def carrying(self, scene: Scene, upload: Upload | None) -> tuple[Self, str]:
        """The draft with the table that `scene` needs, and the scene as a link."""
        if (link := pack(scene, has_table=True)) is None:
            raise LessonError("This drawing is too large for a step. Upload its points as a table instead.")
        if not (isinstance(scene.data, Uploaded) and upload):
            return self, link
        if self.table and self.table.upload.digest != upload.digest:
            raise LessonError(f"A lesson carries one table, and this one has {self.table.filename} already.")
        rows, columns = upload.table.shape
        content = plain_content(upload) if rows * columns < MAX_TABLE_BYTES else b""
        if not 0 < len(content) <= MAX_TABLE_BYTES:
            raise LessonError(
                f"A lesson can carry a table of {MAX_TABLE_BYTES // 1000} kB, about 15,000 values, and "
                f"{upload.filename} is larger. Upload a part of it."
            )
        return self.replaced(table=CarriedTable(filename=upload.filename, content=content.decode())), link


def _without_none(value: Any) -> Any:
    """TOML has no word for nothing."""
    if isinstance(value, Mapping):
        return {name: _without_none(each) for name, each in value.items() if each is not None}
    return [_without_none(each) for each in value if each is not None] if isinstance(value, list) else value
