"""What Σ does: a shared one tilts the line away from the means, and its form decides what can be learnt."""

from typing import Literal

import numpy as np

from classifiers import GaussianClassifier
from classifiers.analysis.projection import degrees_between
from explorer.evaluation.data import Data
from explorer.evaluation.evaluation import Evaluation
from explorer.evaluation.fitted import polynomial_scores
from explorer.evaluation.plot import Plot
from explorer.evaluation.sample import Floats
from explorer.picture.drawing import screen_units
from explorer.picture.formulas import digits_for, lines, matrix, number, plain, plain_vector
from explorer.picture.layers import Arrows, Curves, Labels, Layer
from explorer.picture.picture import Button, Formula, Picture
from explorer.picture.sliders import prior_slider, slider
from explorer.scene.models import LDA, Gaussian
from explorer.scene.scene import Scene
from explorer.scene.sources import built_in
from explorer.scene.view_settings import Only

from ..ellipses import class_contours
from .forms import forms_picture
from .gaussian_view import (
    GaussianView,
    first_pair_notes,
    gaussian_notes,
    gaussian_panel,
    gaussians,
    mean_marks,
)
from .probing import sigmoid_panel


class Covariance(GaussianView):
    name: Literal["covariance"] = "covariance"
    title = "Covariance"
    hint = "Change the correlation, and see Σ turn the boundary."
    classifiers = Only(LDA)
    fixed = ("model.shared",)

    forms: bool = False

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        apart, diagonal = gaussians(((-1, 0), (1, 0)), (1, 1)), gaussians(((-1, -1), (1, 1)), (1, 1))
        lda, naive = (Gaussian(given=True),), (Gaussian(given=True, shared=False, covariance="diagonal"),)
        window = ((-3.75, 3.75), (-3, 3))
        return {
            "Tilted": Scene(data=apart.set("correlation", 0.8), models=lda, view=cls(), window=window),
            "Eigenvector": Scene(data=diagonal.set("correlation", -0.6), models=lda, view=cls()),
            "Six forms": Scene(
                data=apart.set("correlation", 0.9), models=naive, view=cls(forms=True), window=window
            ),
            "Penguins": Scene(
                data=built_in("penguins", "flipper length (mm)", "bill length (mm)"),
                models=(Gaussian(shared=False),),
                view=cls(forms=True),
            ),
        }

    def controls(self, scene: Scene) -> tuple[str, ...]:
        forms = ("model.shared", "model.covariance") if self.forms else ()
        return (*forms, *super().controls(scene))

    def draw(self, evaluation: Evaluation) -> Picture:
        picture = forms_picture(evaluation) if self.forms else _normal_picture(evaluation)
        if evaluation.data.source.is_gaussian and evaluation.data.dimensions > 1:
            picture.sliders = [slider(evaluation.scene, "data.correlation")]
        else:
            picture.sliders = [prior_slider(evaluation)]
        to_normal = {"view.forms": False, "model.shared": True, "model.covariance": "full"}
        picture.buttons = [
            Button("The normal w", to_normal, not self.forms),
            Button("Six forms of Σ", {"view.forms": True}, self.forms),
        ]
        return picture


def _normal_picture(evaluation: Evaluation) -> Picture:
    data, plot = evaluation.data, evaluation.plot
    fitted = evaluation.fit(evaluation.scene.model_as(Gaussian).replaced(shared=True))
    model, digits = fitted.gaussians, digits_for(plot.window)
    score = polynomial_scores(model).difference(1, 0)
    (_, w, w0), step = score.expanded(), model.means_[1] - model.means_[0]
    angle = degrees_between(step, w)
    facts = {
        "angle": f"{angle:.1f}°" if w.any() else "–",
        "w": plain_vector(w),
        "w0": plain(w0, digits),
    }
    layers = [*class_contours(model), *mean_marks(data, model)]
    if data.dimensions > 1 and w.any():
        layers += _arrows(plot, model, w, facts["angle"])
    pair = data.sample.take(data.shown)
    pair = pair.take(np.flatnonzero(pair.y < 2)[:200])
    precision = matrix(np.linalg.inv(model.covariances_[0]))
    weights = lines(
        r"w &= \Sigma^{-1}(\mu_1-\mu_0)",
        rf"&= {precision}{matrix(step)} = {matrix(w, 4)}",
        r"w_0 &= \ln\tfrac{\pi_1}{\pi_0} - \tfrac12 w^\top(\mu_0+\mu_1) = " + number(w0, digits),
    )
    notes = [*first_pair_notes(data), *gaussian_notes(data, fitted)]
    if not data.sample.same_units and data.dimensions > 1:
        notes.append("The axes differ in scale, so the angle looks other than it measures.")
    return Picture(
        [gaussian_panel(plot, fitted, layers), sigmoid_panel(score(pair.X), pair.y)],
        {"Angle between w and μ₁ − μ₀": facts["angle"]},
        _sentence(data, w, angle),
        [Formula(weights, "The posterior is σ(wᵀx + w₀), with")],
        notes=notes,
        facts=facts,
        models=[fitted],
    )


def _sentence(data: Data, w: Floats, angle: float) -> str:
    if not w.any():
        return "The means coincide, so w is zero and the priors alone decide."
    if data.dimensions == 1:
        return "With one feature, w is the step between the means over the shared variance."
    flat = "line" if data.dimensions == 2 else "plane"
    if angle < 0.05:
        return f"μ₁ − μ₀ is an eigenvector of Σ, so Σ⁻¹ does not turn it: the {flat} is perpendicular to it."
    return f"A shared Σ gives a {flat}. Σ⁻¹ turns its normal w, so it is not perpendicular to μ₁ − μ₀."


def _arrows(plot: Plot, model: GaussianClassifier, w: Floats, angle: str) -> list[Layer]:
    """μ₁ − μ₀ and the direction of w from the means' midpoint, with an arc between them."""
    first, second = model.means_[:2]
    middle, units = (first + second) / 2, screen_units(plot)

    def on_screen(directions: Floats, length: float) -> Floats:
        return np.asarray(middle + length * directions / np.linalg.norm(directions / units, axis=1)[:, None])

    ends = on_screen(np.array([second - first, w]), 0.75)
    fan = np.linspace(ends[0], ends[1], 21) - middle
    return [
        Curves([[first, ends[0]]], "muted", width=1.5, dash="dash"),
        Arrows([first], [second], width=3),
        Arrows([middle], ends[1:], "accent", width=3.5, name="direction of w"),
        Curves([on_screen(fan, 0.55)], "accent", width=2),
        Labels(ends[:1], ["μ₁ − μ₀"]),
        Labels(ends[1:], ["w"], "accent", side="right"),
        Labels(on_screen(fan[10:11], 0.55), [angle], "accent", side="right"),
    ]
