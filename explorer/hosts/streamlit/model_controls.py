"""Choosing the classifier, its basis and its other settings."""

from explorer.scene.models import CATALOGUE, Model, catalogue_name
from explorer.session.visit import Visit

from .widgets import bound, choice, fold, setting

CARRIED_OVER = tuple(name for name in Model.model_fields if name != "kind")


def model_controls(visit: Visit, shown: tuple[str, ...]) -> None:
    """`shown` are the paths that already have a control on the page."""
    view, model = visit.scene.view, visit.scene.model

    def choose(name: str) -> None:
        visit.change({"model": CATALOGUE[name].replaced(**{key: model.get(key) for key in CARRIED_OVER})})

    if len(view.classifiers) > 1:
        names = {name: name for name in (*view.classifiers, catalogue_name(model))}
        choice("Classifier", names, **bound("classifier", catalogue_name(model), choose))
    if view.takes_basis:
        for path in (f"model.{name}" for name in ("basis", *model.basis_controls())):
            if path not in shown:
                setting(visit, path)


def more_model_controls(visit: Visit, shown: tuple[str, ...], n_classes: int) -> None:
    view, model = visit.scene.view, visit.scene.model
    names = [*model.controls(), *["rule"] * (view.takes_rule and n_classes > 2)] if view.classifiers else []
    paths = [path for path in (f"model.{name}" for name in names) if path not in (*shown, *view.fixed)]
    if paths and (more := fold("More about the model", "more model")).open:
        with more:
            for path in paths:
                setting(visit, path)
