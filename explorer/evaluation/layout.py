"""How a table's numeric columns become a model's features, and what is learnt for that from training rows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from classifiers import FisherDiscriminant, Standardiser

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Layout:
    """The first features are the plot's axes. A slice holds any others still."""

    columns: tuple[str, ...]
    means: Floats  # (W,) of the training rows
    standardiser: Standardiser | None
    fisher: FisherDiscriminant | None
    projection: int  # how many of Fisher's directions were asked for

    @property
    def names(self) -> tuple[str, ...]:
        """Of the features."""
        if self.fisher:
            return tuple(f"discriminant {k + 1}" for k in range(len(self._directions)))
        return tuple(f"{name}, standardised" for name in self.columns) if self.standardiser else self.columns

    @property
    def _directions(self) -> Floats:
        assert self.fisher is not None
        return np.asarray(self.fisher.directions_[: self.projection])

    def features(self, columns: Floats) -> Floats:
        """From rows (n, W) of the table to what a model is given."""
        scaled = self.standardiser.transform(columns) if self.standardiser and len(columns) else columns
        return scaled @ self._directions.T if self.fisher else scaled

    def moved(self, columns: Floats, to: Floats) -> Floats:
        """The rows (n, W), changed as little as brings them to the positions (n, D) on the plot."""
        gaps = to - self.features(columns)[:, : to.shape[1]]
        if self.fisher:
            steps = gaps @ np.linalg.pinv(self._directions).T
        else:
            steps = np.pad(gaps, ((0, 0), (0, len(self.columns) - to.shape[1])))
        return np.asarray(columns + steps * (self.standardiser.scale_ if self.standardiser else 1))


def learn_layout(
    names: tuple[str, ...], columns: Floats, y: NDArray[np.intp], standardise: bool, projection: int
) -> Layout:
    """`columns` (n, W) and `y` are those of the training rows alone."""
    standardiser = Standardiser().fit(columns) if standardise else None
    scaled = standardiser.transform(columns) if standardiser else columns
    fisher = FisherDiscriminant().fit(scaled, y) if projection else None
    return Layout(names, columns.mean(axis=0), standardiser, fisher, projection)
