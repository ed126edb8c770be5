"""Outliers: the posterior can be sure of a point that p(x) says should not exist."""

from dataclasses import replace

import numpy as np

from classifiers import GaussianClassifier
from classifiers.geometry import zero_set
from classifiers.mixture import generate, log_density

from ....drawing import (
    along_axis,
    boundary_layers,
    curve_panel,
    data_points,
    field_grid,
    piece_layers,
    position_sliders,
    probe_handle,
    shading,
    space_panel,
)
from ....formulas import counted, lines, number, percent, plain
from ....layers import Curves, Field, Layer, Points
from ....picture import Button, Formula, Panel, Picture
from ....sample import Floats, Mask
from ....settings import Position
from ....standard import class_curves
from ....work import Work

DRAWS = 20_000  # of the model's own points, to find how low p(x) usually gets
RESOLUTION = {1: 400, 2: 64, 3: 24}
MOST_TERMS = 3
SMALLEST = 1e-300


def draw(work: Work, position: Position | None, rarest: float, shows_density: bool) -> Picture:
    fitted = work.fit()
    model, probe = fitted.model, work.place(position, (0.9, 0.15, 0.5))
    usual, of_data = work.cached(("densities", fitted.spec), lambda: _log_densities(work, model))
    limit = float(usual[round(rarest * DRAWS)])
    fence = work.cached(("fence", fitted.spec, limit, work.window), lambda: _fence(work, model, limit))
    is_flagged, at_probe = of_data < limit, float(log_density(model, [probe])[0])

    posterior = model.predict_proba([probe])[0]
    name, sure = work.sample.classes[posterior.argmax()], f"{posterior.max():.3f}"
    rarer = int(np.searchsorted(usual, at_probe))
    rarity = percent(rarer / DRAWS) if rarer >= DRAWS / 1000 else "under 0.1%"
    density = plain(np.exp(at_probe), 2) if np.exp(at_probe) > SMALLEST else "≈ 0"
    sentence = f"The posterior gives {name} {sure}. "
    if at_probe < limit:
        sentence += f"Yet the probe is an outlier: the chance of a point so rare is {rarity}."
    else:
        sentence += f"The probe is no outlier: the chance of a point as rare or rarer is {rarity}."
    return Picture(
        [_panel(work, model, probe, fence, is_flagged, shows_density)],
        headline={"Posterior": sure, "p(x)": density, "Flagged": f"{is_flagged.sum():,}"},
        sentence=sentence,
        formulas=[
            _mixture_formula(model, probe, at_probe),
            Formula(
                rf"p(x) < {number(np.exp(limit), 2)}",
                f"Flags the rarest {percent(rarest)} of {DRAWS:,} points that the model generated, "
                f"and {is_flagged.sum():,} of the {counted(len(of_data), 'real point')}",
            ),
        ],
        sliders=[
            work.slider("view.rarest"),
            *(position_sliders(work, "view.probe", probe) if work.dimensions == 3 else []),
        ],
        buttons=[
            Button(label, {"view.density": value}, selected=value == shows_density)
            for label, value in (("Posterior", False), ("Density p(x)", True))
        ],
        notes=list(fitted.notes),
        facts={"posterior": sure, "density": density, "rarity": rarity, "flagged": f"{is_flagged.sum():,}"},
    )


def _log_densities(work: Work, model: GaussianClassifier) -> tuple[Floats, Floats]:
    """ln p(x) of the model's own points, sorted, and of the data."""
    of_data = log_density(model, work.sample.X) if len(work.sample) else np.empty(0)
    return np.sort(log_density(model, generate(model, DRAWS).X)), of_data


def _fence(work: Work, model: GaussianClassifier, limit: float) -> list[Layer]:
    pieces = zero_set(lambda X: log_density(model, X) - limit, work.window, RESOLUTION[work.dimensions])
    return piece_layers(pieces, "accent", name="outliers lie beyond", dash="dash", opacity=0.8)


def _panel(
    work: Work,
    model: GaussianClassifier,
    probe: Floats,
    fence: list[Layer],
    is_flagged: Mask,
    shows_density: bool,
) -> Panel:
    layers, ringed = (fence, is_flagged) if shows_density else (boundary_layers(work, model), None)
    if work.dimensions == 1:
        x = along_axis(work)
        values = np.exp(log_density(model, x))[:, None] if shows_density else model.predict_proba(x)
        top = float(values.max())
        curves = [Curves([np.hstack([x, values])], width=3)] if shows_density else class_curves(x, values)
        layers = [*curves, *layers, probe_handle("view.probe", probe, height=top / 2)]
        panel = curve_panel(work, "p(x)" if shows_density else "posterior p(c | x)", 0, top, layers, ringed)
    else:
        if work.dimensions == 2:
            layers = [_density_field(work, model) if shows_density else shading(work.window, model), *layers]
        panel = space_panel(work, [*layers, *data_points(work, ringed), probe_handle("view.probe", probe)])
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
    return Formula(rule, "The denominator of Bayes' rule, which the posterior divides away")
