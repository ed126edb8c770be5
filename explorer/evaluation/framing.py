"""The part of the feature space that a picture shows, and the round numbers along its axes."""

import math

import numpy as np

from explorer.scene.settings import Window

from .sample import Floats

ASPECT = 1.25  # of a 2D window whose axes have equal scale
MARGIN = 0.08
BLANK_HALF_WIDTH = 4.0


def frame(points: Floats, equal: bool) -> Window:
    """A window round `points` (n, D). Its edges are rounded, so that similar data gets the same axes."""
    low, high = points.min(axis=0), points.max(axis=0)
    centre, span = (low + high) / 2, high - low
    span = np.where(span > 1e-10 * np.abs(centre) + 1e-25, span, np.maximum(np.abs(centre) * 1e-3, 2.0))
    proportions = np.array([ASPECT, 1.0]) if len(span) == 2 else np.ones(len(span))
    if equal:
        span = (span / proportions).max() * np.ones(len(span))
    step = np.array([round_step(width / 25) for width in span])
    half = np.ceil(span * (0.5 + MARGIN) / step + 0.5) * step * (proportions if equal else 1)
    centre = np.round(centre / step) * step
    return tuple((float(c - h), float(c + h)) for c, h in zip(centre, half, strict=True))


def zoomed(window: Window, factor: float) -> Window:
    halves = [((low + high) / 2, (high - low) / 2 * factor) for low, high in window]
    return tuple((centre - half, centre + half) for centre, half in halves)


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least * (1 - 1e-9))


def decimals(span: float, parts: float) -> int:
    """How many decimal places tell apart `parts` positions along `span`."""
    return math.ceil(math.log10(parts / span))


def ticks(low: float, high: float, most: int) -> dict[float, str]:
    step = round_step((high - low) / most)
    places = decimals(step * 1.01, 1)
    values = [round(k * step, places) for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
    if -6 < places <= 4:
        return {value: f"{value + 0.0:,.{max(places, 0)}f}".replace("-", "−") for value in values}
    return {value: f"{value + 0.0:.12g}".replace("-", "−") for value in values}
