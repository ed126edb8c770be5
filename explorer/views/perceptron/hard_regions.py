"""Regions in flat tints, as a classifier with no probabilities has them."""

from collections.abc import Sequence

import numpy as np

from classifiers import Classifier
from explorer.evaluation.data import Data
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.plot import Plot
from explorer.evaluation.sample import Floats, Mask
from explorer.picture.drawing import along_axis, boundary_layers, data_points, field_grid, space_panel
from explorer.picture.fields import score_field
from explorer.picture.layers import Field, Labels, Layer
from explorer.picture.picture import Panel

REGION_STRENGTH = 0.4


def flat_name(dimensions: int) -> str:
    """What a hyperplane is called here."""
    return ("threshold", "line", "plane")[dimensions - 1]


def divider_name(data: Data) -> str:
    """What a linear classifier draws between the classes."""
    return flat_name(data.dimensions) if data.n_classes == 2 else "set of linear scores"


def on_panel(positions: Floats | Sequence[Floats], height: float = 0.5) -> Floats:
    """Positions (n, D) as a panel takes them. In 1D they stand at `height`."""
    at = np.asarray(positions, float)
    return np.column_stack([at, np.full(len(at), height)]) if at.shape[1] == 1 else at


def cell_centres(plot: Plot) -> Floats:
    """An even grid over the window, (…, D). In 1D and 2D it is that of a `Field`."""
    if plot.data.dimensions == 1:
        return along_axis(plot, 1000)[None]
    if plot.data.dimensions == 2:
        return field_grid(plot.window)
    sides = (np.linspace(low, high, 49)[1::2] for low, high in plot.window)
    return np.stack(np.meshgrid(*sides), axis=-1)


def regions(plot: Plot, model: Classifier) -> list[Layer]:
    """Each class's region in one flat tint, since a hard decision has no shades. Nothing in 3D."""
    if plot.data.dimensions == 3:
        return []
    grid = cell_centres(plot)
    points, shape = grid.reshape(-1, plot.data.dimensions), grid.shape[:2]
    readout = score_field(model.class_scores(points).T.reshape(-1, *shape)).readout
    return [Field(model.predict(points).reshape(shape), np.full(shape, REGION_STRENGTH), readout=readout)]


def hard_panel(
    plot: Plot,
    fitted: Fitted,
    name: str,
    beneath: Sequence[Layer] = (),
    above: Sequence[Layer] = (),
    wrong: Mask | None = None,
) -> Panel:
    """The regions, the boundary called `name`, and the points with mistakes, or those `wrong`, ringed."""
    edge = boundary_layers(plot, fitted.model, name=name)
    points = data_points(plot.data, fitted.wrong if wrong is None else wrong)
    layers = [*regions(plot, fitted.model), *beneath, *edge, *points, *above]
    if not edge:  # common in mid-run, so a label that hides no points
        top = on_panel([plot.place(None, (0.5, 0.96, 0.96))], 0.96)
        layers.append(Labels(top, [f"no {flat_name(plot.data.dimensions)} in view"], "ink", side="center"))
    return space_panel(plot, layers)
