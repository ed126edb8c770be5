"""Labelled points, ready for a classifier."""

from dataclasses import dataclass
from typing import Any

import numpy as np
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
    is_test: NDArray[np.bool_] | None = None  # if a column of the table gives the split

    def encoded(self) -> tuple[tuple[str, ...], Indices]:
        """The sorted class names, and each row's position among them, or −1 if it has no label."""
        seen, codes = distinct_labels(np.asarray(self.y))
        present = (at for at, label in enumerate(seen) if not _is_missing(label))
        order = sorted(present, key=lambda at: (isinstance(seen[at], str), seen[at]))
        positions = np.full(len(seen), -1, dtype=np.intp)
        positions[order] = range(len(order))
        return tuple(class_name(seen[at]) for at in order), positions[codes]


def distinct_labels(labels: NDArray[Any]) -> tuple[NDArray[Any], Indices]:
    """The labels in order of first appearance, all missing ones as one, and each row's place among them."""
    cells = labels.tolist()  # hashing is far quicker than np.unique's sorting of a million strings
    places: dict[object, int] = {}
    place_of = {
        cell: places.setdefault(None if _is_missing(cell) else cell, len(places))
        for cell in dict.fromkeys(cells)
    }
    codes = np.fromiter(map(place_of.__getitem__, cells), np.intp, len(cells))
    return np.array(list(places), dtype=labels.dtype), codes


def _is_missing(label: object) -> bool:
    """None, or a value that does not equal itself: NaN, or pandas' NA, which answers with NA."""
    is_itself: object = label == label
    return label is None or not (is_itself is True or is_itself is np.True_)


def class_name(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
