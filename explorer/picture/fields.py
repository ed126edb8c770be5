"""A model's scores on a grid as shading that can be read: with a scale, contours and a readout."""

import math
from typing import Any

import numpy as np
from contourpy import ContourGenerator, FillType, LineType, SerialContourGenerator, ZInterp

from explorer.evaluation.framing import decimals, ticks
from explorer.evaluation.sample import Floats, Indices

from .layers import Contour, Field, Readout, Scale

PALEST = 0.14  # so that a region has its colour right up to the boundary
SCALE_TICKS = (0.5, 0.9, 0.99, 0.999)
CONTOUR_LEVELS = (0.6, 0.75, 0.9, 0.99)  # the highest two that the posterior reaches are drawn
SUREST = 1 - 1e-15
MOST_LOG_ODDS = -math.log(1 - SUREST)
TRACING: dict[str, Any] = {
    "corner_mask": True,
    "line_type": LineType.Separate,
    "fill_type": FillType.OuterOffset,
    "quad_as_tri": False,
    "z_interp": ZInterp.Linear,
}


def posterior_field(grid: Floats, scores: Floats, is_smooth: bool = True) -> Field:
    """From the cells' centres (rows, columns, 2), and scores (C, rows, columns) whose softmax is p(c | x).

    Depth follows the log-odds: the posterior itself is all but 0 or 1 over most of a plot. One that
    jumps, as the shares of a vote do, has no contours.
    """
    weights = np.exp(scores - scores.max(axis=0))
    highest = 1 / weights.sum(axis=0)
    posterior, highest = weights * highest, np.fmax(highest, 0)  # NaN becomes 0
    surest = highest.max()
    levels = [level for level in CONTOUR_LEVELS if level < surest][-2:]
    return Field(
        _winners(scores),
        _depth(highest),
        scale=Scale("p(class | x)", list(_SCALE_MARKS)),
        contours=_contours(grid, scores, posterior, levels) if is_smooth else [],
        readout=Readout("p(class | x)", posterior, 2),
    )


def score_field(scores: Floats) -> Field:
    """From scores (C, rows, columns). Depth is how far the best leads the next."""
    winners, best = _winners(scores), scores.max(axis=0)
    others = np.where(np.arange(len(scores))[:, None, None] == winners, -np.inf, scores)
    lead = best - others.max(axis=0)
    most, values = float(lead.max()), scores[1:] - scores[:1] if len(scores) == 2 else scores
    if not (0 < most < np.inf and np.isfinite(values).all()):
        return Field(winners, np.full(winners.shape, PALEST))

    def depth(size: Floats) -> Floats:
        return PALEST + (1 - PALEST) * size / most

    marks = [(float(depth(np.array(size))), label) for size, label in ticks(0, most, 4).items()]
    return Field(
        winners,
        depth(lead),
        scale=Scale(
            "score" if len(scores) == 2 else "best score − second best", marks, is_signed=len(scores) == 2
        ),
        readout=Readout("score", values, decimals(float(np.abs(values).max()), 200)),
    )


def _winners(scores: Floats) -> Indices:
    """Comparing two classes is many times quicker than `argmax`."""
    return np.asarray(scores[1] > scores[0] if len(scores) == 2 else scores.argmax(axis=0), np.intp)


def _log_odds(p: Floats) -> Floats:
    p = p.clip(1 - SUREST, SUREST)
    return np.log(p / (1 - p))


def _depth(p: Floats) -> Floats:
    share = _log_odds(p) / math.log(SCALE_TICKS[-1] / (1 - SCALE_TICKS[-1]))
    return np.asarray(PALEST + (1 - PALEST) * share.clip(0, 1))


def _contours(grid: Floats, scores: Floats, posterior: Floats, levels: list[float]) -> list[Contour]:
    """Traced on the log-odds, which are smooth where the posterior is steep."""

    def tracer_of(odds: Floats) -> ContourGenerator:
        # Not through `contour_generator`, whose checks take longer than the tracing.
        gaps: Any = np.isnan(odds) if np.isnan(odds).any() else None
        return SerialContourGenerator(grid[..., 0], grid[..., 1], odds, gaps, **TRACING)

    if len(scores) == 2:  # one class's log-odds are minus the other's
        tracer = tracer_of((scores[1] - scores[0]).clip(-MOST_LOG_ODDS, MOST_LOG_ODDS))
        tracers = [(tracer, -1), (tracer, 1)]
    else:
        tracers = [(tracer_of(_log_odds(p)), 1) for p in posterior]
    return [
        Contour(f"{level:g}", label, [_thinned(np.asarray(path)) for path in paths])
        for label, (tracer, sign) in enumerate(tracers)
        for level in levels
        if (paths := tracer.lines(sign * math.log(level / (1 - level))))
    ]


def _thinned(path: Floats) -> Floats:
    return np.concatenate([path[:-1:3], path[-1:]]) if len(path) > 40 else path


_SCALE_MARKS = [(float(_depth(np.array(p))), f"{p:g}") for p in SCALE_TICKS]
