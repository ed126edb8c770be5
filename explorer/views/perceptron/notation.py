"""The learning rule in the sheet's own terms: its labels, its rate, and whether it has a bias."""

from dataclasses import dataclass

from classifiers.numerics.perceptron_trace import PerceptronTrace
from explorer.evaluation.sample import Floats, Sample
from explorer.picture.formulas import lines, number, shortened, vector
from explorer.picture.picture import Formula


def label_of(sample: Sample, index: int) -> str:
    """A class as a value of y. A long name is cut short, unless it would then be another's."""
    names = [name.removeprefix("class ") for name in sample.classes]
    short = [shortened(name, 12) for name in names]
    return (short if len(set(short)) == len(short) else names)[index]


@dataclass(frozen=True, eq=False)
class Notation:
    sample: Sample
    has_bias: bool
    trace: PerceptronTrace

    @property
    def rate(self) -> float:
        return self.trace.rate

    @property
    def digits(self) -> int:
        """A run on typed numbers is exact, and worth all its digits."""
        return 7 if self.trace.units else 4

    @property
    def weights(self) -> str:
        return "(w₀, w)" if self.has_bias else "w"

    @property
    def step(self) -> str:
        """What a mistake adds or subtracts."""
        return ("" if self.rate == 1 else "η") + ("(1,\N{NO-BREAK SPACE}x)" if self.has_bias else "x")

    @property
    def signed_rule(self) -> str:
        return "w ← w + ηyx" + (", and w₀ ← w₀ + ηy" if self.has_bias else "")

    def shown(self, values: Floats) -> Floats:
        """Weights or a point (1, x), without the place of a bias that is off."""
        return values if self.has_bias else values[..., 1:]

    def label(self, index: int) -> str:
        return label_of(self.sample, index)

    def rule(self, start: Floats) -> Formula:
        w, x = ("(w_0, w)", "(1, x)") if self.has_bias else ("w", "x")
        step, rate = (x, "") if self.rate == 1 else (rf"\eta\,{x}", rf",\quad \eta = {number(self.rate, 7)}")
        if start.ndim == 2:
            gain, loss = rf"&{w}_\text{{true}} \mathrel{{+}}=", rf"&{w}_\text{{called}} \mathrel{{-}}="
            return Formula(lines(f"{gain} {step}{rate}", f"{loss} {step}"), "On each mistake")
        first = f"{w} &= {vector(self.shown(start), self.digits)}"
        if self.sample.is_signed:
            rows = [rf"w &\leftarrow w + \eta y x,\quad \eta = {number(self.rate, 7)}"]
            rows += [r"w_0 &\leftarrow w_0 + \eta y"] if self.has_bias else []
            return Formula(lines(first, *rows), "On a mistake, with y = −1 or +1")
        caption = f"On a mistake, add if y = {self.label(1)} and subtract if y = {self.label(0)}"
        return Formula(lines(first, rf"{w} &\leftarrow {w} \pm {step}{rate}"), caption)
