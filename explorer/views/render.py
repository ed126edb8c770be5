"""From a scene's work to its picture, whatever goes wrong on the way."""

import numpy as np

from classifiers import FitError
from datasets import DataError
from explorer.evaluation.work import Work
from explorer.picture.drawing import data_points, space_panel
from explorer.picture.picture import Needs, Picture


def draw(work: Work) -> Picture:
    """The view's picture. If it has none, the points are shown, still editable, with the reason."""
    try:
        # Extreme settings may overflow; the stage leaves out what is not finite.
        with np.errstate(all="ignore"):
            picture = work.scene.view.draw(work)
    except (Needs, FitError, DataError) as problem:
        picture = Picture([], problem=str(problem), buttons=getattr(problem, "offers", []))
        try:
            picture.panels = [space_panel(work, data_points(work))]
        except (Needs, FitError, DataError):
            return picture
    data_notes = _data_notes(work) if picture.data_notes is None else picture.data_notes
    picture.notes = list(dict.fromkeys([*picture.notes, *data_notes]))
    return picture


def _data_notes(work: Work) -> list[str]:
    try:
        sample = work.sample
    except FitError:  # a view of the unprojected rows can be drawn even if they cannot be projected
        return list(work.rows.notes)
    notes = list(sample.notes)
    if len(work.shown) < len(sample):
        notes.append(
            f"The fit uses all {len(work.train):,} training rows. The plot shows {len(work.shown):,} points, "
            "sampled class by class so that rare classes are kept."
        )
    return notes
