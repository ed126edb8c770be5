"""Bayes' rule in odds: ln posterior odds = ln likelihood ratio + ln prior odds."""

import numpy as np

from ..core.inputs import Floats
from ..gaussian import GaussianClassifier
from ..numerics.special import expit, logit


def log_odds(model: GaussianClassifier, X: Floats, c: int) -> Floats:
    """ln p(c | x) / (1 − p(c | x)) for points (n, D). It keeps its digits where the posterior rounds to 1."""
    logs = model.predict_log_proba(X)
    return np.asarray(logs[:, c] - np.logaddexp.reduce(np.delete(logs, c, axis=1), axis=1))


def log_likelihood_ratio(model: GaussianClassifier, X: Floats, c: int) -> Floats:
    """ln p(x | c) / p(x | not c): what the point itself says, whatever the prior of c."""
    return np.asarray(log_odds(model, X, c) - logit(model.priors_[c]))


def prior_through(model: GaussianClassifier, x: Floats, c: int) -> float:
    """The prior of class c at which the odds at x (D,) are 1."""
    return float(expit(-log_likelihood_ratio(model, x[None], c)[0]))
