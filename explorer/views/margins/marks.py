"""What this page draws on top of a model's picture."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from classifiers.geometry import zero_set
from explorer.evaluation.data import Data
from explorer.evaluation.plot import Plot
from explorer.evaluation.sample import Floats, Indices
from explorer.picture.drawing import marker_size, piece_layers
from explorer.picture.layers import Layer, Points
from explorer.picture.picture import Panel
from explorer.scene.sources import Columns

from .machine import Machine

# Grid points a side, by dimension, for the lesser curves.
ROUGH = {1: 513, 2: 61, 3: 15}
UNEVEN_SPREADS = 10


def drawn_at(panel: Panel, data: Data, rows: Indices) -> Floats:
    """Where the panel has these rows of the sample, or NaN. In 1D that is more than their feature."""
    layers = [layer for layer in panel.layers if isinstance(layer, Points) and layer.ids is not None]
    ids = np.concatenate([np.asarray(layer.ids) for layer in layers])
    at, wanted = np.concatenate([np.asarray(layer.at, float) for layer in layers]), data.sample.ids[rows]
    order = ids.argsort()
    found = order[ids[order].searchsorted(wanted).clip(max=len(ids) - 1)]
    return np.where((ids[found] == wanted)[:, None], at[found], np.nan)


def rings(panel: Panel, data: Data, rows: Indices, name: str) -> Layer:
    at = drawn_at(panel, data, rows)
    size, opacity = 2.1 * marker_size(len(data.shown)) + 2, float(np.clip(6 / len(rows) ** 0.5, 0.5, 1))
    return Points(at[~np.isnan(at[:, 0])], "accent", ring=True, size=size, opacity=opacity, name=name)


def with_marks(panel: Panel, beneath: Sequence[Layer], above: Sequence[Layer]) -> Panel:
    """`beneath` goes under the points, which stay the strongest marks."""
    first = next(at for at, layer in enumerate(panel.layers) if isinstance(layer, Points))
    return replace(panel, layers=[*panel.layers[:first], *beneath, *panel.layers[first:], *above])


def margin_edges(plot: Plot, machine: Machine) -> list[Layer]:
    """Where f = ±1 and, if other pairs vote too, where this one's f = 0."""
    if machine.is_flat:
        return []
    model, dimensions = machine.model, plot.data.dimensions

    def level(value: float, name: str, width: float) -> list[Layer]:
        if model.quadrics_ is None:
            pieces = zero_set(lambda X: model.decision_function(X) - value, plot.window, ROUGH[dimensions])
        else:
            score = model.quadrics_.difference(1, 0)
            pieces = zero_set(replace(score, c=score.c - value), plot.window)
        opacity = 0.35 if dimensions == 3 else 0.9
        return piece_layers(
            pieces, "accent", name=name, dash="dash" if value else "solid", width=width, opacity=opacity
        )

    own = level(0, "this pair's boundary", 2) if plot.data.n_classes > 2 and dimensions < 3 else []
    return [*level(-1, "margin, f = ±1", 1.8), *level(1, "margin, f = ±1", 1.8), *own]


def unit_notes(data: Data) -> list[str]:
    """Distances mean little when one axis has far larger numbers than another."""
    spreads = data.train.X.std(axis=0)
    if not 0 < UNEVEN_SPREADS * spreads.min() < spreads.max():
        return []
    widest, narrowest = (data.sample.features[at] for at in (spreads.argmax(), spreads.argmin()))
    remedy = " “Standardise” evens them out." if isinstance(data.source, Columns) else ""
    return [
        f"Distances are in the data's units, where {widest} spreads {spreads.max() / spreads.min():,.0f} "
        f"times as far as {narrowest}.{remedy}"
    ]
