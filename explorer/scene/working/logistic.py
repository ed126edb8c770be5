"""Logistic and softmax regression: from the likelihood to the loss, its gradient and its penalty."""

from collections.abc import Iterator

import numpy as np

from .case import Case, Derivation, Line, chain, definition
from .scores import classes_to_write, linear_scores, rows_with_one
from .terms import (
    HALF,
    ONE,
    TWO,
    TWO_PI,
    Binding,
    Floats,
    Term,
    each,
    exp,
    given,
    ln,
    product,
    root,
    sigmoid,
    total,
)


def logistic_working(case: Case, penalty: str, strength: float) -> list[Derivation]:
    derivations = [linear_scores(case, is_probabilistic=True)]
    if len(case.X):
        derivations += [
            Derivation("loss", "Likelihood to cross-entropy", lambda: _cross_entropy(case)),
            Derivation("gradient", "Its gradient", lambda: _gradient(case, penalty, strength)),
            Derivation("penalty", "Prior to penalty", lambda: _prior(case, penalty, strength)),
        ]
    return derivations


class _Rows:
    """What the model makes of each training row."""

    def __init__(self, case: Case) -> None:
        self.logs: Floats = case.model.predict_log_proba(case.X)
        self.scores: Floats = case.model.decision_function(case.X)
        self.own_logs = self.logs[np.arange(len(case.y)), case.y]
        self.loss = given("E", -self.own_logs.sum())
        self.own = each(rf"p(y_n \mid {case.letter}_n)", np.exp(self.own_logs))
        self.point = each(rf"\tilde{{{case.letter}}}_n", rows_with_one(case))


class _TwoClassRows(_Rows):
    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.a = each("a_n", self.scores)
        self.p = each("p_n", np.exp(self.logs[:, 1]))
        self.q = each(
            "1 - p_n", np.exp(self.logs[:, 0]), Binding.SUM
        )  # with the digits that subtracting loses
        self.letter = "y" if case.is_signed or case.labels == ("0", "1") else "t"
        self.target = each(f"{self.letter}_n", 2 * case.y - 1 if case.is_signed else case.y)


def _cross_entropy(case: Case) -> Iterator[Line]:
    rows = _Rows(case)
    yield from chain(
        rows.loss,
        (
            -ln(product("n", rows.own)),
            "The rows are independent, so the likelihood is a product. The loss E is minus its logarithm.",
        ),
        (-total("n", ln(rows.own)), "The logarithm of a product is a sum."),
        *(_sigmoid_losses(case) if case.classes == 2 else _softmax_losses(case)),
    )


def _sigmoid_losses(case: Case) -> list[tuple[Term, str]]:
    rows = _TwoClassRows(case)
    t, a, p, q = rows.target, rows.a, rows.p, rows.q
    if case.is_signed:
        return [
            (
                -total("n", ln(sigmoid(t * a))),
                "With y = ±1 and the score a, either label has probability σ(ya).",
            ),
            (total("n", ln(ONE + exp(-(t * a)))), "Write the sigmoid out: this is the cross-entropy."),
        ]
    meaning = f"p is the probability of {case.names[1]}, and {rows.letter} is 1 for that class and else 0"
    return [
        (-total("n", ln(p**t * q ** (ONE - t).whole)), f"One formula for both labels: {meaning}."),
        (
            -total("n", t * ln(p) + (ONE - t).whole * ln(q)),
            "The powers come down: this is the cross-entropy.",
        ),
        (total("n", ln(ONE + exp(a)) - t * a), "Put in p = σ(a), where a is the row's score."),
    ]


def _softmax_losses(case: Case) -> list[tuple[Term, str]]:
    rows = _Rows(case)
    own = each("a_{n,y_n}", rows.scores[np.arange(len(case.y)), case.y])
    every = each(r"\sum_k e^{a_{n,k}}", np.exp(rows.scores).sum(axis=1), Binding.FUNCTION)
    one_hot, logs = each("t_n", np.eye(case.classes)[case.y]), each(r"\ln p_n", rows.logs, Binding.FUNCTION)
    return [
        (
            -total("n", one_hot.T * logs),
            "A one-hot vector t picks out the row's class: this is the cross-entropy.",
        ),
        (total("n", ln(every) - own), "Put in the softmax of the scores a."),
    ]


def _gradient(case: Case, penalty: str, strength: float) -> Iterator[Line]:
    tilde = "The tilde puts a 1 in front of the point, so the first entry is the bias's."
    if case.classes > 2:
        rows = _Rows(case)
        for c in classes_to_write(case):
            label, name = case.labels[c], case.of(r"\nabla", c) + " E"
            p, t = each(f"p_{{n,{label}}}", np.exp(rows.logs[:, c])), each(f"t_{{n,{label}}}", case.y == c)
            summed = total("n", (p - t) * rows.point)
            reason = f"In the score of {case.names[c]}, the log of the sum has slope p, and the own score t."
            yield definition(name, summed, f"{reason} {tilde}")
            yield from _with_penalty(summed.called(name), case.model.coef_[c], penalty, strength)
        return
    two = _TwoClassRows(case)
    t, a, p, q, x = two.target, two.a, two.p, two.q, two.point
    if case.is_signed:
        steps = [
            (
                total("n", -(t * exp(-(t * a))) / (ONE + exp(-(t * a))) * x),
                f"The chain rule, through the score a. {tilde}",
            ),
            (
                -total("n", t * sigmoid(-(t * a)) * x),
                "The fraction is σ(−ya), the probability of the wrong label.",
            ),
        ]
    else:
        rest = (ONE - t).whole
        steps = [
            (
                total("n", (rest / q - t / p) * p * q * x),
                f"The chain rule: through p, then σ′ = p(1 − p), then the score. {tilde}",
            ),
            (total("n", (rest * p - t * q) * x), "The sigmoid's slope cancels the denominators."),
            (total("n", (p - t) * x), "What is left is each row's error times the row."),
        ]
    gradient = steps[-1][0].called(r"\nabla E")
    yield from chain(gradient, *steps)
    yield from _with_penalty(gradient, case.model.coef_[0], penalty, strength)
    reason = "Differentiate again for the Hessian. No direction curves down, so E is convex."
    yield definition(r"\nabla^2 E", total("n", (p * q).whole * x * x.T), reason)


def _with_penalty(gradient: Term, w: Floats, penalty: str, strength: float) -> Iterator[Line]:
    if not strength:
        return
    rate, unbiased = given(r"\lambda", strength), np.array([0, *w])
    if penalty == "l2":
        slope, reason = TWO * rate * given("w", unbiased), "The penalty adds 2λw, with nothing for the bias."
    else:
        slope = rate * given(r"\operatorname{sign}(w)", np.sign(unbiased))
        reason = (
            "The penalty adds λ sign(w), with nothing for the bias. At a weight of 0 it absorbs up to ±λ."
        )
    yield definition(r"\nabla E_\lambda", gradient + slope, reason)


def _prior(case: Case, penalty: str, strength: float) -> Iterator[Line]:
    loss, weights = _Rows(case).loss, case.model.coef_.ravel()
    w, M = each("w_j", weights), given("M", len(weights))
    rate, likelihood = given(r"\lambda", strength or np.nan), exp(-loss).called(r"p(y \mid w)")
    if penalty == "l2":
        width, name = (ONE / (TWO * rate)).called("s^2"), "a Gaussian prior with mean 0 and variance s²"
        each_prior = exp(-(w**TWO / (TWO * width))) / root(TWO_PI * width)
        size, offset = total("j", w**TWO), HALF * M * ln(TWO_PI * width)
        spread, match = ONE / (TWO * width), "λ = 1 / (2s²)"
    else:
        width, name = (ONE / rate).called("b"), "a Laplace prior with mean 0 and scale b"
        absolute = each(r"\lvert w_j \rvert", np.abs(weights))
        each_prior = ONE / (TWO * width) * exp(-(absolute / width))
        size, offset = total("j", absolute), M * ln(TWO * width)
        spread, match = ONE / width, "λ = 1 / b"
    penalised = loss + rate * size + offset.called(r"\text{const}")
    flat = "" if strength else " With λ = 0 the prior is flat: raise “Penalty λ” to see its numbers."
    yield from chain(
        given(r"-\ln p(y, w)", penalised.value),
        (
            -ln(likelihood * product("j", each_prior.called("p(w_j)"))),
            f"The most probable weights make likelihood × prior largest.{flat}",
        ),
        (loss - total("j", ln(each_prior)), f"The likelihood gives E. Each of the M weights has {name}."),
        (loss + spread * size + offset, "Take the logarithm of each prior."),
        (
            penalised,
            f"That is the penalised loss with {match}. The narrower the prior, the stronger the penalty.",
        ),
    )
