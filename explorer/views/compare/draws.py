"""Many small training sets from one source, and the errors of models that are fitted on them."""

from typing import NamedTuple

import numpy as np

import datasets
from classifiers import Classifier
from explorer.evaluation.sample import Floats, Indices
from explorer.evaluation.work import Work
from explorer.scene.models import Model
from explorer.scene.sources import Sampled

DRAWS = 60
JUDGED = 3000  # points that measure each fit's error
DRAWN_FROM = 6000  # points taken from a sampler, and the most taken from a class of a table
FEWEST = 2  # in a class


class Trials(NamedTuple):
    models: list[Classifier]
    errors: Floats  # (DRAWS,)


class Pool:
    """Fresh points if the data comes straight from a sampler, and otherwise the rows that there are."""

    def __init__(self, work: Work, seed: int) -> None:
        source, self.seed, self.is_fresh = work.scene.data, seed, False
        X, y = work.sample.X, work.sample.y
        if isinstance(source, Sampled) and not work.scene.edits:
            settings = source.model_dump(exclude={"kind", "size", "test_share", "outliers"})
            outliers = round(DRAWN_FROM * source.outliers / len(work.train))
            points = datasets.sample(**settings, size=DRAWN_FROM - outliers, outliers=outliers)
            X, y, self.is_fresh = points.X, points.y, True
        order = np.random.RandomState(seed).permutation(len(y))
        self.X, self.y = X[order], y[order]
        self._counts = np.bincount(self.y, minlength=work.n_classes)
        self._members = [np.flatnonzero(self.y == index)[:DRAWN_FROM] for index in range(work.n_classes)]
        self._draws: dict[int, list[Indices]] = {}

    @property
    def largest(self) -> int:
        """The most points a class, on average, that leave half the rows to judge by."""
        return len(self.y) // len(self._counts) // 2 if self._counts.min() > FEWEST else 0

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
        models, errors = [], []
        for rows in self.draws(size):
            model = spec.build(np.bincount(self.y[rows]) / len(rows)).fit(self.X[rows], self.y[rows])
            wrong = model.predict(self.X[:JUDGED]) != self.y[:JUDGED]
            models.append(model)
            errors.append(np.delete(wrong, rows[rows < JUDGED]).mean())
        return Trials(models, np.array(errors))
