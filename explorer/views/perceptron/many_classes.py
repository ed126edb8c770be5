"""Three rules for many classes, and the regions in which two of them have no answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from scipy.ndimage import distance_transform_edt

from classifiers import boundary, boundary_shape
from classifiers.analysis.hyperplane import GivenWeights
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.sample import Floats, Mask
from explorer.evaluation.work import Work
from explorer.picture.drawing import boundary_layers, data_points, hatching, piece_layers, space_panel
from explorer.picture.formulas import MOST_SCORES, SUBSCRIPTS, boundary_formulas, lines
from explorer.picture.layers import Arrows, Color, Field, Labels, Layer
from explorer.picture.picture import Button, Formula, Needs, Picture
from explorer.scene.models import RULES, Gaussian, LeastSquares, Perceptron
from explorer.scene.scene import Scene
from explorer.scene.settings import Knob
from explorer.scene.sources import Sampled

from ..view import View
from .parts import REGION_STRENGTH, cell_centres, on_panel

PINWHEEL = Sampled(shape="pinwheel", classes=3, size=120, test_share=0)
MOST_LINES = 15  # more pairwise boundaries than this would hide the picture


@dataclass(frozen=True)
class Doubt:
    """A way in which a rule fails to name one class."""

    name: str
    test: Callable[[Floats], Mask]  # on class scores (C, n)
    color: Color
    rising: bool

    def holds(self, scores: Floats) -> Mask:
        return self.test(np.ascontiguousarray(scores.T))  # numpy is quickest along long rows


DOUBTS = {
    "rest": (
        Doubt("unclaimed", lambda scores: (scores > 0).sum(axis=0) == 0, "ink", True),
        Doubt("claimed twice", lambda scores: (scores > 0).sum(axis=0) > 1, "accent", False),
    ),
    "pairs": (Doubt("tied", lambda votes: (votes == votes.max(axis=0)).sum(axis=0) > 1, "ink", True),),
    "argmax": (),
}


class ManyClasses(View):
    name: Literal["many-classes"] = "many-classes"
    by_hand: bool = False  # in 2D: evenly spaced unit normals in place of a fit
    threshold: Annotated[
        float, Knob("Claim beyond", "Class c claims x if n·x exceeds this.", -2, 3, 0.05)
    ] = 1.0

    title = "Many classes"
    takes_rule = True
    fixed = ("model.rule",)
    spatial = ("by_hand",)

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        means = tuple(map(tuple, (2.5 * _normals(3)).round(2).tolist()))
        small = (((0.16, 0.0), (0.0, 0.16)),) * 3
        clouds = Sampled(classes=3, size=60, test_share=0, means=means, covariances=small)
        return {
            "Versus the rest": Scene(
                data=Sampled(classes=3, size=120, test_share=0),
                models=(LeastSquares(rule="rest"),),
                view=cls(),
            ),
            "Set by hand": Scene(
                data=clouds,
                models=(Perceptron(rule="rest"),),
                view=cls(by_hand=True),
                window=((-4, 4), (-4, 4)),
            ),
            "A tied vote": Scene(data=PINWHEEL, models=(Gaussian(rule="pairs"),), view=cls()),
            "Convex regions": Scene(
                data=Sampled(shape="separable", classes=5, size=100, gap=0.6, test_share=0),
                models=(Perceptron(),),
                view=cls(),
            ),
        }

    def draw(self, work: Work) -> Picture:
        dimensions = len(work.window)
        if work.n_classes < 3:
            raise Needs(
                "With two classes all the rules agree.", Button("Use three classes", {"data": PINWHEEL})
            )
        rule = work.scene.model.rule
        by_hand = self.by_hand and dimensions == 2 and rule != "pairs"
        if by_hand:
            normals = _normals(work.n_classes)
            weights = np.column_stack([np.full(len(normals), -self.threshold), normals])
            fitted = work.assess(GivenWeights.ready(weights))
            parts = [GivenWeights.ready(row) for row in weights]
        else:
            fitted = work.fit()
            parts = getattr(fitted.model, "estimators_", [])
        layers, shares = _regions(work, fitted.model, DOUBTS[rule])
        layers += _boundaries(work, fitted.model, rule, parts)
        ambiguous = _share(sum(shares.values()))
        scores = fitted.model.class_scores(work.sample.X)
        stranded = sum(int(doubt.holds(scores).sum()) for doubt in DOUBTS[rule])
        picture = Picture(
            [],
            headline={name.capitalize(): _share(share) for name, share in shares.items()}
            or {"Ambiguous": ambiguous},
            sentence=_sentence(fitted, rule, ambiguous, stranded),
            formulas=_formulas(work, fitted, rule),
            buttons=[Button(RULES[name], {"model.rule": name}, selected=name == rule) for name in DOUBTS],
            notes=list(fitted.notes),
            facts={name.replace(" ", "_"): _share(share) for name, share in shares.items()}
            | {"ambiguous": ambiguous},
        )
        if by_hand:
            layers += [
                Arrows([self.threshold * n], [(self.threshold + 1) * n], c) for c, n in enumerate(normals)
            ]
            picture.sliders = [work.slider("view.threshold")] if rule == "rest" else []
            picture.buttons.append(Button("Fit instead", {"view.by_hand": False}))
            picture.notes.append("These unit normals are set by hand, so the classifier plays no part.")
        if work.n_classes > 3 and rule == "rest":
            picture.notes.append("“Twice” includes more than twice.")
        picture.panels = [space_panel(work, [*layers, *data_points(work)])]
        return picture


def _normals(count: int) -> Floats:
    """Unit vectors (count, 2), evenly spaced from straight up."""
    angles = np.pi / 2 + 2 * np.pi * np.arange(count) / count
    return np.column_stack([np.cos(angles), np.sin(angles)]).round(12)


def _share(share: float) -> str:
    """Counted on a grid, so finer digits would mean little."""
    return f"{share:.1%}" if 0 < share < 0.05 else f"{share:.0%}"


def _regions(work: Work, model: Any, doubts: tuple[Doubt, ...]) -> tuple[list[Layer], dict[str, float]]:
    """Tints where one class is named and hatching elsewhere, with each doubt's share of the window."""
    grid = cell_centres(work)
    scores, shape = model.class_scores(grid.reshape(-1, work.dimensions)), grid.shape[:-1]
    layers: list[Layer] = []
    shares, is_clear = {}, np.ones(shape, bool)
    for doubt in doubts:
        inside = doubt.holds(scores).reshape(shape)
        shares[doubt.name] = float(inside.mean())
        is_clear &= ~inside
        if inside.any():
            layers += _marked(work, model, doubt, _heart(grid, inside))
    if work.dimensions < 3:
        layers.insert(0, Field(scores.argmax(axis=1).reshape(shape), REGION_STRENGTH * is_clear))
    return layers, shares


def _marked(work: Work, model: Any, doubt: Doubt, at: Floats) -> list[Layer]:
    def inside(points: Floats) -> Mask:
        return doubt.holds(model.class_scores(points))

    label = Labels(on_panel([at], 0.9), [doubt.name], doubt.color, side="center")
    return [*hatching(work, inside, doubt.name, doubt.color, doubt.rising), label]


def _heart(grid: Floats, inside: Mask) -> Floats:
    """The point of a region that is furthest from its edge."""
    depth = distance_transform_edt(np.pad(inside.squeeze(), 1))[(slice(1, -1),) * inside.squeeze().ndim]
    return np.asarray(grid.reshape(inside.size, -1)[depth.argmax()])


def _boundaries(work: Work, model: Any, rule: str, parts: list[Any]) -> list[Layer]:
    if rule == "rest":
        return [layer for c, part in enumerate(parts) for layer in _claim_edge(work, part, c)]
    if rule == "argmax" or len(parts) > MOST_LINES:
        return boundary_layers(work, model)
    style: dict[str, Any] = {"name": "one pair's boundary", "width": 2, "dash": "dash"}
    return [layer for part in parts for layer in boundary_layers(work, part, **style)]


def _claim_edge(work: Work, part: Any, index: int) -> list[Layer]:
    """Where one class's claim ends, with its name near one end."""
    pieces = boundary(part, work.window)
    layers = piece_layers(pieces, index, name="")
    if pieces and len(pieces[0].vertices):
        start, end = pieces[0].vertices[[0, -1]]
        at = start + 0.1 * (end - start) if len(pieces[0].vertices) == 2 else start
        score = f"g{work.sample.styles[index]}".translate(SUBSCRIPTS)
        layers.append(Labels(on_panel([at], 0.1), [f"{score} = 0"], index, side="center"))
    return layers


def _sentence(fitted: Fitted, rule: str, ambiguous: str, stranded: int) -> str:
    held = f"in {ambiguous} of the window, with {stranded or 'none'} of the points."
    if rule == "rest":
        return f"Each class claims one side of its own boundary. Claims are missing or clash {held}"
    if rule == "pairs":
        return f"Each pair of classes casts one vote. The vote is tied {held}"
    if boundary_shape(fitted.model) != "piecewise linear":
        return "The largest score names one class everywhere. Curved scores need not give convex regions."
    return (
        "The largest score names one class everywhere. Linear scores make each region convex: "
        "it holds the segment between any two of its points."
    )


def _formulas(work: Work, fitted: Fitted, rule: str) -> list[Formula]:
    C = work.n_classes
    if rule == "pairs":
        rows = (
            r"&\hat y = \arg\max_c \ \text{votes}_c(x)",
            rf"&C(C-1)/2 = {C * (C - 1) // 2} \text{{ contests}}",
        )
        return [Formula(lines(*rows), "A tie goes to the first class, for want of a reason")]
    formulas = boundary_formulas(fitted, work.window)
    if rule == "argmax":
        return formulas
    caption = "Class c claims x where its score is above 0"
    if not work.sample.classes[0].startswith("class "):
        caption += ". From the top: " + ", ".join(work.sample.classes[:MOST_SCORES])
    return [Formula(formulas[0].latex, caption)]
