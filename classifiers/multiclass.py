"""Two ways to classify many classes with a two-class model, and the regions each leaves ambiguous."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .core.base import Classifier, log_softmax
from .core.inputs import Floats, Indices, check_priors
from .core.wrapper import SoftWrapper
from .numerics.quadric import QuadricScores
from .numerics.scaling import restate


def _fit_two_sides(
    model: Classifier, X: NDArray[Any], labels: Indices, classes: NDArray[Any], rivals: list[int], own: int
) -> Classifier:
    """A copy of `model` fitted with class `own` as its class 1 and the `rivals` together as its class 0."""
    copy = model.clone()
    for path, priors in copy.get_params().items():
        # Priors are given for all C classes; each side gets those of its members.
        if path.rpartition("__")[2] == "priors" and priors is not None:
            given = check_priors(priors, np.ones(len(classes), dtype=np.intp))
            sides = np.array([given[rivals].sum(), given[own]])
            copy.set_params(**{path: sides / sides.sum()})
    return copy.fit(X, (labels == own).astype(np.intp))


def _gather_notes(estimators: list[Classifier], titles: list[str]) -> list[str]:
    """Each distinct note once, after the names of the fits that made it."""
    sources: dict[str, list[str]] = {}
    for estimator, title in zip(estimators, titles, strict=True):
        for note in estimator.notes_:
            sources.setdefault(note, []).append(title)
    return [f"{'; '.join(names)}: {note}" for note, names in sources.items()]


class OneVsRest(SoftWrapper):
    """One model per class, in `estimators_`. Class c claims x where its score f_c(x) > 0.

    The prediction is the class with the highest f_c. Probabilities, where the model has them, are the
    C separate probabilities σ(f_c) divided by their sum.
    """

    def __init__(self, model: Classifier) -> None:
        self.model = model

    def _read(self, X: ArrayLike) -> NDArray[Any]:
        return self.model._read(X)

    def _fit(self, X: NDArray[Any], labels: Indices) -> None:
        C = len(self.classes_)
        self.estimators_ = [
            _fit_two_sides(self.model, X, labels, self.classes_, [k for k in range(C) if k != c], c)
            for c in range(C)
        ]
        titles = [f"{label} (as class 1) against the rest" for label in self.classes_]
        self.notes_ = _gather_notes(self.estimators_, titles)

        parts = [each.quadrics_ for each in self.estimators_ if each.quadrics_ is not None]
        if len(parts) == C:
            centre, scale = parts[0].centre, parts[0].scale
            parts = [restate(part, centre, scale) for part in parts]
            flat = np.zeros((len(scale), len(scale)))
            A = np.array([flat if part.A is None else part.A[1] - part.A[0] for part in parts])
            b = np.array([part.b[1] - part.b[0] for part in parts])
            c = np.array([part.c[1] - part.c[0] for part in parts])
            self.quadrics_ = QuadricScores(centre, scale, A if A.any() else None, b, c)

    def _scores(self, X: NDArray[Any]) -> Floats:
        return np.column_stack([estimator.decision_function(X) for estimator in self.estimators_])

    def _log_posterior(self, X: NDArray[Any]) -> Floats:
        return log_softmax(-np.logaddexp(0.0, -self._scores(X)))

    def claims(self, X: ArrayLike) -> NDArray[np.bool_]:
        """Whether each class's own model claims each point (n, C)."""
        return self.class_scores(X) > 0

    def ambiguous(self, X: ArrayLike) -> NDArray[np.bool_]:
        """Whether each point (n,) is claimed by no class or by several."""
        return np.asarray(self.claims(X).sum(axis=1) != 1)


class OneVsOne(Classifier):
    """One model per pair of classes, each with one vote. The class scores are the votes.

    `estimators_[k]` decides between the classes at positions `pairs_[k]` = (i, j), with j as its class 1.
    """

    def __init__(self, model: Classifier) -> None:
        self.model = model

    def _read(self, X: ArrayLike) -> NDArray[Any]:
        return self.model._read(X)

    def _fit(self, X: NDArray[Any], labels: Indices) -> None:
        self.pairs_ = list(combinations(range(len(self.classes_)), 2))
        self.estimators_: list[Classifier] = []
        for i, j in self.pairs_:
            rows = (labels == i) | (labels == j)
            self.estimators_.append(_fit_two_sides(self.model, X[rows], labels[rows], self.classes_, [i], j))
        titles = [f"{self.classes_[j]} (as class 1) against {self.classes_[i]}" for i, j in self.pairs_]
        self.notes_ = _gather_notes(self.estimators_, titles)

    def _scores(self, X: NDArray[Any]) -> Floats:
        votes = np.zeros((len(self.classes_), len(X)))
        for (i, j), estimator in zip(self.pairs_, self.estimators_, strict=True):
            second_wins = estimator.decision_function(X) > 0
            votes[j] += second_wins
            votes[i] += ~second_wins
        return votes.T

    def votes(self, X: ArrayLike) -> Indices:
        """How many of its C − 1 contests each class wins (n, C)."""
        return self.class_scores(X).astype(np.intp)

    def ambiguous(self, X: ArrayLike) -> NDArray[np.bool_]:
        """Whether several classes share the most votes at each point (n,)."""
        votes = self.votes(X)
        return np.asarray((votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1)
