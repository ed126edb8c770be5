"""What the views of one Gaussian a class share."""

from typing import Any, ClassVar

import numpy as np

from classifiers import GaussianClassifier
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.sample import Floats
from explorer.evaluation.work import Work
from explorer.picture.drawing import boundary_layers, curve_panel, data_points, shading, space_panel
from explorer.picture.formulas import SUBSCRIPTS
from explorer.picture.layers import Color, Curves, Labels, Layer, Points
from explorer.picture.model_picture import why_no_boundary
from explorer.picture.picture import Needs, Panel
from explorer.scene.models import Gaussian
from explorer.scene.scene import Scene
from explorer.scene.sources import Sampled

from ..ellipses import class_contours, usual_radii
from ..view import View

POINT_OPACITY = 0.55  # here the Gaussians matter more than the points


class GaussianView(View):
    classifiers: ClassVar[tuple[str, ...]] = ("LDA", "QDA")

    def controls(self, scene: Scene) -> tuple[str, ...]:
        return ("model.given",) if is_gaussian(scene) else ()


def is_gaussian(scene: Scene) -> bool:
    return isinstance(scene.data, Sampled) and scene.data.shape == "gaussians"


def spec_of(work: Work) -> Gaussian:
    spec = work.scene.model
    if not isinstance(spec, Gaussian):
        raise Needs("This view needs a Gaussian for each class. Choose LDA or QDA.")
    return spec


def is_given(work: Work) -> bool:
    return spec_of(work).given and is_gaussian(work.scene)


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


def subscript(work: Work, index: int) -> str:
    return str(work.sample.styles[index]).translate(SUBSCRIPTS)


def weighted_densities(model: GaussianClassifier, X: Floats) -> Floats:
    """π_c p(x | c), shape (n, C)."""
    return np.asarray(np.exp(model.log_densities(X)) * model.priors_)


def peak_densities(model: GaussianClassifier) -> Floats:
    """p(μ_c | c), shape (C,)."""
    return np.asarray(np.exp(model.log_densities(model.means_).diagonal()))


def line_through_peaks(work: Work, model: GaussianClassifier) -> Floats:
    """In 1D: points (n, 1) across the window, closer together where a narrow class would slip between."""
    low, high = work.window[0]
    near = model.means_ + np.sqrt(model.covariances_[:, 0]) * np.linspace(-4, 4, 33)
    is_narrow = np.ptp(near, axis=1) < (high - low) / 4
    return np.unique(np.clip([*np.linspace(low, high, 160), *near[is_narrow].ravel()], low, high))[:, None]


def mean_marks(work: Work, model: GaussianClassifier) -> list[Layer]:
    """Each mean with its symbol. In 1D it stands on the peak of density × prior."""
    at = model.means_
    if work.dimensions == 1:
        at = np.column_stack([at, peak_densities(model) * model.priors_])
    names = [f"μ{subscript(work, index)}" for index in range(len(at))]
    return [Points(at, size=8), Labels(at, names, side="below")]


def truth_layers(work: Work, truth: GaussianClassifier) -> list[Layer]:
    """The sampler's outer contours and boundary, to set beside a model's."""
    radius = usual_radii(work.dimensions)[-1]
    contours = class_contours(truth, (radius,), dash="dot", name=f"true {radius}σ")
    return [*contours, *second_boundary(work, truth, "accent", "true boundary")]


def second_boundary(work: Work, model: GaussianClassifier, color: Color, name: str) -> list[Layer]:
    """A boundary to compare with the main one: dashed, or in 3D a fainter sheet."""
    if work.dimensions == 3:
        return boundary_layers(work, model, "first", name=name, opacity=0.4)
    return boundary_layers(work, model, color, name=name, dash="dash", width=2.5)


def gaussian_panel(work: Work, fitted: Fitted, extra: list[Layer], beneath: Layer | None = None) -> Panel:
    """The boundary and faint points under `extra`; in 1D, with each density × prior."""
    edge = boundary_layers(work, fitted.rule)
    ground = [beneath] if beneath else [shading(work.window, fitted.model)] if work.dimensions == 2 else []
    if work.dimensions == 1:
        x = line_through_peaks(work, fitted.model)
        heights = weighted_densities(fitted.model, x)
        curves = [Curves([np.column_stack([x, y])], index, width=3) for index, y in enumerate(heights.T)]
        top = max(0.7 * peak_densities(fitted.model).max(), 1.1 * heights.max())
        return curve_panel(work, "density × prior", 0, top, [*ground, *curves, *edge, *extra])
    is_few = len(work.shown) <= 60 and work.dimensions == 2
    size = 9 if is_few else 7 if work.dimensions == 2 else 5
    points = data_points(work, size=size, opacity=1 if is_few else POINT_OPACITY)
    message = "" if edge else why_no_boundary(fitted)
    return space_panel(work, [*ground, *points, *edge, *extra], message=message)


def first_pair_notes(work: Work) -> list[str]:
    first, second = work.sample.classes[:2]
    return [f"The numbers are for {second} against {first}."] if work.n_classes > 2 else []


def model_notes(work: Work, fitted: Fitted) -> list[str]:
    is_unheeded = is_given(work) and work.whole_truth is None
    return [
        *fitted.notes,
        *["Given parameters take no notice of the points. Fit them instead."] * is_unheeded,
    ]
