"""With a Σ for each class the squares no longer cancel, and the boundary is a quadric."""

from dataclasses import replace
from typing import Literal

import numpy as np

from classifiers import GaussianClassifier, boundary
from classifiers.analysis.odds import prior_through
from classifiers.geometry import shape_of
from classifiers.geometry.canonical import TOLERANCE
from classifiers.geometry.measures import Measures, measures
from classifiers.numerics.quadric import Quadric
from explorer.evaluation.data import Data
from explorer.evaluation.evaluation import Evaluation
from explorer.evaluation.fitted import polynomial_scores
from explorer.evaluation.plot import Plot
from explorer.evaluation.sample import AXIS_SYMBOLS
from explorer.picture.formulas import (
    digits_for,
    lines,
    matrix,
    number,
    plain,
    plain_vector,
    polynomial,
    symbols,
    vector,
)
from explorer.picture.model_picture import shape_in_words
from explorer.picture.picture import Button, Cell, Formula, Picture, Table
from explorer.picture.sliders import prior_slider
from explorer.scene.models import QDA, Gaussian
from explorer.scene.scene import Scene
from explorer.scene.view_settings import Only

from ..ellipses import class_contours
from .exhibits import EXHIBITS, changes_for, source_of
from .gaussian_view import GaussianView, first_pair_notes, gaussian_notes, gaussian_panel, subscript

PRIOR_STEP = 1 / 60  # lands on halves, thirds and tenths, where the exhibits change shape
OPENINGS = {
    "Conics": "Hyperbola",
    "Quadrics": "Saddle",
    "Through the cone": "One sheet",
    "1D": "Two points",
}


class Gallery(GaussianView):
    name: Literal["gallery"] = "gallery"
    title = "Quadrics"
    hint = "Pick a shape, then move the prior until it turns into another."
    classifiers = Only(QDA)

    hints: bool = True  # the other shapes, and where this one changes: a lesson may ask for those first

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        start = Scene(models=(Gaussian(given=True),), view=cls())
        by_label = {exhibit.label: exhibit for exhibit in EXHIBITS}
        return {name: start.changed(changes_for(by_label[label])) for name, label in OPENINGS.items()}

    def draw(self, evaluation: Evaluation) -> Picture:
        data = evaluation.data
        fitted = evaluation.fit()
        model = fitted.gaussians
        score = polynomial_scores(model).difference(1, 0)
        shape, found = shape_of(score), measures(score)
        facts = {"shape": shape, "size": _size(evaluation, score, shape, found)}
        sentence = f"The boundary is {shape_in_words(shape)}{facts['size'] and ', '}{facts['size']}."
        if found is not None and data.n_classes == 2:
            facts |= _turning_point(evaluation, model, score, found)
        if self.hints and facts.get("turns_into", shape) != shape:
            sentence += (
                f" At a prior of {facts['turning_prior']} it is {shape_in_words(facts['turns_into'])}."
            )
        prior = prior_slider(evaluation)
        knob = replace(prior.knob, low=PRIOR_STEP, high=1 - PRIOR_STEP, step=PRIOR_STEP)
        return Picture(
            [gaussian_panel(evaluation.plot, fitted, class_contours(model))],
            {"Shape": shape},
            sentence,
            _formulas(evaluation.plot, score),
            [_variances(evaluation)] if data.source.is_gaussian and data.n_classes == 2 else [],
            [replace(prior, knob=knob)],
            _exhibit_buttons(data, shape) if self.hints else [],
            [*first_pair_notes(data), *gaussian_notes(data, fitted)],
            facts,
            models=[fitted],
        )


def _exhibit_buttons(data: Data, shape: str) -> list[Button]:
    """The chosen one follows the shape, as the prior takes one exhibit into the next."""
    buttons = []
    for exhibit in EXHIBITS:
        source = source_of(exhibit)
        is_shown = source == data.source
        if is_shown:
            priors = (1 - exhibit.prior, exhibit.prior)
            own = GaussianClassifier.from_parameters(source.means, source.covariances, priors).quadrics_
            is_shown = own is not None and shape_of(own.difference(1, 0)) == shape
        buttons.append(Button(exhibit.label, changes_for(exhibit), is_shown))
    return buttons


def _size(evaluation: Evaluation, score: Quadric, shape: str, found: Measures | None) -> str:
    digits = digits_for(evaluation.plot.window)
    if found is None or not len(found.semi_axes):
        cuts = (
            boundary(evaluation.fit().gaussians, evaluation.plot.window)
            if evaluation.data.dimensions == 1 and evaluation.data.n_classes == 2
            else []
        )
        return f"at x₁ = {plain(cuts[0].vertices[0, 0], digits)}" if cuts else ""
    lengths = [plain(length) for length in np.linalg.norm(found.semi_axes, axis=1)]
    if shape in ("circle", "sphere", "circular cylinder"):
        return f"of radius {lengths[0]}"
    if shape in ("ellipse", "ellipsoid", "elliptic cylinder"):
        return f"with semi-axes {', '.join(lengths[:-1])} and {lengths[-1]}"
    if shape.startswith("parallel"):
        return f"each {lengths[0]} from the middle"
    ends = found.centre + np.outer([-1, 1], found.semi_axes[0])
    ends[np.abs(ends) < 1e-9 * score.scale] = 0
    first, second = ends[np.lexsort(ends.T[::-1])]
    if shape == "two points":
        return f"at x₁ = {plain(first[0], digits)} and {plain(second[0], digits)}"
    if shape in ("hyperbola", "hyperboloid of two sheets"):
        return f"with vertices at {plain_vector(first, digits)} and {plain_vector(second, digits)}"
    return ""


def _turning_point(
    evaluation: Evaluation, model: GaussianClassifier, score: Quadric, found: Measures
) -> dict[str, str]:
    """The prior that puts the boundary through its own centre, and the shape that it then has."""
    prior = prior_through(model, found.centre, evaluation.scene.model_as(Gaussian).class_with_prior(2))
    if not 0.01 <= prior <= 0.99:
        return {}
    through_centre = replace(score, c=score.c - float(score(found.centre)))
    return {"turning_prior": plain(prior), "turns_into": shape_of(through_centre)}


def _formulas(plot: Plot, score: Quadric) -> list[Formula]:
    (W2, w1, w0), digits, names = score.expanded(), digits_for(plot.window), symbols(plot.data.dimensions)
    w0 = w0 if abs(w0) > TOLERANCE else 0.0  # as it is when the shape is named
    equation = f"&{polynomial(W2, w1, w0, names, digits)} = 0"
    if W2.any() and not W2[-1].any() and w1[-1]:  # the last feature is a function of the others
        k = -1 / w1[-1]
        equation = f"&{names[-1]} = {polynomial(k * W2[:-1, :-1], k * w1[:-1], k * w0, names[:-1], digits)}"
    parts = lines(
        r"W_2 &= \tfrac12(\Sigma_0^{-1} - \Sigma_1^{-1})",
        f"&= {matrix(W2)}",
        rf"w_1 &= {vector(w1, digits)},\ \ w_0 = {number(w0, digits)}",
    )
    return [Formula(lines(equation), "The boundary xᵀW₂x + w₁ᵀx + w₀ = 0"), Formula(parts)]


def _variances(evaluation: Evaluation) -> Table:
    data = evaluation.data
    rows: list[list[str | Cell]] = []
    for c, style in enumerate(data.sample.styles):
        paths = {
            x: f"data.covariances.{style}.{j}.{j}" for j, x in enumerate(AXIS_SYMBOLS[: data.dimensions])
        }
        name = data.sample.classes[c]
        cells = [
            Cell(path, evaluation.scene.get(path), f"Variance of {x} in {name}") for x, path in paths.items()
        ]
        rows.append([f"diag Σ{subscript(data, c)}", *cells])
    return Table("", [], rows)
