"""The name of a boundary's shape, read from its algebra and not from a picture."""

from __future__ import annotations

import numpy as np

from ..numerics.quadric import Quadric
from .canonical import TOLERANCE, canonical_form
from .piece import ScoringModel, VotingModel

# Keyed by the number of positive squares, the number of negative squares, and what their sum equals.
NAMES = {
    1: {
        (0, 0, "linear"): "point",
        (1, 0, "zero"): "point",
        (1, 0, "positive"): "two points",
    },
    2: {
        (0, 0, "linear"): "line",
        (1, 0, "zero"): "line",
        (1, 0, "positive"): "parallel lines",
        (1, 0, "linear"): "parabola",
        (1, 1, "zero"): "crossing lines",
        (1, 1, "positive"): "hyperbola",
        (2, 0, "zero"): "point",
        (2, 0, "positive"): "ellipse",
    },
    3: {
        (0, 0, "linear"): "plane",
        (1, 0, "zero"): "plane",
        (1, 0, "positive"): "parallel planes",
        (1, 0, "linear"): "parabolic cylinder",
        (1, 1, "zero"): "crossing planes",
        (1, 1, "positive"): "hyperbolic cylinder",
        (1, 1, "linear"): "hyperbolic paraboloid",
        (2, 0, "zero"): "line",
        (2, 0, "positive"): "elliptic cylinder",
        (2, 0, "linear"): "elliptic paraboloid",
        (2, 1, "positive"): "hyperboloid of one sheet",
        (2, 1, "zero"): "cone",
        (2, 1, "negative"): "hyperboloid of two sheets",
        (3, 0, "zero"): "point",
        (3, 0, "positive"): "ellipsoid",
    },
}
ROUND_NAMES = {"ellipse": "circle", "ellipsoid": "sphere", "elliptic cylinder": "circular cylinder"}


def shape_of(quadric: Quadric) -> str:
    """The name of the set where `quadric` is zero."""
    if quadric.is_hyperplane:  # the commonest case needs no canonical form
        return NAMES[len(quadric.b)][0, 0, "linear"] if len(quadric.b) in NAMES else "hyperplane"
    form = canonical_form(quadric)
    positive, negative = form.signature
    if form.is_empty:
        return "empty"
    if positive == 0 and not form.slope:
        return "tie everywhere"
    if len(quadric.b) not in NAMES:
        return "quadric" if positive else "hyperplane"
    sum_of_squares = "positive" if form.constant < 0 else "negative" if form.constant > 0 else "zero"
    name = NAMES[len(quadric.b)][positive, negative, "linear" if form.slope else sum_of_squares]
    return ROUND_NAMES[name] if name in ROUND_NAMES and _is_round(quadric, positive) else name


def boundary_shape(model: ScoringModel) -> str:
    """The name of a fitted model's whole boundary, whatever part of it a window shows."""
    model = getattr(model, "decides_as_", model)  # a simpler model with the same predictions
    parts = model.estimators_ if isinstance(model, VotingModel) else [model]
    differences = []
    for part in parts:
        if part.quadrics_ is None:
            return "free-form"
        differences += [part.quadrics_.difference(j, 0) for j in range(1, len(part.classes_))]
    if len(differences) == 1:
        return shape_of(differences[0])
    forms = [canonical_form(difference) for difference in differences]
    if any(form.curvatures.any() for form in forms):
        return "piecewise quadratic"
    if any(form.slope for form in forms):
        return "piecewise linear"
    return "empty" if any(form.constant for form in forms) else "tie everywhere"


def _is_round(quadric: Quadric, n_curved: int) -> bool:
    """Whether the curved directions all curve alike in the data's units."""
    curvatures = np.sort(np.abs(np.linalg.eigvalsh(quadric.expanded()[0])))[-n_curved:]
    return bool(curvatures[-1] - curvatures[0] <= TOLERANCE * curvatures[-1])
