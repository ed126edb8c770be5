"""μ, Σ and π: given by hand, or estimated from the points."""

from typing import Literal

import numpy as np

from classifiers import GaussianClassifier
from classifiers.analysis.contours import mass_within, pulled, semi_axes
from explorer.evaluation.data import Data
from explorer.evaluation.evaluation import Evaluation
from explorer.evaluation.framing import decimals
from explorer.evaluation.sample import AXIS_SYMBOLS
from explorer.evaluation.true_errors import error_under, least_error
from explorer.picture.formulas import matrix, percent, with_precision
from explorer.picture.layers import Handle, Labels, Layer
from explorer.picture.model_picture import errors
from explorer.picture.picture import Button, Cell, Formula, Picture, Slider, Table
from explorer.picture.sliders import slider
from explorer.scene.models import Gaussian
from explorer.scene.scene import Scene
from explorer.scene.settings import Position
from explorer.scene.sources import ClassId, Sampled, built_in

from ..ellipses import class_contours, usual_radii
from .estimates import as_given, worked_estimates
from .gaussian_view import (
    GaussianView,
    gaussian_notes,
    gaussian_panel,
    gaussians,
    mean_marks,
    peak_densities,
    subscript,
    truth_layers,
)

RADII = (1, 2)
HANDLE_RADIUS = 2
FIRST_SAMPLE = 30


class Parameters(GaussianView):
    name: Literal["parameters"] = "parameters"
    title = "Parameters"
    hint = "Set π, μ and Σ by hand, or estimate them from points."

    chosen: ClassId = 1  # the class whose numbers are written out

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        means, sigmas = ((-1.8, -0.3), (1.8, 0.3)), (((0.7, -0.3), (-0.3, 1.2)), ((1.4, 0.7), (0.7, 1.8)))
        given, fitted, view = (Gaussian(shared=False, given=True),), (Gaussian(shared=False),), cls()
        few = gaussians(means, *sigmas, size=FIRST_SAMPLE, exact=False)
        return {
            "By hand": Scene(data=few.replaced(size=0), models=given, view=view),
            "From points": Scene(data=few, models=fitted, view=view),
            "Penguins": Scene(
                data=built_in("penguins", "flipper length (mm)", "bill length (mm)"), models=fitted, view=view
            ),
        }

    def controls(self, scene: Scene) -> tuple[str, ...]:
        return ()

    def draw(self, evaluation: Evaluation) -> Picture:
        data = evaluation.data
        fitted, truth, given = evaluation.fit(), data.truth, evaluation.scene.model.is_given(data.source)
        model, c = fitted.gaussians, min(self.chosen, data.n_classes - 1)
        layers = [*class_contours(model), *_mass_labels(model, c)]
        if truth is not None and not np.allclose(truth.covariances_, model.covariances_, 1e-9, 0):
            layers += truth_layers(evaluation.plot, truth)
        layers += (
            _handles(data, truth) if truth and given and data.dimensions < 3 else mean_marks(data, model)
        )
        masses = {f"mass_{r}": percent(mass_within(r, data.dimensions)) for r in RADII}
        panel = gaussian_panel(evaluation.plot, fitted, layers)
        picture = Picture([panel], notes=gaussian_notes(data, fitted), facts=masses, models=[fitted])
        picture.buttons = [
            Button(name, {"view.chosen": k}, k == c) for k, name in enumerate(data.sample.classes)
        ]
        if given:
            picture.headline = {f"Mass within {r}σ": masses[f"mass_{r}"] for r in RADII}
            picture.sentence = f"These Gaussians are given, so they need no data. {_HINTS[data.dimensions]}"
            picture.tables = [_typed_table(evaluation, c)]
            picture.formulas = [_precision(evaluation, model, c)]
        else:
            estimates, facts = worked_estimates(evaluation, fitted, c)
            picture.headline = errors(fitted)
            if data.pure_truth is not None:
                facts["error"] = with_precision(error_under(data, fitted, data.pure_truth))
                facts["bayes_error"] = with_precision(least_error(data, data.pure_truth))
                picture.headline = {"True error": facts["error"], "Bayes error": facts["bayes_error"]}
            name = data.sample.classes[c]
            picture.sentence = f"Each estimate for {name} is a count or an average over training points."
            picture.formulas = [*estimates, _precision(evaluation, model, c)]
            picture.facts |= facts
        _add_controls(picture, evaluation, model)
        return picture

    def dragged(self, evaluation: Evaluation, path: str, to: Position) -> Scene:
        data = evaluation.data
        source = data.source
        handles = {each.path for each in _handles(data, data.truth)} if data.truth else set()
        if not isinstance(source, Sampled) or path not in handles or len(to) != source.dimensions:
            raise ValueError("That handle is not part of this picture.")
        _, setting, style, *axis = path.split(".")
        span = min(high - low for low, high in evaluation.plot.window)
        at = np.array(to) - (source.offset or 0)
        scene = evaluation.scene.set("view.chosen", data.sample.styles.index(int(style)))
        if setting == "means":
            return scene.set(path, at.round(decimals(span, 500)).tolist())
        sigma, arm = np.array(source.covariances[int(style)]), (at - source.means[int(style)]) / HANDLE_RADIUS
        length = np.linalg.norm(arm)
        held = semi_axes(sigma)[int(axis[0])]
        arm = arm * max(1, span / 200 / length) if length else held
        sigma = pulled(sigma, held, arm) if len(arm) == 2 else np.outer(arm, arm)
        # Short enough to read, yet too fine to flatten the ellipse.
        rounded = sigma.round(decimals(np.linalg.eigvalsh(sigma)[0], 50))
        return scene.set(f"data.covariances.{style}", rounded.tolist())


_HINTS = {
    1: "Drag a mean or a width, or type below.",
    2: "Drag a mean, pull an axis λ to stretch and turn its ellipse, or type below.",
    3: "Type over any number below.",
}


def _add_controls(picture: Picture, evaluation: Evaluation, model: GaussianClassifier) -> None:
    data = evaluation.data
    source = data.source
    if data.truth is None or not isinstance(source, Sampled):
        if copy := as_given(evaluation.plot, model):
            picture.buttons.append(Button("Edit these by hand", {"data": copy, "model.given": True}))
        else:
            picture.notes.append("Editing by hand needs at most six classes, and features of like scale.")
    elif evaluation.scene.model.is_given(data.source):
        picture.sliders = [
            slider(evaluation.scene, "data.balance", label=f"Prior π of {data.sample.classes[-1]}")
        ]
        changes = {"data.size": source.size or FIRST_SAMPLE, "model.given": False}
        picture.buttons.append(Button("Fit to points" if source.size else "Draw points and fit", changes))
    else:
        picture.sliders = [_size_slider(evaluation, source)]
        picture.buttons.append(Button("New sample", {"data.seed": (source.seed + 1) % 1_000_000}))
        picture.buttons.append(Button("Use the true values", {"model.given": True}))


def _size_slider(evaluation: Evaluation, source: Sampled) -> Slider:
    fewest = 2 * source.classes * (source.dimensions + 1)
    return slider(evaluation.scene, "data.size", low=min(fewest, source.size), high=max(600, source.size))


def _handles(data: Data, truth: GaussianClassifier) -> list[Handle]:
    """A handle on each mean, and on one end of each principal axis."""
    handles = []
    summits = peak_densities(truth) * truth.priors_
    for c, (style, mean) in enumerate(zip(data.sample.styles, truth.means_, strict=True)):
        paths, name = (f"data.means.{style}", f"data.covariances.{style}"), f"μ{subscript(data, c)}"
        ends = mean + HANDLE_RADIUS * semi_axes(truth.covariances_[c])
        if data.dimensions == 1:
            height = summits[c] * np.exp(-(HANDLE_RADIUS**2) / 2)
            handles.append(Handle(paths[0], [*mean, summits[c]], name, c, along="x"))
            handles.append(Handle(f"{paths[1]}.0", [*ends[0], height], "2σ", c, along="x"))
        else:
            handles.append(Handle(paths[0], mean, name, c))
            handles += [Handle(f"{paths[1]}.{k}", end, f"λ{'₁₂₃'[k]}", c) for k, end in enumerate(ends)]
    return handles


def _mass_labels(model: GaussianClassifier, c: int) -> list[Layer]:
    """Each contour's share of its class."""
    mean, sigma = model.means_[c], model.covariances_[c]
    radii = np.array(usual_radii(len(mean)))
    at = mean - radii[:, None] * sigma[-1] / np.sqrt(sigma[-1, -1])  # each contour's lowest point
    if len(mean) == 1:
        heights = peak_densities(model)[c] * model.priors_[c] * np.exp(-(radii**2) / 2)
        at = np.column_stack([np.full(len(radii), mean[0]), heights])
    texts = [f"{r}σ: {percent(mass_within(r, len(mean)))}" for r in radii]
    return [Labels(at, texts, side="center" if len(mean) == 2 else "below")]


def _typed_table(evaluation: Evaluation, c: int) -> Table:
    data = evaluation.data
    style, name, axes = data.sample.styles[c], data.sample.classes[c], AXIS_SYMBOLS[: data.dimensions]

    def cell(path: str, label: str) -> Cell:
        return Cell(f"data.{path}", evaluation.scene.get(f"data.{path}"), f"{label} of {name}")

    rows: list[list[str | Cell]] = [
        ["Prior π", cell(f"priors.{style}", "Prior"), *[""] * (len(axes) - 1)],
        ["Mean μ", *(cell(f"means.{style}.{j}", f"Mean {x}") for j, x in enumerate(axes))],
    ]
    for i, first in enumerate(axes):
        cells = (cell(f"covariances.{style}.{i}.{j}", f"Σ {first} {x}") for j, x in enumerate(axes))
        rows.append(["" if i else "Σ", *cells])
    return Table(f"The parameters of {name}", [], rows)


def _precision(evaluation: Evaluation, model: GaussianClassifier, c: int) -> Formula:
    sigma, truth = model.covariances_[c], evaluation.data.truth
    latex = rf"\Lambda = \Sigma^{{-1}} = {matrix(np.linalg.inv(sigma))}"
    if (
        evaluation.scene.model.is_given(evaluation.data.source)
        and truth is not None
        and not np.allclose(sigma, truth.covariances_[c], 1e-9, 0)
    ):
        used = f"{evaluation.scene.model.title} uses another Σ in its place"
        return Formula(rf"\Sigma = {matrix(sigma)},\ \Lambda = {matrix(np.linalg.inv(sigma))}", used)
    return Formula(latex, "The precision matrix")
