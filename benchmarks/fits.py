"""The CPU time of our fits beside scikit-learn's, and of a perceptron that spends its whole budget."""

import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

import numpy as np
from sklearn import discriminant_analysis, linear_model, naive_bayes, neighbors, svm
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from classifiers import (
    GaussianClassifier,
    LogisticRegression,
    NaiveBayes,
    NearestNeighbours,
    Perceptron,
    SupportVectorMachine,
)
from classifiers.core.inputs import Floats, Indices

ROUNDS = 7
FITS_PER_ROUND = {300: 40, 1_000_000: 1}

# Each pair fits the same model: λ = 0.5 is scikit-learn's C = 1.
PAIRS: dict[str, tuple[Any, Any]] = {
    "LDA": (GaussianClassifier(), discriminant_analysis.LinearDiscriminantAnalysis()),
    "QDA": (GaussianClassifier(shared=False), discriminant_analysis.QuadraticDiscriminantAnalysis()),
    "Gaussian naive Bayes": (NaiveBayes(), naive_bayes.GaussianNB()),
    "L2 logistic": (LogisticRegression(strength=0.5), linear_model.LogisticRegression(C=1.0)),
}
# These take fewer rows. A fit of neighbours only stores them, so its time includes predicting them all.
INSTANCE_ROWS = {300: 10, 5_000: 1}
INSTANCE_PAIRS: dict[str, tuple[Any, Any]] = {
    "Linear SVM": (SupportVectorMachine(), svm.SVC(kernel="linear")),
    "RBF SVM": (SupportVectorMachine(kernel="rbf"), svm.SVC(gamma=1.0)),
    "5 neighbours, and predicting": (NearestNeighbours(), neighbors.KNeighborsClassifier()),
}


def overlapping_classes(n_rows: int) -> tuple[Floats, Indices]:
    """Two unit Gaussians in the plane with means ∓(1, 0), in random order."""
    random = np.random.RandomState(0)
    y = random.randint(2, size=n_rows)
    return random.standard_normal((n_rows, 2)) + np.outer(2 * y - 1, [1, 0]), y


def cpu_milliseconds(fits: list[Callable[[], object]], repeats: int) -> list[float]:
    """The median time of each fit. They take turns, so that a busy moment slows them all alike."""
    times: list[list[float]] = [[] for _ in fits]
    for _ in range(1 + ROUNDS):
        for fit, rounds in zip(fits, times, strict=True):
            start = time.process_time()
            for _ in range(repeats):
                fit()
            rounds.append(1000 * (time.process_time() - start) / repeats)
    return [median(rounds[1:]) for rounds in times]  # the first round only warms up


def run() -> str:
    lines = ["| Fit | Rows | Ours (ms) | scikit-learn (ms) | Times faster |", "|---|--:|--:|--:|--:|"]
    with threadpool_limits(1):  # idle BLAS threads spin, which would count as CPU time
        for n_rows, repeats in FITS_PER_ROUND.items():
            X, y = overlapping_classes(n_rows)
            for name, pair in PAIRS.items():
                ours, theirs = cpu_milliseconds([partial(model.fit, X, y) for model in pair], repeats)
                lines.append(f"| {name} | {n_rows:,} | {ours:.2f} | {theirs:.2f} | {theirs / ours:.1f} |")
            perceptron = Perceptron()
            (spent,) = cpu_milliseconds([partial(perceptron.fit, X, y)], 1)
            name = f"Perceptron, {perceptron.n_updates_:,} updates, not separable"
            lines.append(f"| {name} | {n_rows:,} | {spent:.2f} | | |")
        for n_rows, repeats in INSTANCE_ROWS.items():
            X, y = overlapping_classes(n_rows)
            for name, pair in INSTANCE_PAIRS.items():
                fits: list[Callable[[], object]] = [partial(_use, model, X, y) for model in pair]
                ours, theirs = cpu_milliseconds(fits, repeats)
                lines.append(f"| {name} | {n_rows:,} | {ours:.2f} | {theirs:.2f} | {theirs / ours:.1f} |")
    return "\n".join(lines)


def _use(model: Any, X: Floats, y: Indices) -> None:
    model.fit(X, y)
    if isinstance(model, NearestNeighbours | neighbors.KNeighborsClassifier):
        model.predict(X)


if __name__ == "__main__":
    print(run())
