"""The exact test of whether the perceptron will stop, and the bound on when."""

import math

from classifiers import FitError, Perceptron
from classifiers.analysis.separability import MistakeBound, bound_from, widest_weights
from explorer.evaluation.cache import cached
from explorer.evaluation.data import Data
from explorer.evaluation.sample import Floats
from explorer.picture.formulas import plain
from explorer.picture.picture import Button
from explorer.scene.models import Perceptron as PerceptronSpec


@cached
def widest(data: Data) -> Floats | None:
    """The weights with the best margin on the training points, or None if none separate them."""
    return widest_weights(data.train.X, data.train.y)


def bound(data: Data) -> MistakeBound | None:
    """None if the data is not separable, or so far from the origin that rounding hides its margin."""
    weights = widest(data)
    try:
        return None if weights is None else bound_from(weights, data.train.X, data.train.y)
    except FitError:
        return None


def count_in_words(updates: float) -> str:
    """A count of updates. A bound is rounded down, but not by a rounding error."""
    count = math.floor(updates * (1 + 1e-12) + 1e-6)
    if count < 10**6:
        return f"{count:,}"
    return f"{plain(count / 1e6, 3)} million" if count < 10**9 else plain(count, 2)


def larger_budget(data: Data, run: Perceptron) -> list[Button]:
    """An offer to go on, if it was the budget that stopped the run and there is a larger one."""
    most = max(PerceptronSpec().knob("max_updates").options or ())
    if run.converged_ or not run.n_updates_ == run.max_updates < most or widest(data) is None:
        return []
    return [Button(f"Allow {most:,} updates", {"model.max_updates": most})]
