"""Set the weights by hand, and try to make the labels more likely than the fit does."""

import math
from dataclasses import replace
from typing import Literal

import numpy as np

from classifiers.analysis.likelihood import GivenLogistic, guessing_loss, point_losses
from explorer.evaluation.cache import cached
from explorer.evaluation.data import Data
from explorer.evaluation.evaluation import Evaluation
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.plot import Plot
from explorer.evaluation.sample import Floats
from explorer.picture.drawing import data_points
from explorer.picture.formulas import digits_for, lines, number, plain, symbols, weighted_sum
from explorer.picture.layers import Curves, Handle, Layer
from explorer.picture.model_picture import decision_panel
from explorer.picture.picture import Axis, Button, Formula, Panel, Picture
from explorer.scene.models import Logistic
from explorer.scene.scene import Scene
from explorer.scene.sources import Sampled

from ..hand_line import PIVOT, HandLine, needs_two_classes, weight_changes
from .logistic_fits import (
    LOGISTIC,
    PENALTY_SETTINGS,
    linear_part,
    maximum_likelihood,
    sizes_by_loss,
    weights_of,
)

WORST_TERMS = 2
TIE = 5e-3  # losses closer than this look the same on screen


class Likelihood(HandLine):
    name: Literal["likelihood"] = "likelihood"

    title = "Likelihood"
    hint = "Set the weights by hand, and try to reach the lowest loss."
    classifiers = LOGISTIC
    fixed = PENALTY_SETTINGS

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        clouds = Sampled(means=((-1.2, -0.6), (1.2, 0.6)), size=40, test_share=0)
        start = Scene(data=clouds, models=(Logistic(),), view=cls(w0=0, w1=0.6, w2=1.6))
        row = Sampled(dimensions=1, size=16, test_share=0)
        aside = clouds.replaced(means=((1, 1.5), (3.5, 2.5)))
        return {
            "Beat the fit": start,
            "One feature": start.replaced(data=row, view=cls(w0=-1, w1=1)),
            "Zero weights": start.replaced(view=cls(w0=0, w1=0, w2=0)),
            "No bias": Scene(data=aside, models=(Logistic(bias=False),), view=cls(w1=1, w2=-1)),
        }

    def controls(self, scene: Scene) -> tuple[str, ...]:
        return ("model.bias",)

    def weights(self, evaluation: Evaluation) -> Floats:
        weights = super().weights(evaluation)
        return weights if evaluation.scene.model_as(Logistic).bias else np.array([0.0, *weights[1:]])

    def _pivot(self, evaluation: Evaluation) -> Floats:
        return (
            super()._pivot(evaluation)
            if evaluation.scene.model_as(Logistic).bias
            else np.zeros(evaluation.data.dimensions)
        )

    def draw(self, evaluation: Evaluation) -> Picture:
        data = evaluation.data
        needs_two_classes(data, "One sigmoid parts two classes")
        best, weights, has_bias = (
            maximum_likelihood(evaluation),
            self.weights(evaluation),
            evaluation.scene.model_as(Logistic).bias,
        )
        mine = evaluation.assess(GivenLogistic.ready(weights), Logistic(), "Your weights")
        losses, trained = _losses(mine), ~data.sample.is_test
        loss = float(losses[trained].sum())
        lowest = _training_loss(data, best)

        handles = [
            layer
            for layer in self.line_handles(evaluation, height=0.5)
            if has_bias or not (isinstance(layer, Handle) and layer.path == PIVOT)
        ]
        panel = decision_panel(evaluation.plot, mine, handles, sizes=sizes_by_loss(losses))
        if not weights.any():
            panel = replace(panel, message="With zero weights, p = ½ everywhere.")
        bias_slider, *sliders = self.weight_sliders(evaluation)
        facts = {
            "loss": plain(loss),
            "best": plain(lowest),
            "guessing": plain(guessing_loss(len(data.train), 2)),
            "points": f"{len(data.train):,}",
            "worst": plain(losses[trained].max(), 3),
            "mistakes": f"{mine.wrong[trained].sum():,}",
        }
        return Picture(
            [panel, _loss_chart(data, mine, losses)],
            headline={
                "Your loss": facts["loss"],
                "Lowest loss": facts["best"],
                "Loss of guessing": facts["guessing"],
            },
            sentence=_describe(loss - lowest, linear_part(best.model).separated_),
            formulas=[_formula(evaluation.plot, weights, losses[trained])],
            tables=[self.weight_table(evaluation)] if has_bias else [],
            sliders=[*sliders, bias_slider] if has_bias and data.dimensions != 2 else sliders,
            buttons=[
                Button("Zero", weight_changes(np.zeros_like(weights))),
                Button("Twice as steep", weight_changes(2 * weights)),
                Button("Use the fit", weight_changes(weights_of(linear_part(best.model))[0])),
            ],
            notes=mine.notes,
            models=[mine],
            facts=facts,
        )


def _losses(fitted: Fitted) -> Floats:
    return point_losses(fitted.model.class_scores(fitted.sample.X), fitted.sample.y)


@cached
def _training_loss(data: Data, fitted: Fitted) -> float:
    return float(_losses(fitted)[~data.sample.is_test].sum())


def _describe(excess: float, separated: bool) -> str:
    if separated:
        verdict = "Some points can be split off, so no fit is best: steeper weights can always do better."
    elif excess < TIE:
        verdict = "You have matched the fit, and no weights can beat it."
    else:
        verdict = f"Your loss is {plain(excess, 3)} above the fit's."
    return verdict + " A point grows with its loss."


def _formula(plot: Plot, weights: Floats, losses: Floats) -> Formula:
    terms = [*zip(weights[1:], symbols(plot.data.dimensions), strict=True), (weights[0], "")]
    worst = -np.sort(-losses)[:WORST_TERMS]
    total = " + ".join(
        [number(loss, 3) for loss in worst] + ([r"\dots"] if len(losses) > WORST_TERMS else [])
    )
    # Written from its logarithm, since the product itself soon underflows.
    power, fraction = divmod(-losses.sum() / math.log(10), 1)
    likelihood = rf"{10**fraction:.1f}{{\times}}10^{{{number(power, 6)}}}"
    return Formula(
        lines(
            rf"p &= \sigma({weighted_sum(terms, max(digits_for(plot.window) - 1, 3))})",
            rf"L &= \textstyle\prod p^y (1-p)^{{1-y}} = {likelihood}",
            rf"E &= -\ln L = {total} = {number(losses.sum())}",
        )
    )


def _loss_chart(data: Data, fitted: Fitted, losses: Floats) -> Panel:
    """Each point on the curve −ln σ(m), where m is its score with the sign that makes right positive."""
    margins = fitted.model.decision_function(data.sample.X) * (2 * data.sample.y - 1)
    reach = max(6.0, float(np.ceil(-1.1 * margins[data.shown].min())))
    m = np.linspace(-reach, reach, 61)
    layers: list[Layer] = [
        Curves([np.column_stack([m, np.logaddexp(0, -m)])], "muted", width=2),
        *data_points(data, at=np.column_stack([margins, losses]), size=7),
    ]
    axes = [Axis("← wrong · score · right →", -reach, reach), Axis("a point's loss", -0.08 * reach, reach)]
    return Panel(axes, layers, side=True)
