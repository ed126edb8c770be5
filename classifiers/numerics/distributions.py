"""The distributions of one feature whose logarithm is linear in it: for counts, waiting times, yes or no."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.inputs import Floats


class LogLinear(NamedTuple):
    """ln p(x | c) = slope_c x + offset_c, less ln x! for the Poisson. Each array is (C,)."""

    name: str
    parameter: Floats
    slope: Floats
    offset: Floats

    def log_likelihoods(self, x: Floats, with_shared_term: bool) -> Floats:
        """(C, n). The formula is continued between and below the possible values, as a boundary is."""
        logs = self.slope[:, None] * x + self.offset[:, None]
        if with_shared_term and self.name == "poisson":
            counts, positions = np.unique(np.maximum(x, 0), return_inverse=True)
            logs -= np.array([math.lgamma(count + 1) for count in counts.tolist()])[positions]
        return logs


def poisson(rate: Floats) -> LogLinear:
    """p(x) = λˣ e^−λ / x!"""
    return LogLinear("poisson", rate, np.log(rate), -rate)


def exponential(rate: Floats) -> LogLinear:
    """p(x) = λ e^−λx"""
    return LogLinear("exponential", rate, -rate, np.log(rate))


def bernoulli(p: Floats, one_minus_p: Floats) -> LogLinear:
    """p(x) = pˣ (1 − p)¹⁻ˣ"""
    return LogLinear("bernoulli", p, np.log(p) - np.log(one_minus_p), np.log(one_minus_p))


def can_occur(name: str, x: Floats) -> NDArray[np.bool_]:
    """Which values (n,) the distribution can give."""
    if name == "bernoulli":
        return np.asarray((x == 0) | (x == 1))
    return np.asarray((x >= 0) & ((name == "exponential") | (x % 1 == 0)))
