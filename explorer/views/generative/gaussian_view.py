"""What the views of one Gaussian a class share."""

from typing import Any

import numpy as np

from classifiers import GaussianClassifier
from explorer.evaluation.data import Data
from explorer.evaluation.fitted import Fitted, Origin
from explorer.evaluation.plot import Plot
from explorer.evaluation.sample import Floats
from explorer.picture.drawing import boundary_layers, curve_panel, data_points, plot_shading, space_panel
from explorer.picture.formulas import SUBSCRIPTS
from explorer.picture.layers import Color, Curves, Labels, Layer, Points
from explorer.picture.model_picture import why_no_boundary
from explorer.picture.picture import Panel
from explorer.scene.models import LDA, QDA
from explorer.scene.scene import Scene
from explorer.scene.sources import Sampled
from explorer.scene.view_settings import Only

from ..ellipses import class_contours, usual_radii
from ..view import View

POINT_OPACITY = 0.55  # here the Gaussians matter more than the points


class GaussianView(View):
    classifiers = Only(LDA, QDA)

    def controls(self, scene: Scene) -> tuple[str, ...]:
        return ("model.given",) if scene.model.can_be_given(scene.data) else ()


def gaussians(means: Any, *covariances: Any, size: int = 100, **settings: Any) -> Sampled:
    """Points with exactly these moments, so that fitted parameters match given ones. One Σ serves all."""
    sigmas = [np.diag(sigma) if np.ndim(sigma) == 1 else np.array(sigma) for sigma in covariances]
    return Sampled(
        dimensions=len(means[0]),
        classes=len(means),
        means=means,
        covariances=tuple(sigma.tolist() for sigma in sigmas) * (len(means) if len(sigmas) == 1 else 1),
        size=size,
        **{"exact": True, "test_share": 0, **settings},
    )


def subscript(data: Data, index: int) -> str:
    return data.sample.symbols[index].translate(SUBSCRIPTS)


def weighted_densities(model: GaussianClassifier, X: Floats) -> Floats:
    """π_c p(x | c), shape (n, C)."""
    return np.asarray(np.exp(model.log_densities(X)) * model.priors_)


def peak_densities(model: GaussianClassifier) -> Floats:
    """p(μ_c | c), shape (C,)."""
    return np.asarray(np.exp(model.log_densities(model.means_).diagonal()))


def line_through_peaks(plot: Plot, model: GaussianClassifier) -> Floats:
    """In 1D: points (n, 1) across the window, closer together where a narrow class would slip between."""
    low, high = plot.window[0]
    near = model.means_ + np.sqrt(model.covariances_[:, 0]) * np.linspace(-4, 4, 33)
    is_narrow = np.ptp(near, axis=1) < (high - low) / 4
    return np.unique(np.clip([*np.linspace(low, high, 160), *near[is_narrow].ravel()], low, high))[:, None]


def mean_marks(data: Data, model: GaussianClassifier) -> list[Layer]:
    """Each mean with its symbol. In 1D it stands on the peak of density × prior."""
    at = model.means_
    if data.dimensions == 1:
        at = np.column_stack([at, peak_densities(model) * model.priors_])
    names = [f"μ{subscript(data, index)}" for index in range(len(at))]
    return [Points(at, size=8), Labels(at, names, side="below")]


def truth_layers(plot: Plot, truth: GaussianClassifier) -> list[Layer]:
    """The sampler's outer contours and boundary, to set beside a model's."""
    radius = usual_radii(plot.data.dimensions)[-1]
    contours = class_contours(truth, (radius,), dash="dot", name=f"true {radius}σ")
    return [*contours, *second_boundary(plot, truth, "accent", "true boundary")]


def second_boundary(plot: Plot, model: GaussianClassifier, color: Color, name: str) -> list[Layer]:
    """A boundary to compare with the main one: dashed, or in 3D a fainter sheet."""
    if plot.data.dimensions == 3:
        return boundary_layers(plot, model, "first", name=name, opacity=0.4)
    return boundary_layers(plot, model, color, name=name, dash="dash", width=2.5)


def gaussian_panel(plot: Plot, fitted: Fitted, extra: list[Layer], beneath: Layer | None = None) -> Panel:
    """The boundary and faint points under `extra`; in 1D, with each density × prior."""
    data = plot.data
    edge = boundary_layers(plot, fitted.rule)
    ground = (
        [beneath]
        if beneath
        else [plot_shading(plot, fitted.gaussians, probabilistic=True)]
        if data.dimensions == 2
        else []
    )
    if data.dimensions == 1:
        x = line_through_peaks(plot, fitted.gaussians)
        heights = weighted_densities(fitted.gaussians, x)
        curves = [Curves([np.column_stack([x, y])], index, width=3) for index, y in enumerate(heights.T)]
        top = max(0.7 * peak_densities(fitted.gaussians).max(), 1.1 * heights.max())
        return curve_panel(plot, "density × prior", 0, top, [*ground, *curves, *edge, *extra])
    is_few = len(data.shown) <= 60 and data.dimensions == 2
    size = 9 if is_few else 7 if data.dimensions == 2 else 5
    points = data_points(data, size=size, opacity=1 if is_few else POINT_OPACITY)
    message = "" if edge else why_no_boundary(fitted)
    return space_panel(plot, [*ground, *points, *edge, *extra], message=message)


def first_pair_notes(data: Data) -> list[str]:
    first, second = data.sample.classes[:2]
    return [f"The numbers are for {second} against {first}."] if data.n_classes > 2 else []


def gaussian_notes(data: Data, fitted: Fitted) -> list[str]:
    if fitted.origin is Origin.GIVEN and data.pure_truth is None:
        return [*fitted.notes, "Given parameters take no notice of edited points, label noise or outliers."]
    return fitted.notes
