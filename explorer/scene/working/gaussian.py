"""One Gaussian a class: its densities, the shape of its boundary, and its estimates."""

from collections.abc import Iterator

import numpy as np

from .bayes import bayes_rule, density, generative_measures, joint, level, prior, prior_estimates
from .case import Case, Derivation, Line, Measures, chain, definition
from .scores import classes_to_write, lead, score
from .terms import HALF, ONE, TWO_PI, Floats, Term, each, exp, function, given, ln, root, total


def mahalanobis_distances(case: Case) -> Floats:
    """From the query to each class's mean, shape (C,)."""
    sigmas = case.model.covariances_
    spreads = np.sqrt(
        sigmas.diagonal(axis1=1, axis2=2)
    )  # solved in these units, so that the data's cost no digits
    gaps = ((case.x - case.model.means_) / spreads)[:, :, None]
    solved = np.linalg.solve(sigmas / spreads[:, :, None] / spreads[:, None], gaps)
    return np.asarray(np.sqrt(np.maximum((gaps * solved).sum(axis=(1, 2)), 0)))


def gaussian_measures(case: Case) -> Measures:
    measures: Measures = {"Mahalanobis distance": mahalanobis_distances(case)}
    measures |= generative_measures(case, _log_densities(case))
    if _is_shared(case):  # ln π + μᵀΣ⁻¹x − ½ μᵀΣ⁻¹μ: the score without the terms that all classes share
        means = case.model.means_
        w = np.linalg.solve(case.model.covariances_[0], means.T).T
        measures["Linear score"] = np.log(case.model.priors_) + (w * (case.x - means / 2)).sum(axis=1)
    return measures


def gaussian_working(case: Case) -> list[Derivation]:
    boundary = "Quadratic terms cancel" if _is_shared(case) else "Quadratic terms stay"
    derivations = [
        bayes_rule(case, _log_densities(case)),
        Derivation("densities", "Densities and scores", lambda: _densities(case)),
        Derivation("boundary", boundary, lambda: _log_odds(case)),
    ]
    if case.is_learnt:
        derivations.append(Derivation("estimates", "Estimates of π, μ and Σ", lambda: _estimates(case)))
    return derivations


def _log_densities(case: Case) -> Floats:
    return np.asarray(case.model.log_densities(case.x[None])[0])


def _is_shared(case: Case) -> bool:
    return bool(case.model.shared)


def _mean(case: Case, c: int) -> Term:
    return given(case.of(r"\mu", c), case.model.means_[c])


def _sigma_symbol(case: Case, c: int) -> str:
    return r"\Sigma" if _is_shared(case) else case.of(r"\Sigma", c)


def _sigma(case: Case, c: int) -> Term:
    return given(_sigma_symbol(case, c), case.model.covariances_[c])


def _determinant(case: Case, c: int) -> Term:
    return given(rf"\lvert {_sigma_symbol(case, c)} \rvert", np.linalg.det(case.model.covariances_[c]))


def _squared_distance(case: Case, c: int) -> Term:
    gap = (case.point - _mean(case, c)).whole
    return gap.T * _sigma(case, c).inverse * gap


def _densities(case: Case) -> Iterator[Line]:
    distances, logs, D = mahalanobis_distances(case), _log_densities(case), given("D", len(case.x))
    for c in classes_to_write(case):
        name, squared = case.names[c], given(case.of(r"\Delta", c) + "^2", distances[c] ** 2)
        yield Line(f"The squared Mahalanobis distance to {name}.", squared, _squared_distance(case, c))
        yield Line(
            "Its Gaussian density, in D dimensions.",
            density(case, c, logs),
            exp(-(HALF * squared)) / root(TWO_PI**D * _determinant(case, c)),
        )
        yield Line(
            "Its score is ln(density × prior), less the term in 2π that all classes share.",
            score(case, c),
            ln(prior(case, c)) - HALF * ln(_determinant(case, c)) - HALF * squared,
        )


def _log_odds(case: Case) -> Iterator[Line]:
    (j, k), x, logs = case.rivals, case.point, _log_densities(case)
    mu_j, mu_k, inverse_j, inverse_k = (
        _mean(case, j),
        _mean(case, k),
        _sigma(case, j).inverse,
        _sigma(case, k).inverse,
    )
    shift = ln(prior(case, k) / prior(case, j))
    if _is_shared(case):
        normalisers = "The normalising constants are equal, and cancel."
    else:
        shift = shift - HALF * ln(_determinant(case, k) / _determinant(case, j))
        normalisers = "Of the normalising constants, the determinants remain."
    squares = -(HALF * (x.T * inverse_k * x)) + HALF * (x.T * inverse_j * x)
    crossed = squares + mu_k.T * inverse_k * x - mu_j.T * inverse_j * x
    own, other = HALF * (mu_k.T * inverse_k * mu_k), HALF * (mu_j.T * inverse_j * mu_j)
    a = lead(case)
    yield from chain(
        a,
        (
            ln(joint(case, k, logs) / joint(case, j, logs)),
            f"The log-odds of {case.names[k]} against {case.names[j]}. It is 0 on their boundary.",
        ),
        (
            shift - HALF * _squared_distance(case, k) + HALF * _squared_distance(case, j),
            f"Put in the Gaussians. {normalisers}",
        ),
        (
            crossed - own + other + shift,
            "Multiply out. Σ⁻¹ is symmetric, so each class's two cross terms are equal.",
        ),
    )
    bias = shift - own + other
    if _is_shared(case):
        difference = (mu_k - mu_j).whole
        w, quadratic = inverse_k * difference, None
        gathered = difference.T * inverse_k * x
        reason = "Both classes have the same Σ, so the two quadratic terms cancel."
    else:
        w, quadratic = inverse_k * mu_k - inverse_j * mu_j, HALF * (inverse_j - inverse_k)
        gathered = HALF * (x.T * (inverse_j - inverse_k).whole * x) + w.T * x
        reason = "Gather the powers. The quadratic term is left with the difference of the two Σ⁻¹."
    yield Line(reason, None, gathered - own + other + shift)
    linear = w.called("w").T * x
    if quadratic is None:
        yield Line("What is left is linear, so the boundary is flat.", None, linear + bias.called("w_0"))
    else:
        shape = (
            "so the boundary is a quadric"
            if quadratic.value.any()
            else "but W is 0, since the two Σ are equal"
        )
        yield Line(
            f"This has degree 2, {shape}.",
            None,
            x.T * quadratic.called("W") * x + linear + bias.called("w_0"),
        )
        yield definition("W", quadratic, "The quadratic part.")
    yield definition("w", w, "The linear part.")
    yield definition("w_0", bias, "The constant part. The priors enter only here.")


def _estimates(case: Case) -> Iterator[Line]:
    first, *others = classes_to_write(case)
    yield from prior_estimates(case, first)
    mu, (index, points, n) = _mean(case, first), _members(case, first)
    yield Line(
        "ℓ holds μ as −½ of the sum of squared Mahalanobis distances. Set its slope to 0.",
        level(case.of(r"\mu", first), case.x),
        _sigma(case, first).inverse * total(index, (points - mu).whole),
    )
    yield Line(
        "Multiply by Σ and solve: μ is the mean of the class's points.", mu, ONE / n * total(index, points)
    )
    for c in others:
        index, points, n = _members(case, c)
        yield Line(f"Likewise for {case.names[c]}.", _mean(case, c), ONE / n * total(index, points))
    if _is_shared(case):
        gaps = each(rf"({case.letter}_n - \mu_{{y_n}})", case.X - case.model.means_[case.y])
        N = given("N", len(case.X))
        yield from _covariance(case, first, total("n", gaps * gaps.T), N, N - given("C", case.classes))
        return
    for c in (first, *others):
        index, points, n = _members(case, c)
        gaps = (points - _mean(case, c)).whole
        yield from _covariance(case, c, total(index, gaps * gaps.T), n, n - ONE)


def _members(case: Case, c: int) -> tuple[str, Term, Term]:
    """What a sum over the class runs over, its points, and their number."""
    points = case.X[case.y == c]
    return rf"n \in {case.event(c)}", each(f"{case.letter}_n", points), given(case.of("n", c), len(points))


def _covariance(case: Case, c: int, summed: Term, count: Term, fewer: Term) -> Iterator[Line]:
    """From the scatter about the means to the Σ that the model uses for class `c`."""
    model, whose = case.model, "all classes, each about its own mean" if _is_shared(case) else case.names[c]
    name = "S" if _is_shared(case) else case.of("S", c)
    yield definition(name, summed, f"The scatter of {whose}.")
    scatter, symbol = summed.called(name), _sigma_symbol(case, c)
    estimate = ONE / count * scatter
    yield Line(
        "The slope of ℓ in Σ⁻¹ is 0 at the peak.",
        level(f"{symbol}^{{-1}}", model.covariances_[c]),
        HALF * (count * estimate.called(rf"\hat{symbol}") - scatter),
    )
    steps = [(estimate, "Solve: the scatter, over the number of points.")]
    if model.unbiased and fewer.value.item() > 0:
        steps.append((ONE / fewer * scatter, "“Unbiased Σ” counts one point fewer for each mean."))
    estimate, D = steps[-1][0].called(rf"\hat{symbol}"), len(case.x)
    diagonal = function(r"\operatorname{diag}", lambda S: S * np.eye(D), estimate)
    used = None
    if model.covariance == "spherical":
        trace = function(r"\operatorname{tr}", lambda S: np.full((1, 1), S.trace()), estimate)
        used = trace / given("D", D) * given("I", np.eye(D)), "A spherical Σ has the mean of the variances."
    elif model.covariance == "diagonal":
        used = diagonal, "A diagonal Σ keeps only the variances."
    elif model.shrinkage:
        s = given("s", model.shrinkage)
        used = (ONE - s) * estimate + s * diagonal, "Shrinkage pulls Σ towards its diagonal."
    yield from (definition(rf"\hat{symbol}", right, reason) for right, reason in steps)
    last = used[0] if used else estimate
    widening = model.covariances_[c] - last.value
    if np.abs(widening).max() > 1e-12 * np.abs(last.value).max():
        reason = f"{used[1]} " if used else ""
        used = (
            last + given("E", widening),
            reason + "This matrix has no inverse, so the model widens it by E.",
        )
    if used:
        yield Line(used[1], _sigma(case, c), used[0])
