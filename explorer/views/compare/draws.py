"""Many small training sets from one source, and the errors of models that are fitted on them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

import datasets
from explorer.evaluation.data import Data
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.fitting import learn
from explorer.evaluation.sample import Floats, Indices, with_points
from explorer.scene.model import Model
from explorer.scene.sources import Sampled

from .lineup import listed

DRAWS = 60
JUDGED = 3000  # points that measure each fit's error
DRAWN_FROM = 6000  # points taken from a sampler, and the most taken from a class of a table
FEWEST = 2  # in a class


class Trials(NamedTuple):
    fits: list[Fitted]
    errors: Floats  # (DRAWS,)


class Pool:
    """Fresh points if the data comes straight from a sampler, and otherwise the rows that there are."""

    def __init__(self, data: Data, seed: int) -> None:
        source, rows, self.seed, self.is_fresh = data.source, data.sample, seed, False
        if isinstance(source, Sampled) and not data.edits:
            settings = source.model_dump(
                exclude={"kind", "size", "test_share", "sampled_share", "outliers", "names", "prior_sum"}
            )
            outliers = round(DRAWN_FROM * source.outliers / len(data.train))
            points = datasets.sample(**settings, size=DRAWN_FROM - outliers, outliers=outliers)
            rows, self.is_fresh = with_points(rows.take(np.empty(0, np.intp)), points.X, points.y), True
        order = np.random.RandomState(seed).permutation(len(rows))
        self.rows = replace(rows.take(order), is_test=np.zeros(len(rows), bool))
        self._counts = np.bincount(self.rows.y, minlength=data.n_classes)
        self._members = [np.flatnonzero(self.rows.y == index)[:DRAWN_FROM] for index in range(data.n_classes)]
        self._draws: dict[int, list[Indices]] = {}

    @property
    def largest(self) -> int:
        """The most points a class, on average, that leave half the rows to judge by."""
        return len(self.rows.y) // len(self._counts) // 2 if self._counts.min() > FEWEST else 0

    def draws(self, size: int) -> list[Indices]:
        """The rows of each training set: `size` a class on average, in the classes' own proportions."""
        if size not in self._draws:
            random = np.random.RandomState([self.seed, size])
            wanted = np.maximum(np.round(size * self._counts / self._counts.mean()).astype(int), FEWEST)
            classes = list(zip(self._members, wanted, strict=True))
            self._draws[size] = [
                random.permutation(np.concatenate([random.permutation(rows)[:n] for rows, n in classes]))
                for _ in range(DRAWS)
            ]
        return self._draws[size]

    def trials(self, spec: Model, size: int) -> Trials:
        """One fit on each draw, judged on points that it has not seen. All models get the same draws."""
        judged = self.rows.take(np.arange(min(JUDGED, len(self.rows))))
        fits, errors = [], []
        for rows in self.draws(size):
            fits.append(fitted := learn(spec, self.rows.take(rows)))
            wrong = fitted.full_model.predict(fitted.inputs(judged)) != judged.y
            errors.append(np.delete(wrong, rows[rows < JUDGED]).mean())
        return Trials(fits, np.array(errors))


def notes_on(fits: list[Fitted]) -> list[str]:
    """How many of one model's fits were awkward, and what it does with text columns."""
    first, awkward = fits[0], [fitted.model_notes[0] for fitted in fits if fitted.full_model.notes_]
    notes = [note for note in first.notes if note not in first.model_notes]
    if first.uses_text:
        columns = listed([f"“{name}”" for name in first.sample.categories])
        notes = [f"Its errors use {columns} too. A boundary is the slice at its draw's commonest text."]
    if awkward:
        notes.append(f"{len(awkward)} of the {len(fits)} fits have a note. The first: {awkward[0]}")
    return notes
