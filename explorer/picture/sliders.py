"""Live sliders for a scene's settings."""

from dataclasses import replace

from explorer.evaluation.evaluation import Evaluation
from explorer.scene.prior import WithPrior
from explorer.scene.scene import Scene

from .formulas import rounded
from .picture import Slider


def slider(scene: Scene, path: str, value: float | None = None, **knob: object) -> Slider:
    """`knob` overrides the setting's label or range, and `value` stands in for None."""
    stored, (owner, _, name) = scene.get(path), path.rpartition(".")
    shown = value if stored is None else stored
    if shown and name in scene.get(owner).derived:
        shown = rounded(shown, 6)  # it was calculated, not typed
    if end := (own := scene.knob(path)).slides_to:
        knob = {"high": max(end, shown or 0), **knob}
    return Slider(path, float(shown or 0), replace(own, **knob))  # type: ignore[arg-type]


def prior_slider(evaluation: Evaluation) -> Slider:
    """The slider of the model's prior, which starts at its class's share."""
    scene, data = evaluation.scene, evaluation.data
    index = scene.model_as(WithPrior).class_with_prior(data.n_classes)
    shares = data.train.counts / max(len(data.train), 1)
    if data.truth is not None and scene.model.is_given(scene.data):
        shares = data.truth.priors_
    return slider(
        scene, "model.prior", rounded(shares[index], 6), label=f"Prior π of {data.sample.classes[index]}"
    )


def model_sliders(evaluation: Evaluation) -> list[Slider]:
    """For the setting that the model's specification asks to have swept."""
    name = evaluation.scene.model.swept(evaluation.data.n_classes)
    if name is None:
        return []
    return [prior_slider(evaluation) if name == "prior" else slider(evaluation.scene, f"model.{name}")]
