"""The record of a perceptron's run, from which any moment of it can be replayed."""

from dataclasses import dataclass

import numpy as np

from ..core.inputs import Floats, Indices

CHECKPOINT_EVERY = 64


def update(weights: Floats, point: Floats, true: int, predicted: int) -> None:
    """The learning rule, in place, for a point (1, x) and weights (D + 1,) or (C, D + 1)."""
    if weights.ndim == 2:
        weights[true] += point
        weights[predicted] -= point
    elif true == 1:
        weights += point
    else:
        weights -= point


@dataclass(frozen=True, eq=False)
class PerceptronTrace:
    """Entry k of each array describes the update that turns `weights_after(k)` into `weights_after(k + 1)`.

    Rows, passes and classes are numbered from 0.
    """

    rows: Indices  # (K,) the misclassified row
    passes: Indices  # (K,) the pass through the data in which it was met
    predicted: Indices  # (K,) the class it was mistaken for
    n_passes: int  # passes begun, including the clean one that ends a converged run
    points: Floats  # (n, D + 1) the vectors (1, x)
    labels: Indices  # (n,)
    checkpoints: Floats  # the weights after 0, 64, 128, … updates

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def mistakes_per_pass(self) -> Indices:
        """(n_passes,). It ends in 0 after convergence; otherwise the last pass may be unfinished."""
        return np.bincount(self.passes, minlength=self.n_passes)

    def weights_after(self, k: int) -> Floats:
        """The weights after k updates, bias first: (D + 1,) for two classes, else (C, D + 1)."""
        if not 0 <= k <= len(self):
            raise IndexError(f"The run has {len(self)} updates, so k must be from 0 to {len(self)}.")
        weights: Floats = self.checkpoints[k // CHECKPOINT_EVERY].copy()
        for step in range(k - k % CHECKPOINT_EVERY, k):
            row = self.rows[step]
            update(weights, self.points[row], self.labels[row], self.predicted[step])
        return weights
