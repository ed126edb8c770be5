"""In mid-gesture a fit starts from the one before the gesture, and ends where a fit of its own would."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from classifiers.numerics.neighbour_search import Search
from explorer.editing.actions import Add, Erase, Move, Relabel, apply
from explorer.evaluation.evaluation import Evaluation
from explorer.picture.drawing import field_grid
from explorer.scene.instance_models import Neighbours, SupportVectors
from explorer.scene.sources import Drawn, Edits, Sampled
from tests.explorer.checks import example

CLOUDS = Sampled(size=300, means=((-1, -0.5), (1, 0.5)))
GESTURES = {
    "a move": Move(id=3, to=(0.2, 0.1)),
    "a move far away": Move(id=3, to=(40, -30)),
    "an addition": Add(at=((0.5, 0.5), (0.6, 0.5)), label=0),
    "new classes": Relabel(ids=tuple(range(4)), label=1),
    "many new classes": Relabel(ids=tuple(range(80)), label=1),
    "an erasure": Erase(ids=(0, 1, 2)),
}


def resumed_and_fresh(scene, gesture):
    moving = apply(Evaluation(scene, is_preview=True), [gesture])
    resumed = moving.fit().model  # first, or the other would be found in the cache
    return resumed, Evaluation(moving.scene).fit().model, field_grid(moving.plot.window, 64).reshape(-1, 2)


@pytest.mark.parametrize("gesture", GESTURES.values(), ids=GESTURES)
@pytest.mark.parametrize("settings", [{}, {"C": 100}, {"kernel": "polynomial", "kernel_degree": 3}], ids=str)
def test_a_kernel_machine_reaches_the_same_scores(gesture, settings):
    scene = example("margins", data=CLOUDS).replaced(model=SupportVectors(linear=False, **settings))
    resumed, fresh, grid = resumed_and_fresh(scene, gesture)
    assert resumed is not fresh
    assert_allclose(resumed.decision_function(grid), fresh.decision_function(grid), rtol=1e-6, atol=1e-6)


def test_a_kernel_machine_takes_far_fewer_steps():
    scene = example("margins", data=CLOUDS).replaced(model=SupportVectors(linear=False))
    fits = [resumed_and_fresh(scene, Move(id=row, to=(0.1, 0.3)))[:2] for row in range(10)]
    resumed, fresh = np.sum([[model.n_iter_ for model in pair] for pair in fits], axis=0)
    assert resumed < fresh / 2


@pytest.mark.parametrize("gesture", GESTURES.values(), ids=GESTURES)
@pytest.mark.parametrize("distance", ["euclidean", "manhattan", "chebyshev"])
def test_neighbours_give_the_very_same_votes(gesture, distance):
    scene = example("margins", data=CLOUDS).replaced(model=Neighbours(distance=distance))
    resumed, fresh, grid = resumed_and_fresh(scene, gesture)
    assert_array_equal(resumed.predict_proba(grid), fresh.predict_proba(grid))


@pytest.mark.parametrize("distance", ["euclidean", "manhattan", "chebyshev"])
def test_neighbours_break_ties_alike(distance):
    lattice = tuple((-1 - n, n % 3 % 2, (0.1 * (n // 7), 0.1 * (n % 7))) for n in range(49))
    scene = example("margins", data=Drawn()).replaced(model=Neighbours(k=3, distance=distance))
    resumed, fresh, _ = resumed_and_fresh(
        scene.replaced(edits=Edits(placed=lattice)), Move(id=-9, to=(0.4, 0.3))
    )
    queries = np.indices((41, 41)).reshape(2, -1).T / 40 - 0.2
    assert_array_equal(resumed.predict_proba(queries), fresh.predict_proba(queries))


def test_neighbours_count_again_only_near_the_moved_point(monkeypatch):
    scene = example("margins", data=CLOUDS).replaced(model=Neighbours())
    resumed, _, grid = resumed_and_fresh(scene, Move(id=5, to=(0.1, 0.3)))
    asked, totals = [], Search.totals
    monkeypatch.setattr(
        Search, "totals", lambda self, X, votes: asked.append(len(X)) or totals(self, X, votes)
    )
    resumed.predict_proba(grid)
    assert 0 < sum(asked) < len(grid) / 4
