"""A picture as the JSON that the stage draws."""

import base64
from collections.abc import Sequence
from dataclasses import fields
from typing import Annotated, Any, NotRequired, TypedDict

import numpy as np
import orjson
from numpy.typing import ArrayLike

from explorer.evaluation.data import Data
from explorer.evaluation.framing import decimals, ticks
from explorer.evaluation.refusals import REFUSALS
from explorer.evaluation.sample import Floats

from .drawing import FAR
from .layers import Arrows, Curves, Field, Handle, Labels, Layer, Mesh, Points, Surface
from .picture import Axis, Button, Fold, Formula, Panel, Picture, Slider, Table

Json = dict[str, Any]
STEPS_PER_AXIS = 20_000  # positions are rounded to well under 0.01% of an axis
REACH = 50  # and cut off this many axis lengths from the panel

Column = list[float | None]
Columns = list[Column]  # positions, as one list for each axis

# A dataclass travels field by field. These fields travel in another form, or only travel.
SENT_AS: dict[type, dict[str, object]] = {
    Axis: {"ticks": list[tuple[float, str]]},
    Field: {
        "classes": list[int] | None,
        "ends": NotRequired[list[int]],
        "strength": str,
        "shape": tuple[int, int],
    },
    Curves: {"paths": Columns},
    Points: {"at": Columns, "classes": list[int] | None, "size": float | Column, "ids": list[int] | None},
    Arrows: {"start": Columns, "end": Columns},
    Labels: {"at": Columns},
    Handle: {"at": Columns},
    Mesh: {"vertices": Columns, "faces": list[list[int]]},
    Surface: {"x": Column, "y": Column, "z": list[Column]},
}


class EncodedPicture(TypedDict):
    panels: list[Annotated[Json, Panel]]
    headline: list[tuple[str, str]]
    sentence: str
    formulas: list[Formula]
    tables: list[Table]
    sliders: list[Slider]
    buttons: list[Button]
    folds: list[Fold]
    notes: list[str]
    problem: str
    classes: Sequence[str]


def dumps(value: object) -> str:
    """JSON in which NaN becomes null, which the stage draws as a gap."""
    return orjson.dumps(value, default=_plain, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value.model_dump()


def encode(picture: Picture, data: Data) -> EncodedPicture:
    try:
        palette, styles = data.unedited.classes, data.sample.styles
    except REFUSALS:
        palette, styles = (), tuple(range(len(data.rows.classes))) if picture.panels else ()
    return {
        "panels": [_panel(panel, styles) for panel in picture.panels],
        "headline": list(picture.headline.items()),
        "sentence": picture.sentence,
        "formulas": picture.formulas,
        "tables": picture.tables,
        "sliders": picture.sliders,
        "buttons": picture.buttons,
        "folds": picture.folds,
        "notes": picture.notes,
        "problem": picture.problem,
        "classes": palette,
    }


def kind_of(layer: type) -> str:
    return layer.__name__.lower()


def _panel(panel: Panel, styles: Sequence[int]) -> Json:
    most = 4 if panel.side else 8
    return {
        **panel.__dict__,
        "axes": [_axis(axis, most if index == 0 else min(most, 6)) for index, axis in enumerate(panel.axes)],
        "layers": [_layer(layer, panel.axes, np.array(styles)) for layer in panel.layers],
    }


def _axis(axis: Axis, most_ticks: int) -> Json:
    marks = ticks(axis.low, axis.high, most_ticks) if axis.ticks is None else axis.ticks
    return {**axis.__dict__, "ticks": list(marks.items())}


def _layer(layer: Layer, axes: Sequence[Axis], styles: Any) -> Json:
    encoded = {field.name: getattr(layer, field.name) for field in fields(layer)}
    encoded["kind"] = kind_of(type(layer))
    for name in ("color", "low_color"):
        if isinstance(encoded.get(name), int | np.integer):
            encoded[name] = styles[encoded[name]]
    if encoded.get("classes") is not None:
        encoded["classes"] = styles[np.asarray(encoded["classes"], np.intp)]

    def positions(points: ArrayLike) -> list[Floats]:
        """One list for each axis."""
        columns = np.asarray(points, float).reshape(-1, len(axes)).T
        return [_along(axis, column) for axis, column in zip(axes, columns, strict=True)]

    match layer:
        case Field():
            encoded |= _field(np.asarray(layer.strength), encoded["classes"])
        case Curves():
            gap = np.full((1, len(axes)), np.nan)
            joined = [part for path in layer.paths for part in (np.reshape(path, (-1, len(axes))), gap)]
            encoded["paths"] = positions(np.concatenate(joined or [gap]))
        case Points():
            sizes = np.round(np.asarray(layer.size, float), 1)
            is_uniform = sizes.size and sizes.min() == sizes.max()
            encoded |= {"at": positions(layer.at), "size": sizes.flat[0] if is_uniform else sizes}
        case Arrows():
            encoded |= {"start": positions(layer.start), "end": positions(layer.end)}
        case Labels() | Handle():
            encoded["at"] = positions(layer.at)
        case Mesh():
            encoded |= {"vertices": positions(layer.vertices), "faces": np.asarray(layer.faces).T}
        case Surface():
            encoded |= {name: _along(axis, encoded[name]) for name, axis in zip("xyz", axes, strict=True)}
    return encoded


def _along(axis: Axis, values: ArrayLike) -> Floats:
    span = axis.high - axis.low
    reach = np.where(np.abs(values) >= FAR, 0.1, REACH) * span
    near = np.clip(np.asarray(values, float), axis.low - reach, axis.high + reach)
    return np.ascontiguousarray(np.round(near, min(decimals(span, STEPS_PER_AXIS), 200)))


def _field(strength: Floats, classes: Any) -> Json:
    """One byte a cell for the strength, and the classes as runs."""
    levels = (np.clip(np.nan_to_num(strength), 0, 1) * 255 + 0.5).astype(np.uint8)
    encoded: Json = {"shape": levels.shape, "strength": base64.b64encode(levels.tobytes()).decode()}
    if classes is not None:
        cells = classes.ravel()
        ends = np.append(np.flatnonzero(np.diff(cells)) + 1, len(cells))
        encoded |= {"classes": cells[ends - 1], "ends": ends}
    return encoded
