"""What makes the support vector machine's dual quick and exact, and when to stop.

Moving two β at a time soon finds which points lie on the margin, but can take millions of steps to settle
their values. Those values solve a linear system, so the pair steps take turns with solving it.
"""

from collections.abc import Callable

import numpy as np

from ..core.inputs import Floats, Indices
from ..core.interruption import checkpoint
from .distances import row_blocks

Kernel = Callable[[Floats, Floats], Floats]

# How far a point may be from the side of its margin where it belongs, with the margin at 1.
TOLERANCE = 1e-9
ACCEPTABLE = 1e-3
ROUNDING = 2e-16
# The kernel of a point with itself is raised by this share, so that no curvature rounds to 0.
RIDGE = 1e-14
# A hard margin below this share of the data's radius, in the kernel's space, counts as touching.
NARROWEST_MARGIN = 1e-5
MOST_STORED_ROWS = 2000
MOST_SOLVED_TOGETHER = 1000
PAIRS_PER_TURN = 8
# The linear systems may take this many times as long as the pair steps.
SHARE_FOR_SOLVING = 4
# The budget of one fit, in rough multiplications: several seconds' worth.
MOST_WORK = 1e11
WORK_OF_A_CALL = 3e5


class Inseparable(Exception):
    """The dual of a hard margin grows without bound."""


class Dual:
    """`beta` (n,) runs from `lowest` to `highest`. `gradient` (n,) is y − Kβ."""

    def __init__(self, points: Floats, y: Floats, C: float, kernel: Kernel) -> None:
        self.y, self.C, self._points, self._kernel = y, C, points, kernel
        self.beta, self.gradient = np.zeros(len(y)), y.copy()
        self.lowest, self.highest = np.where(y > 0, 0.0, -C), np.where(y > 0, C, 0.0)
        self._stored: Floats | None = None
        self.diagonal = np.empty(len(y))
        if len(y) <= MOST_STORED_ROWS:
            self._stored = np.vstack([kernel(points[rows], points) for rows in row_blocks(len(y), len(y))])
            self.diagonal[:] = self._stored.diagonal()
        else:
            for rows in row_blocks(len(y), len(y)):
                self.diagonal[rows] = kernel(points[rows], points[rows]).diagonal()
        self.diagonal = (
            np.maximum(self.diagonal, 1e-12 * self.diagonal.max()) if self.diagonal.any() else y * y
        )
        self._radii = np.sqrt(self.diagonal)
        self.diagonal *= 1 + RIDGE
        self.work_of_a_row = len(y) * (30 if self._stored is not None else 100 + 4 * points.shape[1])

    def kernel_row(self, n: np.intp) -> Floats:
        if self._stored is None:
            return np.asarray(self._kernel(self._points[n, None], self._points)[0])
        return np.asarray(self._stored[n])

    def _kernel_rows(self, rows: Indices) -> Floats:
        return self._kernel(self._points[rows], self._points) if self._stored is None else self._stored[rows]

    def move_pair(self, i: np.intp, j: np.intp, step: float) -> None:
        """β_i rises and β_j falls by `step`. One that reaches its limit lands on it exactly."""
        for n, change, limit in ((i, step, self.highest.item(i)), (j, -step, self.lowest.item(j))):
            old = self.beta.item(n)
            self.beta[n] = limit if abs(limit - old) <= step * (1 + 1e-12) else old + change

    @property
    def free(self) -> Indices:
        """The points with 0 < α < C, which lie on the margin."""
        return np.flatnonzero((self.beta > self.lowest) & (self.beta < self.highest))

    def _asks(self) -> tuple[float, float]:
        """The least and the most that w₀ may be."""
        return self.gradient[self.beta < self.highest].max(), self.gradient[self.beta > self.lowest].min()

    @property
    def gap(self) -> float:
        least, most = self._asks()
        return least - most

    @property
    def bias(self) -> float:
        """w₀. With no point on the margin a whole range is as good, and this is its middle."""
        free = self.free
        return float(self.gradient[free].mean() if len(free) else sum(self._asks()) / 2)

    @property
    def rounding(self) -> float:
        """About how much of a support vector's gradient is rounding error."""
        sizes = np.abs(self.beta)
        return ROUNDING * float(sizes @ self._radii) * float(self._radii.max(where=sizes > 0, initial=0))

    @property
    def safe_C(self) -> float:
        """A C so small that rounding cannot spoil the answer."""
        return float(f"{ACCEPTABLE / 10 / (ROUNDING * self._radii.sum() * self._radii.max()):.0e}")

    @property
    def proves_narrow_margin(self) -> bool:
        """The dual never passes ½‖w‖² = 1 / (2 margin²), so a large value rules out a wide hard margin."""
        sizes = np.abs(self.beta)
        radius = sizes @ self._radii / sizes.sum()
        return bool(self.beta @ (self.y + self.gradient) * (NARROWEST_MARGIN * radius) ** 2 > 1)

    def finish(self) -> None:
        """Clear away the errors that the steps have gathered, and find `squared_length`, ‖w‖²."""
        reach = 1e-13 * np.abs(self.beta * self._radii).max() / self._radii
        for limit in (self.lowest, self.highest):
            np.copyto(self.beta, limit, where=np.abs(self.beta - limit) <= reach)
        support = np.flatnonzero(self.beta)
        scores = self._scores(support, self.beta[support])
        self.gradient = self.y - scores
        noise = max(4 * self.rounding, 10 * TOLERANCE * min(1.0, self.rounding / ROUNDING))
        self.is_flat = bool(np.ptp(scores) <= noise)
        self.squared_length = max(float(self.beta @ scores), 0.0)

    def _scores(self, rows: Indices, beta: Floats) -> Floats:
        """Σ β_m k(x_m, x_n) over these rows m, for every point n."""
        total = np.zeros(len(self.y))
        for block in row_blocks(len(rows), len(self.y)):
            total += beta[block] @ self._kernel_rows(rows[block])
        return total

    def solve_free(self, free: Indices, allowance: float) -> float:
        """Newton's step for the free β. One that meets a limit stays there, and the rest go on.

        Gives the work done, which stops soon after it passes `allowance`.
        """
        size, points = len(free), self._points[free]
        K = self._kernel(points, points) if self._stored is None else self._stored[free[:, None], free]
        ridge, system = RIDGE * self.diagonal[free], np.zeros((size + 1, size + 1))
        system[:-1, :-1] = K + np.diag(ridge)
        system[-1, :-1] = system[:-1, -1] = self.diagonal[free].min()  # these keep Σ β at 0
        beta, lowest, highest = self.beta[free], self.lowest[free], self.highest[free]
        slope, moving, work = np.append(self.gradient[free], 0.0), np.arange(size + 1), 0.0
        while len(moving) > 2 and work <= allowance:
            checkpoint()
            work += work_of_a_solve(len(moving))
            own = moving[:-1]
            slope[own] -= slope[own].sum() / len(own)  # what they share is w₀, and would only cost digits
            try:
                step = np.linalg.solve(system[moving[:, None], moving], slope[moving])[:-1]
            except np.linalg.LinAlgError:
                break
            step[np.abs(step).argmax()] -= step.sum()
            pull = K[:, own] @ step
            rise, bend = slope[own] @ step, step @ pull[own]
            if not rise > 0:  # rounding has swamped it
                if not rise < 0:
                    break
                step, pull, rise = -step, -pull, -rise
            limits = np.where(step > 0, highest[own], lowest[own])
            room = np.abs(limits - beta[own]) / (np.abs(step) + 1e-200)
            first = room.argmin()
            share = min(room[first], rise / max(bend, ridge[own] @ step**2 / 10))
            beta[own] += share * step
            slope[:-1] -= share * pull
            if share < room[first]:
                break
            beta[own[first]] = limits[first]
            moving = moving[moving != own[first]]
        beta = beta.clip(lowest, highest)
        self.gradient -= self._scores(free, beta - self.beta[free])
        self.beta[free] = beta
        return work + size * self.work_of_a_row / 10


def work_of_a_solve(size: int) -> float:
    return 2 * WORK_OF_A_CALL + 200 * size**2 + size**3 / 2


def maximise(dual: Dual, improve_a_pair: Callable[[Dual], float]) -> tuple[bool, int]:
    """Whether the optimum was reached, and in how many pair steps."""
    work_of_a_turn = PAIRS_PER_TURN * (WORK_OF_A_CALL + 2 * dual.work_of_a_row)
    steps, work, credit, is_done = 0, 0.0, 0.0, False
    while work < MOST_WORK and not is_done:
        checkpoint()
        tolerance = TOLERANCE + 4 * dual.rounding
        for _ in range(PAIRS_PER_TURN):
            steps += 1
            if is_done := improve_a_pair(dual) <= tolerance:
                break
        work, credit = work + work_of_a_turn, credit + SHARE_FOR_SOLVING * work_of_a_turn
        if np.inf == dual.C and dual.proves_narrow_margin:
            raise Inseparable
        free = dual.free
        is_due = is_done or credit > work_of_a_solve(len(free)) * (1 + len(free) / 4)
        if is_due and 1 < len(free) <= MOST_SOLVED_TOGETHER:
            spent = dual.solve_free(free, credit)
            work, credit = work + spent, credit - spent
    dual.finish()
    return bool(max(dual.gap, dual.rounding) < ACCEPTABLE), steps
