"""Least squares: from the squared error to the normal equations."""

from collections.abc import Iterator

import numpy as np

from .case import Case, Derivation, Line, chain, definition
from .scores import TILDE, linear_scores, rows_with_one
from .terms import HALF, TWO, each, given, total


def least_squares_working(case: Case) -> list[Derivation]:
    derivations = [linear_scores(case)]
    if case.is_learnt:
        derivations.append(Derivation("normal-equations", "The normal equations", lambda: _solved(case)))
    return derivations


def _solved(case: Case) -> Iterator[Line]:
    if case.classes == 2:
        row, targets, meaning = 0, 2 * case.y - 1, f"+1 for {case.names[1]} and else −1"
    else:
        row, targets, meaning = (
            case.winner,
            case.y == case.winner,
            f"1 for {case.names[case.winner]} and else 0",
        )
    rows, weights = rows_with_one(case), np.array([case.model.intercept_[row], *case.model.coef_[row]])
    w, x, t = given(r"\tilde{w}", weights), each(rf"\tilde{{{case.letter}}}_n", rows), each("t_n", targets)
    residual = (w.T * x).whole - t
    yield definition(
        "E",
        HALF * total("n", residual**TWO),
        f"The squared error, where t is {meaning}. {TILDE}",
    )
    gram, moments = total("n", x * x.T), total("n", t * x)
    A, b = gram.called(r"X^\top X"), moments.called(r"X^\top t")
    yield from chain(
        given(r"\nabla E", np.zeros(len(weights))),
        (total("n", residual * x), "At the minimum its gradient is 0."),
        (gram * w - moments, "Take the weights out of the sum."),
        (A * w - b, "Stack the points as the rows of X. These are the normal equations."),
    )
    if np.linalg.matrix_rank(rows / np.maximum(np.abs(rows).max(axis=0), 1e-300)) == len(weights):
        yield Line("Solve them.", w, gram.called(r"(X^\top X)").inverse * b)
