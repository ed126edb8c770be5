"""The same points in other orders give other perfect lines, and only luck says which does best."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

import numpy as np

import classifiers
from classifiers import Piece, boundary
from explorer.evaluation.fitted import training_shares
from explorer.evaluation.sample import Indices
from explorer.evaluation.work import Work
from explorer.picture.drawing import data_points, piece_layers, position_sliders, probe_handle, space_panel
from explorer.picture.formulas import counted, lines, percent
from explorer.picture.layers import Curves, Layer, Points
from explorer.picture.picture import Axis, Button, Formula, Needs, Panel, Picture
from explorer.scene.scene import Scene
from explorer.scene.settings import Knob, Position
from explorer.scene.sources import Drawn

from ..view import View
from .parts import divider_name, flat_name, separable, widest

MOST_ORDERS, FEWEST_ORDERS = 24, 3
MOST_ROWS = 500_000  # in all the shuffled copies together
BUDGET = 3_000  # of updates, for each order
SEEDS = 1_000_000
FEW_POINTS = separable(200, 0.1, 0.9, seed=2)
USE_A_SAMPLE = Button("Use separable data", {"data": FEW_POINTS})


@dataclass(frozen=True, eq=False)
class Run:
    """A perceptron that has converged."""

    model: classifiers.Perceptron
    train_error: float
    test_error: float | None


class Luck(View):
    name: Literal["luck"] = "luck"
    orders: Annotated[int, Knob("Orders", "How many shuffles of the points.", 1, MOST_ORDERS, 1)] = (
        MOST_ORDERS
    )
    seed: Annotated[int, Knob("Shuffle", low=0, high=SEEDS - 1, step=1)] = 0
    probe: Position | None = None

    title = "Luck"
    classifiers = ()
    spatial = ("probe",)

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        view = cls(probe=(0.0, 3.1))
        return {
            "Few points": Scene(data=FEW_POINTS, view=view),
            "Many points": Scene(data=separable(360, 0.1, 0.5, seed=2), view=view),
            "Three classes": Scene(
                data=separable(200, 0.2, 0.9, classes=3), view=cls(orders=8, probe=(3.3, 2.5))
            ),
        }

    def draw(self, work: Work) -> Picture:
        probe, notes = work.place(self.probe, (0.5, 0.8, 0.8)), []
        tried = work.cached(("orders", self.seed), lambda: _runs(work, self.seed))[: self.orders]
        runs = [run for run in tried if run]
        if not runs:
            raise Needs(f"The data is separable, but {BUDGET:,} updates were not yet enough.", USE_A_SAMPLE)
        if len(tried) < self.orders:
            notes.append(f"With this many rows, only {len(tried)} orders are tried.")
        if late := len(tried) - len(runs):
            notes.append(f"Left out: {counted(late, 'order')} not yet converged after {BUDGET:,} updates.")
        votes = np.bincount([run.model.predict([probe])[0] for run in runs], minlength=work.n_classes)
        facts = {
            "lines": str(len(runs)),
            "train_error": percent(max(run.train_error for run in runs)),
            "votes": str(votes.max()),
            "called": work.sample.classes[int(votes.argmax())],
        }
        noun = flat_name(work.dimensions) if work.n_classes == 2 else "fit"
        picture = Picture(
            [self._fan(work, runs, noun, probe_handle("view.probe", probe))],
            headline={"Training error": facts["train_error"]},
            sentence=_describe(work, noun, votes),
            formulas=[_formula(runs)],
            sliders=[work.slider("view.orders")],
            buttons=[Button("Reshuffle", {"view.seed": (self.seed + 1) % SEEDS})],
            notes=notes,
            facts=facts,
        )
        if work.dimensions == 3:
            picture.sliders += position_sliders(work, "view.probe", probe)
        if errors := [run.test_error for run in runs if run.test_error is not None]:
            facts |= {"best": percent(min(errors)), "worst": percent(max(errors))}
            picture.headline |= {"Best test": facts["best"], "Worst test": facts["worst"]}
            picture.panels.append(_errors_chart(errors))
        else:
            picture.notes.append("There are no test points to judge them by.")
            if not isinstance(work.scene.data, Drawn):
                picture.buttons.append(Button("Hold out half", {"data.test_share": 0.5}))
        return picture

    def _fan(self, work: Work, runs: list[Run], noun: str, probe: Layer) -> Panel:
        def trace() -> list[list[Piece]]:
            return [boundary(run.model, work.window) for run in runs]

        pieces = work.cached(("fan", self.seed, self.orders, work.window), trace)
        faint = 0.8 / len(runs) if work.dimensions == 3 else 0.55  # stacked sheets would hide the points
        everything = [piece for each in pieces for piece in each]
        layers = piece_layers(everything, "muted", name=f"perfect {noun}", width=1.3, opacity=faint)
        errors, wrong = [run.test_error or 0.0 for run in runs], None
        if max(errors) > min(errors):
            best, worst = int(np.argmin(errors)), int(np.argmax(errors))
            layers += piece_layers(pieces[best], name="luckiest")
            layers += piece_layers(pieces[worst], "accent", name="unluckiest", dash="dash")
            wrong = runs[worst].model.predict(work.sample.X) != work.sample.y
        sizes = np.where(work.sample.is_test, 6, 13 if len(work.train) <= 60 else 8)
        for layer in data_points(work, wrong, size=sizes):
            if isinstance(layer, Points):
                layers.append(replace(layer, name="unluckiest's mistake") if layer.ring else layer)
        return space_panel(work, [*layers, probe])


def _runs(work: Work, seed: int) -> list[Run | None]:
    """One perceptron for each order of the training points; None where it has not yet converged."""
    train, test = work.train, work.test
    training_shares(train)
    if widest(work) is None:
        raise Needs(f"No {divider_name(work)} parts these points, so none is perfect.", USE_A_SAMPLE)

    def run(number: int) -> Run | None:
        order = np.random.RandomState([seed, number]).permutation(len(train))
        model = classifiers.Perceptron(BUDGET).fit(train.X[order], train.y[order])
        if not model.converged_:
            return None
        return Run(
            model, 1 - model.score(train.X, train.y), 1 - model.score(test.X, test.y) if len(test) else None
        )

    count = min(max(MOST_ROWS // len(train), FEWEST_ORDERS), MOST_ORDERS)
    return [run(number) for number in work.progress(range(count), "Shuffling")]


def _describe(work: Work, noun: str, votes: Indices) -> str:
    perfect = f"{noun} is perfect on the {len(work.train):,} training points"
    called = work.sample.classes[int(votes.argmax())]
    if votes.sum() == 1:
        return f"The {perfect}. At the probe, it says {called}, and admits no doubt."
    tally = f"{votes.max()} of {votes.sum()}"
    return f"Each {perfect}. At the probe, {tally} say {called}, and none admits a doubt."


def _formula(runs: list[Run]) -> Formula:
    rule = (
        r"[\,w^\top x + w_0 > 0\,]"
        if len(runs[0].model.classes_) == 2
        else r"\arg\max_c\ w_c^\top x + w_{c0}"
    )
    updates = [run.model.n_updates_ for run in runs]
    fewest = f"{min(updates):,} to " if min(updates) < max(updates) else ""
    stop = rf"&\text{{stopped after {fewest}{counted(max(updates), 'update')}}}"
    return Formula(lines(rf"&\hat y = {rule}", stop), "A class and nothing more, however near the boundary")


def _errors_chart(errors: list[float]) -> Panel:
    tops = np.column_stack([np.arange(1, len(errors) + 1), 100 * np.array(errors)])
    stems = np.stack([tops * [1, 0], tops], axis=1)
    high = max(float(tops[:, 1].max()), 10.0)
    axes = [Axis("order of the points", 0, MOST_ORDERS + 1), Axis("test error, %", -0.06 * high, 1.1 * high)]
    return Panel(axes, [Curves(list(stems), "muted", width=1.5), Points(tops, "accent", size=8)], side=True)
