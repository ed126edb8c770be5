"""The errors of nearest neighbours against k, and their chart."""

from dataclasses import dataclass

import numpy as np

from classifiers.analysis.choosing_k import neighbour_errors, training_errors
from explorer.evaluation.cache import cached
from explorer.evaluation.data import Data
from explorer.evaluation.sample import Floats, Indices
from explorer.picture.drawing import FAR
from explorer.picture.layers import Color, Curves, Dash, Handle, Layer, Points
from explorer.picture.picture import Axis, Panel

MOST_JUDGED = 2000


@dataclass(frozen=True, eq=False)
class ErrorCurves:
    """Entry k − 1 of each curve is the error at k."""

    training: Floats
    held_out: Floats
    held_out_name: str
    notes: tuple[str, ...]


@cached
def error_curves(data: Data, most: int) -> ErrorCurves:
    """With no test points, each training point is judged by the others."""
    train, test = data.train, data.test
    training, held_out = training_errors(train.X, train.y, _some_of(len(train)), most)
    if len(test):
        judged = test.take(_some_of(len(test)))
        held_out = neighbour_errors(train.X, train.y, judged.X, judged.y, most)
    note = f"Each curve is judged on a random {MOST_JUDGED:,} points at most. All the training points vote."
    notes = (note,) if max(len(train), len(test)) > MOST_JUDGED else ()
    return ErrorCurves(training, held_out, "test" if len(test) else "leave-one-out", notes)


def _some_of(count: int) -> Indices:
    return np.sort(np.random.RandomState(0).permutation(count)[:MOST_JUDGED])


def error_chart(curves: ErrorCurves, k: int) -> Panel:
    """k runs along a logarithmic axis, since most happens while it is small."""
    named: dict[str, tuple[Floats, Color, Dash]] = {
        "training": (curves.training, "accent", "solid"),
        curves.held_out_name: (curves.held_out, "ink", "dash"),
    }
    at, most = float(np.log10(k)), len(curves.training)
    high = max(5.0, *(115 * errors.max() for errors, _, _ in named.values()))
    layers: list[Layer] = [Curves([[[at, -FAR], [at, FAR]]], "muted", width=1.5)]
    for name, (errors, color, dash) in named.items():
        path = np.column_stack([np.log10(1 + np.arange(len(errors))), 100 * errors])
        layers += [
            Curves([path], color, dash=dash, name=f"{name} error"),
            Points(path[k - 1 : k], color, size=10),
        ]
    layers.append(Handle("model.k", [at, 0.93 * high], "k", along="x"))
    marks = {
        float(np.log10(mark)): str(mark) for mark in (1, 2, 5, 10, 20, 50, 100, 200, 500) if mark <= most
    }
    across = Axis("neighbours k", -0.1, float(np.log10(most)) + 0.1, marks)
    return Panel([across, Axis("error (%)", -0.04 * high, high)], layers, title="Errors")
