"""Outliers: the posterior can be sure of a point that p(x) says should not exist."""

from dataclasses import replace

import numpy as np

from classifiers import GaussianClassifier
from classifiers.analysis.mixture import generate, log_density
from classifiers.geometry import zero_set
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.sample import Floats, Mask
from explorer.evaluation.work import Work
from explorer.picture.drawing import (
    along_axis,
    curve_panel,
    data_points,
    field_grid,
    piece_layers,
    position_sliders,
    probe_handle,
    space_panel,
)
from explorer.picture.formulas import counted, lines, number, percent, plain
from explorer.picture.layers import Curves, Field, Layer, Points
from explorer.picture.model_picture import decision_panel
from explorer.picture.picture import Button, Formula, Panel, Picture
from explorer.scene.settings import Position

DRAWS = 20_000  # of the model's own points, to find how low p(x) usually gets
RESOLUTION = {1: 400, 2: 64, 3: 24}
MOST_TERMS = 3
SMALLEST = 1e-300


def draw(work: Work, position: Position | None, rarest: float, shows_density: bool) -> Picture:
    fitted, probe = work.fit(), work.place(position, (0.9, 0.15, 0.5))
    posterior = fitted.model.predict_proba([probe])[0]
    name, sure = work.sample.classes[posterior.argmax()], f"{posterior.max():.3f}"
    if shows_density:
        picture = _by_density(work, fitted, probe, rarest)
    else:
        rule = rf"p(c \mid x) = \frac{{\pi_c\, p(x \mid c)}}{{p(x)}} = {sure}"
        picture = Picture(
            [decision_panel(work, fitted, [probe_handle("view.probe", probe)])],
            sentence="It only compares the classes with each other.",
            formulas=[Formula(rule, f"Bayes' rule for {name}")],
        )
    picture.headline = {"Posterior": sure, **picture.headline}
    picture.sentence = f"The posterior of {name} is {sure} at the probe. {picture.sentence}"
    picture.facts["posterior"] = sure
    picture.notes += fitted.notes
    picture.sliders += position_sliders(work, "view.probe", probe) if work.dimensions == 3 else []
    picture.buttons = [
        Button(label, {"view.density": value}, selected=value == shows_density)
        for label, value in (("Posterior", False), ("Density p(x)", True))
    ]
    return picture


def _by_density(work: Work, fitted: Fitted, probe: Floats, rarest: float) -> Picture:
    model = fitted.model
    usual, of_data = work.cached(("densities", fitted.spec), lambda: _log_densities(work, model))
    limit = float(usual[round(rarest * DRAWS)])
    fence = work.cached(("fence", fitted.spec, limit, work.window), lambda: _fence(work, model, limit))
    is_flagged, at_probe = of_data < limit, float(log_density(model, [probe])[0])

    share = np.searchsorted(usual, at_probe) / DRAWS
    rarity = f"about {percent(float(share))}" if share >= 0.001 else "under 0.1%"
    density = plain(np.exp(at_probe), 2) if np.exp(at_probe) > SMALLEST else "≈ 0"
    verdict, flagged = "an outlier" if at_probe < limit else "no outlier", f"{is_flagged.sum():,}"
    caption = (
        f"Flags the rarest {percent(rarest)} of {DRAWS:,} points that the model generated, "
        f"and {flagged} of the {counted(len(of_data), 'real point')}"
    )
    return Picture(
        [_density_panel(work, model, probe, fence, is_flagged)],
        headline={"p(x)": density, "Flagged": flagged},
        sentence=f"By p(x) it is {verdict}: {rarity} of the model's points are as rare.",
        formulas=[
            _mixture_formula(model, probe, at_probe),
            Formula(rf"p(x) < {number(np.exp(limit), 2)}", caption),
        ],
        sliders=[work.slider("view.rarest")],
        facts={"density": density, "rarity": rarity, "flagged": flagged},
    )


def _log_densities(work: Work, model: GaussianClassifier) -> tuple[Floats, Floats]:
    """ln p(x) of the model's own points, sorted, and of the data."""
    of_data = log_density(model, work.sample.X) if len(work.sample) else np.empty(0)
    return np.sort(log_density(model, generate(model, DRAWS).X)), of_data


def _fence(work: Work, model: GaussianClassifier, limit: float) -> list[Layer]:
    pieces = zero_set(lambda X: log_density(model, X) - limit, work.window, RESOLUTION[work.dimensions])
    opacity = 0.4 if work.dimensions == 3 else 1.0  # in 3D it encloses the points
    return piece_layers(pieces, "accent", name="outliers lie beyond", dash="dash", opacity=opacity)


def _density_panel(
    work: Work, model: GaussianClassifier, probe: Floats, fence: list[Layer], is_flagged: Mask
) -> Panel:
    if work.dimensions == 1:
        x = along_axis(work)
        density = np.exp(log_density(model, x))
        curve = Curves([np.column_stack([x, density])], width=3, name="p(x)")
        handle = probe_handle("view.probe", probe, height=density.max() / 2)
        panel = curve_panel(work, "p(x)", 0, density.max(), [curve, *fence, handle], is_flagged)
    else:
        field = [_density_field(work, model)] if work.dimensions == 2 else []
        handle = probe_handle("view.probe", probe)
        panel = space_panel(work, [*field, *fence, *data_points(work, is_flagged), handle])
    renamed = [
        replace(layer, name="flagged") if isinstance(layer, Points) and layer.ring else layer
        for layer in panel.layers
    ]
    return replace(panel, layers=renamed)


def _density_field(work: Work, model: GaussianClassifier) -> Field:
    grid = field_grid(work.window, 80)
    logs = log_density(model, grid.reshape(-1, 2)).reshape(grid.shape[:2])
    return Field(None, 0.75 * np.exp((logs - logs.max()) / 2))  # the square root keeps the tails in sight


def _mixture_formula(model: GaussianClassifier, probe: Floats, log_total: float) -> Formula:
    densities = np.exp(model.log_densities([probe])[0])
    terms = [rf"{number(pi, 2)} \cdot {number(p, 2)}" for pi, p in zip(model.priors_, densities, strict=True)]
    rows = [f"&= {terms[0]}", *(rf"&\quad + {term}" for term in terms[1:MOST_TERMS])]
    rows += [r"&\quad + \dots"] * (len(terms) > MOST_TERMS)
    rule = lines(r"p(x) &= \textstyle\sum_c \pi_c\, p(x \mid c)", *rows, f"&= {number(np.exp(log_total), 2)}")
    return Formula(rule, "The denominator of Bayes' rule")
