"""The six forms of Σ, shared or per class by spherical, diagonal or full, and what each costs in errors."""

from classifiers import GaussianClassifier, boundary_shape
from explorer.evaluation.budget import progress
from explorer.evaluation.data import Data
from explorer.evaluation.evaluation import Evaluation
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.true_errors import error_under, least_error
from explorer.picture.formulas import class_symbol, counted, matrix, percent, with_precision
from explorer.picture.picture import Formula, Picture, Table
from explorer.scene.models import Gaussian

from ..ellipses import class_contours
from .gaussian_view import gaussian_notes, gaussian_panel, truth_layers

NAMES = {
    ("spherical", True): "the nearest-mean rule, shifted by the priors",
    ("diagonal", True): "diagonal LDA",
    ("full", True): "LDA",
    ("spherical", False): "one sphere a class",
    ("diagonal", False): "Gaussian naive Bayes, which sees no correlation",
    ("full", False): "QDA",
}
SHARING = {True: "shared", False: "per class"}


def forms_picture(evaluation: Evaluation) -> Picture:
    data = evaluation.data
    spec, truth = evaluation.scene.model_as(Gaussian), data.pure_truth
    fitted = evaluation.fit()
    kind = "True error" if truth else "Test error" if len(data.test) else "Training error"
    rates = {
        (form, shared): _error(data, evaluation.fit(spec.replaced(covariance=form, shared=shared)), truth)
        for form, shared in progress(list(NAMES), "Fitting the six forms")
    }
    chosen = (spec.covariance, spec.shared)
    headline = {kind: rates[chosen]}
    layers = class_contours(fitted.gaussians)
    if truth is not None:
        headline["Bayes error"] = with_precision(least_error(data, truth))
        if len(set(headline.values())) > 1:
            layers += truth_layers(evaluation.plot, truth)
    rows = [
        [
            form.capitalize(),
            *(("► " if chosen == (form, shared) else "") + rates[form, shared] for shared in SHARING),
        ]
        for form in dict.fromkeys(form for form, _ in NAMES)
    ]
    shrunk = ", with Σ shrunk towards its diagonal" if spec.shrinkage and spec.covariance == "full" else ""
    numbers = counted(_free_numbers(spec, data.dimensions, data.n_classes), "number")
    return Picture(
        [gaussian_panel(evaluation.plot, fitted, layers)],
        headline,
        f"A {spec.covariance} Σ, {SHARING[spec.shared]}, takes {numbers}. This is {NAMES[chosen]}{shrunk}.",
        _covariances(evaluation, fitted),
        [Table(f"{kind} of each form", ["", "Shared", "Per class"], rows)],
        notes=gaussian_notes(data, fitted),
        models=[fitted],
        facts={
            "error": rates[chosen],
            "lda_error": rates["full", True],
            "qda_error": rates["full", False],
            "naive_error": rates["diagonal", False],
            "shape": boundary_shape(fitted.rule),
        },
    )


def _error(data: Data, fitted: Fitted, truth: GaussianClassifier | None) -> str:
    if truth is None:
        return percent(fitted.train_error if fitted.test_error is None else fitted.test_error)
    return with_precision(error_under(data, fitted, truth))


def _free_numbers(spec: Gaussian, dimensions: int, classes: int) -> int:
    each = {"spherical": 1, "diagonal": dimensions, "full": dimensions * (dimensions + 1) // 2}
    return each[spec.covariance] * (1 if spec.shared else classes)


def _covariances(evaluation: Evaluation, fitted: Fitted) -> list[Formula]:
    sigmas = fitted.gaussians.covariances_
    if evaluation.scene.model_as(Gaussian).shared:
        return [Formula(rf"\Sigma = {matrix(sigmas[0])}")]
    sample, shown = fitted.sample, sigmas[: 3 if evaluation.data.dimensions < 3 else 2]
    return [
        Formula(class_symbol(sample, k, r"\Sigma") + f" = {matrix(sigma)}") for k, sigma in enumerate(shown)
    ]
