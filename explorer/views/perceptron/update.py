"""One update of a perceptron's run: drawn as arrows, and written out as by hand."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from classifiers.analysis.hyperplane import GivenWeights, foot
from classifiers.numerics.perceptron_trace import PerceptronTrace
from explorer.evaluation.data import Data
from explorer.evaluation.plot import Plot
from explorer.evaluation.sample import Floats
from explorer.picture.drawing import boundary_layers
from explorer.picture.formulas import lines, matrix, plain_vector, text
from explorer.picture.layers import Arrows, Color, Labels, Layer
from explorer.picture.picture import Formula

from .hard_regions import flat_name, on_panel

Side = Literal["left", "right", "above", "below"]

AUGMENTED = "(1,\N{NO-BREAK SPACE}x)"
ARROW_SHARE = 0.3  # of the window, for the longest of the three arrows
ARROW_HEIGHTS = (0.93, 0.93, 0.86)  # in 1D, of the old w, the step and the new w


@dataclass(frozen=True, eq=False)
class Update:
    row: int
    point: Floats  # (1, x)
    true: int
    predicted: int
    old: Floats
    new: Floats

    @classmethod
    def numbered(cls, k: int, trace: PerceptronTrace) -> Self:
        """The k-th update, counting from 1."""
        row = int(trace.rows[k - 1])
        old, new = trace.weights_after(k - 1), trace.weights_after(k)
        return cls(row, trace.points[row], int(trace.labels[row]), int(trace.predicted[k - 1]), old, new)

    def sentence(self, data: Data) -> str:
        true, called = (data.sample.classes[index] for index in (self.true, self.predicted))
        remedy = f"add {AUGMENTED}" if self.true else f"subtract {AUGMENTED}"
        if self.old.ndim == 2:
            remedy = f"the first gains {AUGMENTED} and the second loses it"
        return f"The point {plain_vector(self.point[1:])} is {true} but was called {called}, so {remedy}."

    def formula(self, data: Data) -> Formula:
        if self.old.ndim == 1:
            sums = _sum(self.old, "+" if self.true else "-", self.point, self.new)
            return Formula(lines(sums), f"Old (w₀, w) {'+' if self.true else '−'} (1, x) = new (w₀, w)")
        rows = [
            f"{text(data.sample.classes[c][:12])}\\!:" + _sum(self.old[c], sign, self.point, self.new[c])
            for c, sign in ((self.true, "+"), (self.predicted, "-"))
        ]
        return Formula(lines(*rows), "Old (w₀, w) ± (1, x) = new (w₀, w)")

    def old_boundary(self, plot: Plot) -> list[Layer]:
        name = f"old {flat_name(plot.data.dimensions)}" if self.old.ndim == 1 else "old boundary"
        model = GivenWeights.ready(self.old)
        if plot.data.dimensions == 3:  # a sheet cannot be dashed
            return boundary_layers(plot, model, "second", name=name, opacity=0.3)
        return boundary_layers(plot, model, "muted", name=name, dash="dash", width=2)

    def arrows(self, plot: Plot) -> list[Layer]:
        """Old w, ±x and new w, head to tail and to one scale. With more classes, those of the true class."""
        old, new = (each[1:] if each.ndim == 1 else each[self.true, 1:] for each in (self.old, self.new))
        longest = max(np.linalg.norm(w / np.ptp(plot.window, axis=1)) for w in (old, new, new - old))
        if not longest:
            return []
        base, scale = self._base(plot), ARROW_SHARE / longest
        step = "+ x" if self.true or self.old.ndim == 2 else "− x"
        sides: list[tuple[Floats, Floats, str, Color]] = [
            (0 * old, old, "old w", "muted"),
            (old, new, step, self.true),
            (0 * new, new, "new w", "accent"),
        ]
        layers: list[Layer] = []
        for (start, end, label, color), height in zip(sides, ARROW_HEIGHTS, strict=True):
            if (start != end).any():
                ends = on_panel(base + scale * np.array([start, end]), height)
                outwards = (start + end) / 2 - (old + new) / 3
                side = _side(end - start, outwards) or ("below" if color == "accent" else "above")
                layers += [
                    Arrows(ends[:1], ends[1:], color, width=4 if color == "accent" else 2.5),
                    Labels([ends.mean(axis=0)], [label], color, side=side),
                ]
        return layers

    def _base(self, plot: Plot) -> Floats:
        """A point of the new line from which the arrows stay in view, or else the middle of the window."""
        middle: Floats = np.mean(plot.window, axis=1)
        if self.new.ndim == 2 or not self.new[1:].any():
            return middle
        nearest = foot(self.new, middle)
        is_central = np.abs(nearest - middle) <= (0.5 - ARROW_SHARE) * np.ptp(plot.window, axis=1)
        return nearest if is_central.all() else middle


def _side(arrow: Floats, outwards: Floats) -> Side | None:
    """In 2D: the side of an arrow that lies outside the triangle, if the three arrows make one."""
    if len(arrow) != 2:
        return None
    normal = np.array([-arrow[1], arrow[0]])
    x, y = normal * np.sign(normal @ outwards)
    if abs(x) > abs(y):
        return "right" if x > 0 else "left"
    return "above" if y > 0 else "below" if y < 0 else None


def _sum(old: Floats, sign: str, point: Floats, new: Floats) -> str:
    return f"&{matrix(old, 4)} {sign} {matrix(point, 4)} = {matrix(new, 4)}"
