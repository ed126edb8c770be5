"""How a boundary moves from one fit to another, in numbers and in words."""

from typing import NamedTuple

import numpy as np

from classifiers.analysis.hyperplane import foot, signed_distance
from classifiers.analysis.projection import degrees_between
from explorer.evaluation.fitted import Fitted, polynomial_scores
from explorer.evaluation.plot import Plot
from explorer.evaluation.sample import Floats
from explorer.picture.drawing import screen_units
from explorer.picture.formulas import counted, fixed, plain
from explorer.scene.model import Capability

from .lineup import listed

LEAST_TURN = 0.5  # degrees
LEAST_SHIFT = 0.01  # of half the plot's height


class Movement(NamedTuple):
    """Turn and shift need one line or plane, on axes with equal scales."""

    changed: int  # how many of the data's points get another class
    turn: float | None = None  # degrees between the two as drawn, so at most 90
    shift: float | None = None  # from the old one's point nearest to the data's mean; 0 if too small to see
    is_reversed: bool = False  # the classes have swapped sides

    @property
    def degrees(self) -> str:
        return "–" if self.turn is None else f"{fixed(self.turn, 0)}°"

    @property
    def distance(self) -> str:
        return "–" if self.shift is None else plain(self.shift, 2)

    @property
    def in_words(self) -> str:
        """What follows a model's name."""
        moves = {
            f"turns by {self.degrees}": (self.turn or 0) > LEAST_TURN,
            f"shifts by {self.distance}": bool(self.shift),
            "swaps its sides": self.is_reversed,
        }
        if seen := [words for words, is_seen in moves.items() if is_seen]:
            return listed(seen)
        if self.changed:
            return f"changes its mind on {counted(self.changed, 'point')}"
        return "changes its mind on no point" if self.shift is None else "stays put"


def movement(plot: Plot, before: Fitted, after: Fitted) -> Movement:
    data = plot.data
    changed = int(np.count_nonzero(before.decide(data.sample)[0] != after.decide(data.sample)[0]))
    if not (data.n_classes == 2 and data.sample.same_units and after.can(Capability.LINEAR)):
        return Movement(changed)
    old, new = _weights(before), _weights(after)
    if not (old[1:].any() and new[1:].any()):
        return Movement(changed)
    angle = degrees_between(old[1:], new[1:])
    shift = abs(float(signed_distance(new, foot(old, data.train.X.mean(axis=0)))))
    return Movement(
        changed,
        turn=min(angle, 180 - angle) if data.dimensions > 1 else None,
        shift=shift if shift >= LEAST_SHIFT * screen_units(plot)[0] else 0.0,
        is_reversed=angle > 90,
    )


def _weights(fitted: Fitted) -> Floats:
    _, normal, bias = polynomial_scores(fitted.model).difference(1, 0).expanded()
    return np.array([bias, *normal])
