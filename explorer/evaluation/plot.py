"""A scene's points within their window."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from explorer.scene.settings import Position, Window
from explorer.scene.sources import Drawn

from .cache import Keyed
from .data import Data
from .framing import BLANK_HALF_WIDTH, frame
from .refusals import CannotShow, Offer
from .sample import Floats

ALIKE_SPREADS = 4  # within this factor, columns in different units can share a scale


class Style(NamedTuple):
    """What the view asks of its plot."""

    is_stretched: bool = False
    favours_equal: bool = False
    favours_scores: bool = False  # to a slice, for a model of more columns than axes


class Plot(Keyed):
    def __init__(self, data: Data, pinned: Window | None, style: Style, is_moving: bool = False) -> None:
        super().__init__((data.key, pinned, style, is_moving), data.cache)
        self.data, self._pinned, self.style = data, pinned, style
        self.is_moving = is_moving  # in mid-gesture, when shading may be coarser

    @cached_property
    def is_equal(self) -> bool:
        """Whether one unit is equally long on every axis."""
        if self.style.favours_equal and not self.data.sample.same_units:
            spreads = self.data.unedited.X.std(axis=0)
            return bool(len(spreads) and spreads.max() <= ALIKE_SPREADS * spreads.min())
        return self.data.sample.same_units and not self.style.is_stretched

    @cached_property
    def window(self) -> Window:
        data = self.data
        check_axes(data)
        if self._pinned is not None and len(self._pinned) == data.dimensions:
            return self._pinned
        # Not `cached`, whose checkpoint could stop even the points that stand in for a stopped picture.
        return data.cache.get((_framed, data.key, self.is_equal), partial(_framed, data, self.is_equal))

    def place(self, position: Position | None, default: Sequence[float] = (0.62, 0.66, 0.6)) -> Floats:
        """A probe's position (D,). If unset, it stands at the `default` fractions of the window."""
        if position is not None and len(position) == self.data.dimensions:
            return np.array(position)
        low, high = np.array(self.window).T
        spot = low + (high - low) * np.array(default[: len(low)])
        return np.array(
            [round(x, int(np.ceil(np.log10(30 / span)))) for x, span in zip(spot, high - low, strict=True)]
        )


def _framed(data: Data, is_equal: bool) -> Window:
    points = [data.sample.X[data.shown]]
    if data.truth is not None:
        reach = 2.6 * np.sqrt(data.truth.covariances_.diagonal(axis1=1, axis2=2))
        points += [data.truth.means_ - reach, data.truth.means_ + reach]
    elif (isinstance(data.source, Drawn) and not data.source.axis_names) or not len(data.sample):
        points.append(np.outer([-1, 1], [BLANK_HALF_WIDTH] * data.dimensions))
    return frame(np.vstack(points), is_equal)


def check_axes(data: Data) -> None:
    if not data.dimensions:
        coded = {"open": "discriminative", "data.one_hot": True}
        raise CannotShow(
            "The chosen columns hold only text, so there are no axes. Naive Bayes and trees can use them.",
            Offer("Show their evidence", {"open": "naive-bayes"}),
            Offer("Fit any model to them, one-hot", coded),
        )
