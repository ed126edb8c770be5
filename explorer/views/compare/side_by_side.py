"""Several models on the same points and the same axes, with their errors."""

from dataclasses import replace
from typing import Annotated, Literal

from explorer.evaluation.fitted import Fitted
from explorer.evaluation.work import Work
from explorer.picture.drawing import boundary_layers, data_points, space_panel
from explorer.picture.formulas import percent, plain, with_precision
from explorer.picture.layers import Field, Layer
from explorer.picture.model_picture import decision_panel
from explorer.picture.picture import Formula, Panel, Picture, Table
from explorer.scene.models import Model
from explorer.scene.scene import Scene
from explorer.scene.settings import Knob
from explorer.scene.sources import Sampled, built_in

from ..view import View
from .lineup import fact_name, fit_each, least_error, lineup, look_of, model_toggles, name_of, notes_by_model
from .scores import Validation, cross_validate, loss_of, verdict, with_spread

SHADING_COLUMNS = 50
FEW_POINTS = 50
PENDING = "…"


class SideBySide(View):
    name: Literal["compare"] = "compare"
    title = "Models"
    classifiers = ()

    overlaid: Annotated[bool, Knob("Boundaries", options={False: "Side by side", True: "Overlaid"})] = False

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        crossing = (((2, 1.8), (1.8, 2)), ((2, -1.8), (-1.8, 2)))
        return {
            "Unequal Σ": Scene(
                data=Sampled(size=300, means=((-0.6, 0), (0.6, 0)), covariances=crossing),
                models=lineup("LDA", "QDA", "Logistic regression"),
                view=cls(),
            ),
            "Correlated": Scene(
                data=Sampled(size=300).set("correlation", 0.8),
                models=lineup("LDA", "Naive Bayes", "Logistic regression"),
                view=cls(),
            ),
            "A close call": Scene(
                data=Sampled(size=120),
                models=lineup("LDA", "QDA", "Naive Bayes", "Logistic regression"),
                view=cls(overlaid=True),
            ),
            "Iris": Scene(data=built_in("iris"), models=lineup("Least squares", "LDA", "QDA"), view=cls()),
        }

    def controls(self, scene: Scene) -> tuple[str, ...]:
        return ("view.overlaid",)

    def draw(self, work: Work) -> Picture:
        fits, failures = fit_each(work)
        # Ten more fits for each model would slow a gesture, so they wait for its end.
        folds = None if work.is_preview else cross_validate(work, fits)
        validated = {spec: _validated(folds, spec) for spec in fits}
        notes = {spec: list(fitted.notes) for spec, fitted in fits.items()}
        for spec, reason in folds.problems.items() if folds else ():
            notes[spec].append(reason)
        picture = Picture(
            [_overlay(work, fits, failures)] if self.overlaid else _panels(work, fits, failures),
            headline={"Lowest CV error": PENDING},
            sentence="Cross-validation follows when you let go.",
            formulas=[_definition(folds, None)],
            tables=[_table(work, fits, validated)],
            buttons=model_toggles(work),
            notes=notes_by_model(notes),
        )
        if folds and folds.errors:
            best = min(folds.errors, key=lambda spec: folds.errors[spec].mean())
            picture.headline["Lowest CV error"] = percent(folds.errors[best].mean())
            picture.sentence = verdict(folds.errors, folds.rows, overlap=1 / (len(folds.errors[best]) - 1))
            picture.formulas = [_definition(folds, best)]
            if folds.rows < len(work.train):
                picture.notes.append(f"Cross-validation uses a sample of {folds.rows:,} training rows.")
        elif folds:
            picture.headline["Lowest CV error"] = percent(None)
            picture.sentence = "These points cannot be cross-validated, so no model can be called better."
        if least := least_error(work):
            picture.headline["Bayes error"] = picture.facts["bayes_error"] = with_precision(least)
        for spec, fitted in fits.items():
            picture.facts[fact_name(spec, "cv")] = validated[spec]
            picture.facts[fact_name(spec, "test")] = percent(fitted.test_error)
        return picture


def _panels(work: Work, fits: dict[Model, Fitted], failures: dict[Model, str]) -> list[Panel]:
    return [
        _panel(work, fits[spec])
        if spec in fits
        else space_panel(work, data_points(work, opacity=0.4), spec.title, failures[spec])
        for spec in work.scene.models
    ]


def _panel(work: Work, fitted: Fitted) -> Panel:
    title = fitted.spec.title
    if fitted.test_error is not None:
        title = f"{name_of(fitted.spec)}: {percent(fitted.test_error)} test error"
    panel = decision_panel(work, fitted, title=title, columns=SHADING_COLUMNS)
    if work.dimensions == 1 or len(work.shown) <= FEW_POINTS:
        return panel
    # In a small panel, full-size points and the rings round mistakes would be a blot over the boundary.
    shading = [layer for layer in panel.layers if isinstance(layer, Field)]
    boundary = [layer for layer in panel.layers if getattr(layer, "name", "") in ("boundary", "rejected")]
    return replace(panel, layers=[*shading, *data_points(work, size=6), *boundary])


def _overlay(work: Work, fits: dict[Model, Fitted], failures: dict[Model, str]) -> Panel:
    layers: list[Layer] = []
    missing = [f"{name_of(spec)}: {reason}" for spec, reason in failures.items()]
    for spec, fitted in fits.items():
        boundary = boundary_layers(work, fitted.rule, name=name_of(spec), **look_of(spec))
        layers += boundary
        if not boundary:
            missing.append(f"{name_of(spec)} has no boundary in view.")
    return space_panel(work, [*data_points(work, opacity=0.75), *layers], message=" ".join(missing))


def _validated(folds: Validation | None, spec: Model) -> str:
    if folds is None:
        return PENDING
    return with_spread(folds.errors[spec]) if spec in folds.errors else percent(None)


def _table(work: Work, fits: dict[Model, Fitted], validated: dict[Model, str]) -> Table:
    losses = work.cached(("losses", tuple(fits)), lambda: [loss_of(work, each) for each in fits.values()])
    rows = [
        [
            name_of(spec),
            percent(fitted.train_error),
            percent(fitted.test_error),
            validated[spec],
            "–" if loss is None else f"{loss:.3f}" if loss < 10 else plain(loss, 3),
        ]
        for (spec, fitted), loss in zip(fits.items(), losses, strict=True)
    ]
    caption = f"Errors, and log loss on the {'test' if len(work.test) else 'training'} points"
    return Table(caption, ["", "Train", "Test", "CV ± sd", "Loss"], rows)


def _definition(folds: Validation | None, best: Model | None) -> Formula:
    latex, caption = r"\text{CV} = \frac{1}{K}\sum_k e_k", "The mean error on K held-out folds"
    if folds is None or best is None:
        return Formula(latex, caption)
    errors = folds.errors[best]
    numbers = rf" = \frac{{{errors.sum():.3f}}}{{{len(errors)}}} = {errors.mean():.3f}"
    return Formula(latex + numbers, f"{caption}, for {name_of(best)}")
