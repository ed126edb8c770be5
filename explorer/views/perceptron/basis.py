"""Input space and feature space side by side: a flat boundary in one is a curve in the other."""

from typing import Literal

from classifiers import GaussianBumps, boundary_shape

from ...drawing import position_sliders, probe_handle
from ...fitted import Fitted, fit_estimator
from ...formulas import boundary_formulas, counted, lines, number, percent
from ...layers import Layer, Points
from ...models import Gaussian, Perceptron
from ...picture import Formula, Picture, Slider
from ...sample import Floats
from ...scene import Scene
from ...settings import Knob, Position
from ...sources import Sampled
from ...standard import decision_panel
from ...view import View
from ...work import Work
from .feature_space import FeatureSpace, feature_panel
from .parts import on_panel, training_mistakes

FLAT_SHAPES = ("point", "line", "plane", "hyperplane", "piecewise linear")
FURTHEST_SHIFT = 4.0
MOST_LISTED = 5


class Basis(View):
    name: Literal["basis"] = "basis"
    probe: Position | None = None

    title = "Basis"
    takes_basis = True
    spatial = ("probe",)

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        rings, polar = Sampled(shape="rings", test_share=0), (Perceptron(basis="polar"),)
        return {
            "Rings": Scene(data=rings, models=polar, view=cls(probe=(2.2, 1.5))),
            "XOR": Scene(
                data=Sampled(shape="xor", size=80, test_share=0),
                models=(Perceptron(basis="products"),),
                view=cls(probe=(0.7, 0.7)),
            ),
            "Moved rings": Scene(data=rings.replaced(offset=(3, 0)), models=polar, view=cls(probe=(3, 0))),
            "Bumps": Scene(
                data=Sampled(shape="moons", test_share=0),
                models=(Gaussian(basis="bumps", bumps=16, bump_width=0.7),),
                view=cls(probe=(1.2, 0.8)),
            ),
        }

    def draw(self, work: Work) -> Picture:
        probe, fitted = work.place(self.probe), work.fit()
        space, before = FeatureSpace.of(fitted), _without_the_basis(work)
        extra = [*_centres(fitted), probe_handle("view.probe", probe)]
        facts = {"before": _accuracy(before), "after": _accuracy(fitted), "features": str(len(space.names))}
        return Picture(
            [
                decision_panel(work, fitted, extra, "Input space", 80),
                feature_panel(work, fitted, space, probe),
            ],
            headline={"Correct on x": facts["before"], "Correct on φ(x)": facts["after"]},
            sentence=_sentence(fitted, space),
            formulas=[_map_formula(space, probe), *boundary_formulas(fitted, work.window)],
            sliders=_sliders(work) + (position_sliders(work, "view.probe", probe) if len(probe) == 3 else []),
            notes=list(fitted.notes),
            facts=facts,
        )


def _without_the_basis(work: Work) -> Fitted:
    spec = work.scene.model.replaced(basis="none", degree=1, bumps=2, bump_width=1)
    return work.cached(("no basis", spec), lambda: work.assess(fit_estimator(spec, work.train), spec))


def _accuracy(fitted: Fitted) -> str:
    return percent(None if fitted.train_error is None else 1 - fitted.train_error).replace(".0%", "%")


def _centres(fitted: Fitted) -> list[Layer]:
    basis = getattr(fitted.model, "basis_", None)
    if not isinstance(basis, GaussianBumps):
        return []
    return [Points(on_panel(basis.centres_, 0), "muted", size=7, hollow=True, name="centre of a bump")]


def _sentence(fitted: Fitted, space: FeatureSpace) -> str:
    if fitted.spec.basis == "none":
        return "With no basis, φ(x) = x and the two spaces are one. Choose a basis to bend the boundary."
    form = "flat" if boundary_shape(space.model) in FLAT_SHAPES else "not flat even"
    mistakes = training_mistakes(fitted)
    result = (
        f"leaves {counted(mistakes, 'training point')} wrong" if mistakes else "parts all the training points"
    )
    return f"The boundary is {form} in the {counted(len(space.names), 'feature')} φ(x), and {result}."


def _map_formula(space: FeatureSpace, probe: Floats) -> Formula:
    def listed(entries: list[str]) -> str:
        kept = entries if len(entries) <= MOST_LISTED else [*entries[:3], r"\dots"]
        return "(" + r",\ ".join(kept) + ")"

    values = [number(value, 3) for value in space.phi(probe[None])[0]]
    return Formula(lines(rf"\phi(x) &= {listed(space.names)}", f"&= {listed(values)}"), "At the probe")


def _sliders(work: Work) -> list[Slider]:
    spec, source = work.scene.model, work.scene.data
    sliders = [work.slider(f"model.{name}") for name in spec.basis_controls()]
    if spec.basis == "polar" and isinstance(source, Sampled):
        offset = source.offset or (0.0,) * source.dimensions
        if abs(offset[0]) <= FURTHEST_SHIFT:
            knob = Knob(
                "Move the data", "Polar features are about the origin.", -FURTHEST_SHIFT, FURTHEST_SHIFT, 0.1
            )
            sliders.append(Slider("data.offset", offset[0], knob, of=(0, offset)))
    return sliders
