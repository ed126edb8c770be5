"""The six forms of Σ, shared or per class by spherical, diagonal or full, and what each costs in errors."""

from classifiers import GaussianClassifier, boundary_shape
from classifiers.analysis.bayes_error import bayes_error, true_error
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.work import Work
from explorer.picture.formulas import counted, matrix, percent, with_precision
from explorer.picture.picture import Formula, Picture, Table
from explorer.scene.models import Gaussian

from ..ellipses import class_contours
from .gaussian_view import gaussian_panel, model_notes, spec_of, truth_layers

NAMES = {
    ("spherical", True): "the nearest-mean rule, shifted by the priors",
    ("diagonal", True): "diagonal LDA",
    ("full", True): "LDA",
    ("spherical", False): "one sphere a class",
    ("diagonal", False): "Gaussian naive Bayes, which sees no correlation",
    ("full", False): "QDA",
}
SHARING = {True: "shared", False: "per class"}


def forms_picture(work: Work) -> Picture:
    spec, truth = spec_of(work), work.whole_truth
    fitted = work.fit()
    kind = "True error" if truth else "Test error" if len(work.test) else "Training error"
    rates = {
        (form, shared): _error(work, work.fit(spec.replaced(covariance=form, shared=shared)), truth)
        for form, shared in work.progress(list(NAMES), "Fitting the six forms")
    }
    chosen = (spec.covariance, spec.shared)
    headline = {kind: rates[chosen]}
    layers = class_contours(fitted.model)
    if truth is not None:
        headline["Bayes error"] = with_precision(work.cached("bayes error", lambda: bayes_error(truth)))
        if len(set(headline.values())) > 1:
            layers += truth_layers(work, truth)
    rows = [
        [form.capitalize(), *("► " * (chosen == (form, shared)) + rates[form, shared] for shared in SHARING)]
        for form in dict.fromkeys(form for form, _ in NAMES)
    ]
    numbers = counted(_free_numbers(spec, work.dimensions, work.n_classes), "number")
    return Picture(
        [gaussian_panel(work, fitted, layers)],
        headline,
        f"A {spec.covariance} Σ, {SHARING[spec.shared]}, takes {numbers}. This is {NAMES[chosen]}.",
        _covariances(work, fitted),
        [Table(f"{kind} of each form", ["", "Shared", "Per class"], rows)],
        notes=model_notes(work, fitted),
        fitted=fitted,
        facts={
            "error": rates[chosen],
            "lda_error": rates["full", True],
            "qda_error": rates["full", False],
            "naive_error": rates["diagonal", False],
            "shape": boundary_shape(fitted.rule),
        },
    )


def _error(work: Work, fitted: Fitted, truth: GaussianClassifier | None) -> str:
    if truth is None:
        return percent(fitted.train_error if fitted.test_error is None else fitted.test_error)
    key = ("true error", fitted.spec, work.scene.decision)
    return with_precision(work.cached(key, lambda: true_error(fitted.rule, truth)))


def _free_numbers(spec: Gaussian, dimensions: int, classes: int) -> int:
    each = {"spherical": 1, "diagonal": dimensions, "full": dimensions * (dimensions + 1) // 2}
    return each[spec.covariance] * (1 if spec.shared else classes)


def _covariances(work: Work, fitted: Fitted) -> list[Formula]:
    sigmas = fitted.model.covariances_
    if spec_of(work).shared:
        return [Formula(rf"\Sigma = {matrix(sigmas[0])}")]
    shown = zip(work.sample.styles[: 3 if work.dimensions < 3 else 2], sigmas, strict=False)
    return [Formula(rf"\Sigma_{{{style}}} = {matrix(sigma)}") for style, sigma in shown]
