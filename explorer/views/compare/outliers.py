"""Add a cluster of far-off points to the last class, and see which boundaries it moves."""

from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np

from classifiers import Classifier
from classifiers.analysis.projection import degrees_between
from explorer.evaluation.fitted import fit_estimator
from explorer.evaluation.framing import zoomed
from explorer.evaluation.sample import Floats
from explorer.evaluation.work import Work
from explorer.picture.drawing import (
    boundary_layers,
    data_points,
    position_sliders,
    probe_handle,
    screen_units,
    space_panel,
)
from explorer.picture.formulas import digits_for, lines, percent, vector
from explorer.picture.layers import Layer, Points
from explorer.picture.picture import Formula, Picture, Table
from explorer.scene.models import Model
from explorer.scene.scene import Scene
from explorer.scene.settings import Knob, Position, Window
from explorer.scene.sources import Sampled, Seed

from ..view import View
from .lineup import fact_name, fit_each, lineup, look_of, model_toggles, name_of, notes_by_model

ZOOM = 2.6
SPREAD = 0.05  # of the cluster, as a share of half the plot's height
FAR_CORNER = (0.9, 0.88, 0.88)
HEIGHT_IN_1D = 0.88


class Effect(NamedTuple):
    before: Classifier
    after: Classifier
    error_before: float
    error_after: float
    turn: float | None  # in degrees, if the boundary is one line or plane


class Outliers(View):
    name: Literal["outliers"] = "outliers"
    title = "Outliers"
    classifiers = ()
    spatial = ("at",)

    count: Annotated[int, Knob("Outliers", "Far-off training points of the last class.", 0, 100, 1)] = 20
    at: Position | None = None
    seed: Seed = 0

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        data = Sampled(means=((-1.5, 0), (1.5, 0)), exact=True, test_share=0, seed=1)
        models = lineup("LDA", "Logistic regression")
        return {
            "On their own side": Scene(data=data, models=models, view=cls(at=(12, 12))),
            "On the wrong side": Scene(data=data, models=models, view=cls(at=(-10, 10))),
        }

    def draw(self, work: Work) -> Picture:
        fits, failures = fit_each(work)
        wide = work.on(work.scene.replaced(window=_widened(work.window)))
        at, last = wide.place(self.at, FAR_CORNER), work.n_classes - 1
        noise = np.random.RandomState(self.seed).standard_normal((self.count, work.dimensions))
        # Centred, so that the cluster's mean is just where the handle is.
        cluster = at + SPREAD * screen_units(wide) * (noise - noise.sum(axis=0) / max(self.count, 1))
        effects = work.cached(
            ("outliers", tuple(fits), cluster.tobytes()),
            lambda: {spec: _effect(work, spec, cluster) for spec in fits},
        )

        layers: list[Layer] = []
        for spec, effect in effects.items():
            layers += boundary_layers(wide, effect.before, "muted", name="without outliers", width=1.2)
            layers += boundary_layers(wide, effect.after, name=name_of(spec), **look_of(spec))
        shown = cluster if work.dimensions > 1 else np.insert(cluster, 1, HEIGHT_IN_1D, axis=1)
        layers = [
            *data_points(wide, size=6),
            Points(shown, last, size=6),
            *layers,
            probe_handle("view.at", at, "outliers", HEIGHT_IN_1D),
        ]
        message = " ".join(f"{name_of(spec)}: {reason}" for spec, reason in failures.items())
        picture = Picture(
            [space_panel(wide, layers, message=message)],
            sentence=_describe(effects, at, last)
            if self.count
            else "Add outliers to see which boundaries move.",
            formulas=[_pulled_mean(work, at, self.count)],
            tables=[_table(work, effects)],
            sliders=[work.slider("view.count")],
            buttons=model_toggles(work),
            notes=notes_by_model({spec: [*effect.after.notes_] for spec, effect in effects.items()}),
        )
        if work.dimensions == 3:
            picture.sliders += position_sliders(wide, "view.at", at, "At")
        for spec, effect in list(effects.items())[:3]:
            if effect.turn is None:
                picture.headline[f"{name_of(spec)} error"] = percent(effect.error_after)
            else:
                picture.headline[f"{name_of(spec)} turns"] = _degrees(effect.turn)
        for spec, effect in effects.items():
            picture.facts[fact_name(spec, "turn")] = _degrees(effect.turn)
            picture.facts[fact_name(spec, "error")] = percent(effect.error_after)
        return picture


def _widened(window: Window) -> Window:
    """Room for outliers to the left and right of the data, and above it."""
    across, *others = zoomed(window, ZOOM)
    return (across, *((low + 0.2 * (high - low), high + 0.2 * (high - low)) for low, high in others))


def _effect(work: Work, spec: Model, cluster: Floats) -> Effect:
    train = work.train
    labels = np.full(len(cluster), work.n_classes - 1)
    before: Any = work.fit(spec).model if not train.categories else fit_estimator(spec, train)
    after: Any = fit_estimator(
        spec, replace(train, X=np.vstack([train.X, cluster]), y=np.append(train.y, labels))
    )
    judged = work.test if len(work.test) else train
    turn = None
    if work.n_classes == 2 and work.dimensions > 1 and hasattr(after, "coef_"):
        old, new = (model.coef_[0] * screen_units(work) for model in (before, after))
        turn = degrees_between(old, new) if old.any() and new.any() else None
    return Effect(
        before, after, 1 - before.score(judged.X, judged.y), 1 - after.score(judged.X, judged.y), turn
    )


def _degrees(turn: float | None) -> str:
    return "–" if turn is None else f"{turn:.0f}°"


def _table(work: Work, effects: dict[Model, Effect]) -> Table:
    rows = [
        [name_of(spec), _degrees(effect.turn), percent(effect.error_before), percent(effect.error_after)]
        for spec, effect in effects.items()
    ]
    judged = "test" if len(work.test) else "ordinary"
    return Table(f"Errors on the {judged} points", ["", "Turns", "Without", "With outliers"], rows)


def _pulled_mean(work: Work, at: Floats, count: int) -> Formula:
    members = work.train.X[work.train.y == work.n_classes - 1]
    n, mean, digits = len(members), members.mean(axis=0), digits_for(work.window) - 1
    mean = np.where(np.abs(mean) < 1e-12 * screen_units(work), 0.0, mean)
    mu = rf"\mu_{{{work.sample.styles[-1]}}}"
    working = lines(
        rf"{mu} &= \frac{{{n}\,{vector(mean, digits)} + {count}\,{vector(at, digits)}}}{{{n + count}}}",
        rf"&= {vector((n * mean + count * at) / (n + count), digits)}",
    )
    return Formula(
        working, "A Gaussian model must explain every point, so the outliers pull its mean and its Σ."
    )


def _describe(effects: dict[Model, Effect], at: Floats, label: int) -> str:
    agree = [effect.before.predict([at])[0] == label for effect in effects.values()]
    turns = {name_of(spec): effect.turn for spec, effect in effects.items() if effect.turn is not None}
    opening = (
        "The outliers lie on the wrong side of " + ("some" if any(agree) else "the") + " old boundaries."
    )
    if all(agree):
        opening = "The outliers lie on their own class's side."
    if len(turns) < 2:
        spec, worst = max(effects.items(), key=lambda pair: pair[1].error_after - pair[1].error_before)
        change = f"from {percent(worst.error_before)} to {percent(worst.error_after)}"
        return f"{opening} They take the error of {name_of(spec)} {change}."
    least, *_, most = sorted(turns, key=turns.__getitem__)
    if turns[most] < 0.5:
        return f"{opening} They turn no boundary."
    rest = "stays put" if turns[least] < 0.5 else f"turns by {_degrees(turns[least])}"
    return f"{opening} {most} turns by {_degrees(turns[most])}, and {least} {rest}."
