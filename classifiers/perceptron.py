"""Rosenblatt's perceptron, and its argmax form for more than two classes."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .core.inputs import FitError, Floats, Indices, as_parameter, check_count
from .core.linear import LinearClassifier
from .core.notes import Note
from .numerics.perceptron_trace import CHECKPOINT_EVERY, PerceptronTrace, update
from .numerics.quadric import QuadricScores
from .numerics.scaling import restate, standardise

# Rows are scored a block at a time. The mistakes are still met one by one, in order.
BLOCK_ROWS = 512
# Bounds the rows visited (times the number of weights), so that a huge table cannot hang.
MOST_MULTIPLICATIONS = 400_000_000


def _decide(weights: Floats, points: Floats) -> NDArray[Any]:
    """The predicted class of each point (1, x): 1 where wᵀx + w₀ > 0, or the first highest score."""
    scores: Floats = points.dot(weights.T)
    return np.asarray(scores > 0 if scores.ndim == 1 else scores.argmax(axis=1))


def _points(X: Floats) -> Floats:
    return np.ascontiguousarray(np.column_stack([np.ones(len(X)), X]))


class Perceptron(LinearClassifier):
    """Visits the rows in order, and on each mistake moves the weights by (1, x) towards the true class.

    start   the first weights, bias first: (D + 1,) for two classes, else (C, D + 1). Zero by default
    pocket  predict with the weights that made the fewest training errors, instead of the last ones

    Learns `n_updates_`, `converged_`, `trace_`, and `cycle_length_`: the updates after which the run repeats
    itself exactly, or None. With `pocket`, also `pocket_weights_`, `pocket_errors_`, and `pocket_update_`,
    the number of updates after which they were reached; without it these are None. `pocket_history_` lists
    (updates, errors) for each time that the pocket took new weights.
    """

    def __init__(self, max_updates: int = 1000, start: ArrayLike | None = None, pocket: bool = False) -> None:
        self.max_updates = max_updates
        self.start = start
        self.pocket = pocket

    def _fit(self, X: Floats, labels: Indices) -> None:
        check_count("max_updates", self.max_updates, 0)
        points, weights = _points(X), self._first_weights()
        self.converged_, self.n_updates_, self._rows_visited = False, 0, 0
        self.cycle_length_: int | None = None
        self.pocket_weights_: Floats | None = None
        self.pocket_errors_: int | None = None
        self.pocket_update_: int | None = None
        self.pocket_history_: list[tuple[int, int]] = []
        history, checkpoints = [], [weights.copy()]
        self._offer_to_pocket(weights, points, labels)

        for row, predicted in self._mistakes(weights, points, labels):
            if self.n_updates_ == self.max_updates:
                break
            update(weights, points[row], labels.item(row), predicted)
            self.n_updates_ += 1
            history.append((row, self._pass, predicted))
            if self.n_updates_ % CHECKPOINT_EVERY == 0:
                checkpoints.append(weights.copy())
            self._offer_to_pocket(weights, points, labels)

        rows, passes, mistaken_for = np.array(history, dtype=np.intp).reshape(-1, 3).T
        # A pass that was cut off before its first update would look like a clean one.
        n_passes = self._pass + 1 if self.converged_ else int(passes.max(initial=-1)) + 1
        self.trace_ = PerceptronTrace(
            rows, passes, mistaken_for, n_passes, points, labels, np.array(checkpoints)
        )
        self._adopt(weights if self.pocket_weights_ is None else self.pocket_weights_, X)
        if not self.converged_:
            self.notes_.append(self._why_it_stopped())

    def _mistakes(self, weights: Floats, points: Floats, labels: Indices) -> Iterator[tuple[int, int]]:
        """Each misclassified row in turn, and its predicted class. The caller updates `weights` in place."""
        truth = labels.astype(bool) if weights.ndim == 1 else labels
        blocks = [
            (first, points[first : first + BLOCK_ROWS], truth[first : first + BLOCK_ROWS])
            for first in range(0, len(points), BLOCK_ROWS)
        ]
        most_rows = MOST_MULTIPLICATIONS // weights.size
        updates_when_seen: dict[bytes, int] = {}
        self._pass = 0
        while True:
            updates_before = self.n_updates_
            # The weights at the start of a pass fix all that follows, so meeting them twice proves a cycle.
            if self.cycle_length_ is None:
                earlier = updates_when_seen.setdefault(weights.tobytes(), updates_before)
                self.cycle_length_ = updates_before - earlier or None
            for first, block, block_truth in blocks:
                position = 0
                while position < len(block):
                    if self._rows_visited > most_rows:
                        return
                    self._rows_visited += len(block)
                    predicted = _decide(weights, block)
                    mistake = (predicted != block_truth).tobytes().find(1, position)
                    if mistake < 0:
                        break
                    yield first + mistake, int(predicted.item(mistake))
                    position = mistake + 1
            if self.n_updates_ == updates_before:
                self.converged_ = True
                return
            self._pass += 1

    def _first_weights(self) -> Floats:
        C, size = len(self.classes_), self.n_features_in_ + 1
        shape = (size,) if C == 2 else (C, size)
        if self.start is None:
            return np.zeros(shape)
        start = as_parameter("starting weights", self.start)
        if C == 2 and start.shape == (2, size):
            return np.asarray(start[1] - start[0])
        if start.shape != shape:
            raise FitError(f"The starting weights have shape {start.shape}. Give shape {shape}, bias first.")
        return start

    def _offer_to_pocket(self, weights: Floats, points: Floats, labels: Indices) -> None:
        if not self.pocket:
            return
        self._rows_visited += len(points)
        errors = int(np.count_nonzero(_decide(weights, points) != labels))
        if self.pocket_errors_ is None or errors < self.pocket_errors_:
            self.pocket_weights_, self.pocket_errors_ = weights.copy(), errors
            self.pocket_update_ = self.n_updates_
            self.pocket_history_.append((self.n_updates_, errors))

    def _adopt(self, weights: Floats, X: Floats) -> None:
        self._weights, rows, D = weights, np.atleast_2d(weights), X.shape[1]
        self._set_weights(rows[:, 0], rows[:, 1:], np.zeros(D), np.ones(D))
        assert isinstance(self.quadrics_, QuadricScores)
        self.quadrics_ = restate(self.quadrics_, *standardise(X)[1:])

    def _scores(self, X: Floats) -> Floats:
        # The same arithmetic as in training, so that a point exactly on the line falls on the same side.
        scores: Floats = _points(X).dot(self._weights.T)
        return scores if scores.ndim == 2 else np.column_stack([np.zeros(len(X)), scores])

    def _why_it_stopped(self) -> Note:
        if self.cycle_length_ is not None:
            return Note(
                "cycle",
                f"The weights repeat every {self.cycle_length_} updates, so the perceptron will never stop.",
            )
        if self.n_updates_ == self.max_updates:
            return Note(
                "not-converged",
                f"The perceptron has not yet converged after {self.n_updates_:,} updates. "
                "If the data is separable, a larger budget will get there.",
            )
        return Note(
            "work-limit",
            f"The perceptron has not yet converged after {self.n_updates_:,} updates, and has reached its "
            "limit on rows visited. Use fewer rows or features to let it run longer.",
        )
