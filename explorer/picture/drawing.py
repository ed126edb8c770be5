"""Layers and panels that many views share. Each works in 1D, 2D and 3D unless it says otherwise."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from classifiers import Classifier, Piece
from classifiers.geometry.boxes import box_edges
from classifiers.geometry.piece import Window
from explorer.evaluation.data import Data
from explorer.evaluation.fitted import with_probabilities
from explorer.evaluation.framing import ASPECT, ticks
from explorer.evaluation.plot import Plot
from explorer.evaluation.sample import AXIS_SYMBOLS, Floats, Mask
from explorer.scene.settings import Knob, Position

from .fields import posterior_field, score_field
from .foreign import answered_boundary, foreign_shading, is_foreign, unanswered
from .layers import Color, Curves, Dash, Field, Handle, Layer, Mesh, Points
from .picture import Axis, Panel, Slider

FAR = 1e30  # beyond any panel's edge
FIELD_COLUMNS = 120
MOVING_COLUMNS = 64
HATCH_STEPS = 320


def feature_axes(plot: Plot) -> list[Axis]:
    return [
        Axis(name if name == symbol else f"{symbol}: {name}", low, high)
        for symbol, name, (low, high) in zip(
            AXIS_SYMBOLS, plot.data.sample.features, plot.window, strict=False
        )
    ]


def screen_units(plot: Plot) -> Floats:
    """For each feature (D,), how much of it takes half the plot's height on screen."""
    halves: Floats = np.ptp(plot.window, axis=1) / 2
    if plot.is_equal:
        return np.full(len(halves), halves.min())
    return halves / (ASPECT, 1) if len(halves) == 2 else halves


def space_panel(plot: Plot, layers: Sequence[Layer], title: str = "", message: str = "") -> Panel:
    """A panel on the data's own axes. In 1D its height runs from 0 to 1 and means nothing."""
    data = plot.data
    axes = feature_axes(plot)
    if data.dimensions == 1:
        return Panel([*axes, Axis("", 0, 1, {})], layers, title=title, features=1, message=message)
    return Panel(axes, layers, title=title, equal=plot.is_equal, features=data.dimensions, message=message)


def curve_panel(
    plot: Plot,
    quantity: str,
    low: float,
    high: float,
    layers: Sequence[Layer],
    wrong: Mask | None = None,
    sizes: Floats | None = None,
) -> Panel:
    """In 1D: a quantity from `low` to `high` along the feature, with the points in rows beneath it."""
    data = plot.data
    if not high > low:
        low, high = low - 1, high + 1
    strip = (high - low) * min(0.08 * data.n_classes + 0.04, 0.5) if len(data.sample) else 0.0
    points = data_points(data, wrong, size=sizes, strip=(low - strip, low))
    height = Axis(
        quantity, low - strip - 0.02 * (high - low), high + 0.06 * (high - low), ticks(low, high, 4)
    )
    return Panel([*feature_axes(plot), height], [*layers, *points], features=1)


def data_points(
    data: Data,
    wrong: Mask | None = None,
    *,
    at: Floats | None = None,
    size: ArrayLike | None = None,
    opacity: float = 1.0,
    strip: tuple[float, float] = (0.2, 0.8),
) -> list[Layer]:
    """The points, test ones hollow, `wrong` ones ringed. Arrays have one entry for each row of the sample.

    `at` puts them elsewhere than at their features. In 1D each class has a row within the heights `strip`.
    """
    rows = data.shown
    sample = data.sample if len(rows) == len(data.sample) else data.sample.take(rows)
    positions = sample.X if at is None else at[rows]
    if positions.shape[1] == 1:
        heights = strip[0] + (strip[1] - strip[0]) * (sample.y + 0.5) / data.n_classes
        positions = np.column_stack([positions, heights])
    usual = marker_size(len(rows))
    sizes = np.full(len(rows), usual) if size is None else np.broadcast_to(size, len(data.sample))[rows]
    layers: list[Layer] = [
        Points(
            positions[part],
            classes=sample.y[part],
            size=sizes[part],
            hollow=bool(name),
            opacity=opacity,
            ids=sample.ids[part],
            name=name,
        )
        for part, name in ((sample.is_test, "test point"), (~sample.is_test, ""))
        if part.any()
    ]
    if wrong is not None and (ringed := wrong[rows]).any():
        # Many rings grow fainter, or they would knot together and hide what they mark.
        strength = min(max(3 / int(np.count_nonzero(ringed)) ** 0.5, 0.35), 1.0)
        rings = 1.45 * sizes[ringed] + 1.5
        layers.append(Points(positions[ringed], ring=True, size=rings, opacity=strength, name="mistake"))
    return layers


def marker_size(count: int) -> float:
    """Pixels across for each of this many points, in a plot of the usual size. The stage scales them."""
    return round(min(max(34 / float(max(count, 1)) ** 0.25, 4.5), 14))


def along_axis(plot: Plot, count: int = 300) -> Floats:
    """In 1D: evenly spaced points (count, 1) across the window."""
    return np.linspace(*plot.window[0], count)[:, None]


def field_grid(window: Sequence[tuple[float, float]], columns: int = FIELD_COLUMNS) -> Floats:
    """In 2D: the centres (rows, columns, 2) of the cells of a `Field`."""
    return _grid(tuple(map(tuple, window)), columns)


@lru_cache(maxsize=16)
def _grid(window: tuple[tuple[float, ...], ...], columns: int) -> Floats:
    x, y = (
        low + (high - low) * (np.arange(count) + 0.5) / count
        for (low, high), count in zip(window, (columns, columns * 4 // 5), strict=True)
    )
    # Stored axis by axis, since numpy is slow on rows of two numbers.
    grid = np.moveaxis(np.array(np.meshgrid(x, y)), 0, -1)
    grid.flags.writeable = False
    return grid


def plot_shading(plot: Plot, model: Classifier, probabilistic: bool, columns: int = FIELD_COLUMNS) -> Field:
    columns = min(columns, MOVING_COLUMNS) if plot.is_moving else columns
    if is_foreign(model):
        return foreign_shading(plot, model, field_grid(plot.window, columns), probabilistic)
    return shading(plot.window, model, probabilistic, columns)


def shading(
    window: Sequence[tuple[float, float]],
    model: Classifier,
    probabilistic: bool,
    columns: int = FIELD_COLUMNS,
) -> Field:
    """In 2D: the decided class's colour, deeper the surer its posterior or the further its score leads."""
    grid, edges = _boxes(window, model, columns) or (field_grid(window, columns), None)
    ask = (
        with_probabilities(model).predict_log_proba
        if probabilistic and not _is_softmax(model)
        else model.class_scores
    )
    scores = np.ascontiguousarray(ask(grid.reshape(-1, 2)).T)  # numpy is quickest along rows
    scores = scores.reshape(-1, *grid.shape[:2])
    field = posterior_field(grid, scores, model.has_smooth_scores_) if probabilistic else score_field(scores)
    return replace(field, edges=edges)


def _boxes(
    window: Sequence[tuple[float, float]], model: Classifier, columns: int
) -> tuple[Floats, tuple[Floats, Floats]] | None:
    """The centres and edges of the boxes on which a tree's scores are constant, unless they are very many."""
    if (cuts := model.cuts(2)) is None or (len(cuts[0]) + 1) * (len(cuts[1]) + 1) > columns**2:
        return None
    sides = box_edges(cuts, Window(window))
    x, y = ((each[1:] - each[0]) / (each[-1] - each[0]) for each in sides)
    return np.stack(np.meshgrid(*((each[:-1] + each[1:]) / 2 for each in sides)), axis=-1), (x, y)


def _is_softmax(model: Classifier) -> bool:
    """Whether the posterior is the softmax of the scores, which a slice gives far more quickly."""
    weights = -np.arange(len(model.classes_), dtype=float)
    return (offsets := model._score_offsets(weights)) is not None and np.array_equal(offsets, weights)


def boundary_layers(plot: Plot, model: Classifier, color: Color = "ink", **style: Any) -> list[Layer]:
    """Where the model's decision changes. `style` is that of `piece_layers`."""
    pieces, raised = answered_boundary(plot, model)
    blank = hatching(plot, partial(unanswered, plot, model), "no answer", "muted", False) if raised else []
    return [*blank, *piece_layers(pieces, color, **style)]


def piece_layers(
    pieces: Sequence[Piece],
    color: Color = "ink",
    *,
    name: str = "boundary",
    dash: Dash = "solid",
    width: float = 3.0,
    opacity: float = 1.0,
) -> list[Layer]:
    """Thresholds as upright lines in 1D, curves in 2D, and meshes in 3D."""
    paths = [piece.vertices for piece in pieces]
    if paths and paths[0].shape[1] == 1:
        paths = [np.array([[x, -FAR], [x, FAR]]) for path in paths for x in path[:, 0]]
    meshes = [piece for piece in pieces if piece.faces is not None and len(piece.faces)]
    if meshes:
        tint: Color = "muted" if color == "ink" else color
        return [
            Mesh(mesh.vertices, np.asarray(mesh.faces), tint, opacity=0.5 * opacity, name=name)
            for mesh in meshes
        ]
    layers: list[Layer] = []
    is_long = [bool(np.count_nonzero(path != path[0])) for path in paths]
    if curves := list(compress(paths, is_long)):
        layers.append(Curves(curves, color, width=width, dash=dash, opacity=opacity, name=name))
    if dots := [path[0] for path, has_length in zip(paths, is_long, strict=True) if not has_length]:
        layers.append(Points(dots, color, size=3 * width, name=name))
    return layers


def hatching(
    plot: Plot, inside: Callable[[Floats], Mask], name: str, color: Color = "ink", rising: bool = True
) -> list[Layer]:
    """Slanted strokes wherever `inside` holds for points (n, D). In 3D, a lattice of dots."""
    if plot.data.dimensions == 3:
        lattice = np.stack(np.meshgrid(*(np.linspace(*side, 16) for side in plot.window)), -1).reshape(-1, 3)
        dots = lattice[inside(lattice)]
        return [Points(dots, color, size=3, opacity=0.5, name=name)] if len(dots) else []
    if plot.data.dimensions == 1:
        x = along_axis(plot, HATCH_STEPS)
        bands = [
            [[x[a, 0], -FAR], [x[b, 0], -FAR], [x[b, 0], FAR], [x[a, 0], FAR]]
            for _, a, b in _runs(inside(x)[None])
        ]
        return [Curves(bands, color, width=0, fill=0.15, name=name)] if bands else []
    return strokes(plot.window, inside, name, color, rising)


def strokes(
    window: Sequence[tuple[float, float]],
    inside: Callable[[Floats], Mask],
    name: str,
    color: Color = "ink",
    rising: bool = True,
) -> list[Layer]:
    """`hatching` in 2D."""
    across = np.linspace(0, 1, HATCH_STEPS)
    up = np.linspace(-1, 1, 73)[:, None] + (across if rising else 1 - across)
    unit = np.stack([np.broadcast_to(across, up.shape), up], axis=-1)
    low, high = np.array(window).T
    points, marked = low + (high - low) * unit, (up >= 0) & (up <= 1)
    marked[marked.copy()] = inside(points[marked])
    paths = [points[line, [start, end]] for line, start, end in _runs(marked)]
    return (
        [Curves(paths, color, width=1.2, opacity=0.6, name=name, slant=1 if rising else -1)] if paths else []
    )


def _runs(marked: Mask) -> list[tuple[int, int, int]]:
    """Each unbroken run of True, as its row and its first and last column."""
    steps = np.diff(np.pad(marked, ((0, 0), (1, 1))).astype(np.int8))
    (rows, starts), (_, ends) = np.nonzero(steps == 1), np.nonzero(steps == -1)
    return list(zip(rows.tolist(), starts.tolist(), (ends - 1).tolist(), strict=True))


def query_handle(path: str, at: Floats, label: str = "query", height: float = 0.5) -> Handle:
    """A handle for a position in the feature space. In 1D it stands at `height`."""
    if len(at) == 1:
        return Handle(path, [at[0], height], label, along="x")
    return Handle(path, at, label, along="xy" if len(at) == 2 else "xyz")


def position_sliders(plot: Plot, path: str, at: Floats | Position, label: str = "Query") -> list[Slider]:
    """One slider an axis for a position, since in 3D the arrow keys move no handle."""
    return [
        Slider(
            path, float(at[axis]), Knob(f"{label} {AXIS_SYMBOLS[axis]}", "", low, high), of=(axis, tuple(at))
        )
        for axis, (low, high) in enumerate(plot.window)
    ]
