"""Fisher's criterion and its eigenproblem, worked out with today's numbers."""

import numpy as np
from numpy.typing import ArrayLike

from classifiers import FisherDiscriminant
from classifiers.analysis.projection import Projected
from explorer.evaluation.data import Data
from explorer.evaluation.plot import Plot
from explorer.evaluation.sample import Floats
from explorer.picture.formulas import digits_for, lines, matrix, number, plain, vector
from explorer.picture.picture import Formula, Table

MOST_TABLE_ROWS = 4
ROUNDING = 1e-14


def cleaned(values: ArrayLike, beside: ArrayLike | None = None) -> Floats:
    """`values`, with 0 for those that are rounding error beside the largest of them, or of `beside`."""
    largest = np.abs(values if beside is None else beside).max()
    return np.where(np.abs(values) < ROUNDING * largest, 0.0, values)


def score(fisher: FisherDiscriminant, w: Floats) -> float:
    return float(cleaned(fisher.criterion(w), fisher.eigenvalues_))


def moments_table(plot: Plot, moments: Projected) -> Table:
    digits, means = digits_for(plot.window) - 1, cleaned(moments.means, np.sqrt(moments.variances))
    columns = zip(plot.data.sample.classes, moments.counts, means, moments.variances, strict=True)
    rows = [[name, f"{n:,}", plain(mean, digits), plain(variance, 3)] for name, n, mean, variance in columns]
    caption = f"The first {MOST_TABLE_ROWS} of {len(rows)} classes" if len(rows) > MOST_TABLE_ROWS else ""
    return Table(caption, ["Along w", "n", "mean m", "variance s²"], rows[:MOST_TABLE_ROWS])


def criterion_formula(data: Data, fisher: FisherDiscriminant, w: Floats, moments: Projected) -> Formula:
    J, within = score(fisher, w), float(w @ fisher.invertible_within_ @ w)
    widening = r" + \varepsilon" if fisher.notes_ else ""
    if data.n_classes > 2:
        symbols = rf"\frac{{\sum_c n_c (m_c - m)^2}}{{\sum_c n_c s_c^2{widening}}}"
        return Formula(rf"J = {symbols} = \frac{{{number(J * within)}}}{{{number(within)}}}")
    a, b = (f"_{{{style}}}" for style in data.sample.styles)
    sums = " + ".join(
        rf"{n} \cdot {number(s, 3)}" for n, s in zip(moments.counts, moments.variances, strict=True)
    )
    return Formula(
        lines(
            rf"J &= \frac{{(m{b} - m{a})^2}}{{n{a} s{a}^2 + n{b} s{b}^2{widening}}}",
            rf"&= \frac{{({number((J * within) ** 0.5, 3)})^2}}{{{sums}{widening}}} = {number(J)}",
        )
    )


def eigenproblem(fisher: FisherDiscriminant) -> list[Formula]:
    w, value = fisher.directions_[0], fisher.eigenvalues_[0]
    between, within = (matrix(cleaned(S)) for S in (fisher.between_, fisher.invertible_within_))
    scatters = lines(f"S_B &= {between}", f"S_W &= {within}")
    solution = lines(
        rf"w &= {vector(cleaned(w), 3)}",
        rf"S_B w &= {vector(cleaned(fisher.between_ @ w), 3)}",
        rf"&= \lambda S_W w,\quad \lambda = {number(value)}",
    )
    return [Formula(rf"S_B = {between}\ S_W = {within}" if len(w) == 2 else scatters), Formula(solution)]
