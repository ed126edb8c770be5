"""What makes the support vector machine's dual quick and exact, and when to stop.

Moving two β at a time soon finds which points lie on the margin, but can take millions of steps to settle
their values. Those values solve a linear system, so the pair steps take turns with solving it.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..core.inputs import Floats, Indices
from ..core.interruption import blocks, checkpoint

Kernel = Callable[[Floats, Floats], Floats]

# How far a point may be from the side of its margin where it belongs, with the margin at 1.
TOLERANCE = 1e-9
ACCEPTABLE = 1e-3
ROUNDING = 2e-16
# The kernel of a point with itself is raised by this share, so that no curvature rounds to 0.
RIDGE = 1e-14
# A hard margin below this share of the data's radius, in the kernel's space, counts as touching.
NARROWEST_MARGIN = 1e-5
MOST_STORED_VALUES = 4_000_000
MOST_ROWS_STORED_AT_ONCE = 600
MOST_SOLVED_TOGETHER = 1000
PAIRS_PER_TURN = 32
# The linear systems may take this many times as long as the pair steps.
SHARE_FOR_SOLVING = 4
# The budget of one fit, in rough multiplications: several seconds' worth.
MOST_WORK = 1e11
WORK_OF_A_CALL = 3e5


class OutOfDigits(Exception):
    """The dual of a hard margin grows without bound, or rounding errors swamp the margin."""


class Solution(NamedTuple):
    beta: Floats  # (n,) α y
    scores: Floats  # (n,) f(x) − w₀ at each point
    squared_length: float  # ‖w‖², which is exactly 0 if the scores differ only by rounding
    converged: bool
    steps: int


def bias_range(beta: Floats, y: Floats, C: float, scores: Floats) -> tuple[float, float]:
    """The least and the most that w₀ may be, for every point to lie on the side of its margin that β says."""
    asks, alpha = y - scores, beta * y
    can_rise, can_fall = np.where(y > 0, alpha < C, alpha > 0), np.where(y > 0, alpha > 0, alpha < C)
    return asks[can_rise].max(initial=-np.inf), asks[can_fall].min(initial=np.inf)


def is_optimum(beta: Floats, y: Floats, C: float, scores: Floats) -> bool:
    least, most = bias_range(beta, y, C, scores)
    return bool(least - most < ACCEPTABLE)


class KernelRows:
    """Rows of the kernel matrix, worked out when first needed. Those unused for longest make room."""

    def __init__(self, points: Floats, kernel: Kernel) -> None:
        self._points, self._kernel, n = np.asfortranarray(points), kernel, len(points)
        self._rows: dict[int, Floats] = {}
        self._whole: Floats | None = None
        self.fits_in_memory = n * n <= MOST_STORED_VALUES
        if n <= MOST_ROWS_STORED_AT_ONCE:
            self._whole = np.empty((n, n))
            for rows in blocks(n, 64):  # it is symmetric, so half of it is worked out
                self._whole[rows, rows.start :] = upper = kernel(points[rows], self._points[rows.start :])
                self._whole[rows.stop :, rows] = upper[:, len(upper) :].T
            self.diagonal = self._whole.diagonal()
        else:
            self.diagonal = np.concatenate([kernel(points[r], points[r]).diagonal() for r in blocks(n, 32)])

    def row(self, n: int) -> Floats:
        if self._whole is not None:
            return self._whole[n]  # type: ignore[no-any-return]
        row = self._rows.pop(n, None)
        self._rows[n] = row = self._kernel(self._points[n, None], self._points)[0] if row is None else row
        if len(self._rows) * len(row) > MOST_STORED_VALUES:
            del self._rows[next(iter(self._rows))]
        return row

    def among(self, rows: Indices) -> Floats:
        if self._whole is not None:
            return self._whole.take(rows, 0).take(rows, 1)
        return self._kernel(self._points[rows], self._points[rows])

    def total(self, rows: Indices, beta: Floats) -> Floats:
        """Σ β_m k(x_m, x_n) over these rows m, for every point n."""
        if self._whole is not None:
            return np.asarray(beta @ self._whole[rows])
        total = np.zeros(len(self._points))
        for block in blocks(len(rows), 16):
            total += beta[block] @ np.array([self.row(row) for row in rows[block].tolist()])
        return total


class Dual:
    """`beta` (n,) runs from `lowest` to `highest`. `gradient` (n,) is y − Kβ."""

    def __init__(self, points: Floats, y: Floats, C: float, kernel: Kernel, start: Floats) -> None:
        self.y, self.C, self._K = y, C, KernelRows(points, kernel)
        self.beta, support = start.copy(), np.flatnonzero(start)
        self.gradient = y - self._K.total(support, start[support])
        self.lowest, self.highest = np.where(y > 0, 0.0, -C), np.where(y > 0, C, 0.0)
        diagonal = self._K.diagonal
        diagonal = np.maximum(diagonal, 1e-12 * diagonal.max()) if diagonal.any() else y * y
        self._radii, self.diagonal = np.sqrt(diagonal), diagonal * (1 + RIDGE)
        self.work_of_a_row = len(y) * (30 if self._K.fits_in_memory else 60 + 2 * points.shape[1])

    def improve_pairs(self, count: int, tolerance: float) -> tuple[int, bool]:
        """Steps of sequential minimal optimisation. Gives how many were taken, and whether it is done."""
        beta, lowest, highest = self.beta, self.lowest, self.highest
        halves, row, steps = self.diagonal / 2, self._K.row, 0
        # The gradient twice, with the points ruled out that cannot rise, and those that cannot fall.
        both = np.where([beta < highest, beta > lowest], self.gradient, [[-np.inf], [np.inf]])
        rising, falling = both
        while steps < count:
            i = int(rising.argmax())
            gaps, row_i = rising.item(i) - falling, row(i)
            curvatures = halves - row_i
            curvatures += halves.item(i)  # ½‖φ(x_i) − φ(x_j)‖²
            j = int((gaps / np.sqrt(curvatures)).argmax())  # the gain, gap² / curvature, is largest here
            if gaps.item(j) <= tolerance and gaps.max() <= tolerance:
                break
            room_i, room_j = highest.item(i) - beta.item(i), beta.item(j) - lowest.item(j)
            step = min(gaps.item(j) / curvatures.item(j) / 2, room_i, room_j)
            falling[i], rising[j] = rising.item(i), falling.item(j)
            if room_i <= step * (1 + 1e-12):  # one that reaches its limit lands on it exactly
                beta[i], rising[i] = highest.item(i), -np.inf
            else:
                beta[i] += step
            if room_j <= step * (1 + 1e-12):
                beta[j], falling[j] = lowest.item(j), np.inf
            else:
                beta[j] -= step
            change = row_i - row(j)
            change *= step
            rising -= change
            falling -= change
            steps += 1
        self.gradient = np.where(rising > -np.inf, rising, falling)
        return steps, steps < count

    @property
    def free(self) -> Indices:
        """The points with 0 < α < C, which lie on the margin."""
        return np.flatnonzero((self.beta > self.lowest) & (self.beta < self.highest))

    @property
    def rounding(self) -> float:
        """About how much of a support vector's gradient is rounding error."""
        sizes = np.abs(self.beta)
        return ROUNDING * float(sizes @ self._radii) * float(self._radii.max(where=sizes > 0, initial=0))

    @property
    def proves_narrow_margin(self) -> bool:
        """The dual never passes ½‖w‖² = 1 / (2 margin²), so a large value rules out a wide hard margin."""
        sizes = np.abs(self.beta)
        radius = sizes @ self._radii / sizes.sum()
        return bool(self.beta @ (self.y + self.gradient) * (NARROWEST_MARGIN * radius) ** 2 > 1)

    def finish(self, steps: int) -> Solution:
        """Clear away the errors that the steps have gathered."""
        reach = 1e-13 * np.abs(self.beta * self._radii).max() / self._radii
        for limit in (self.lowest, self.highest):
            np.copyto(self.beta, limit, where=np.abs(self.beta - limit) <= reach)
        support, rounding, scores = np.flatnonzero(self.beta), self.rounding, self.y - self.gradient
        if self._K.fits_in_memory or not ROUNDING < rounding < TOLERANCE / 100:
            scores = self._K.total(support, self.beta[support])
        is_flat = np.ptp(scores) <= max(4 * rounding, 10 * TOLERANCE * min(1.0, rounding / ROUNDING))
        squared_length = 0.0 if is_flat else max(float(self.beta @ scores), 0.0)
        return Solution(
            self.beta, scores, squared_length, is_optimum(self.beta, self.y, self.C, scores), steps
        )

    def solve_free(self, free: Indices, allowance: float) -> float:
        """Newton's step for the free β. One that meets a limit stays there, and the rest go on.

        Gives the work done, which stops soon after it passes `allowance`.
        """
        size, K = len(free), self._K.among(free)
        ridge, system = RIDGE * self.diagonal[free], np.zeros((size + 1, size + 1))
        system[:-1, :-1] = K + np.diag(ridge)
        system[-1, :-1] = system[:-1, -1] = self.diagonal[free].min()  # these keep Σ β at 0
        beta, lowest, highest = self.beta[free], self.lowest[free], self.highest[free]
        slope, work = np.append(self.gradient[free], 0.0), 0.0
        own: Indices = np.arange(size)
        while len(own) > 1 and work <= allowance:
            checkpoint()
            work += work_of_a_solve(len(own) + 1)
            slope[:-1] -= slope[:-1].sum() / len(own)  # what they share is w₀, and would only cost digits
            try:
                step = np.linalg.solve(system, slope)[:-1]
            except np.linalg.LinAlgError:
                break
            step[np.abs(step).argmax()] -= step.sum()
            pull = system[:-1, :-1] @ step - ridge * step
            rise, bend = slope[:-1] @ step, step @ pull
            if not rise > 0:  # rounding has swamped it
                if not rise < 0:
                    break
                step, pull, rise = -step, -pull, -rise
            limits = np.where(step > 0, highest, lowest)
            room = np.abs(limits - beta[own]) / (np.abs(step) + 1e-200)
            first = room.argmin()
            share = min(room[first], rise / max(bend, ridge @ step**2 / 10))
            beta[own] += share * step
            slope[:-1] -= share * pull
            if share < room[first]:
                break
            beta[own[first]] = limits[first]
            rest = np.flatnonzero(np.arange(len(slope)) != first)
            system, slope = system.take(rest, 0).take(rest, 1), slope[rest]
            own, (ridge, lowest, highest) = own[rest[:-1]], np.array([ridge, lowest, highest])[:, rest[:-1]]
        beta = beta.clip(self.lowest[free], self.highest[free])
        self.gradient -= self._K.total(free, beta - self.beta[free])
        self.beta[free] = beta
        return work + size * self.work_of_a_row / 10


def work_of_a_solve(size: int) -> float:
    return 2 * WORK_OF_A_CALL + 200 * size**2 + size**3 / 2


def maximise(points: Floats, y: Floats, C: float, kernel: Kernel, start: Floats | None = None) -> Solution:
    """`start` is any β (n,) that keeps to the limits and sums to 0."""
    dual = Dual(points, y, C, kernel, np.zeros(len(y)) if start is None else start)
    work_of_a_turn = PAIRS_PER_TURN * (WORK_OF_A_CALL + 2 * dual.work_of_a_row)
    steps, work, credit, is_done, rounding = 0, 0.0, 0.0, False, 0.0
    while work < MOST_WORK and not is_done:
        checkpoint()
        taken, is_done = dual.improve_pairs(PAIRS_PER_TURN, TOLERANCE + 4 * rounding)
        steps, work, credit = (
            steps + taken,
            work + work_of_a_turn,
            credit + SHARE_FOR_SOLVING * work_of_a_turn,
        )
        free = dual.free
        is_due = is_done or credit > work_of_a_solve(len(free)) * (1 + len(free) / 4)
        if is_due and 1 < len(free) <= MOST_SOLVED_TOGETHER:
            spent = dual.solve_free(free, credit)
            work, credit = work + spent, credit - spent
        rounding = dual.rounding
        if rounding >= ACCEPTABLE or (np.inf == C and dual.proves_narrow_margin):
            raise OutOfDigits
    return dual.finish(steps)
