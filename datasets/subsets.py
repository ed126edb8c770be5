"""Choosing rows class by class: a test split, and a sample small enough to plot."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .dataset import Indices, distinct_labels
from .limits import DataError

# Enough points to see where a rare class lies.
RARE_CLASS_ROWS = 20


def split(y: ArrayLike, test_share: float, seed: int) -> NDArray[np.bool_]:
    """Mark that share of each class as test rows, leaving it a training row. A larger share only adds."""
    if not 0 <= test_share <= 1:
        raise DataError(f"The test share must be between 0 and 1, not {test_share}.")
    labels = np.asarray(y)
    is_test = np.zeros(len(labels), dtype=bool)
    for rows in _shuffled_classes(labels, seed):
        is_test[rows[: min(round(test_share * len(rows)), len(rows) - 1)]] = True
    return is_test


def stratified_sample(y: ArrayLike, limit: int) -> Indices:
    """At most `limit` sorted rows: a few of every class first, and the rest in proportion."""
    labels = np.asarray(y)
    if len(labels) <= limit:
        return np.arange(len(labels))
    groups = _shuffled_classes(labels, seed=0)
    turns = []
    for rows in groups:
        rank = np.arange(min(len(rows), limit))
        turns.append(np.where(rank < RARE_CLASS_ROWS, rank - RARE_CLASS_ROWS, (rank + 0.5) / len(rows)))
    candidates = np.concatenate([rows[:limit] for rows in groups])
    return np.sort(candidates[np.argsort(np.concatenate(turns), kind="stable")[:limit]])


def _shuffled_classes(labels: NDArray[np.generic], seed: int) -> list[Indices]:
    classes, codes = distinct_labels(labels)
    # A key for each row, not a permutation, so that appending a row hardly moves the others.
    order = np.argsort(np.random.RandomState(seed).random_sample(len(labels)))
    shuffled = codes[order]
    return [order[shuffled == code] for code in range(len(classes))]
