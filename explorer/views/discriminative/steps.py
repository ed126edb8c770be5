"""No formula gives the best weights, so step towards them: by the gradient, or by Newton's method."""

from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

import numpy as np

from classifiers.analysis.descent import CLOSE_ENOUGH, Descent, Run
from classifiers.analysis.likelihood import GivenLogistic
from explorer.evaluation.cache import cached
from explorer.evaluation.data import Data
from explorer.evaluation.evaluation import Evaluation
from explorer.evaluation.plot import Plot
from explorer.evaluation.sample import Floats
from explorer.picture.drawing import boundary_layers
from explorer.picture.formulas import counted, lines, number, plain, vector
from explorer.picture.layers import Color, Curves, Dash, Layer, Points
from explorer.picture.model_picture import decision_panel
from explorer.picture.picture import Axis, Button, Formula, Panel, Picture, Slider, log_axis
from explorer.scene.models import Logistic
from explorer.scene.scene import Scene
from explorer.scene.settings import Knob
from explorer.scene.sources import Sampled

from ..hand_line import WEIGHT_NAMES
from ..view import View
from .landscape import loss_map, mapped_pair
from .logistic_fits import LOGISTIC, MOST_REFITTED, PENALTY_SETTINGS, few_of, linear_part, maximum_likelihood

MOST_STEPS = 200


class Style(NamedTuple):
    name: str
    color: Color
    dash: Dash


STYLES = {"gradient": Style("Gradient descent", "accent", "solid"), "newton": Style("Newton", "ink", "dash")}


class Steps(View):
    name: Literal["descent"] = "descent"

    title = "Gradient descent"
    hint = "Play the steps, then change the rate or let Newton's method race."
    classifiers = LOGISTIC
    fixed = PENALTY_SETTINGS
    spatial = ("rate",)

    method: Literal["gradient", "newton"] = "gradient"
    step: Annotated[int, Knob("Step", low=0, high=MOST_STEPS, step=1)] = 0
    # Unless given, it is the safe rate for the data.
    rate: Annotated[float | None, Knob("Rate η", "Gradient descent's step is η∇E.", 0, 1e100)] = None

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        row = Sampled(dimensions=1, means=((0,), (1.5,)), size=60, seed=1, test_share=0)
        plane = Sampled(means=((-1, -0.3), (1, 0.3)), size=100, test_share=0).replaced(correlation=0.6)
        start = Scene(data=row, models=(Logistic(),), view=cls(step=12))
        return {
            "Small steps": start,
            "Newton": start.replaced(view=cls(method="newton", step=2)),
            "Rate too high": start.replaced(view=cls(step=12, rate=0.1)),
            "Two features": Scene(data=plane, models=(Logistic(bias=False),), view=cls(step=12)),
        }

    def draw(self, evaluation: Evaluation) -> Picture:
        data, plot = evaluation.data, evaluation.plot
        separated = bool(linear_part(maximum_likelihood(evaluation).model).separated_)
        descent, newton, contours = _survey(plot, evaluation.scene.model_as(Logistic).bias, separated)
        safe, lowest = descent.safe_rate, float(newton.losses[-1])
        rate = self.rate or safe
        gradient = _gradient_descent(data, descent, rate, lowest)
        runs = {"gradient": gradient, "newton": newton}
        run = runs[self.method]
        step = min(self.step, run.steps)

        fitted = evaluation.assess(
            _model(run.weights[step]), Logistic(), f"{STYLES[self.method].name} at step {step}"
        )
        best = boundary_layers(plot, _model(newton.weights[-1]), "muted", name="optimum", dash="dot", width=2)
        now = decision_panel(
            plot, fitted, [] if separated or data.dimensions == 3 else best, title="The model now", columns=60
        )
        pair = list(mapped_pair(data.dimensions))
        trails = _trails({method: each.weights[:, -1, pair] for method, each in runs.items()}, step)
        facts = {
            "loss": plain(run.losses[step], 5),
            "lowest": plain(lowest, 5),
            "rate": plain(rate, 2),
            "newton_steps": str(newton.steps),
            "gradient_steps": str(gradient.steps) if gradient.arrived else f"over {MOST_STEPS}",
        }
        rates = replace(self.knob("rate"), low=safe / 10, high=safe * 100, log_from=safe / 10)
        return Picture(
            [
                now,
                replace(contours, layers=[*contours.layers, *trails]),
                _loss_curves(runs, step, run.steps),
            ],
            headline={f"Loss at step {step}": facts["loss"], "Lowest": facts["lowest"]},
            sentence=_describe(gradient, newton, separated),
            formulas=[self._update(evaluation, run, step, rate)],
            sliders=[
                Slider("view.step", step, Knob("Step", "", 0, max(run.steps, 1), 1), player=True),
                *([Slider("view.rate", rate, rates)] if self.method == "gradient" else []),
            ],
            buttons=[
                Button(style.name, {"view.method": method}, selected=method == self.method)
                for method, style in STYLES.items()
            ],
            notes=[*fitted.notes, *_notes(evaluation)],
            facts=facts,
            models=[fitted],
        )

    def _update(self, evaluation: Evaluation, run: Run, step: int, rate: float) -> Formula:
        first = 0 if evaluation.scene.model_as(Logistic).bias else 1
        weights = run.weights[:, -1, first:]
        rule = rf"{number(rate, 2)}\,\nabla E" if self.method == "gradient" else r"H^{-1}\nabla E"
        rows = [rf"w &\leftarrow w - {rule}, \quad \nabla E = \textstyle\sum (p - y)\,x"]
        if step:
            before, after = weights[step - 1], weights[step]
            rows += [f"&= {vector(before, 3)} - {vector(before - after, 3)}", f"&= {vector(after, 3)}"]
        else:
            rows += [rf"w &= {vector(weights[0])}\ \text{{at the start}}"]
        return Formula(
            lines(*rows), f"w lists {', '.join(WEIGHT_NAMES[first : evaluation.data.dimensions + 1])}"
        )


def _model(weights: Floats) -> GivenLogistic:
    return GivenLogistic.ready(weights[0] if len(weights) == 1 else weights)


@cached
def _gradient_descent(_: Data, descent: Descent, rate: float, lowest: float) -> Run:
    return descent.gradient_descent(rate, lowest, MOST_STEPS)


@cached
def _survey(plot: Plot, bias: bool, separated: bool) -> tuple[Descent, Run, Panel]:
    """All that does not depend on the rate or the step."""
    data = plot.data
    rows = few_of(data.train)
    descent = Descent(rows.X, rows.y, data.n_classes, bias)
    newton = descent.newton()
    end_name = "stopped" if separated else "optimum"
    equal = rows.same_units and (data.dimensions > 1 or 3 <= np.ptp(plot.window) <= 30)
    contours = loss_map(descent, newton.weights[-1], newton.losses[0], end_name, bool(equal))
    return descent, newton, contours


def _trails(paths: dict[str, Floats], step: int) -> list[Layer]:
    """Each method's path as far as `step`."""
    layers: list[Layer] = []
    for method, path in paths.items():
        (name, color, dash), taken = STYLES[method], path[: step + 1]
        layers += [
            Curves([taken], color, width=2, dash=dash, name=name),
            Points(taken, color, size=[5] * (len(taken) - 1) + [11]),
        ]
    return layers


def _loss_curves(runs: dict[str, Run], step: int, steps: int) -> Panel:
    lowest, floor = runs["newton"].losses[-1], CLOSE_ENOUGH
    curves = {
        method: np.column_stack([np.arange(run.steps + 1), np.log10(np.maximum(run.losses - lowest, floor))])
        for method, run in runs.items()
    }
    highest = max(1.0, *(run.losses.max() for run in runs.values()))
    last = max(steps, 10)
    ahead = Curves(list(curves.values()), "muted", width=1, opacity=0.5)
    height = log_axis("loss above the lowest", floor / 2, 3 * highest)
    marks = {power: plain(10.0**power, 1) for power in height.ticks or ()}
    axes = [Axis("step", -0.04 * last, 1.04 * last), replace(height, ticks=marks)]
    return Panel(axes, [ahead, *_trails(curves, step)], title="Loss curve")


def _describe(gradient: Run, newton: Run, separated: bool) -> str:
    if separated:
        return "Some points can be split off, so there is no optimum to reach: the weights grow for ever."
    opening = (
        f"Newton {'arrives in' if newton.arrived else 'stops short after'} {counted(newton.steps, 'step')}."
    )
    if gradient.arrived:
        return f"{opening} Gradient descent reaches the same optimum in {gradient.steps}."
    if (np.diff(gradient.losses) > CLOSE_ENOUGH).any():
        return f"{opening} Gradient descent overshoots at this rate, and its loss goes up as well as down."
    return f"{opening} Gradient descent is still on its way after {gradient.steps}."


def _notes(evaluation: Evaluation) -> list[str]:
    data = evaluation.data
    notes = []
    if data.n_classes > 2:
        notes.append(f"The map and the formula show the weights of {data.sample.classes[-1]}.")
    if data.n_classes > 2 or data.dimensions + evaluation.scene.model_as(Logistic).bias > 2:
        notes.append("The contours hold the other weights at their final values; along the paths they vary.")
    if len(data.train) > MOST_REFITTED:
        notes.append(f"These steps use about {MOST_REFITTED:,} of the {len(data.train):,} training rows.")
    return notes
