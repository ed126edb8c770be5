"""Positions as they travel to the stage."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from explorer.evaluation.framing import decimals
from explorer.evaluation.sample import Floats

from .drawing import FAR
from .picture import Axis

STEPS_PER_AXIS = 20_000  # positions are rounded to well under 0.01% of an axis
REACH = 50  # and cut off this many axis lengths from the panel


class Ruler:
    """Rounds positions on a panel's axes, and brings in those that lie far outside."""

    def __init__(self, axes: Sequence[Axis]) -> None:
        self._ends = [(axis.low, axis.high, axis.high - axis.low) for axis in axes]
        self._places = [min(decimals(span, STEPS_PER_AXIS), 200) for _, _, span in self._ends]
        self._limits = np.array([(low - REACH * span, high + REACH * span) for low, high, span in self._ends])
        self._gap = np.full((1, len(axes)), np.nan)

    def along(self, axis: int, values: ArrayLike) -> Floats:
        (low, high, span), values = self._ends[axis], np.asarray(values, float)
        reach = np.where(np.abs(values) >= FAR, 0.1 * span, REACH * span)
        return np.asarray(np.clip(values, low - reach, high + reach).round(self._places[axis]))

    def positions(self, points: ArrayLike) -> list[Floats]:
        """One list for each axis."""
        columns = np.asarray(points, float).reshape(-1, len(self._ends)).T
        if np.count_nonzero((columns < self._limits[:, :1]) | (columns > self._limits[:, 1:])):
            return [self.along(axis, column) for axis, column in enumerate(columns)]
        return [column.round(places) for column, places in zip(columns, self._places, strict=True)]

    def joined(self, paths: Sequence[ArrayLike]) -> list[Floats]:
        width, gap = len(self._ends), self._gap
        parts = [part for path in paths for part in (np.asarray(path).reshape(-1, width), gap)]
        return self.positions(np.concatenate(parts or [gap]))
