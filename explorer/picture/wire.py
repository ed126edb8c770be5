"""A picture as the JSON that the stage draws."""

import base64
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

import numpy as np
import orjson
from numpy.typing import ArrayLike

from classifiers import FitError
from datasets import DataError
from explorer.evaluation.framing import decimals, ticks
from explorer.evaluation.sample import Floats
from explorer.evaluation.work import Work

from .drawing import FAR
from .layers import Arrows, Curves, Field, Handle, Labels, Layer, Mesh, Points, Surface
from .picture import Axis, Panel, Picture

Json = dict[str, Any]
STEPS_PER_AXIS = 20_000  # positions are rounded to well under 0.01% of an axis
REACH = 50  # and cut off this many axis lengths from the panel


def dumps(value: object) -> str:
    """JSON in which NaN becomes null, which the stage draws as a gap."""
    return orjson.dumps(value, default=_plain, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value.model_dump()


def encode(picture: Picture, work: Work) -> Json:
    try:
        palette, styles = work.unedited.classes, work.sample.styles
    except (DataError, FitError):
        palette, styles = (), tuple(range(len(work.rows.classes))) if picture.panels else ()
    return {
        **{name: getattr(picture, name) for name in ("sentence", "formulas", "tables", "notes", "problem")},
        "panels": [_panel(panel, styles) for panel in picture.panels],
        "headline": list(picture.headline.items()),
        "sliders": picture.sliders,
        "buttons": picture.buttons,
        "classes": palette,
    }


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
    encoded["kind"] = type(layer).__name__.lower()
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
