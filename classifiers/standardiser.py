"""Standardising: every column in standard deviations from its mean, as learnt on the training rows."""

import numpy as np

from .bases import Basis
from .core.inputs import Floats
from .numerics.scaling import standardise


class Standardiser(Basis):
    """z = (x − `mean_`) / `scale_`, where `scale_` (D,) divides by n, and is 1 for a constant column.

    `WithBasis(Standardiser(), model)` learns both inside each fit, so test rows and folds never leak in.
    """

    def _fit(self, X: Floats) -> None:
        Z, self.mean_, reach = standardise(X)
        deviations = reach * Z.std(axis=1)
        self.scale_: Floats = np.where(deviations > 0, deviations, 1.0)

    def _transform(self, X: Floats) -> Floats:
        return (X - self.mean_) / self.scale_

    def feature_names(self, input_names: list[str]) -> list[str]:
        return [f"z_{{{d + 1}}}" for d in range(len(input_names))]
