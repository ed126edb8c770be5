"""The linear machine on a kernel's features, and those features as a picture."""

from dataclasses import replace
from typing import Any

import numpy as np

from classifiers import FitError, KernelFeatures, WithBasis
from classifiers.analysis.hyperplane import GivenWeights
from classifiers.geometry import boundary
from classifiers.support_vector_machine import NotSeparable
from explorer.evaluation.cache import cached
from explorer.evaluation.data import Data
from explorer.evaluation.fitted import Fitted, Origin
from explorer.evaluation.fitting import FEWEST_MISTAKES, training_shares
from explorer.evaluation.framing import frame
from explorer.evaluation.sample import Floats
from explorer.picture.drawing import marker_size, piece_layers
from explorer.picture.layers import Layer, Points
from explorer.picture.picture import Axis, Panel
from explorer.scene.instance_models import SupportVectors
from explorer.scene.model import Model

from .machine import Machine
from .marks import rings


@cached
def explicit_fit(data: Data, spec: Model, degree: int) -> Fitted:
    assert isinstance(spec, SupportVectors)
    linear, train = spec.replaced(linear=True), data.train
    model = WithBasis(KernelFeatures(spec.kernel, degree, spec.gamma), linear.build(training_shares(train)))
    try:
        model.fit(train.X, train.y)
    except NotSeparable:
        raise FitError("These features alone do not separate the classes, as a hard margin must.") from None
    return Fitted(linear, "Explicit basis", Origin.LEARNT, data.sample, FEWEST_MISTAKES, model, model)


def basis_of(explicit: Fitted) -> KernelFeatures:
    basis = explicit.model_as(WithBasis).basis_
    assert isinstance(basis, KernelFeatures)
    return basis


def feature_panel(data: Data, explicit: Fitted, machine: Machine) -> Panel:
    """The pair's training points as φ(x), seen so that the flat boundary is a line."""
    basis, rows = basis_of(explicit), np.intersect1d(machine.rows, data.shown)
    features, model = basis.transform(data.sample.X[rows]), machine.model
    count = features.shape[1]
    if (
        count == 3 and basis.kernel == "polynomial"
    ):  # the first is constant, so the other two are all there is
        at, names, title = features[:, 1:], ["φ₂", "φ₃"], "Feature space, where φ₁ = 1"
        weights = np.array([model.intercept_[0] + model.coef_[0, 0], *model.coef_[0, 1:]])
    else:
        at = np.column_stack([features[:, 1], model.decision_function(features)])
        names, title = ["φ₂", "score wᵀφ + w₀"], f"{count} features, seen along the boundary"
        weights = np.array([0.0, 0.0, 1.0])
    window = frame(at, equal=False)

    def level(value: float, **style: Any) -> list[Layer]:
        shifted: Floats = weights - [value, 0, 0]
        return piece_layers(boundary(GivenWeights.ready(shifted), window), **style)

    edges = (
        []
        if machine.is_flat
        else [level(side, color="accent", name="", dash="dash", width=1.8) for side in (-1, 1)]
    )
    layers = [
        *level(0, color="second", name="explicit basis", width=10, opacity=0.35),
        *level(0),
        *(layer for edge in edges for layer in edge),
        Points(at, classes=data.sample.y[rows], size=marker_size(len(data.shown)), ids=data.sample.ids[rows]),
    ]
    panel = Panel([Axis(name, *side) for name, side in zip(names, window, strict=True)], layers, title=title)
    return replace(panel, layers=[*layers, rings(panel, data, machine.support, "support vector")])
