"""The loss as a map over two of the weights."""

import numpy as np

from classifiers.analysis.descent import Descent
from classifiers.geometry import zero_set
from explorer.evaluation.sample import Floats
from explorer.picture.drawing import field_grid
from explorer.picture.grids import smooth_surface
from explorer.picture.layers import Curves, Field, Labels, Layer, Points
from explorer.picture.picture import Axis, Panel

from ..hand_line import WEIGHT_NAMES

GRID = 25
# Contours at these shares of the way from the lowest loss on the map to the loss at zero.
LEVELS = (0.01, 0.05, 0.15, 0.35, 0.65, 1.0, 1.7)


def mapped_pair(dimensions: int) -> tuple[int, int]:
    return (0, 1) if dimensions == 1 else (1, 2)


def loss_map(descent: Descent, end: Floats, start_loss: float, end_name: str, equal: bool) -> Panel:
    """Contours round zero and `end` (K, D + 1), with the weights that are not on the map held at `end`."""
    pair = mapped_pair(end.shape[1] - 1)
    target = end[-1, list(pair)]
    reach = np.abs(target).max() or 1.0
    # With equal scales, the gradient is seen to cross the contours at right angles.
    half = np.full(2, reach) if equal else np.where(target == 0, reach, np.abs(target))
    low, high = target * 0.7 - half, target * 0.7 + half
    window = list(zip(low.tolist(), high.tolist(), strict=True))
    grid = np.stack(np.meshgrid(*np.linspace(low, high, GRID).T, indexing="ij"), axis=-1)
    losses = descent.landscape(end, pair, grid.reshape(-1, 2)).reshape(GRID, GRID)
    lowest = min(float(descent.landscape(end, pair, target[None])[0]), losses.min())
    spline = smooth_surface((losses - lowest) / max(start_loss - lowest, 0.05 * start_loss))

    def height(points: Floats) -> Floats:
        cells = (points - low) / (high - low) * (GRID - 1)
        return spline(cells)

    def contour(level: float) -> list[Floats]:
        return [piece.vertices for piece in zero_set(lambda w: height(w) - level, window, resolution=48)]

    cells = field_grid(window, 50)
    depth = np.exp(-2 * np.maximum(height(cells.reshape(-1, 2)), 0)).reshape(cells.shape[:2])
    layers: list[Layer] = [
        Field(None, 0.35 * depth),
        Curves([path for level in LEVELS for path in contour(level)], "muted", width=1, opacity=0.8),
        Points([target], ring=True, size=18),
        Labels([target], [end_name], side="above" if target[1] >= 0 else "below"),
        Labels([[0, 0]], ["start"], side="below" if target[1] >= 0 else "above"),
    ]
    axes = [Axis(WEIGHT_NAMES[index], *side) for index, side in zip(pair, window, strict=True)]
    return Panel(axes, layers, title="Contours of the loss", equal=equal)
