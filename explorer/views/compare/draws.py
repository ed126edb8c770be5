"""Many small training sets from one source, and the errors of models that are fitted on them."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

import datasets
from classifiers import Classifier

from ...models import Model
from ...sample import Floats, Indices
from ...sources import Sampled
from ...work import Work

DRAWS = 50
JUDGED = 4000  # points that measure each fit's error
FRESH = 10_000  # points taken from a sampler to draw from
FEWEST = 2  # in a class


class Pool:
    """Fresh points if the data comes straight from a sampler, and otherwise the rows that there are."""

    def __init__(self, work: Work, seed: int) -> None:
        source, self.seed = work.scene.data, seed
        self.is_fresh = isinstance(source, Sampled) and not work.scene.edits
        X, y = work.sample.X, work.sample.y
        if isinstance(source, Sampled) and self.is_fresh:
            settings = source.model_dump(exclude={"kind", "size", "test_share", "outliers"})
            share = source.outliers / max(len(work.train), 1)
            count = round(FRESH * min(share, 0.99))
            points = datasets.sample(**settings, size=FRESH - count, outliers=count)
            X, y = points.X, points.y
        order = np.random.RandomState(seed).permutation(len(y))
        self.X, self.y = X[order], y[order]
        self.counts = np.bincount(self.y, minlength=work.n_classes)

    @cached_property
    def _members(self) -> list[Indices]:
        return [np.flatnonzero(self.y == index) for index in range(len(self.counts))]

    @property
    def largest(self) -> int:
        """The most points a class, on average, that leave half the rows to judge by."""
        return len(self.y) // len(self.counts) // 2 if self.counts.min() > FEWEST else 0

    def draw(self, size: int, number: int) -> Indices:
        """The rows of one training set: `size` a class on average, in the classes' own proportions."""
        random = np.random.RandomState([self.seed, size, number])
        wanted = np.maximum(np.round(size * self.counts / self.counts.mean()).astype(int), FEWEST)
        # Shuffling a million rows for each draw would take far longer than the fits.
        parts = [random.permutation(rows[:FRESH])[:n] for rows, n in zip(self._members, wanted, strict=True)]
        return random.permutation(np.concatenate(parts))

    def fit(self, spec: Model, rows: Indices) -> Classifier:
        return spec.build(np.bincount(self.y[rows]) / len(rows)).fit(self.X[rows], self.y[rows])

    def error(self, model: Classifier, trained_on: Indices) -> float:
        wrong = model.predict(self.X[:JUDGED]) != self.y[:JUDGED]
        return float(np.delete(wrong, trained_on[trained_on < JUDGED]).mean())


class Trials(NamedTuple):
    models: list[Classifier]
    errors: Floats  # (DRAWS,)


def trials(pool: Pool, specs: list[Model], size: int) -> dict[Model, Trials]:
    """Each model on the same draws."""
    draws = [pool.draw(size, number) for number in range(DRAWS)]
    results = {}
    for spec in specs:
        models = [pool.fit(spec, rows) for rows in draws]
        results[spec] = Trials(models, np.array(list(map(pool.error, models, draws))))
    return results
