"""The Bayes error: the mass of each class that lies where another class wins."""

import numpy as np
from scipy.special import logit

from classifiers import GaussianClassifier, boundary
from classifiers.analysis.bayes_error import ErrorRate, bayes_error
from classifiers.analysis.contours import separation
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.sample import Floats
from explorer.evaluation.work import Work
from explorer.picture.drawing import field_grid, hatching
from explorer.picture.formulas import lines, number, plain, with_precision
from explorer.picture.layers import Arrows, Curves, Field, Labels, Layer
from explorer.picture.picture import Formula, Picture

from ..ellipses import class_contours
from .gaussian_view import (
    gaussian_panel,
    is_gaussian,
    is_given,
    line_through_peaks,
    mean_marks,
    peak_densities,
    weighted_densities,
)

NAME = "Bayes error"


def overlap_picture(work: Work, fitted: Fitted) -> Picture:
    model = fitted.model
    d = separation(model.means_, model.covariances_, model.priors_)
    error = work.cached(("error of own Gaussians", fitted.spec), lambda: bayes_error(model))
    facts = {"bayes_error": with_precision(error), "d": plain(d, 3)}
    marks = [*_ruler(work, model, d), *mean_marks(work, model)]
    if work.dimensions == 1:
        panel = gaussian_panel(work, fitted, [*_lost_areas(work, model), *marks])
    elif work.dimensions == 2:
        panel = gaussian_panel(work, fitted, [*class_contours(model), *marks], _lost_field(work, model))
    else:
        level = 0.15 * _lost(model, np.linspace(model.means_[0], model.means_[1], 41)).max()
        dots = hatching(work, lambda X: _lost(model, X) > level, "most overlap", "accent")
        panel = gaussian_panel(work, fitted, [*dots, *class_contours(model), *marks])
    whose = "these Gaussians" if is_given(work) else "the fitted Gaussians"
    marked = "dots mark" if work.dimensions == 3 else "shading marks"
    sentence = (
        f"On points from {whose}, even the best rule is wrong {facts['bayes_error']} of the time. "
        f"The {marked} one class's mass where another wins."
    )
    notes = ["d is between the first two classes."] if work.n_classes > 2 else []
    notes += [] if error.is_exact else ["This error is integrated numerically."]
    sliders = [work.slider("data.separation")] if is_gaussian(work.scene) else []
    return Picture(
        [panel],
        {NAME: facts["bayes_error"], "Separation d": facts["d"]},
        sentence,
        _formulas(model, d, error),
        sliders=[*sliders, work.prior_slider()],
        notes=notes,
        facts=facts,
    )


def _lost(model: GaussianClassifier, X: Floats) -> Floats:
    """The density × prior of all the classes but the winner."""
    return np.asarray(np.sort(weighted_densities(model, X), axis=1)[:, :-1].sum(axis=1))


def _lost_areas(work: Work, model: GaussianClassifier) -> list[Layer]:
    cuts = [piece.vertices for piece in boundary(model, work.window)]
    x = np.sort(np.vstack([line_through_peaks(work, model), *cuts]), axis=0)
    outline = [[x[0, 0], 0], *np.column_stack([x, _lost(model, x)]), [x[-1, 0], 0]]
    return [Curves([outline], "accent", width=0, fill=0.45, name=NAME)]


def _lost_field(work: Work, model: GaussianClassifier) -> Field:
    grid = field_grid(work.window)
    lost = _lost(model, grid.reshape(-1, 2)).reshape(grid.shape[:2])
    # A slight overlap stays faint, and is not stretched to full strength.
    return Field(None, lost / max(lost.max(), 0.1 * (peak_densities(model) * model.priors_).max()))


def _ruler(work: Work, model: GaussianClassifier, d: float) -> list[Layer]:
    ends = model.means_[:2]
    if work.dimensions == 1:
        ends = np.column_stack([ends, [1.08 * (peak_densities(model) * model.priors_).max()] * 2])
    middle = ends.mean(axis=0)
    return [Arrows([middle, middle], ends, width=1.8), Labels([middle], [f"d = {plain(d, 3)}"])]


def _formulas(model: GaussianClassifier, d: float, error: ErrorRate) -> list[Formula]:
    distance = lines(r"d^2 &= (\mu_1-\mu_0)^\top\Sigma^{-1}(\mu_1-\mu_0)", f"&= {number(d)}^2")
    is_shared = bool((model.covariances_ == model.covariances_[0]).all())
    caption = "The means' distance in standard deviations" + ("" if is_shared else ", under the pooled Σ")
    value, shift = number(error.value, 3), float(logit(model.priors_[-1]))
    if len(model.priors_) > 2 or not is_shared or d < 1e-9:
        area = Formula(lines(r"&1 - \textstyle\int \max_c \pi_c\,p(x\mid c)\,dx", f"&= {value}"), NAME)
    elif abs(shift) < 1e-9:
        area = Formula(rf"\Phi(-d/2) = \Phi({number(-d / 2, 3)}) = {value}", f"{NAME}; Φ is the normal CDF")
    else:
        terms = r"&\pi_0\,\Phi(\tfrac{t}{d} - \tfrac{d}{2}) + \pi_1\,\Phi(-\tfrac{t}{d} - \tfrac{d}{2})"
        area = Formula(lines(terms, f"&= {value}"), f"{NAME}, with t = ln(π₁/π₀) = {plain(shift)}")
    return [Formula(distance, caption), area]
