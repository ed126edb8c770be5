"""In 2D: each class's linear score as a plane, shown where it is the highest."""

import numpy as np

from classifiers import boundary
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.plot import Plot
from explorer.evaluation.sample import Floats
from explorer.picture.drawing import data_points, feature_axes
from explorer.picture.layers import Curves, Layer, Mesh
from explorer.picture.picture import Axis, Panel


def planes_panel(plot: Plot, fitted: Fitted, full: Fitted, extra: list[Floats]) -> Panel:
    """The height's range is that of the model `full`. The paths of `extra` are LDA's, for the floor."""
    data = plot.data
    (left, right), (near, far) = plot.window
    corners = np.array([[left, near], [right, near], [right, far], [left, far]])
    pieces = boundary(fitted.model, plot.window)
    creases = [piece.vertices for piece in pieces]

    def lifted(points: Floats) -> Floats:
        return np.column_stack([points, fitted.model.class_scores(points).max(axis=1)])

    top = max(float(np.abs(full.model.class_scores(corners).max(axis=1)).max()), 1e-9)
    floor = -0.8 * top

    def grounded(points: Floats) -> Floats:
        return np.column_stack([points, np.full(len(points), floor)])

    layers: list[Layer] = []
    winners = fitted.model.predict(corners)
    for c in range(data.n_classes):
        edges = [piece.vertices for piece in pieces if c in piece.classes]
        outline = np.vstack([corners[winners == c], *edges])
        if len(outline) >= 3:
            # A class's region is convex, so its corners can be put in order by their angle.
            x, y = (outline - outline.mean(axis=0)).T
            fan = [(0, k, k + 1) for k in range(1, len(outline) - 1)]
            layers.append(Mesh(lifted(outline[np.argsort(np.arctan2(y, x))]), fan, c, opacity=0.6))
    drops = [np.vstack([lifted(path[[end]]), grounded(path[[end]])]) for path in creases for end in (0, -1)]
    layers += [
        Curves([*map(lifted, creases), *map(grounded, creases)], width=3, name="softmax"),
        Curves(drops, "muted", width=1.5, dash="dot"),
        Curves([*map(grounded, extra)], "accent", dash="dash", name="LDA"),
        *data_points(data, at=grounded(data.sample.X), size=6),
    ]
    axes = [*feature_axes(plot), Axis("highest score", 1.02 * floor, 1.4 * top)]
    return Panel(axes, layers, equal=data.sample.same_units)
