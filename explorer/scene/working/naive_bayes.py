"""Naive Bayes: a product over the features, and each feature's own estimate."""

import math
from collections.abc import Iterator

import numpy as np

from .bayes import bayes_rule, density, generative_measures, joint, prior, prior_estimates
from .case import Case, Derivation, Line, Measures, chain
from .scores import classes_to_write, lead
from .terms import ONE, TWO, TWO_PI, Floats, Term, each, exp, given, ln, product, root, total

MOST_COLUMNS_WRITTEN = 8


def log_likelihoods(case: Case) -> Floats:
    """ln p(x_d | c) at the query, shape (D, C)."""
    return np.asarray(case.model.evidence(case.x[None])[0])


def naive_bayes_measures(case: Case) -> Measures:
    model, measures = case.model, generative_measures(case, log_likelihoods(case).sum(axis=0))
    if len(model.numeric_) < len(case.x):
        return measures
    return {
        "Mahalanobis distance": np.sqrt(((case.x - model.means_) ** 2 / model.variances_).sum(axis=1))
    } | measures


def naive_bayes_working(case: Case) -> list[Derivation]:
    derivations = [
        bayes_rule(case, log_likelihoods(case).sum(axis=0)),
        Derivation("densities", "Each feature's likelihood", lambda: _likelihoods(case)),
        Derivation("boundary", "Evidence adds up", lambda: _evidence(case)),
    ]
    if case.is_learnt:
        derivations.append(Derivation("estimates", "Estimates", lambda: _estimates(case)))
    return derivations


def _columns(case: Case) -> range:
    return range(min(len(case.x), MOST_COLUMNS_WRITTEN))


def _factors(case: Case, c: int) -> Term:
    return each(rf"p({case.letter}_d \mid {case.event(c)})", np.exp(log_likelihoods(case)[:, c]))


def _parameter(case: Case, letter: str, d: int, c: int, name: str, power: str = "") -> Term:
    return given(f"{letter}_{{{case.labels[c]},{d + 1}}}{power}", case.model.parameters(d)[name][c])


def _factor(case: Case, d: int, c: int) -> Term:
    return given(rf"p({case.letter}_{{{d + 1}}} \mid {case.event(c)})", np.exp(log_likelihoods(case)[d, c]))


def _likelihoods(case: Case) -> Iterator[Line]:
    is_possible = case.model.is_possible(case.x[None])[0]
    for c in classes_to_write(case):
        for d in _columns(case):
            if is_possible[d] and (formula := _likelihood(case, d, c)):
                yield Line(
                    f"Feature {d + 1} in {case.names[c]}: {formula[1]}.", _factor(case, d, c), formula[0]
                )
        yield Line(
            f"The naive assumption: within {case.names[c]} the features are independent, so they multiply.",
            density(case, c, log_likelihoods(case).sum(axis=0)),
            product("d", _factors(case, c)),
        )


def _likelihood(case: Case, d: int, c: int) -> tuple[Term, str] | None:
    x, name = given(f"{case.letter}_{{{d + 1}}}", case.x[d]), case.model.distributions_[d]
    if name == "gaussian":
        mean, variance = (
            _parameter(case, r"\mu", d, c, "mean"),
            _parameter(case, r"\sigma", d, c, "variance", "^2"),
        )
        return exp(-((x - mean) ** TWO / (TWO * variance))) / root(TWO_PI * variance), "a Gaussian density"
    if name == "bernoulli":
        p = _parameter(case, r"\theta", d, c, "p")
        return p**x * (ONE - p) ** (ONE - x), "a Bernoulli probability"
    if name == "categorical":
        matches = case.X[case.y == c, d] == case.x[d]
        reason = "the share of its rows with this value, after adding α to each of the K values' counts"
        return (
            (_smoothed(case, c, matches, len(case.model.categories_[d])), reason) if case.is_learnt else None
        )
    rate = _parameter(case, r"\lambda", d, c, "rate")
    if name == "exponential":
        return rate * exp(-(rate * x)), "an exponential density"
    factorial = given(f"{case.letter}_{{{d + 1}}}!", np.exp(math.lgamma(case.x[d] + 1)))
    return rate**x * exp(-rate) / factorial, "a Poisson probability"


def _smoothed(case: Case, c: int, matches: Floats, values: int) -> Term:
    alpha, n = given(r"\alpha", case.model.alpha), given(case.of("n", c), len(matches))
    return (given("m", matches.sum()) + alpha) / (n + alpha * given("K", values))


def _evidence(case: Case) -> Iterator[Line]:
    (j, k), logs = case.rivals, log_likelihoods(case)
    shift, whole = ln(prior(case, k) / prior(case, j)), logs.sum(axis=0)
    products = [prior(case, c) * product("d", _factors(case, c)) for c in (j, k)]
    yield from chain(
        lead(case),
        (
            ln(joint(case, k, whole) / joint(case, j, whole)),
            f"The log-odds of {case.names[k]} against {case.names[j]}.",
        ),
        (ln(products[1] / products[0]), "Within a class the features are independent."),
        (
            shift + total("d", ln(_factors(case, k) / _factors(case, j))),
            "The logarithm of a product is a sum.",
        ),
        (
            shift + total("d", each("e_d", logs[:, k] - logs[:, j])),
            "So each feature adds its own evidence e.",
        ),
    )


def _estimates(case: Case) -> Iterator[Line]:
    classes = classes_to_write(case)
    yield from prior_estimates(case, classes[0])
    for c in classes:
        for d in _columns(case):
            yield from _column_estimates(case, d, c)


def _column_estimates(case: Case, d: int, c: int) -> Iterator[Line]:
    column, name = case.X[case.y == c, d], case.model.distributions_[d]
    index, n = rf"n \in {case.event(c)}", given(case.of("n", c), len(column))
    values, where = each(f"{case.letter}_{{n,{d + 1}}}", column), f"Feature {d + 1} in {case.names[c]}:"
    mean = ONE / n * total(index, values)
    if name == "gaussian":
        mu, variance = (
            _parameter(case, r"\mu", d, c, "mean"),
            _parameter(case, r"\sigma", d, c, "variance", "^2"),
        )
        yield Line(f"{where} its mean.", mu, mean)
        count = n - ONE if case.model.unbiased and len(column) > 1 else n
        spread, reason = ONE / count * total(index, (values - mu) ** TWO), f"{where} its variance."
        if (widening := (variance - spread).value.item()) > 1e-9 * variance.value.item():
            spread, reason = (
                spread + given(r"\varepsilon", widening),
                f"{where} its variance, widened from 0.",
            )
        yield Line(reason, variance, spread)
    elif name == "poisson":
        yield Line(
            f"{where} a Poisson rate is the mean count.", _parameter(case, r"\lambda", d, c, "rate"), mean
        )
    elif name == "exponential":
        rate = _parameter(case, r"\lambda", d, c, "rate")
        yield Line(f"{where} an exponential rate is 1 over the mean.", rate, n / total(index, values))
    elif name == "bernoulli":
        p = _parameter(case, r"\theta", d, c, "p")
        yield Line(
            f"{where} m rows have a 1, and α is added to both counts.", p, _smoothed(case, c, column, 2)
        )
    elif case.x[d] in case.model.categories_[d] and (formula := _likelihood(case, d, c)):
        yield Line(f"{where} {formula[1]}.", _factor(case, d, c), formula[0])
