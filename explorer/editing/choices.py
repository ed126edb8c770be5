"""What follows from view to view: the open data, and the chosen model with its settings."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from explorer.scene.choices import Choices, Moment
from explorer.scene.model import Capability, Model
from explorer.scene.models import CATALOGUE
from explorer.scene.scene import Scene
from explorer.scene.sources import BuiltIn, Columns, Source, Uploaded
from explorer.views.hand_line import LineHandles
from explorer.views.sheet.query import query_path
from explorer.views.topics import opening_scene
from explorer.views.view import View, view_of

# What an example may add to a classifier for the sake of its own data.
TRIMMINGS = ("basis", "degree", "bumps", "bump_width", "copies", "penalty", "strength", "bias")
OF_THE_CLASSES = ("prior", "prior_class")


def noticed(before: Moment, scene: Scene, paths: Collection[str] = ()) -> Moment:
    """The moment after the user has changed `before` into `scene`, by setting `paths` if any."""
    old, choices = before.scene, before.choices
    if (scene.data, scene.edits) != (old.data, old.edits):
        curved = None if Capability.LINEAR in scene.model.can else scene.model.family
        choices = choices.replaced(has_data=True, curved=curved)
        if scene.model.is_given(scene.data) and scene.edits == old.edits:  # parameters were typed
            choices = choices.replaced(settings={**choices.settings, "given": True})
    if "data" in paths and len(paths) > 1:  # a ready-made picture, whose model is none of the user's
        return Moment(scene=scene, choices=choices)
    if _compares(scene) and scene.models != old.models:
        return Moment(scene=scene, choices=choices.replaced(lineup=scene.models))
    if scene.model.family != old.model.family:
        kept = {"given": True} if old.model.is_given(old.data) else {}
        choices = choices.replaced(
            classifier=scene.model.family, curved=None, settings={**kept, **choices.settings}
        )
    elif scene.model != old.model:
        earlier = _settings(old.model)
        changed = {name: new for name, new in _settings(scene.model).items() if new != earlier.get(name)}
        choices = choices.replaced(settings={**choices.settings, **changed})
    if _table_or_kind(scene.data) != _table_or_kind(old.data):
        scene = _on_own_data(scene, choices)
    moment = Moment(scene=scene, choices=choices)
    if _classes(scene.data) != _classes(old.data):
        return for_other_data(moment)
    return moment if scene.data.space == old.data.space else _without(moment, _spatial(scene))


def for_other_data(moment: Moment) -> Moment:
    """Without the priors, losses, weights and query that were typed for the data before."""
    scene = moment.scene
    scene = scene.replaced(
        models=[_unset(model, (*OF_THE_CLASSES, *model.spatial)) for model in scene.models],
        view=scene.view.without(scene.view.spatial),
        decision=scene.decision.replaced(loss=opening_scene(type(view_of(scene))).decision.loss),
        sheet=scene.sheet.replaced(query=None),
    )
    return _without(moment.replaced(scene=scene), {*OF_THE_CLASSES, *_spatial(scene)})


def _spatial(scene: Scene) -> set[str]:
    return {name for model in (*CATALOGUE.values(), *scene.models) for name in model.spatial}


def _unset(model: Model, names: Collection[str]) -> Model:
    return model.without([name for name in names if name in type(model).model_fields])


def _without(moment: Moment, names: Collection[str]) -> Moment:
    choices = moment.choices
    settings = {name: value for name, value in choices.settings.items() if name not in names}
    lineup = [_unset(model, names) for model in choices.lineup]
    return moment.replaced(choices=choices.replaced(settings=settings, lineup=lineup))


def with_classifier(moment: Moment, name: str) -> Scene:
    """The scene with another entry of the catalogue, and every setting that applies to that too."""
    scene = moment.scene
    return _with_settings(scene, CATALOGUE[name], {**moment.choices.settings, **_settings(scene.model)})


def in_view(present: Moment, view: type[View], left: Moment | None) -> Moment:
    """`view` as it was `left`, or else on its first example, with all the choices that apply there."""
    start, shown = left or Moment(scene=opening_scene(view)), present.scene
    is_same = (start.scene.data, start.scene.edits) == (shown.data, shown.edits)
    if present.choices.has_data:
        is_other_item = start.item is not None and start.item != present.item
        if left and (is_other_item or _classes(start.scene.data) != _classes(shown.data)):
            start = for_other_data(start)
        scene, choices, item = start.scene, present.choices, present.item
        scene = scene.replaced(data=shown.data, edits=shown.edits, window=scene.window if is_same else None)
        scene = _with_positions(_with_sheet(scene, shown), shown)
        scene = _with_query(_on_own_data(scene, choices), shown)
    else:
        choices = (present if is_same else _without(present, {*OF_THE_CLASSES, *_spatial(shown)})).choices
        choices = choices.replaced(has_data=start.choices.has_data)
        scene, item = _with_sheet(start.scene, shown), start.item
    return Moment(scene=_with_models(scene, choices), choices=choices, item=item)


def _compares(scene: Scene) -> bool:
    return len(opening_scene(type(view_of(scene))).models) > 1


def _table_or_kind(source: Source) -> tuple[str, str]:
    return source.kind, source.name if isinstance(source, BuiltIn) else ""


def _classes(source: Source) -> object:
    """Changes when class 0 is no longer the class that it was."""
    table = source.digest if isinstance(source, Uploaded) else _table_or_kind(source)
    return (table, source.label, source.classes) if isinstance(source, Columns) else table


def _names(model: Model) -> dict[str, str]:
    """By `choice_name`, all settings but those that make it the entry of the catalogue that it is."""
    return {model.choice_name(name): name for name, _ in model if name not in ("kind", *model.defining)}


def _settings(model: Model) -> dict[str, Any]:
    return {choice: model.get(name) for choice, name in _names(model).items()}


def _on_own_data(scene: Scene, choices: Choices) -> Scene:
    """Without the basis and penalty that an example brought, and fitted once there are points to fit."""
    model, plain = scene.model, CATALOGUE[scene.model.family]
    settings = {
        name: plain.get(name)
        for choice, name in _names(plain).items()
        if name in TRIMMINGS and name not in scene.view.about and choice not in choices.settings
    }
    if Capability.GIVEN in model.can and "given" not in choices.settings and scene.edits:
        settings["given"] = False
    return scene.replaced(model=model.replaced(**settings))


def _with_models(scene: Scene, choices: Choices) -> Scene:
    if _compares(scene):
        families = [model.family for model in scene.models]
        added = [CATALOGUE[choices.classifier]] if choices.classifier in CATALOGUE.keys() - families else []
        return scene.replaced(models=choices.lineup or (*scene.models, *added))
    offered, model = scene.view.classifiers.offered(), scene.model
    name = choices.classifier if choices.classifier in offered else model.family
    is_free = choices.has_data and not any(f"model.{each}" in scene.view.fixed for each in model.defining)
    if (
        is_free
        and choices.curved in offered
        and offered[choices.curved].kind == offered.get(name, model).kind
    ):
        name = choices.curved  # Gaussians that were typed for QDA are not handed to LDA
    if name != model.family:
        return _with_settings(scene, offered[name], {**_settings(model), **choices.settings})
    return _with_settings(scene, model, choices.settings) if offered else scene


def _with_settings(scene: Scene, model: Model, settings: Mapping[str, Any]) -> Scene:
    """The scene with `model`, given each of `settings` that it has and that the view allows."""
    scene, names = scene.replaced(model=model), _names(model)
    for name, value in ((names[choice], value) for choice, value in settings.items() if choice in names):
        is_fixed = f"model.{name}" in scene.view.fixed and not (name == "rule" and scene.view.takes_rule)
        if model.get(name) != value and not is_fixed:
            with suppress(ValueError):
                scene = scene.set(f"model.{name}", value)
    return scene


def _with_positions(scene: Scene, other: Scene) -> Scene:
    """With the query and the hand-set weights of `other`, which shows the same data."""
    fields = type(scene.view).model_fields
    shared = [
        name for name in other.view.spatial if name in scene.view.spatial and fields[name].default is None
    ]
    placed = {name: value for name in shared if (value := other.view.get(name)) is not None}
    scene = scene.replaced(view=scene.view.replaced(**placed))
    if isinstance(scene.view, LineHandles) and isinstance(
        other.view, LineHandles
    ):  # one may be a model's start
        weights = zip(scene.view.weight_paths, map(other.get, other.view.weight_paths), strict=True)
        scene = scene.changed({path: weight for path, weight in weights if weight is not None})
    return scene


def _with_sheet(scene: Scene, other: Scene) -> Scene:
    """With the folds open that are open in `other`, and its plot of many columns."""
    shown = {name: other.sheet.get(name) for name in ("shows_query", "shows_working", "shows_handles")}
    return scene.replaced(sheet=scene.sheet.replaced(**shown)).set("report.plot", other.report.plot)


def _with_query(scene: Scene, other: Scene) -> Scene:
    """With the point that is being classified in `other`, which shows the same data."""
    at, is_asked = other.get(query_path(other)), other.sheet.shows_query or other.sheet.shows_working
    return scene.set(query_path(scene), at) if at and is_asked else scene
