"""Errors on endless data from known Gaussians. In 3D they take long enough to be worth remembering."""

from classifiers import GaussianClassifier
from classifiers.analysis.bayes_error import ErrorRate, bayes_error, true_error

from .cache import cached
from .data import Data
from .fitted import Fitted


@cached
def least_error(_: Data, gaussians: GaussianClassifier) -> ErrorRate:
    return bayes_error(gaussians)


@cached
def error_under(_: Data, fitted: Fitted, gaussians: GaussianClassifier) -> ErrorRate:
    return true_error(fitted.rule, gaussians)
