"""Bayes' rule, for any model with a density and a prior for each class."""

from collections.abc import Iterator

import numpy as np

from .case import Case, Derivation, Line, Measures, chain, definition
from .scores import lead, posterior, softmax_steps
from .terms import ONE, Floats, Term, each, exp, given, ln, sigmoid, total


def prior(case: Case, c: int) -> Term:
    return given(case.of(r"\pi", c), case.model.priors_[c])


def density(case: Case, c: int, log_densities: Floats) -> Term:
    return given(rf"p({case.letter} \mid {case.event(c)})", np.exp(log_densities[c]))


def joint(case: Case, c: int, log_densities: Floats) -> Term:
    return density(case, c, log_densities) * prior(case, c)


def generative_measures(case: Case, log_densities: Floats) -> Measures:
    priors = case.model.priors_
    odds: Measures = {"Log-odds": lead(case).value.item()} if case.classes == 2 else {}
    densities = np.exp(log_densities)
    return odds | {
        "Density": densities,
        "Prior": priors,
        "Density × prior": densities * priors,
        "Score": case.scores,
    }


def bayes_rule(case: Case, log_densities: Floats) -> Derivation:
    """`log_densities` (C,) are ln p(x | c) at the query."""
    if case.classes == 2:
        return Derivation("posterior", "Bayes' rule to sigmoid", lambda: _to_sigmoid(case, log_densities))
    return Derivation("posterior", "Bayes' rule to softmax", lambda: _to_softmax(case, log_densities))


def _to_sigmoid(case: Case, log_densities: Floats) -> Iterator[Line]:
    other, own = (joint(case, c, log_densities) for c in (0, 1))
    a = lead(case)
    yield from chain(
        posterior(case, 1),
        (own / (own + other), "Bayes' rule: density × prior, over its sum for both classes."),
        (ONE / (ONE + other / own), "Divide above and below by the numerator."),
        (ONE / (ONE + exp(-ln(own / other))), "Any positive ratio is the exponential of its logarithm."),
        (ONE / (ONE + exp(-a)), "Call that logarithm a, the log-odds."),
        (sigmoid(a), "This function is the sigmoid. Nothing was assumed about the densities."),
    )
    evidence = ln(density(case, 1, log_densities) / density(case, 0, log_densities))
    yield Line(
        "The log-odds is the evidence of the point, plus a shift from the priors.",
        a,
        evidence + ln(prior(case, 1) / prior(case, 0)),
    )


def _to_softmax(case: Case, log_densities: Floats) -> Iterator[Line]:
    c, priors = case.winner, case.model.priors_
    every = each(rf"p({case.letter} \mid \mathcal{{C}}_k)", np.exp(log_densities)) * each(r"\pi_k", priors)
    own = joint(case, c, log_densities)
    yield Line(
        f"Bayes' rule for {case.names[c]}, the likeliest here: density × prior, over its sum.",
        posterior(case, c),
        own / total("k", every),
    )
    yield definition(case.of("a", c), ln(own), "Call the logarithm of each class's density × prior its a.")
    yield from chain(posterior(case, c), *softmax_steps(case, log_densities + np.log(priors), "a"))


def prior_estimates(case: Case, c: int) -> Iterator[Line]:
    """The maximum-likelihood prior of class `c`, whether or not the model was told to use another."""
    counts = np.bincount(case.y, minlength=case.classes)
    n, N = given(case.of("n", c), counts[c]), given("N", counts.sum())
    share = given(case.of(r"\hat\pi", c), counts[c] / counts.sum())
    slope = level(case.of(r"\pi", c), 0)
    yield Line(
        "The log-likelihood ℓ holds π as n ln π + (N − n) ln(1 − π). At its peak the slope is 0.",
        slope,
        n / share - (N - n) / (ONE - share),
    )
    reason = f"Solve: the prior of {case.names[c]} is its share of the training points."
    if not np.isclose(case.model.priors_[c], share.value.item()):
        reason += " The picture uses the prior that you set in its place."
    yield Line(reason, share, n / N)


def level(parameter: str, like: Floats | float) -> Term:
    """The slope of the log-likelihood at its peak: zeros, in the shape of the parameter."""
    return given(rf"\frac{{\partial \ell}}{{\partial {parameter}}}", np.zeros_like(like))
