"""What this page's views share: small data sets, hard regions, and the exact test of separability."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from classifiers import FitError, Perceptron
from classifiers.analysis.separability import MistakeBound, bound_from, widest_weights
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.sample import Floats
from explorer.evaluation.work import Work
from explorer.picture.drawing import along_axis, boundary_layers, data_points, field_grid, space_panel
from explorer.picture.formulas import plain
from explorer.picture.layers import Field, Labels, Layer
from explorer.picture.picture import Button, Panel
from explorer.scene.models import Perceptron as PerceptronSpec
from explorer.scene.sources import Sampled

REGION_STRENGTH = 0.4


def truth_table(shape: str, shift: float = 0) -> Sampled:
    """The four corners of AND or XOR, in the order 00, 01, 10, 11."""
    return Sampled(shape=shape, size=4, spread=0, test_share=0, offset=(shift, shift) if shift else None)


def separable(size: int, gap: float, test_share: float = 0, **settings: Any) -> Sampled:
    return Sampled(shape="separable", size=size, gap=gap, test_share=test_share, **settings)


def flat_name(dimensions: int) -> str:
    """What a hyperplane is called here."""
    return ("threshold", "line", "plane")[dimensions - 1]


def divider_name(work: Work) -> str:
    """What a linear classifier draws between the classes."""
    return flat_name(work.dimensions) if work.n_classes == 2 else "set of linear scores"


def whole(updates: float) -> str:
    """A count of updates. A bound is rounded down, but not by a rounding error."""
    count = math.floor(updates * (1 + 1e-12) + 1e-6)
    return (
        f"{count:,}"
        if count < 10**6
        else f"{plain(count / 1e6, 3)} million"
        if count < 10**9
        else plain(count, 2)
    )


def on_panel(positions: Floats | Sequence[Floats], height: float = 0.5) -> Floats:
    """Positions (n, D) as a panel takes them. In 1D they stand at `height`."""
    at = np.asarray(positions, float)
    return np.column_stack([at, np.full(len(at), height)]) if at.shape[1] == 1 else at


def cell_centres(work: Work) -> Floats:
    """An even grid over the window, (…, D). In 1D and 2D it is that of a `Field`."""
    if work.dimensions == 1:
        return along_axis(work, 1000)[None]
    if work.dimensions == 2:
        return field_grid(work.window)
    sides = (np.linspace(low, high, 49)[1::2] for low, high in work.window)
    return np.stack(np.meshgrid(*sides), axis=-1)


def regions(work: Work, model: Any) -> list[Layer]:
    """Each class's region in one flat tint, since a hard decision has no shades. Nothing in 3D."""
    if work.dimensions == 3:
        return []
    grid = cell_centres(work)
    winners = model.predict(grid.reshape(-1, work.dimensions)).reshape(grid.shape[:2])
    return [Field(winners, np.full(winners.shape, REGION_STRENGTH))]


def hard_panel(
    work: Work, fitted: Fitted, name: str, beneath: Sequence[Layer] = (), above: Sequence[Layer] = ()
) -> Panel:
    """The regions, the boundary called `name`, and the points with mistakes ringed."""
    edge = boundary_layers(work, fitted.model, name=name)
    layers = [*regions(work, fitted.model), *beneath, *edge, *data_points(work, fitted.wrong), *above]
    if not edge:  # common in mid-run, so a label that hides no points
        top = on_panel([work.place(None, (0.5, 0.96, 0.96))], 0.96)
        layers.append(Labels(top, [f"no {flat_name(work.dimensions)} in view"], "ink", side="center"))
    return space_panel(work, layers)


def training_mistakes(fitted: Fitted) -> int:
    return int(fitted.wrong[~fitted.sample.is_test].sum())


def widest(work: Work) -> Floats | None:
    """The weights with the best margin on the training points, or None if none separate them."""
    return work.cached("widest weights", lambda: widest_weights(work.train.X, work.train.y))


def bound(work: Work) -> MistakeBound | None:
    """None if the data is not separable, or so far from the origin that rounding hides its margin."""
    weights = widest(work)
    try:
        return None if weights is None else bound_from(weights, work.train.X, work.train.y)
    except FitError:
        return None


def larger_budget(work: Work, run: Perceptron) -> list[Button]:
    """An offer to go on, if it was the budget that stopped the run and there is a larger one."""
    most = max(PerceptronSpec().knob("max_updates").options or ())
    if run.converged_ or not run.n_updates_ == run.max_updates < most or widest(work) is None:
        return []
    return [Button(f"Allow {most:,} updates", {"model.max_updates": most})]
