"""The models being compared: how they are chosen, named and told apart."""

from typing import Any

from classifiers import FitError
from classifiers.analysis.bayes_error import ErrorRate, bayes_error
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.work import Work
from explorer.picture.layers import Color, Dash
from explorer.picture.picture import Button
from explorer.scene.models import CATALOGUE, AnyModel, Model, catalogue_name
from explorer.scene.sources import Sampled

SHORT_NAMES = {"Logistic regression": "Logistic", "Fisher's discriminant": "Fisher"}
# Fisher's boundary is LDA's, so it is drawn as a wide band that lets LDA's show.
LOOKS: dict[str, tuple[Color, Dash, float]] = {
    "Perceptron": ("sixth", "dot", 2.5),
    "Least squares": ("fifth", "dashdot", 2.5),
    "LDA": ("first", "solid", 3),
    "QDA": ("third", "dashdot", 3.5),
    "Naive Bayes": ("fourth", "dot", 4),
    "Logistic regression": ("second", "dash", 3.5),
    "Fisher's discriminant": ("accent", "solid", 9),
}


def lineup(*names: str) -> tuple[AnyModel, ...]:
    return tuple(CATALOGUE[name] for name in names)


def name_of(spec: Model) -> str:
    return SHORT_NAMES.get(spec.title, spec.title)


def fact_name(spec: Model, fact: str) -> str:
    """Such as "naive_bayes_error"."""
    title = catalogue_name(spec)
    return f"{SHORT_NAMES.get(title, title)} {fact}".lower().replace(" ", "_")


def color_of(spec: Model) -> Color:
    return LOOKS[catalogue_name(spec)][0]


def look_of(spec: Model) -> dict[str, Any]:
    """The arguments that draw a model's line in its own way."""
    color, dash, width = LOOKS[catalogue_name(spec)]
    return {"color": color, "dash": dash, "width": width, "opacity": 0.3 if width > 5 else 1.0}


def model_toggles(work: Work) -> list[Button]:
    """One button for each entry of the catalogue. The last model left cannot be switched off."""
    chosen = {catalogue_name(spec): spec for spec in work.scene.models}
    buttons = []
    for name, entry in CATALOGUE.items():
        wanted = (chosen.keys() ^ {name}) or {name}
        models = [_briefly(chosen.get(each, spec)) for each, spec in CATALOGUE.items() if each in wanted]
        buttons.append(Button(name_of(entry), {"models": models}, selected=name in chosen))
    return buttons


def _briefly(spec: Model) -> dict[str, Any]:
    return {"kind": spec.kind, **spec.model_dump(exclude_defaults=True)}


def fit_each(work: Work) -> tuple[dict[Model, Fitted], dict[Model, str]]:
    """The scene's models that can be fitted, and why the others cannot. Raises if none can."""
    work.window  # noqa: B018  (raises if there are no numeric features)
    # As one result, since an upload keeps too few for each model to have its own.
    return work.cached(("lineup", work.scene.models, work.scene.decision), lambda: _fit_each(work))


def _fit_each(work: Work) -> tuple[dict[Model, Fitted], dict[Model, str]]:
    fits: dict[Model, Fitted] = {}
    failures: dict[Model, str] = {}
    for spec in work.scene.models:
        try:
            fits[spec] = work.fit(spec)
        except FitError as reason:
            failures[spec] = str(reason)
    if not fits:
        raise FitError(next(iter(failures.values())))
    return fits, failures


def notes_by_model(notes: dict[Model, list[str]]) -> list[str]:
    """Each different note once, after the names of the models that it is about."""
    owners: dict[str, list[str]] = {}
    for spec, own in notes.items():
        for note in own:
            owners.setdefault(note, []).append(name_of(spec))
    return [f"{', '.join(names)}: {note}" for note, names in owners.items()]


def least_error(work: Work) -> ErrorRate | None:
    """The Bayes error, if the labels come from known Gaussians and nothing else."""
    source, truth = work.scene.data, work.truth
    if truth is None or not isinstance(source, Sampled) or source.label_noise or source.outliers:
        return None
    return work.cached("bayes error", lambda: bayes_error(truth))


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
