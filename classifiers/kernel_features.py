"""The basis that a kernel leaves implicit: features φ with φ(x)ᵀφ(x′) = k(x, x′)."""

from itertools import combinations_with_replacement
from math import comb, factorial, prod

import numpy as np

from .bases import MOST_FEATURES, Basis
from .core.inputs import LARGEST_VALUE, FitError, Floats, check_choice, check_count, check_range


class KernelFeatures(Basis):
    """Every product of up to `degree` inputs, each with the weight that multiplying out the kernel gives it.

    "polynomial"  (γ xᵀx′ + 1)^degree exactly: 1, √2 x₁, √2 x₂, x₁², √2 x₁x₂, x₂² for degree 2 and γ = 1
    "rbf"         exp(−γ‖u‖²) exp(−γ‖u′‖²) exp(2γ uᵀu′), with the last factor's endless series cut at `degree`

    u = x − `origin_` is measured from the mean for "rbf", whose series is best there, and is x otherwise.
    Feature m is √`squared_weights_`[m] times the inputs to the `powers_`[m], and for "rbf" times exp(−γ‖u‖²).
    """

    def __init__(self, kernel: str = "polynomial", degree: int = 2, gamma: float = 1.0) -> None:
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma

    def _fit(self, X: Floats) -> None:
        check_choice("kernel", self.kernel, ("polynomial", "rbf"))
        check_count("The degree", self.degree, 1)
        check_range("The degree", self.degree, 1, 30)
        check_range("γ", self.gamma, 1e-10, 1e10)
        D = X.shape[1]
        if comb(D + self.degree, D) > MOST_FEATURES:
            raise FitError(f"That makes over {MOST_FEATURES:,} features. Lower the degree.")
        terms = [term for k in range(self.degree + 1) for term in combinations_with_replacement(range(D), k)]
        self.powers_ = [[term.count(d) for d in range(D)] for term in terms]
        self.squared_weights_ = np.array([self._squared_weight(powers) for powers in self.powers_])
        self.origin_ = X.mean(axis=0) if self.kernel == "rbf" else np.zeros(D)

    def _squared_weight(self, powers: list[int]) -> float:
        total, repeats = sum(powers), prod(map(factorial, powers))
        if self.kernel == "rbf":
            return float((2 * self.gamma) ** total / repeats)
        return float(self.gamma**total * factorial(self.degree) / factorial(self.degree - total) / repeats)

    def _transform(self, X: Floats) -> Floats:
        U = np.subtract(X.T, self.origin_[:, None], order="C")
        if self.kernel == "polynomial" and np.abs(U).max(initial=0.0) > LARGEST_VALUE ** (1 / self.degree):
            raise FitError("These powers are too large to compute with. Lower the degree, or standardise.")
        # Each input's powers, from the 0th. Starting from the bump keeps them small far from the origin.
        ladder = [np.exp(-self.gamma * U * U) if self.kernel == "rbf" else np.ones_like(U)]
        for _ in range(self.degree):
            ladder.append(ladder[-1] * U)
        features: Floats = np.sqrt(self.squared_weights_)[:, None] * np.ones(len(X))
        for feature, powers in zip(features, self.powers_, strict=True):
            for d, power in enumerate(powers):
                feature *= ladder[power][d]
        if self.kernel == "rbf":
            features[np.abs(features) < 1e-16] = 0.0  # nothing beside k(x, x) = 1
        return features.T

    def feature_names(self, input_names: list[str]) -> list[str]:
        if self.kernel == "rbf":
            return [rf"\phi_{{{m + 1}}}" for m in range(len(self.powers_))]
        return [
            _root(weight, " ".join(_power(name, k) for name, k in zip(input_names, powers, strict=True) if k))
            for weight, powers in zip(self.squared_weights_.tolist(), self.powers_, strict=True)
        ]


def _power(name: str, exponent: int) -> str:
    return name if exponent == 1 else f"{name}^{{{exponent}}}"


def _root(squared: float, product: str) -> str:
    if squared == 1:
        return product or "1"
    written = np.format_float_positional(squared, 6, unique=True, fractional=False, trim="-")
    return rf"\sqrt{{{written}}}\,{product}"
