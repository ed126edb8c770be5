"""A model as its textbook writes it: its rule in symbols, and then its own parameters."""

import math

import numpy as np

from classifiers.analysis.equation import equation_of
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.sample import Floats, Sample
from explorer.scene.model import Capability
from explorer.scene.settings import Window

from .formulas import MOST_SCORES, class_symbol, digits_for, lines, matrix, number, of_class, vector
from .picture import Formula
from .precision import Scores, digits_needed, places_to_check


def model_formulas(fitted: Fitted, window: Window) -> list[Formula]:
    """Empty if `boundary_formulas` says all that there is to say."""
    if fitted.can(Capability.GAUSSIANS):
        return _gaussians(fitted, window)
    if fitted.can(Capability.DENSITIES) and not fitted.is_slice:
        return _independent_gaussians(fitted, window)
    if (equation := equation_of(fitted.model)) is None:
        return []
    if len(fitted.sample.classes) > 2:
        is_softmax = fitted.probabilistic and fitted.spec.rule == "argmax"
        softmax = r"p(c \mid x) = e^{g_c} / \textstyle\sum_k e^{g_k}"
        return [Formula(softmax, "Softmax turns the scores into probabilities")] if is_softmax else []
    if not fitted.can(Capability.LINEAR):
        return [_two_class_rule(fitted, "g(x)", [])] if fitted.rule is fitted.model else []
    X = places_to_check(window, fitted.sample)
    digits = digits_needed(Scores(*equation[:3]), X, digits_for(window))
    weights = [f"w &= {vector(equation.b[0], digits)}", f"w_0 &= {number(equation.c[0], digits)}"]
    return [_two_class_rule(fitted, r"w^\top x + w_0", weights)]


def _two_class_rule(fitted: Fitted, score: str, weights: list[str]) -> Formula:
    sample = fitted.sample
    side = r"\ge" if getattr(fitted.full_model, "ties", "") == "positive" else ">"
    negative, positive = (of_class(*each) for each in zip(sample.styles, sample.symbols, strict=True))
    rule = rf"\hat y &= {positive} \text{{ if }} {score} {side} 0, \text{{ else }} {negative}"
    if fitted.probabilistic:
        rule = rf"p({positive} \mid x) &= {fitted.spec.inverse_link}({score})"
    return Formula(lines(rule, *weights), fitted.title + ("" if weights else ", where g is the sum above"))


def _gaussians(fitted: Fitted, window: Window) -> list[Formula]:
    model, sample = fitted.gaussians, fitted.sample
    deviations = np.sqrt(model.covariances_.diagonal(axis1=1, axis2=2))
    is_shared = fitted.can(Capability.LINEAR)
    rows = []
    for k, sigma in enumerate(model.covariances_[:MOST_SCORES]):
        rows.append(_prior_and_mean(sample, k, model.priors_[k], model.means_[k], deviations[k], window))
        if not is_shared:
            rows.append(class_symbol(sample, k, r"\Sigma") + f" &= {matrix(sigma, 4)}")
    rows += _the_rest(sample)
    if is_shared:
        rows.append(rf"\Sigma &= {matrix(model.covariances_[0], 4)}")
    spread = r"\Sigma" if is_shared else r"\Sigma_c"
    rule = rf"p(c \mid x) \propto \pi_c\, \mathcal N(x \mid \mu_c, {spread})"
    return [Formula(rule, fitted.title), Formula(lines(*rows), _key(sample))]


def _independent_gaussians(fitted: Fitted, window: Window) -> list[Formula]:
    if (found := fitted.spec.marginals(fitted.model)) is None:
        return []
    rows, sample = [], fitted.sample
    for k, (prior, mean, variances) in enumerate(list(zip(*found, strict=True))[:MOST_SCORES]):
        rows.append(_prior_and_mean(sample, k, prior, mean, np.sqrt(variances), window))
        rows.append(class_symbol(sample, k, r"\sigma^2") + f" &= {vector(variances, scale=0)}")
    rule = r"p(c \mid x) \propto \pi_c \textstyle\prod_d \mathcal N(x_d \mid \mu_{cd}, \sigma^2_{cd})"
    return [Formula(rule, fitted.title), Formula(lines(*rows, *_the_rest(sample)), _key(sample))]


def _prior_and_mean(
    sample: Sample, k: int, prior: float, mean: Floats, spread: Floats, window: Window
) -> str:
    pi, mu = (class_symbol(sample, k, letter) for letter in (r"\pi", r"\mu"))
    # A narrow class needs its mean to a hundredth of its width, however wide the plot is.
    wanted = math.log10(max((np.abs(mean) / spread).tolist()) + 1) + 3
    digits = max(math.ceil(min(15, wanted)), digits_for(window))
    return rf"{pi} &= {number(prior, 3)},\ \ {mu} = {vector(mean, digits, scale=spread.min())}"


def _the_rest(sample: Sample) -> list[str]:
    return [r"&\ \ \vdots"] if len(sample.classes) > MOST_SCORES else []


def _key(sample: Sample) -> str:
    """Which subscript is which class, unless their names say so."""
    pairs = list(zip(sample.symbols, sample.classes, strict=True))[:MOST_SCORES]
    if all(name.replace("−", "-").endswith(f" {symbol}") for symbol, name in pairs):
        return ""
    return ", ".join(f"{symbol} is {name}" for symbol, name in pairs)
