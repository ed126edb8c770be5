"""Fisher's criterion, and why its best direction solves an eigenproblem."""

from collections.abc import Iterator

import numpy as np

from .case import Case, Derivation, Line, chain, definition
from .scores import linear_scores
from .terms import ONE, TWO, Term, each, given, root, total


def fisher_working(case: Case) -> list[Derivation]:
    return [
        Derivation("criterion", "The criterion J", lambda: _criterion(case)),
        Derivation("eigenproblem", "∂J/∂w = 0 to the eigenproblem", lambda: _eigenproblem(case)),
        linear_scores(case, is_probabilistic=True),
    ]


def _parts(case: Case) -> tuple[Term, Term, Term, Term]:
    """The best direction w, S_B, S_W and J there."""
    model = case.model
    return (
        given("w", model.directions_[0]),
        given("S_B", model.between_),
        given("S_W", model.invertible_within_),
        given("J", model.eigenvalues_[0]),
    )


def _mean_gap(case: Case) -> Term:
    first, second = (given(case.of(r"\mu", c), case.model.means_[c]) for c in (0, 1))
    return (second - first).whole


def _criterion(case: Case) -> Iterator[Line]:
    model, (w, between, within, J) = case.model, _parts(case)
    gaps = each(rf"({case.letter}_n - \mu_{{y_n}})", case.X - model.means_[case.y])
    scatter, spread = total("n", gaps * gaps.T), total("n", (w.T * gaps).whole ** TWO)
    reason = "The scatter within the classes, each about its own mean."
    if (widening := model.invertible_within_ - model.within_).any():
        E, reason = given("E", widening), f"{reason} It has no inverse, so the model widens it by E."
        scatter, spread = scatter + E, spread + (w.T * E * w).whole
    yield Line(reason, within, scatter)
    if case.classes == 2:
        gap = _mean_gap(case)
        outer, apart = gap * gap.T, (w.T * gap).whole ** TWO
    else:
        gap, counts = (
            each(r"(\mu_c - \mu)", model.means_ - case.X.mean(axis=0)),
            each("n_c", np.bincount(case.y)),
        )
        outer, apart = total("c", counts * gap * gap.T), total("c", counts * (w.T * gap).whole ** TWO)
    yield Line("The scatter between the classes' means.", between, outer)
    yield from chain(
        J,
        (apart / spread, "Along the best w: how far the means lie apart, over how far the points spread."),
        (w.T * between * w / (w.T * within * w), "Each square is wᵀvvᵀw, so w comes out of the sums."),
    )


def _eigenproblem(case: Case) -> Iterator[Line]:
    w, between, within, J = _parts(case)
    above, below = (w.T * between * w).whole, (w.T * within * w).whole
    yield from chain(
        given(r"\frac{\partial J}{\partial w}", np.zeros(len(case.x))),
        (
            TWO / below**TWO * (below * between * w - above * within * w),
            "The quotient rule, where wᵀSw has the slope 2Sw. At the best w the slope of J is 0.",
        ),
        (
            TWO / below * (between * w - J * within * w),
            "Take out wᵀS_W w. The ratio that is left is J itself.",
        ),
    )
    pulled, eigenvalue = between * w, J.called(r"\lambda")
    yield Line(
        "So the bracket is 0: an eigenproblem, whose eigenvalue λ is J.",
        pulled.whole,
        eigenvalue * within * w,
    )
    yield Line(
        "The best w is the eigenvector of this matrix with the largest eigenvalue.",
        (eigenvalue * w).whole,
        (within.inverse * between).whole * w,
    )
    if case.classes == 2 and J.value.item() > 0:
        v = within.inverse * _mean_gap(case)
        yield definition("v", v, "With two classes S_B w always points along the gap between the means.")
        v = v.called("v")
        yield Line("So w is this vector, scaled to length 1.", w, ONE / root(v.T * v) * v)
