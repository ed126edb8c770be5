"""What a gesture on the stage does to a scene. Previews and commits both go through `apply`."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field, ValidationError

from explorer.evaluation.data import Data
from explorer.evaluation.evaluation import Evaluation
from explorer.evaluation.framing import decimals, frame, zoomed
from explorer.evaluation.plot import Plot
from explorer.evaluation.sample import is_among
from explorer.picture.formulas import counted
from explorer.scene.choices import Choices, Moment
from explorer.scene.scene import Scene
from explorer.scene.settings import Position, Settings, Window
from explorer.scene.sources import MAX_EDITS, ClassId, Drawn, Edits, RowId
from explorer.views.sheet.handles import is_typed_position, with_typed_position
from explorer.views.sheet.query import QUERY
from explorer.views.topics import view_called
from explorer.views.view import view_of

from .carrying import carried
from .choices import in_view

RowIds = Annotated[tuple[RowId, ...], Field(max_length=MAX_EDITS)]


class Change(Settings):
    @property
    def paths(self) -> tuple[str, ...]:
        """The settings that it names."""
        return ()

    def applied(self, evaluation: Evaluation) -> Scene:
        raise NotImplementedError


class Press(Change):
    """A button, or a number typed into a table."""

    do: Literal["press"] = "press"
    changes: Annotated[dict[str, Any], Field(max_length=20)]

    @property
    def paths(self) -> tuple[str, ...]:
        return tuple(self.changes)

    def applied(self, evaluation: Evaluation) -> Scene:
        changes, scene = dict(self.changes), evaluation.scene
        if typed := next(filter(is_typed_position, changes), None):
            scene = with_typed_position(evaluation, typed, changes.pop(typed))
        elif "open" in changes:
            own = Moment(scene=scene, choices=Choices(has_data=True))
            scene = in_view(own, view_called(str(changes.pop("open"))), left=None).scene
        else:
            scene = view_of(scene).ready_for(evaluation, self.paths)
        return _changed(scene, changes)


class Slide(Change):
    do: Literal["slide"] = "slide"
    path: str
    value: int | float | Position

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.path,)

    def applied(self, evaluation: Evaluation) -> Scene:
        ready = view_of(evaluation.scene).ready_for(evaluation.on(_pinned(evaluation)), self.paths)
        return _changed(ready, {self.path: self.value})


class Drag(Change):
    do: Literal["drag"] = "drag"
    path: str
    to: Position

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.path,)

    def applied(self, evaluation: Evaluation) -> Scene:
        if self.path == QUERY:
            return _pinned(evaluation).set(self.path, self.to)
        return view_of(evaluation.scene).dragged(evaluation.on(_pinned(evaluation)), self.path, self.to)


class Placing(Change):
    typed: bool = False  # typed numbers are kept as they are, and the axes follow them

    def placed(self, evaluation: Evaluation, rows: dict[int, tuple[int, Position]]) -> Scene:
        if any(len(at) != evaluation.data.dimensions for _, at in rows.values()):
            raise ValueError(f"A point here needs {evaluation.data.dimensions} coordinates.")
        if self.typed:
            return _placed(evaluation, rows).replaced(window=None)
        return _placed(
            evaluation,
            {row_id: (label, _rounded(evaluation.plot, at)) for row_id, (label, at) in rows.items()},
        )


class AddRows(Placing):
    """Points of any classes, in order."""

    rows: tuple[tuple[ClassId, Position], ...]

    def applied(self, evaluation: Evaluation) -> Scene:
        first = min([0, *(row_id for row_id, _, _ in evaluation.scene.edits.placed)]) - 1
        return self.placed(evaluation, {first - k: row for k, row in enumerate(self.rows)})


class Add(Placing):
    do: Literal["add"] = "add"
    at: Annotated[tuple[Position, ...], Field(max_length=MAX_EDITS)]
    label: ClassId

    def applied(self, evaluation: Evaluation) -> Scene:
        return AddRows(rows=tuple((self.label, at) for at in self.at), typed=self.typed).applied(evaluation)


class Move(Placing):
    do: Literal["move"] = "move"
    id: RowId
    to: Position

    def applied(self, evaluation: Evaluation) -> Scene:
        rows = _rows(evaluation.data, (self.id,)).items()
        return self.placed(evaluation, {row_id: (label, self.to) for row_id, (label, _) in rows})


class Place(Change):
    """Points that come with their own ids, so that placing them again changes nothing."""

    do: Literal["place"] = "place"
    rows: Annotated[tuple[tuple[RowId, ClassId, Position], ...], Field(max_length=MAX_EDITS)]

    def applied(self, evaluation: Evaluation) -> Scene:
        return _placed(evaluation, {row_id: (label, at) for row_id, label, at in self.rows})


class Relabel(Change):
    do: Literal["relabel"] = "relabel"
    ids: RowIds
    label: ClassId

    def applied(self, evaluation: Evaluation) -> Scene:
        rows = _rows(evaluation.data, self.ids).items()
        return _placed(
            evaluation, {row_id: (self.label, at) for row_id, (old, at) in rows if old != self.label}
        )


class Erase(Change):
    do: Literal["erase"] = "erase"
    ids: RowIds

    def applied(self, evaluation: Evaluation) -> Scene:
        edits, gone = evaluation.scene.edits, set(self.ids)
        placed = tuple(row for row in edits.placed if row[0] not in gone)
        removed = sorted({*edits.removed, *(row_id for row_id in gone if row_id >= 0)})
        return _pinned(evaluation, edits=Edits(placed=placed, removed=tuple(removed)))


class Zoom(Change):
    do: Literal["zoom"] = "zoom"
    factor: Annotated[float, Field(ge=0.1, le=10)] | None  # None frames the points again

    def applied(self, evaluation: Evaluation) -> Scene:
        if self.factor is None:
            return evaluation.scene.replaced(window=_round_the_drawing(evaluation.data))
        try:
            return evaluation.scene.replaced(window=zoomed(evaluation.plot.window, self.factor))
        except ValidationError:
            way = "out" if self.factor > 1 else "in"
            raise ValueError(
                f"The axes cannot zoom {way} any further. “Fit the axes to the points” leads back."
            ) from None


Action = Annotated[
    Press | Slide | Drag | Add | Move | Place | Relabel | Erase | Zoom, Field(discriminator="do")
]


def apply(evaluation: Evaluation, actions: Iterable[Change]) -> Evaluation:
    """Raises `ValueError` if an action breaks one of the scene's rules."""
    for action in actions:
        evaluation = evaluation.on(action.applied(evaluation))
    return evaluation


def reframed(before: Scene, evaluation: Evaluation) -> Scene:
    """Let go of a pinned window once new data has left it."""
    data = evaluation.data
    scene = evaluation.scene
    if scene.window is None or scene.data == before.data:
        return scene
    points, (low, high) = data.sample.X[data.shown], np.array(evaluation.plot.window).T
    if not len(points) and data.truth is not None:
        points = data.truth.means_
    outside = ((points < low) | (points > high)).any(axis=1)
    return scene.replaced(window=None) if outside.sum() > 0.1 * len(points) else scene


def _changed(scene: Scene, changes: Mapping[str, Any]) -> Scene:
    after = scene.changed(changes)
    is_other_data = any(path == "data" or path.startswith("edits") for path in changes)
    return after if is_other_data else carried(scene, after)


def _pinned(evaluation: Evaluation, **changes: object) -> Scene:
    """The scene with these changes, and its axes held where they are."""
    if evaluation.scene.window is None and evaluation.data.dimensions:
        changes["window"] = evaluation.plot.window
    return evaluation.scene.replaced(**changes) if changes else evaluation.scene


def _round_the_drawing(data: Data) -> Window | None:
    """Left to itself, a drawing's window holds the whole blank sheet. Other data needs no help."""
    is_drawing = isinstance(data.source, Drawn) and len(data.sample)
    return frame(data.sample.X, data.sample.same_units) if is_drawing else None


def _rows(data: Data, ids: tuple[int, ...]) -> dict[int, tuple[int, Position]]:
    sample, rows = data.sample, np.flatnonzero(is_among(data.sample.ids, ids))
    found = zip(sample.ids[rows].tolist(), sample.y[rows].tolist(), sample.X[rows].tolist(), strict=True)
    return {row_id: (sample.styles[label], tuple(at)) for row_id, label, at in found}


def _rounded(plot: Plot, position: Position) -> Position:
    """Far finer than a pixel, yet short enough for a link."""
    return tuple(
        round(x, decimals(high - low, 5000)) for x, (low, high) in zip(position, plot.window, strict=True)
    )


def _placed(evaluation: Evaluation, rows: dict[int, tuple[int, Position]]) -> Scene:
    if any(label >= len(evaluation.data.unedited.classes) for label, _ in rows.values()):
        raise ValueError(
            f"This data has only {counted(len(evaluation.data.unedited.classes), 'class', 'classes')}."
        )
    edits = evaluation.scene.edits
    placed = {row_id: (label, at) for row_id, label, at in edits.placed} | rows
    if len(placed) > MAX_EDITS:
        raise ValueError(
            f"A picture holds at most {MAX_EDITS:,} edited points. Erase some, or upload a file."
        )
    listed = tuple((row_id, label, at) for row_id, (label, at) in placed.items())
    return _pinned(evaluation, edits=Edits(placed=listed, removed=edits.removed))
