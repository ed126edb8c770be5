"""The catalogue of classifiers: the settings of each, and how they become an estimator."""

from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

import classifiers
from classifiers import Classifier
from classifiers.bases import Products

from .settings import Knob, Settings
from .sources import ClassId, with_share

BASES = {
    "none": "None",
    "polar": "Polar",
    "products": "Products",
    "polynomial": "Polynomial",
    "bumps": "Gaussian bumps",
}
RULES = {"argmax": "Largest score", "rest": "One versus rest", "pairs": "One versus one"}
Unbiased = Annotated[bool, Knob("Unbiased Σ", "Divide by N − C or n − 1, as R does, instead of N.")]


class Model(Settings):
    """What every classifier can be given: a basis, and a rule for more than two classes."""

    kind: str
    basis: Annotated[str, Knob("Basis", "The features φ(x) that the model sees.", options=BASES)] = "none"
    degree: Annotated[int, Knob("Degree", low=1, high=8, step=1)] = 2
    bumps: Annotated[int, Knob("Bumps", low=2, high=25, step=1)] = 6
    bump_width: Annotated[float, Knob("Bump width", low=0.2, high=3, step=0.05)] = 1.0
    rule: Annotated[str, Knob("Rule for many classes", options=RULES)] = "argmax"

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def is_plain(self) -> bool:
        return self.basis == "none" and self.rule == "argmax"

    def controls(self) -> tuple[str, ...]:
        """The settings of this kind of model that apply as it now stands."""
        return ()

    def bare(self, shares: NDArray[np.float64]) -> Classifier:
        """The unfitted estimator without basis or rule. `shares` are the classes' training shares."""
        raise NotImplementedError

    def build(self, shares: NDArray[np.float64]) -> Classifier:
        """The whole unfitted estimator."""
        if self.rule == "argmax" or len(shares) < 3:
            model = self.bare(shares)
        else:
            # Priors set for C classes mean nothing to the two-class models inside.
            binary = (self.replaced(prior=None) if isinstance(self, WithPrior) else self).bare(shares)
            model = classifiers.OneVsRest(binary) if self.rule == "rest" else classifiers.OneVsOne(binary)
        return model if self.basis == "none" else classifiers.WithBasis(self.features(), model)

    def features(self) -> Any:
        if self.basis == "polar":
            return classifiers.Polar()
        if self.basis == "products":
            return Products()
        if self.basis == "polynomial":
            return classifiers.Polynomial(degree=self.degree)
        return classifiers.GaussianBumps(count=self.bumps, width=self.bump_width)

    def basis_controls(self) -> tuple[str, ...]:
        return {"polynomial": ("degree",), "bumps": ("bumps", "bump_width")}.get(self.basis, ())


class WithPrior(Model):
    prior: Annotated[float | None, Knob("Prior", "How likely the class is beforehand.", 0.01, 0.99, 0.01)] = (
        None
    )
    prior_class: ClassId | None = None  # the last class unless given

    def class_with_prior(self, classes: int) -> int:
        return classes - 1 if self.prior_class is None else min(self.prior_class, classes - 1)

    def priors(self, shares: NDArray[np.float64]) -> Any:
        """The priors that override `shares`, or None."""
        if self.prior is None:
            return None
        return with_share(tuple(shares.tolist()), self.class_with_prior(len(shares)), self.prior)


class Perceptron(Model):
    kind: Literal["perceptron"] = "perceptron"
    max_updates: Annotated[
        int,
        Knob("Budget of updates", options={n: f"{n:,}" for n in (100, 1_000, 10_000, 100_000)}),
    ] = 1_000
    pocket: Annotated[bool, Knob("Pocket", "Keep the weights that made the fewest mistakes.")] = False

    @property
    def title(self) -> str:
        return "Perceptron"

    def controls(self) -> tuple[str, ...]:
        return ("max_updates", "pocket")

    def bare(self, shares: NDArray[np.float64]) -> Classifier:
        return classifiers.Perceptron(max_updates=self.max_updates, pocket=self.pocket)


class LeastSquares(Model):
    kind: Literal["least-squares"] = "least-squares"

    @property
    def title(self) -> str:
        return "Least squares"

    def bare(self, shares: NDArray[np.float64]) -> Classifier:
        return classifiers.LeastSquares()


class Gaussian(WithPrior):
    kind: Literal["gaussian"] = "gaussian"
    shared: Annotated[bool, Knob("Covariance", options={True: "Shared", False: "Per class"})] = True
    covariance: Annotated[
        Literal["spherical", "diagonal", "full"],
        Knob("Form of Σ", options={"spherical": "Spherical", "diagonal": "Diagonal", "full": "Full"}),
    ] = "full"
    unbiased: Unbiased = False
    shrinkage: Annotated[float, Knob("Shrinkage", "Pulls Σ towards its diagonal.", 0, 1, 0.01)] = 0.0
    # Takes μ, Σ and π as the Gaussian sampler has them. Other data has no such truth, and is fitted.
    given: Annotated[bool, Knob("Parameters", options={True: "Given", False: "Fitted"})] = False

    @property
    def title(self) -> str:
        name = "LDA" if self.shared else "QDA"
        return name if self.covariance == "full" else f"{name}, {self.covariance} Σ"

    def controls(self) -> tuple[str, ...]:
        return ("shared", "covariance", "unbiased", "shrinkage")

    def bare(self, shares: NDArray[np.float64]) -> Classifier:
        return classifiers.GaussianClassifier(
            self.covariance, self.shared, self.priors(shares), self.unbiased, self.shrinkage
        )


class NaiveBayes(WithPrior):
    kind: Literal["naive-bayes"] = "naive-bayes"
    alpha: Annotated[float, Knob("Smoothing α", "Added to each count of a text column.", 0, 10, 0.1)] = 1.0
    unbiased: Unbiased = False

    @property
    def title(self) -> str:
        return "Naive Bayes"

    def controls(self) -> tuple[str, ...]:
        return ("alpha", "unbiased")

    def bare(self, shares: NDArray[np.float64]) -> classifiers.NaiveBayes:
        return classifiers.NaiveBayes(alpha=self.alpha, unbiased=self.unbiased, priors=self.priors(shares))


class Logistic(Model):
    kind: Literal["logistic"] = "logistic"
    penalty: Annotated[Literal["l2", "l1"], Knob("Penalty", options={"l2": "L2", "l1": "L1"})] = "l2"
    strength: Annotated[float, Knob("Penalty λ", "Zero is no penalty.", 0, 1000, log_from=1e-4)] = 0.0
    bias: Annotated[bool, Knob("Bias w₀", "Without it the boundary passes through the origin.")] = True

    @property
    def title(self) -> str:
        return "Logistic regression"

    def controls(self) -> tuple[str, ...]:
        return ("penalty", "bias")

    def bare(self, shares: NDArray[np.float64]) -> Classifier:
        return classifiers.LogisticRegression(self.penalty, self.strength, fit_intercept=self.bias)


class Fisher(Model):
    kind: Literal["fisher"] = "fisher"

    @property
    def title(self) -> str:
        return "Fisher's discriminant"

    def bare(self, shares: NDArray[np.float64]) -> Classifier:
        return classifiers.FisherDiscriminant()


AnyModel = Annotated[
    Perceptron | LeastSquares | Gaussian | NaiveBayes | Logistic | Fisher, Field(discriminator="kind")
]

CATALOGUE: dict[str, AnyModel] = {
    model.title: model
    for model in (
        Perceptron(),
        LeastSquares(),
        Gaussian(),
        Gaussian(shared=False),
        NaiveBayes(),
        Logistic(),
        Fisher(),
    )
}


def catalogue_name(model: Model) -> str:
    """The catalogue entry that `model` is a variation of."""
    return model.replaced(covariance="full").title if isinstance(model, Gaussian) else model.title
