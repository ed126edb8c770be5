"""A Gaussian's contour at a Mahalanobis radius: an interval, an ellipse or an ellipsoid."""

from collections.abc import Sequence

import numpy as np

from classifiers import GaussianClassifier
from classifiers.analysis.contours import semi_axes
from explorer.evaluation.sample import Floats
from explorer.picture.layers import Color, Curves, Dash, Layer

_ANGLES = np.linspace(0, 2 * np.pi, 73)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_SERIF = 0.04  # of the height of an interval


def usual_radii(dimensions: int) -> tuple[int, ...]:
    """1σ and 2σ, but in 3D the second would be a tangle."""
    return (1, 2) if dimensions < 3 else (1,)


def contour_paths(mean: Floats, covariance: Floats, radius: float = 1.0, height: float = 0.5) -> list[Floats]:
    """In 1D a bar at `height`, in 2D the ellipse, and in 3D the ellipsoid's three principal ellipses."""
    if len(mean) == 1:
        low, high = mean[0] + radius * np.sqrt(covariance[0, 0]) * np.array([-1, 1])
        serifs = [[[x, height * (1 - _SERIF)], [x, height * (1 + _SERIF)]] for x in (low, high)]
        return list(np.array([[[low, height], [high, height]], *serifs]))
    if len(mean) == 2:  # unlike eigenvectors, this factor keeps its digits in mixed units
        return [mean + radius * _CIRCLE @ np.linalg.cholesky(covariance).T]
    deviations = np.sqrt(covariance.diagonal())
    is_comparable = deviations.max() < 100 * deviations.min()
    axes = semi_axes(covariance) if is_comparable else np.linalg.cholesky(covariance).T
    return [mean + radius * _CIRCLE @ axes[pair] for pair in ([0, 1], [0, 2], [1, 2])]


def contour_layer(
    mean: Floats,
    covariance: Floats,
    color: Color,
    radius: float = 1.0,
    *,
    height: float = 0.5,
    width: float = 2.0,
    dash: Dash = "solid",
    name: str = "",
) -> Layer:
    """One contour of one Gaussian. `height` is where it stands in 1D."""
    return Curves(contour_paths(mean, covariance, radius, height), color, width=width, dash=dash, name=name)


def class_contours(
    model: GaussianClassifier, radii: Sequence[float] = (), *, dash: Dash = "solid", name: str = ""
) -> list[Layer]:
    """Each class's contours in its colour, thinner outwards. In 1D they span the curve of density × prior."""
    layers: list[Layer] = []
    for index, (mean, sigma) in enumerate(zip(model.means_, model.covariances_, strict=True)):
        (ellipse,) = contour_paths(0 * mean, sigma) if len(mean) == 2 else (None,)  # all radii share it
        for order, radius in enumerate(radii or usual_radii(len(mean))):
            if ellipse is None:
                height = model.priors_[index] * np.exp(-(radius**2) / 2) / np.sqrt(2 * np.pi * sigma[0, 0])
                paths = contour_paths(mean, sigma, radius, height)
            else:
                paths = [mean + radius * ellipse]
            width, entry = max(2.2 - 0.8 * order, 1.0), "" if layers else name
            layers.append(Curves(paths, index, width=width, dash=dash, name=entry))
    return layers
