"""The exact test of whether the perceptron will stop, and the bound on when."""

import math

from classifiers import FitError, Perceptron
from classifiers.analysis.separability import MistakeBound, bound_from, widest_through_origin, widest_weights
from explorer.evaluation.cache import cached
from explorer.evaluation.data import Data
from explorer.evaluation.sample import Floats
from explorer.picture.formulas import plain
from explorer.picture.picture import Button
from explorer.scene.models import Perceptron as PerceptronSpec

from .hard_regions import divider_name


@cached
def widest(data: Data, has_bias: bool = True) -> Floats | None:
    """The weights with the best margin on the training points, or None if none separate them."""
    return (widest_weights if has_bias else widest_through_origin)(data.train.X, data.train.y)


def bound(data: Data, has_bias: bool) -> MistakeBound | None:
    """None if the data is not separable, or so far from the origin that rounding hides its margin."""
    weights = widest(data, has_bias)
    try:
        return None if weights is None else bound_from(weights, data.train.X, data.train.y, has_bias)
    except FitError:
        return None


def is_endless(data: Data, run: Perceptron) -> bool:
    """Without a bias, a run may still end with points on the boundary, if ties fall their way."""
    has_no_end = run.fit_intercept or run.ties == "mistake" or run.cycle_length_ is not None
    return has_no_end and not run.converged_ and widest(data, run.fit_intercept) is None


def not_separable(data: Data, run: Perceptron) -> str:
    """What the exact test finds, and what follows for the run."""
    divider = divider_name(data) + ("" if run.fit_intercept else " through the origin")
    if is_endless(data, run):
        return f"No {divider} parts these points, so it will never stop."
    return f"No {divider} parts these points with room to spare, so no bound applies."


def count_in_words(updates: float) -> str:
    """A count of updates. A bound is rounded down, but not by a rounding error."""
    count = math.floor(updates * (1 + 1e-12) + 1e-6)
    if count < 10**6:
        return f"{count:,}"
    return f"{plain(count / 1e6, 3)} million" if count < 10**9 else plain(count, 2)


def larger_budget(data: Data, run: Perceptron) -> list[Button]:
    """An offer to go on, if it was the budget that stopped the run and there is a larger one."""
    most = max(PerceptronSpec().knob("max_updates").options or ())
    if run.converged_ or not run.n_updates_ == run.max_updates < most or is_endless(data, run):
        return []
    return [Button(f"Allow {most:,} updates", {"model.max_updates": most})]
