"""The learning rule, one mistake at a time, with its cycles and its pocket."""

from typing import Annotated, Literal

import numpy as np

import classifiers
from classifiers.analysis.hyperplane import GivenWeights
from classifiers.numerics.perceptron_trace import PerceptronTrace
from explorer.evaluation.cache import cached
from explorer.evaluation.data import Data
from explorer.evaluation.evaluation import Evaluation
from explorer.evaluation.fitting import assess, training_shares
from explorer.evaluation.framing import ticks
from explorer.evaluation.plot import Plot
from explorer.evaluation.sample import Floats
from explorer.picture.drawing import boundary_layers
from explorer.picture.formulas import counted, lines, plain_vector, vector
from explorer.picture.layers import Curves, Labels, Layer, Points
from explorer.picture.picture import Axis, Button, Formula, Panel, Picture, Slider
from explorer.scene.models import Perceptron
from explorer.scene.scene import Scene
from explorer.scene.settings import Knob, Position
from explorer.scene.view_settings import Only

from ..hand_line import HandLine
from .hard_regions import divider_name, flat_name, hard_panel, on_panel
from .separability import bound, count_in_words, larger_budget, widest
from .small_sets import separable, truth_table
from .update import Update

LAST_STEP = 100_000
MOST_BARS = 50
ROUND_THE_CORNERS = ((-1.375, 2.375), (-1.0, 2.0))


class Learning(HandLine):
    name: Literal["learning"] = "learning"
    step: Annotated[int, Knob("Update", "How many mistakes have been mended.", 0, LAST_STEP, 1)] = 0
    by_hand: bool = False  # start from the hand-placed line instead of from zero

    title = "Learning rule"
    hint = "Step through the updates: each mistake turns w towards the right answer."
    classifiers = Only(Perceptron())
    spatial = (*HandLine.spatial, "step")

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        plain_rule, short = (Perceptron(),), Perceptron(max_updates=100)
        return {
            "AND": Scene(
                data=truth_table("and"), models=plain_rule, view=cls(step=4), window=ROUND_THE_CORNERS
            ),
            "Your own start": Scene(
                data=separable(20, 0.5), models=plain_rule, view=cls(by_hand=True, w0=-2, w1=-0.6, w2=1.4)
            ),
            "XOR": Scene(
                data=truth_table("xor"), models=(short,), view=cls(step=6), window=ROUND_THE_CORNERS
            ),
            "One flipped label": Scene(
                data=separable(30, 0.6, label_noise=0.035),
                models=(short.replaced(pocket=True),),
                view=cls(step=LAST_STEP),
            ),
        }

    def controls(self, scene: Scene) -> tuple[str, ...]:
        return ("model.max_updates", "model.pocket")

    def draw(self, evaluation: Evaluation) -> Picture:
        data, plot = evaluation.data, evaluation.plot
        flat, by_hand = flat_name(len(plot.window)), self.by_hand and data.n_classes == 2
        spec = evaluation.scene.model_as(Perceptron)
        run = _run(data, spec, tuple(self.weights(evaluation)) if by_hand else None)
        trace, step = run.trace_, min(self.step, run.n_updates_)
        weights = trace.weights_after(step)
        fitted = evaluation.assess(GivenWeights.ready(weights), spec, f"Perceptron after update {step:,}")
        update = Update.numbered(step, trace) if step else None
        mistakes = fitted.training_mistakes
        picture = Picture(
            [],
            headline={"Updates": f"{step:,}", "Mistakes now": f"{mistakes:,}"},
            sentence=update.sentence(data) if update else _at_the_start(data, by_hand),
            formulas=[update.formula(data) if update else _rule(weights)],
            sliders=[Slider("view.step", step, Knob("Update", "", 0, len(trace), 1), player=True)],
            facts=_facts(run, step, weights) | {"mistakes": f"{mistakes:,}"},
            models=[fitted],
        )
        beneath, above = _pocket(plot, run, step, picture), _offenders(data, trace, step)
        if update:
            beneath += update.old_boundary(plot)
            above += update.arrows(plot)
        elif by_hand:
            above += self.line_handles(evaluation)
            picture.tables = [self.weight_table(evaluation)]
            picture.sliders += self.weight_sliders(evaluation) if data.dimensions == 3 else []
        name = flat if data.n_classes == 2 else "boundary"
        picture.panels = [hard_panel(plot, fitted, name, beneath, above), _passes_chart(trace, step)]
        picture.sentence += _outlook(data, run, step, by_hand)
        if data.n_classes == 2:
            picture.buttons = [
                Button(label, {"view.by_hand": choice, "view.step": 0}, selected=by_hand == choice)
                for label, choice in (("Start from zero", False), (f"Start from my {flat}", True))
            ]
        if step == run.n_updates_:
            picture.buttons += larger_budget(data, run)
        return picture


@cached
def _run(data: Data, spec: Perceptron, start: Position | None) -> classifiers.Perceptron:
    model = spec.estimator(training_shares(data.train))
    return model.set_params(start=start).fit(data.train.X, data.train.y)


def _at_the_start(data: Data, by_hand: bool) -> str:
    if by_hand:
        return f"Place the {flat_name(data.dimensions)}, then step forward to mend its mistakes in order."
    return f"All weights are 0, so every point ties and is called {data.sample.classes[0]}."


def _rule(weights: Floats) -> Formula:
    if weights.ndim == 2:
        rows = (r"&(w_0, w)_\text{true} \mathrel{+}= (1, x)", r"&(w_0, w)_\text{called} \mathrel{-}= (1, x)")
        return Formula(lines(*rows), "On each mistake")
    rows = (rf"(w_0, w) &= {vector(weights)}", r"(w_0, w) &\leftarrow (w_0, w) \pm (1, x)")
    return Formula(lines(*rows), "On a mistake, add if y = 1 and subtract if y = 0")


def _outlook(data: Data, run: classifiers.Perceptron, step: int, by_hand: bool) -> str:
    """What is known of the run's end by this step, as a sentence to follow another."""
    cycle, trace, is_last = run.cycle_length_, run.trace_, step == run.n_updates_
    if cycle and (is_last or _has_come_round(trace, step, cycle)):
        return f" The run repeats every {counted(cycle, 'update')}, so it will never stop."
    if not is_last:
        return ""
    if run.converged_:
        limit = None if by_hand else bound(data)
        proviso = f"; the bound was {count_in_words(limit.updates)}" if limit else ""
        return f" Converged after {counted(step, 'update')}{proviso}."
    if widest(data) is None:
        return f" No {divider_name(data)} parts these points, so it will never stop."
    return " Not yet converged, but the data is separable, so it will."


def _has_come_round(trace: PerceptronTrace, step: int, cycle: int) -> bool:
    return step >= cycle and bool((trace.weights_after(step) == trace.weights_after(step - cycle)).all())


def _facts(run: classifiers.Perceptron, step: int, weights: Floats) -> dict[str, str]:
    trace = run.trace_
    facts = {"step": f"{step:,}", "updates": f"{len(trace):,}", "weights": plain_vector(weights)}
    if step < len(trace):
        row = trace.rows[step]
        facts |= {"next_point": plain_vector(trace.points[row, 1:]), "next_class": str(trace.labels[row])}
    if run.cycle_length_:
        facts["cycle"] = f"{run.cycle_length_:,}"
    return facts


def _pocket(plot: Plot, run: classifiers.Perceptron, step: int, picture: Picture) -> list[Layer]:
    """The best boundary met by this step. It and its numbers go into `picture`."""
    taken = [entry for entry in run.pocket_history_ if entry[0] <= step]
    if not taken:
        return []
    update, errors = taken[-1]
    picture.headline["In the pocket"] = picture.facts["pocket_mistakes"] = f"{errors:,}"
    picture.facts["pocket_update"] = f"{update:,}"
    best = GivenWeights.ready(run.trace_.weights_after(update))
    picture.models.append(assess(plot.data, best, Perceptron(), f"Pocket, from update {update:,}"))
    return boundary_layers(plot, best, "third", name=f"pocket (update {update:,})", dash="dashdot", width=4)


def _offenders(data: Data, trace: PerceptronTrace, step: int) -> list[Layer]:
    """Marks on the point that caused this update, and on the one that causes the next."""
    layers: list[Layer] = []
    for index, label in ((step - 1, f"update {step:,}"), (step, "next")):
        if 0 <= index < len(trace):
            row = trace.rows[index]
            at = on_panel([trace.points[row, 1:]], _row_height(data, trace.labels[row]))
            if index < step:
                layers += [
                    Points(at, "accent", size=34, opacity=0.25),
                    Points(at, "accent", size=34, ring=True),
                ]
            layers.append(Labels(at, [f"    {label}"], "accent" if index < step else "ink", side="right"))
    return layers


def _row_height(data: Data, label: int) -> float:
    """In 1D, the height of a class's row of points."""
    return 0.2 + 0.6 * (label + 0.5) / data.n_classes


def _passes_chart(trace: PerceptronTrace, step: int) -> Panel:
    """Mistakes in each pass so far. In a long run one bar is the mean of several passes."""
    passes = max(trace.n_passes, 1)
    edges = np.append(np.arange(0, passes, -(-passes // MOST_BARS)), passes)
    so_far, in_all = (
        np.histogram(trace.passes[:count], edges)[0] / np.diff(edges) for count in (step, len(trace))
    )
    bars = [
        [[left, 0], [left, height], [right, height], [right, 0]]
        for left, right, height in zip(edges[:-1] + 0.6, edges[1:] + 0.4, so_far, strict=True)
        if height
    ]
    top = max(float(in_all.max()), 3.0)
    marks = {at: label for at, label in ticks(1, max(passes, 7), 6).items() if at <= passes}
    axes = [Axis("pass through the data", 0.4, passes + 0.6, marks), Axis("mistakes", 0, 1.1 * top)]
    return Panel(axes, [Curves(bars, "accent", width=1, fill=0.5)], side=True)
