"""What a gesture on the stage does to a scene. Previews and commits both go through `apply`."""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from explorer.evaluation.framing import decimals, zoomed
from explorer.evaluation.work import Work
from explorer.scene.scene import Scene
from explorer.scene.settings import Position, Settings
from explorer.scene.sources import MAX_EDITS, ClassId, Edits, RowId
from explorer.views.topics import opened, view_called

RowIds = Annotated[tuple[RowId, ...], Field(max_length=MAX_EDITS)]


class Press(Settings):
    """A button, or a number typed into a table."""

    do: Literal["press"] = "press"
    changes: Annotated[dict[str, Any], Field(max_length=20)]

    def applied(self, work: Work) -> Scene:
        changes, scene = dict(self.changes), work.scene
        if "open" in changes:
            scene = opened(scene, view_called(str(changes.pop("open"))), keep_data=True)
        return scene.changed(changes)


class Slide(Settings):
    do: Literal["slide"] = "slide"
    path: str
    value: int | float | Position

    def applied(self, work: Work) -> Scene:
        return _pinned(work).set(self.path, self.value)


class Drag(Settings):
    do: Literal["drag"] = "drag"
    path: str
    to: Position

    def applied(self, work: Work) -> Scene:
        return work.scene.view.dragged(work.on(_pinned(work)), self.path, self.to)


class Placing(Settings):
    typed: bool = False  # typed numbers are kept as they are, and the axes follow them

    def placed(self, work: Work, rows: dict[int, tuple[int, Position]]) -> Scene:
        if any(len(at) != work.dimensions for _, at in rows.values()):
            raise ValueError(f"A point here needs {work.dimensions} coordinates.")
        if self.typed:
            return _placed(work, rows).replaced(window=None)
        return _placed(work, {row_id: (label, _rounded(work, at)) for row_id, (label, at) in rows.items()})


class Add(Placing):
    do: Literal["add"] = "add"
    at: Annotated[tuple[Position, ...], Field(max_length=MAX_EDITS)]
    label: ClassId

    def applied(self, work: Work) -> Scene:
        first = min([0, *(row_id for row_id, _, _ in work.scene.edits.placed)]) - 1
        return self.placed(work, {first - k: (self.label, at) for k, at in enumerate(self.at)})


class Move(Placing):
    do: Literal["move"] = "move"
    id: RowId
    to: Position

    def applied(self, work: Work) -> Scene:
        rows = _rows(work, (self.id,)).items()
        return self.placed(work, {row_id: (label, self.to) for row_id, (label, _) in rows})


class Relabel(Settings):
    do: Literal["relabel"] = "relabel"
    ids: RowIds
    label: ClassId

    def applied(self, work: Work) -> Scene:
        rows = _rows(work, self.ids).items()
        return _placed(work, {row_id: (self.label, at) for row_id, (old, at) in rows if old != self.label})


class Erase(Settings):
    do: Literal["erase"] = "erase"
    ids: RowIds

    def applied(self, work: Work) -> Scene:
        edits, gone = work.scene.edits, set(self.ids)
        placed = tuple(row for row in edits.placed if row[0] not in gone)
        removed = sorted({*edits.removed, *(row_id for row_id in gone if row_id >= 0)})
        return _pinned(work).replaced(edits=Edits(placed=placed, removed=tuple(removed)))


class Zoom(Settings):
    do: Literal["zoom"] = "zoom"
    factor: Annotated[float, Field(ge=0.1, le=10)] | None  # None frames the points again

    def applied(self, work: Work) -> Scene:
        return work.scene.replaced(window=self.factor and zoomed(work.window, self.factor))


Action = Annotated[Press | Slide | Drag | Add | Move | Relabel | Erase | Zoom, Field(discriminator="do")]


def apply(work: Work, actions: tuple[Action, ...]) -> Work:
    """Raises `ValueError` if an action breaks one of the scene's rules."""
    for action in actions:
        work = work.on(action.applied(work))
    return work


def reframed(before: Scene, work: Work) -> Scene:
    """Let go of a pinned window once new data has left it."""
    scene = work.scene
    if scene.window is None or scene.data == before.data:
        return scene
    points, (low, high) = work.sample.X[work.shown], np.array(work.window).T
    if not len(points) and work.truth is not None:
        points = work.truth.means_
    outside = ((points < low) | (points > high)).any(axis=1)
    return scene.replaced(window=None) if outside.sum() > 0.1 * len(points) else scene


def _pinned(work: Work) -> Scene:
    """The scene with its axes held where they are."""
    if work.scene.window is not None or not work.dimensions:
        return work.scene
    return work.scene.replaced(window=work.window)


def _rows(work: Work, ids: tuple[int, ...]) -> dict[int, tuple[int, Position]]:
    rows = work.sample.take(np.isin(work.sample.ids, ids))
    found = zip(rows.ids.tolist(), rows.y.tolist(), rows.X.tolist(), strict=True)
    return {row_id: (rows.styles[label], tuple(at)) for row_id, label, at in found}


def _rounded(work: Work, position: Position) -> Position:
    """Far finer than a pixel, yet short enough for a link."""
    return tuple(
        round(x, decimals(high - low, 5000)) for x, (low, high) in zip(position, work.window, strict=True)
    )


def _placed(work: Work, rows: dict[int, tuple[int, Position]]) -> Scene:
    if any(label >= len(work.unedited.classes) for label, _ in rows.values()):
        raise ValueError(f"This data has only {len(work.unedited.classes)} classes.")
    edits = work.scene.edits
    placed = {row_id: (label, at) for row_id, label, at in edits.placed} | rows
    if len(placed) > MAX_EDITS:
        raise ValueError(
            f"A picture holds at most {MAX_EDITS:,} edited points. Erase some, or upload a file."
        )
    listed = tuple((row_id, label, at) for row_id, (label, at) in placed.items())
    return _pinned(work).replaced(edits=Edits(placed=listed, removed=edits.removed))
