"""Every example survives every visible control: it gets a picture, or a reason with an offer that works.

Each pair has its points made, and a seeded share of the pairs is drawn. EVERY_PAIR=1 draws them all.
"""

import os
import random

import pytest

from explorer.evaluation.evaluation import Evaluation
from explorer.session.controls import controls_of
from explorer.session.operating import operate
from explorer.session.visit import Visit
from explorer.views.render import draw
from tests.explorer.checks import EXAMPLES, example, offered_actions, picture_of

DRAWN = None if os.environ.get("EVERY_PAIR") else 1  # for each example


def uses_of_controls(visit):
    """Every other option of each choice, each switch flipped, and each number at both its ends."""
    evaluation = visit.evaluation()
    groups = vars(controls_of(visit, evaluation.data, draw(evaluation))).values()
    for control in (control for group in groups if isinstance(group, list) for control in group):
        values = {
            "choice": [value for value, _ in control.options],
            "switch": [not control.value],
            "number": [control.low, control.high],
            "several": [(value,) for value, _ in control.options[:1] if not control.when_empty],
        }.get(control.kind, [])
        yield from ((control.key, value) for value in values if value != control.value)


def is_dead_end(scene):
    picture = picture_of(scene)
    if not picture.problem:
        return False
    ways_on = (offer.applied(Evaluation(scene)) for offer in offered_actions(picture))
    return all(picture_of(way).problem == picture.problem for way in ways_on) and picture.problem


@pytest.mark.parametrize(("view", "name"), EXAMPLES)
def test_an_example_survives_every_visible_control(view, name):
    visit, scenes = Visit(), {}
    visit.show(start := example(view, name))
    for use in list(uses_of_controls(visit)):
        visit.show(start)
        operate(visit, *use)
        if use[0] == "data.correlation" and "not positive definite" in visit.message:
            assert visit.scene == start  # in 3D, the other two correlations can rule a value out
            continue
        assert not visit.message, use
        assert visit.evaluation().data.sample.classes, use
        scenes[use] = visit.scene
    chosen = random.Random(view + name).sample(list(scenes), DRAWN or len(scenes))
    assert not {use: problem for use in chosen if (problem := is_dead_end(scenes[use]))}
