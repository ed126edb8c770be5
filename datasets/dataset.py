"""Labelled points, ready for a classifier."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Dataset:
    """X is (n, D): floats, or objects if `categorical` lists the positions of text features. y is (n,)."""

    X: NDArray[Any]
    y: NDArray[Any]
    feature_names: tuple[str, ...]
    categorical: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()

    def encoded(self) -> tuple[tuple[str, ...], Indices]:
        """The sorted class names, and each row's position among them."""
        indices, classes = pd.factorize(self.y, sort=True)
        return tuple(class_name(value) for value in classes), indices


def class_name(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
