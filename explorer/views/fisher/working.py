"""Fisher's criterion and its eigenproblem, worked out with today's numbers."""

import numpy as np
from numpy.typing import ArrayLike

from classifiers import FisherDiscriminant
from classifiers.analysis.projection import Projected
from explorer.evaluation.data import Data
from explorer.evaluation.plot import Plot
from explorer.evaluation.sample import Floats
from explorer.picture.formulas import class_symbol, digits_for, lines, matrix, number, plain, vector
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
    digits, means = digits_for(plot.window), cleaned(moments.means, 100 * np.sqrt(moments.variances))
    variances = cleaned(moments.variances, np.ptp(moments.means) ** 2 + moments.variances)
    columns = zip(plot.data.sample.classes, moments.counts, means, variances, strict=True)
    rows = [[name, f"{n:,}", plain(mean, digits), plain(variance)] for name, n, mean, variance in columns]
    caption = f"The first {MOST_TABLE_ROWS} of {len(rows)} classes" if len(rows) > MOST_TABLE_ROWS else ""
    return Table(caption, ["Along w", "n", "mean m", "variance s²"], rows[:MOST_TABLE_ROWS])


def criterion_formula(data: Data, fisher: FisherDiscriminant, w: Floats, moments: Projected) -> Formula:
    J, within = score(fisher, w), float(w @ fisher.invertible_within_ @ w)
    widening = r" + \varepsilon" if fisher.notes_ else ""
    if data.n_classes > 2:
        symbols = rf"\frac{{\sum_c n_c (m_c - m)^2}}{{\sum_c n_c s_c^2{widening}}}"
        return Formula(rf"J = {symbols} = \frac{{{number(J * within)}}}{{{number(within)}}}")
    (m0, m1), (n0, n1), (s0, s1) = ([class_symbol(data.sample, c, x) for c in (0, 1)] for x in "mns")
    variances = cleaned(moments.variances, np.ptp(moments.means) ** 2 + moments.variances)
    sums = " + ".join(rf"{n} \cdot {number(s)}" for n, s in zip(moments.counts, variances, strict=True))
    return Formula(
        lines(
            rf"J &= \frac{{({m1} - {m0})^2}}{{{n0} {s0}^2 + {n1} {s1}^2{widening}}}",
            rf"&= \frac{{({number((J * within) ** 0.5)})^2}}{{{sums}{widening}}} = {number(J)}",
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
