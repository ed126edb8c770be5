"""The picture of a fitted model: its posterior or scores, its boundary and its mistakes."""

from collections.abc import Sequence

import numpy as np

from classifiers import Classifier, boundary_shape
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.plot import Plot
from explorer.evaluation.sample import Floats, Mask
from explorer.scene.model import Capability

from .drawing import (
    FIELD_COLUMNS,
    along_axis,
    boundary_layers,
    curve_panel,
    data_points,
    feature_axes,
    hatching,
    plot_shading,
    space_panel,
)
from .foreign import answered_boundary, failure_notes, is_foreign, shape_in_view, where_answered
from .formulas import boundary_formulas, counted, listed, percent, positions, shortened
from .grids import grown
from .layers import Curves, Field, Layer, Surface
from .picture import Axis, Panel, Picture
from .score_plot import score_formula, score_panel, score_sentence, shows_scores
from .slice_marks import faded, in_text_slice, ringed, sizes_by_distance

REGION_DEPTH = 0.5
NO_PROBABILITY = " The shading is a score, not a probability."


def model_picture(plot: Plot, fitted: Fitted, extra: Sequence[Layer] = ()) -> Picture:
    """`extra` layers go on the last panel. Views change what they like of the result."""
    panels, is_scores = [decision_panel(plot, fitted, extra)], shows_scores(plot, fitted)
    if plot.data.dimensions == 1 and fitted.probabilistic and not is_scores:
        panels.insert(0, _beneath_the_posterior(plot, fitted))
    shape, is_scored = shape_of(plot, fitted), fitted.spec.has_scores and not fitted.probabilistic
    return Picture(
        panels,
        headline=errors(fitted),
        sentence=score_sentence(fitted)
        if is_scores
        else boundary_sentence(plot, fitted, shape)
        + NO_PROBABILITY * (plot.data.dimensions == 2 and is_scored),
        formulas=[score_formula(fitted)] if is_scores else boundary_formulas(fitted, plot.window),
        notes=[*([] if is_scores else failure_notes(plot, fitted.rule)), *fitted.notes],
        models=[fitted],
        facts={
            "shape": shape,
            "train_error": percent(fitted.train_error),
            "test_error": percent(fitted.test_error),
        },
    )


def errors(fitted: Fitted) -> dict[str, str]:
    shares = {"Training error": fitted.train_error, "Test error": fitted.test_error}
    return {label: percent(share) for label, share in shares.items() if share is not None}


def decision_panel(
    plot: Plot,
    fitted: Fitted,
    extra: Sequence[Layer] = (),
    title: str = "",
    columns: int = FIELD_COLUMNS,
    sizes: Floats | None = None,
    wrong: Mask | None = None,
) -> Panel:
    """The posterior or scores, the boundary and the points. `columns` is how fine the shading is.

    The points that are `wrong` get rings: by default the model's mistakes.
    """
    data, wrong = plot.data, ringed(fitted) if wrong is None else wrong
    if shows_scores(plot, fitted):
        return score_panel(data, fitted, title)
    sizes = sizes_by_distance(data, fitted) if sizes is None else sizes
    layers = boundary_layers(plot, fitted.rule)
    message = "" if layers else why_no_boundary(fitted)
    if fitted.probabilistic and fitted.decision.reject:
        layers = [
            *hatching(plot, lambda X: where_answered(plot, fitted.rule, fitted.rejects, X) == 1, "rejected"),
            *layers,
        ]
    if data.dimensions == 1:
        x = along_axis(plot)
        quantity, values = _heights(plot, fitted, x)
        low, high = (0.0, 1.0) if fitted.probabilistic else (np.nanmin(values), np.nanmax(values))
        curves = class_curves(x, values) if values.shape[1] > 1 else [_score_curve(x, values)]
        panel = curve_panel(plot, quantity, low, high, [*curves, *layers], wrong, sizes)
        return Panel(
            panel.axes, [*faded(data, fitted, panel.layers), *extra], title=title, features=1, message=message
        )
    if data.dimensions == 2:
        field = plot_shading(plot, fitted.model, fitted.probabilistic, columns)
        flat = np.where(np.asarray(field.strength) > 0, REGION_DEPTH, 0)
        layers.insert(0, field if fitted.spec.has_scores else Field(field.classes, flat))
    points = faded(data, fitted, data_points(data, wrong, size=sizes))
    return space_panel(plot, [*layers, *points, *extra], title, message)


def why_no_boundary(fitted: Fitted) -> str:
    if boundary_shape(fitted.rule) == "tie everywhere":
        return "The classes tie everywhere."
    return "No boundary here: one class wins everywhere in view."


def class_curves(x: Floats, values: Floats) -> list[Layer]:
    """In 1D: one curve a class, from x (n, 1) and values (n, C)."""
    return [Curves([np.column_stack([x, column])], index, width=3) for index, column in enumerate(values.T)]


def surface_panel(plot: Plot, fitted: Fitted) -> Panel:
    """In 2D: the posterior, or score, as a height over the plane."""
    data = plot.data
    x, y = (np.linspace(low, high, 61) for low, high in plot.window)
    _, values = _heights(plot, fitted, np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2))
    low, high = (0.0, 1.0) if fitted.probabilistic else (np.nanmin(values), np.nanmax(values) + 1e-9)
    heights = values.T.reshape(-1, len(y), len(x))
    layers: list[Layer] = [Surface(x, y, heights[-1], 1, low_color=0, opacity=0.85)]
    if data.n_classes > 2:
        # Only where a class wins, and one cell further so that neighbours meet: the rest would hide it.
        wins = [grown(heights.argmax(axis=0) == index) for index in range(len(heights))]
        layers = [Surface(x, y, np.where(wins[k], z, np.nan), k, opacity=0.7) for k, z in enumerate(heights)]
    floor = [piece.vertices for piece in answered_boundary(plot, fitted.rule)[0]]
    tops = [_heights(plot, fitted, path)[1] for path in map(_subdivided, floor)]
    lifted = [
        np.column_stack([_subdivided(path), top[:, -1] if data.n_classes == 2 else top.max(axis=1)])
        for path, top in zip(floor, tops, strict=True)
    ]
    on_floor = [np.column_stack([path, np.full(len(path), low)]) for path in floor]
    layers += [Curves(lifted, width=3, name="boundary"), Curves(on_floor, width=2, dash="dash")]
    sample = data.sample
    is_top = (sample.y == 1) & (data.n_classes == 2) & fitted.probabilistic
    at = np.column_stack([sample.X, np.where(is_top, high, low)])
    layers += faded(data, fitted, data_points(data, ringed(fitted), at=at))
    margin = 0.02 * (high - low)
    whose = shortened(sample.classes[1], 16) if data.n_classes == 2 else "winning class"
    quantity = f"p({whose} | x)" if fitted.probabilistic else f"score of {whose}"
    axes = [*feature_axes(plot), Axis(quantity, low - margin, high + margin)]
    return Panel(axes, layers, equal=plot.is_equal, features=2)


def _subdivided(path: Floats) -> Floats:
    """A straight boundary comes as two points, but the height along it need not be straight."""
    return np.linspace(path[0], path[1], 40) if len(path) == 2 else path


def _heights(plot: Plot, fitted: Fitted, points: Floats) -> tuple[str, Floats]:
    if fitted.probabilistic:
        return "posterior p(c | x)", where_answered(plot, fitted.model, fitted.posterior, points)
    return "score (no probability)", _scores(plot, fitted.model, points)


def _scores(plot: Plot, model: Classifier, points: Floats) -> Floats:
    return where_answered(plot, model, model.decision_function, points).reshape(len(points), -1)


def _score_curve(x: Floats, values: Floats) -> Layer:
    return Curves([np.column_stack([x, values])], "accent", width=3, name="score")


def _beneath_the_posterior(plot: Plot, fitted: Fitted) -> Panel:
    """In 1D: density times prior for a generative model, and the scores for any other."""
    x, model = along_axis(plot), fitted.model
    if fitted.can(Capability.DENSITIES):
        quantity, values = "density × prior", fitted.spec.weighted_densities(model, x)
    else:
        values = _scores(plot, model, x)
        is_log_odds = values.shape[1] == 1 and fitted.spec.inverse_link == r"\sigma"
        quantity = "score (log-odds)" if is_log_odds else "score"
    curves = class_curves(x, values) if values.shape[1] > 1 else [_score_curve(x, values)]
    low, high = min(float(np.nanmin(values)), 0.0), float(np.nanmax(values))
    height = Axis(quantity, low, high + 0.06 * (high - low) if high > low else low + 1)
    return Panel([*feature_axes(plot), height], [*curves, *boundary_layers(plot, fitted.rule)], features=1)


def shape_of(plot: Plot, fitted: Fitted) -> str:
    return shape_in_view(plot, fitted.rule) if is_foreign(fitted.model) else boundary_shape(fitted.rule)


def shape_in_words(shape: str) -> str:
    """What follows "the boundary is"."""
    if shape == "tie everywhere":
        return "everywhere: the classes tie at every point"
    if shape.startswith(("parallel", "crossing")):
        return f"a pair of {shape}"
    if shape in ("empty", "two points", "free-form") or shape.startswith("piecewise"):
        return shape
    return f"{'an' if shape[0] in 'aeiou' else 'a'} {shape}"


def thresholds(plot: Plot, model: Classifier) -> list[str]:
    """In 1D: where the decision changes within the plot."""
    pieces, _ = answered_boundary(plot, model)
    return positions((x for piece in pieces for x in piece.vertices[:, 0]), plot.window)


def boundary_sentence(plot: Plot, fitted: Fitted, shape: str = "") -> str:
    shape, place = shape or shape_of(plot, fitted), "In this slice, the" if fitted.is_slice else "The"
    sentence = f"{place} boundary {'in view ' * is_foreign(fitted.model)}is {shape_in_words(shape)}"
    if plot.data.dimensions == 1 and 0 < len(cuts := thresholds(plot, fitted.rule)) <= 5:
        is_whole = len(cuts) == {"point": 1, "two points": 2}.get(shape)
        sentence = f"{place} boundary {'' if is_whole else 'in view '}lies at x₁ = {listed(cuts)}"
    is_training = ~fitted.sample.is_test
    if not is_training.any():
        return sentence + "."

    def mistakes(rows: Mask) -> str:
        return f"{count:,}" if (count := np.count_nonzero(fitted.wrong & rows)) else "none"

    overall = f"{mistakes(is_training)} of the {counted(is_training.sum(), 'training point')}"
    if not fitted.is_slice:
        return f"{sentence}, with {overall} on the wrong side."
    if (within := in_text_slice(fitted)) is None:
        return f"{sentence}. With all its columns, the model gets {overall} wrong."
    if (own := within & is_training).any():
        sentence += f", with {mistakes(own)} of its {counted(own.sum(), 'training point')} on the wrong side"
    return (
        f"{sentence}. Faint points lie in other slices. With each in its own, the model gets {overall} wrong."
    )
