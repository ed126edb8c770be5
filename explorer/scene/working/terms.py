"""Expressions that can be evaluated, written in symbols, and written with their numbers.

Every value is a matrix: a number is 1×1 and a vector is a column. A term made by `each` has one value
for every row or class, and belongs inside a `total` or a `product`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from classifiers import checkpoint

Floats = NDArray[np.float64]

LARGEST_MATRIX = 5  # rows or columns; an operation on a larger one is written as its result
MOST_SUMMANDS, FIRST_SUMMANDS = 8, 2
ROWS_AT_A_TIME = 512
# What is left when terms cancel counts as 0 below these shares of the terms. Optimisers stop at the second.
ROUNDING, CONVERGED = 1e-14, 1e-9


class Binding(IntEnum):
    """How tightly a piece of LaTeX holds together, which decides where it needs brackets."""

    SUM = 0
    NEGATIVE = 1
    FUNCTION = 2
    PRODUCT = 3
    FRACTION = 4
    ATOM = 5


class Written(NamedTuple):
    latex: str
    binding: Binding = Binding.ATOM

    def within(self, least: Binding) -> str:
        return self.latex if self.binding >= least else self.bracketed

    @property
    def bracketed(self) -> str:
        # Brackets of a fixed size let a long line break inside them, which \left and \right do not.
        is_tall = any(mark in self.latex for mark in (r"\\", r"\frac", r"\sum"))
        return rf"\biggl({self.latex}\biggr)" if is_tall else f"({self.latex})"


@dataclass(frozen=True)
class Pen:
    """Writes symbols or, given a way to write one number, the numbers of one row."""

    number: Callable[[float], str] | None = None
    row: slice | None = None


@dataclass(frozen=True)
class Term:
    compute: Callable[[slice | None], Floats]
    write: Callable[[Pen], Written]
    count: int | None = None  # of the rows or classes that it runs over

    @property
    def value(self) -> Floats:
        return self.compute(None)

    def __add__(self, other: "Term") -> "Term":
        return _operation(_added, lambda a, b: _chained(a, "+", b), self, other)

    def __sub__(self, other: "Term") -> "Term":
        return _operation(lambda a, b: _added(a, -b), lambda a, b: _chained(a, "-", b), self, other)

    def __neg__(self) -> "Term":
        return _operation(
            np.negative, lambda a: Written("-" + a.within(Binding.FUNCTION), Binding.NEGATIVE), self
        )

    def __mul__(self, other: "Term") -> "Term":
        plain, dotted = (_operation(_multiplied, how, self, other) for how in (_side_by_side, _with_a_dot))
        return replace(dotted, write=lambda pen: (dotted if pen.number else plain).write(pen))

    def __truediv__(self, other: "Term") -> "Term":
        return _operation(
            np.divide,
            lambda a, b: Written(rf"\frac{{{a.latex}}}{{{b.latex}}}", Binding.FRACTION),
            self,
            other,
        )

    def __pow__(self, other: "Term") -> "Term":
        return _operation(np.power, lambda a, b: _raised(a, b.latex), self, other)

    @property
    def whole(self) -> "Term":
        """The same, but with its numbers worked out into one."""
        return replace(self, write=lambda pen: self.write(pen) if pen.number is None else literal(self, pen))

    @property
    def T(self) -> "Term":
        return _operation(lambda a: a.swapaxes(-1, -2), lambda a: _raised(a, r"\top"), self).whole

    @property
    def inverse(self) -> "Term":
        return _operation(_inverted, lambda a: _raised(a, "-1"), self).whole

    def called(self, symbol: str) -> "Term":
        """Its value under a name."""
        return replace(self, write=lambda _: Written(symbol)).whole


def given(symbol: str, value: ArrayLike, binding: Binding = Binding.ATOM) -> Term:
    """A number, vector or matrix."""
    entries = np.asarray(value, float)
    entries = entries.reshape(len(entries) if entries.ndim else 1, -1)
    return Term(lambda _: entries, lambda _: Written(symbol, binding)).whole


def each(symbol: str, values: ArrayLike, binding: Binding = Binding.ATOM) -> Term:
    """A number (n,) or a vector (n, D) for every row or class."""
    entries = np.asarray(values, float)
    entries = entries.reshape(len(entries), -1, 1)
    return Term(lambda rows: entries[rows], lambda _: Written(symbol, binding), len(entries)).whole


def constant(symbol: str, value: float, binding: Binding = Binding.ATOM) -> Term:
    """A number that is written the same among symbols and among numbers."""
    return Term(lambda _: np.full((1, 1), value), lambda _: Written(symbol, binding))


ZERO, ONE, TWO = (constant(str(n), n) for n in range(3))
HALF = constant(r"\tfrac{1}{2}", 0.5, Binding.FRACTION)
TWO_PI = constant(r"2\pi", 2 * np.pi, Binding.PRODUCT)


def ln(term: Term) -> Term:
    return _operation(np.log, lambda a: Written(rf"\ln {a.within(Binding.FRACTION)}", Binding.FUNCTION), term)


def exp(term: Term) -> Term:
    def layout(a: Written) -> Written:
        if a.binding == Binding.SUM or r"\frac" in a.latex:
            return Written(r"\exp" + a.bracketed, Binding.PRODUCT)
        return Written(f"e^{{{a.latex}}}", Binding.FRACTION)

    return _operation(np.exp, layout, term)


def sigmoid(term: Term) -> Term:
    return function(r"\sigma", lambda a: np.exp(-np.logaddexp(0, -a)), term)


def function(name: str, compute: Callable[[Floats], Floats], term: Term) -> Term:
    return _operation(compute, lambda a: Written(name + a.bracketed), term)


def root(term: Term) -> Term:
    return _operation(np.sqrt, lambda a: Written(rf"\sqrt{{{a.latex}}}", Binding.FRACTION), term)


def total(index: str, body: Term) -> Term:
    """The sum of `body` over its rows or classes."""

    def over(start: int) -> Floats:
        sums = sizes = np.zeros((1, 1))
        for values in _blocks(body, start):
            sums, sizes = sums + values.sum(axis=0), sizes + np.abs(values).sum(axis=0)
        return np.where(np.abs(sums) < CONVERGED * sizes, 0.0, sums)

    def joined(parts: list[Written]) -> Written:
        first, *others = parts
        for part in others:
            first = _chained(first, "+", part)
        return first

    return _gathered(rf"\sum_{{{index}}}", body, over, joined)


def product(index: str, body: Term) -> Term:
    def over(start: int) -> Floats:
        return np.asarray(np.prod([values.prod(axis=0) for values in _blocks(body, start)], axis=0))

    def joined(parts: list[Written]) -> Written:
        return Written(r" \cdot ".join(part.within(Binding.PRODUCT) for part in parts), Binding.PRODUCT)

    return _gathered(rf"\prod_{{{index}}}", body, over, joined)


def literal(term: Term, pen: Pen) -> Written:
    """The term's value, as a number or a matrix."""
    assert pen.number is not None
    computed = term.compute(pen.row)
    values = computed.reshape(-1, computed.shape[-1])
    if values.size == 1:
        latex = pen.number(values.item())
        is_scaled = r"\times" in latex
        return Written(
            latex, Binding.NEGATIVE if latex[0] == "-" else Binding.PRODUCT if is_scaled else Binding.ATOM
        )
    height, width = (size if size <= LARGEST_MATRIX else LARGEST_MATRIX - 2 for size in values.shape)
    more = [r"\cdots"] if width < values.shape[1] else []
    rows = [" & ".join([*map(pen.number, row[:width].tolist()), *more]) for row in values[:height]]
    rows += [r"\vdots"] if height < len(values) else []
    return Written(r"\begin{pmatrix}" + r" \\ ".join(rows) + r"\end{pmatrix}")


def _operation(compute: Callable[..., Floats], layout: Callable[..., Written], *parts: Term) -> Term:
    def write(pen: Pen) -> Written:
        if pen.number and any(max(part.compute(pen.row).shape[-2:]) > LARGEST_MATRIX for part in parts):
            return literal(term, pen)
        return layout(*(part.write(pen) for part in parts))

    count = next((part.count for part in parts if part.count is not None), None)
    term = Term(lambda rows: compute(*(part.compute(rows) for part in parts)), write, count)
    if count is None:
        once = cache(lambda: compute(*(part.value for part in parts)))
        term = replace(term, compute=lambda _: once())
    return term


def _gathered(
    sign: str, body: Term, over: Callable[[int], Floats], joined: Callable[[list[Written]], Written]
) -> Term:
    """A long sum or product is written as its first terms, and one number for all the others."""
    count, over = body.count or 0, cache(over)

    def write(pen: Pen) -> Written:
        if pen.number is None:
            return Written(f"{sign} {body.write(pen).within(Binding.FUNCTION)}", Binding.FUNCTION)
        if max(over(0).shape) > LARGEST_MATRIX:
            return literal(term, pen)
        shown = count if count <= MOST_SUMMANDS else FIRST_SUMMANDS
        parts = [body.write(replace(pen, row=slice(n, n + 1))) for n in range(shown)]
        if shown < count:
            rest = literal(given("", over(shown)), pen).within(Binding.PRODUCT)
            parts.append(Written(rf"\underbrace{{{rest}}}_{{\text{{{count - shown:,} more}}}}"))
        return joined(parts)

    term = Term(lambda _: over(0), write)
    return term


def _blocks(body: Term, start: int) -> Iterator[Floats]:
    """A few rows at a time, since each may hold a matrix."""
    for first in range(start, body.count or 0, ROWS_AT_A_TIME):
        checkpoint()
        yield body.compute(slice(first, first + ROWS_AT_A_TIME))


def _added(a: Floats, b: Floats) -> Floats:
    return np.where(np.abs(a + b) < ROUNDING * np.abs(a), 0.0, a + b)


def _multiplied(a: Floats, b: Floats) -> Floats:
    if (1, 1) in (a.shape[-2:], b.shape[-2:]):
        return a * b
    return np.where(np.abs(a @ b) < ROUNDING * (np.abs(a) @ np.abs(b)), 0.0, a @ b)


def _inverted(a: Floats) -> Floats:
    """Undefined, and no error, where there is no inverse."""
    try:
        return np.asarray(np.linalg.inv(a), float)
    except np.linalg.LinAlgError:
        return np.full_like(a, np.nan)


def _chained(a: Written, sign: str, b: Written) -> Written:
    is_plain = sign == "+" and not b.latex.startswith("-")  # adding a sum needs no brackets
    return Written(f"{a.latex} {sign} {b.latex if is_plain else b.within(Binding.FUNCTION)}", Binding.SUM)


def _side_by_side(a: Written, b: Written, between: str = r"\,") -> Written:
    right = between + b.within(Binding.FUNCTION)
    if a.binding == Binding.NEGATIVE:
        return Written(a.latex + right, Binding.NEGATIVE)
    # After ln or a sum sign, a further factor would be read as part of the argument.
    binding = Binding.FUNCTION if b.binding == Binding.FUNCTION else Binding.PRODUCT
    return Written(a.within(Binding.PRODUCT) + right, binding)


def _with_a_dot(a: Written, b: Written) -> Written:
    return _side_by_side(a, b, r"\allowbreak " if b.latex.startswith(r"\begin") else r" \cdot ")


def _raised(base: Written, power: str) -> Written:
    return Written(f"{base.within(Binding.ATOM)}^{{{power}}}", Binding.FRACTION)
