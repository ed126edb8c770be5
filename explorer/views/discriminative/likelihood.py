"""Set the weights by hand, and try to make the labels more likely than the fit does."""

import math
from dataclasses import replace
from typing import Literal

import numpy as np

from classifiers.analysis.likelihood import GivenLogistic, guessing_loss, point_losses
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.sample import Floats
from explorer.evaluation.work import Work
from explorer.picture.drawing import data_points
from explorer.picture.formulas import digits_for, lines, number, plain, symbols, weighted_sum
from explorer.picture.layers import Curves, Handle, Layer
from explorer.picture.model_picture import decision_panel
from explorer.picture.picture import Axis, Button, Formula, Panel, Picture
from explorer.scene.models import Logistic
from explorer.scene.scene import Scene
from explorer.scene.sources import Sampled

from ..hand_line import PIVOT, HandLine, needs_two_classes, weight_changes
from .shared import LOGISTIC, PENALTY_SETTINGS, logistic_spec, maximum_likelihood, sizes_by_loss, weights_of

WORST_TERMS = 2
TIE = 5e-3  # losses closer than this look the same on screen


class Likelihood(HandLine):
    name: Literal["likelihood"] = "likelihood"

    title = "Likelihood"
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

    def weights(self, work: Work) -> Floats:
        weights = super().weights(work)
        return weights if logistic_spec(work).bias else np.array([0.0, *weights[1:]])

    def _pivot(self, work: Work) -> Floats:
        return super()._pivot(work) if logistic_spec(work).bias else np.zeros(work.dimensions)

    def draw(self, work: Work) -> Picture:
        needs_two_classes(work, "One sigmoid parts two classes")
        best, weights, has_bias = maximum_likelihood(work), self.weights(work), logistic_spec(work).bias
        mine = work.assess(GivenLogistic.ready(weights))
        losses, trained = _losses(mine), ~work.sample.is_test
        loss = float(losses[trained].sum())
        lowest = work.cached(("lowest loss", has_bias), lambda: float(_losses(best)[trained].sum()))

        handles = [
            layer
            for layer in self.line_handles(work, height=0.5)
            if has_bias or not (isinstance(layer, Handle) and layer.path == PIVOT)
        ]
        panel = decision_panel(work, mine, handles, sizes=sizes_by_loss(losses))
        if not weights.any():
            panel = replace(panel, message="With zero weights, p = ½ everywhere.")
        bias_slider, *sliders = self.weight_sliders(work)
        facts = {
            "loss": plain(loss),
            "best": plain(lowest),
            "guessing": plain(guessing_loss(len(work.train), 2)),
            "points": f"{len(work.train):,}",
            "worst": plain(losses[trained].max(), 3),
            "mistakes": f"{mine.wrong[trained].sum():,}",
        }
        return Picture(
            [panel, _loss_chart(work, mine, losses)],
            headline={"Your loss": facts["loss"], "The fit's": facts["best"], "N ln 2": facts["guessing"]},
            sentence=_describe(loss - lowest, best.model.separated_),
            formulas=[_formula(work, weights, losses[trained])],
            tables=[self.weight_table(work)] * has_bias,
            sliders=sliders + [bias_slider] * (has_bias and work.dimensions != 2),
            buttons=[
                Button("Zero", weight_changes(np.zeros_like(weights))),
                Button("Twice as steep", weight_changes(2 * weights)),
                Button("Use the fit", weight_changes(weights_of(best.model)[0])),
            ],
            notes=list(mine.notes),
            facts=facts,
        )


def _losses(fitted: Fitted) -> Floats:
    return point_losses(fitted.model.class_scores(fitted.sample.X), fitted.sample.y)


def _describe(excess: float, separated: bool) -> str:
    if separated:
        verdict = "Some points can be split off, so no fit is best: steeper weights can always do better."
    elif excess < TIE:
        verdict = "You have matched the fit, and no weights can beat it."
    else:
        verdict = f"Your loss is {plain(excess, 3)} above the fit's."
    return verdict + " A point grows with its loss."


def _formula(work: Work, weights: Floats, losses: Floats) -> Formula:
    terms = [*zip(weights[1:], symbols(work.dimensions), strict=True), (weights[0], "")]
    worst = -np.sort(-losses)[:WORST_TERMS]
    total = " + ".join([number(loss, 3) for loss in worst] + [r"\dots"] * (len(losses) > WORST_TERMS))
    # Written from its logarithm, since the product itself soon underflows.
    power, fraction = divmod(-losses.sum() / math.log(10), 1)
    likelihood = rf"{10**fraction:.1f}{{\times}}10^{{{number(power, 6)}}}"
    return Formula(
        lines(
            rf"p &= \sigma({weighted_sum(terms, max(digits_for(work.window) - 1, 3))})",
            rf"L &= \textstyle\prod p^y (1-p)^{{1-y}} = {likelihood}",
            rf"E &= -\ln L = {total} = {number(losses.sum())}",
        )
    )


def _loss_chart(work: Work, fitted: Fitted, losses: Floats) -> Panel:
    """Each point on the curve −ln σ(m), where m is its score with the sign that makes right positive."""
    margins = fitted.model.decision_function(work.sample.X) * (2 * work.sample.y - 1)
    reach = max(6.0, float(np.ceil(-1.1 * margins[work.shown].min())))
    m = np.linspace(-reach, reach, 61)
    layers: list[Layer] = [
        Curves([np.column_stack([m, np.logaddexp(0, -m)])], "muted", width=2),
        *data_points(work, at=np.column_stack([margins, losses]), size=7),
    ]
    axes = [Axis("← wrong · score · right →", -reach, reach), Axis("a point's loss", -0.08 * reach, reach)]
    return Panel(axes, layers, side=True)
