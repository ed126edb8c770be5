"""A picture as the JSON that the stage draws."""

import base64
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, NotRequired, TypedDict

import numpy as np
from pydantic_core import to_json

from explorer.evaluation.data import Data
from explorer.evaluation.framing import ticks
from explorer.evaluation.instalments import Progress
from explorer.evaluation.refusals import REFUSALS
from explorer.evaluation.sample import Floats

from .layers import (
    Arrows,
    Color,
    Contour,
    Curves,
    Field,
    Handle,
    Images,
    Labels,
    Layer,
    Mesh,
    Points,
    Readout,
    Spot,
    Surface,
)
from .picture import Axis, Button, Fold, Formula, Panel, Picture, Slider, Table
from .ruler import Ruler

Json = dict[str, Any]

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
        "edges": tuple[list[float], list[float]] | None,
    },
    Spot: {"box": tuple[list[float], list[float]] | None},
    Contour: {"paths": Columns},
    Readout: {"values": str, "classes": list[int] | None},
    Curves: {"paths": Columns},
    Points: {
        "at": Columns,
        "classes": list[int] | None,
        "size": float | Column,
        "ids": list[int] | None,
        "rows": NotRequired[list[int]],
    },
    Arrows: {"start": Columns, "end": Columns},
    Labels: {"at": Columns},
    Images: {"at": Columns, "pixels": str, "side": int},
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
    progress: Progress | None
    problem: str
    enlarged: int | None
    classes: Sequence[str]


def dumps(value: object) -> str:
    """JSON in which NaN becomes null, which the stage draws as a gap."""
    return to_json(value, fallback=_plain, inf_nan_mode="null").decode()


def _plain(value: np.ndarray[Any, Any] | np.generic) -> Any:
    return value.tolist()


def encode(picture: Picture, data: Data, is_moving: bool = False) -> EncodedPicture:
    """A picture that `is_moving` goes without what only a resting pointer reads."""
    try:
        palette, styles = data.unedited.classes, data.sample.styles
    except REFUSALS:
        palette, styles = (), tuple(range(len(data.rows.classes))) if picture.panels else ()
    is_there = picture.enlarged in range(len(picture.panels)) and not picture.problem
    enlarged = picture.enlarged if is_there else None
    shown = picture.panels if enlarged is None else _with_enlarged(picture.panels, enlarged)
    panels = [_panel(panel, styles) for panel in shown]
    if not is_moving:
        for panel, encoded in zip(shown, panels, strict=True):
            for layer, sent in zip(panel.layers, encoded["layers"], strict=True):
                sent |= _for_the_pointer(layer, data, styles)
    return {
        "panels": panels,
        "headline": list(picture.headline.items()),
        "sentence": picture.sentence,
        "formulas": picture.formulas,
        "tables": picture.tables,
        "sliders": picture.sliders,
        "buttons": picture.buttons,
        "folds": [*picture.folds, *picture.common_folds],
        "notes": picture.notes,
        "progress": picture.progress,
        "problem": picture.problem,
        "enlarged": enlarged,
        "classes": palette,
    }


def _with_enlarged(panels: Sequence[Panel], chosen: int) -> list[Panel]:
    """An enlarged panel takes the main place. The main plot has that already, so it then stands alone."""
    if all(panel.side == (index != chosen) for index, panel in enumerate(panels)):
        return [panels[chosen]]
    return [replace(panel, side=index != chosen) for index, panel in enumerate(panels)]


def kind_of(layer: type) -> str:
    return layer.__name__.lower()


def _panel(panel: Panel, styles: Sequence[int]) -> Json:
    most, ruler, colors = 4 if panel.side else 8, Ruler(panel.axes), np.array(styles)
    return {
        **panel.__dict__,
        "axes": [_axis(axis, most if index == 0 else min(most, 6)) for index, axis in enumerate(panel.axes)],
        "layers": [_layer(layer, ruler, colors) for layer in panel.layers],
        "spots": [
            {**spot.__dict__, "layers": [_layer(layer, ruler, colors) for layer in spot.layers]}
            for spot in panel.spots
        ],
    }


def _axis(axis: Axis, most_ticks: int) -> Json:
    marks = ticks(axis.low, axis.high, most_ticks) if axis.ticks is None else axis.ticks
    return {**axis.__dict__, "ticks": list(marks.items())}


def _layer(layer: Layer, ruler: Ruler, styles: Any) -> Json:
    encoded = {**layer.__dict__, "kind": kind_of(type(layer))}
    for name in ("color", "low_color"):
        if name in encoded:
            encoded[name] = _styled(encoded[name], styles)
    if encoded.get("classes") is not None:
        encoded["classes"] = styles[np.asarray(encoded["classes"], np.intp)]
    positions, joined = ruler.positions, ruler.joined
    match layer:
        case Field():
            encoded |= _field(np.asarray(layer.strength), encoded["classes"])
            encoded["readout"] = None
            encoded["contours"] = [
                {"label": each.label, "color": _styled(each.color, styles), "paths": joined(each.paths)}
                for each in layer.contours
            ]
        case Curves():
            encoded["paths"] = joined(layer.paths)
        case Points():
            encoded["readout"] = None
            sizes = np.asarray(np.asarray(layer.size, float).round(1))
            is_uniform = sizes.size and not np.count_nonzero(sizes != sizes.flat[0])
            encoded |= {"at": positions(layer.at), "size": sizes.flat[0] if is_uniform else sizes}
        case Arrows():
            encoded |= {"start": positions(layer.start), "end": positions(layer.end)}
        case Labels() | Handle():
            encoded["at"] = positions(layer.at)
        case Images():
            levels = np.rint(16 + 16 * np.clip(np.nan_to_num(layer.pixels), -1, 1)).astype(np.uint8)
            pixels = base64.b64encode(levels.tobytes()).decode()
            encoded |= {"at": positions(layer.at), "pixels": pixels, "side": levels.shape[-1]}
        case Mesh():
            encoded |= {"vertices": positions(layer.vertices), "faces": np.asarray(layer.faces).T}
        case Surface():
            encoded |= {name: ruler.along(axis, encoded[name]) for axis, name in enumerate("xyz")}
    return encoded


def _styled(color: Color | None, styles: Any) -> object:
    return styles[color] if isinstance(color, int | np.integer) else color


def _for_the_pointer(layer: Layer, data: Data, styles: Sequence[int]) -> Json:
    sent: Json = {}
    if isinstance(layer, Field | Points) and layer.readout:
        sent["readout"] = _readout(layer.readout, styles)
    if isinstance(layer, Points) and layer.ids is not None:
        with suppress(*REFUSALS):
            if (rows := data.sample.positions_of(layer.ids)) is not None:
                sent["rows"] = rows + 1
    return sent


def _readout(readout: Readout, styles: Sequence[int]) -> Json:
    """Whole numbers of the last place, each as a 16-bit step from the one before, which deflates well."""
    values = np.nan_to_num(np.asarray(readout.values, float))
    steps = np.diff(np.rint(values.ravel() * 10.0**readout.places), prepend=0).astype("<i2")
    return {
        **readout.__dict__,
        "values": base64.b64encode(zlib.compress(steps.tobytes(), 3)).decode(),
        "classes": list(styles[: len(values)]) if len(values) > 1 else None,
    }


def _field(strength: Floats, classes: Any) -> Json:
    """One byte a cell for the strength, and the classes as runs."""
    levels = (np.fmin(np.fmax(strength, 0), 1) * 255 + 0.5).astype(np.uint8)
    encoded: Json = {"shape": levels.shape, "strength": base64.b64encode(levels.tobytes()).decode()}
    if classes is not None:
        cells = classes.ravel()
        ends = np.concatenate([(cells[1:] != cells[:-1]).nonzero()[0] + 1, [len(cells)]])
        encoded |= {"classes": cells[ends - 1], "ends": ends}
    return encoded
