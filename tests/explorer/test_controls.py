"""The controls that a scene offers are data, and each can be operated with no host."""

import json

import pytest

from explorer.picture.wire import dumps
from explorer.session.controls import controls_of
from explorer.session.operating import operate
from explorer.session.uploading import offer_file, read_offered_file
from explorer.session.visit import Visit
from explorer.views.render import draw
from explorer.views.topics import VIEWS


def offered(visit):
    evaluation = visit.evaluation()
    controls = controls_of(visit, evaluation.data, draw(evaluation))
    listed = [*controls.model, controls.source, *controls.data, *controls.more_data, *controls.more_model]
    assert json.loads(dumps(controls))["views"]["value"] == visit.scene.view.name
    assert len({control.key for control in listed}) == len(listed)
    return {control.key: control for control in listed}


@pytest.mark.parametrize("view", [name for name, view in VIEWS.items() if view.live])
def test_a_choice_shows_the_value_that_it_was_given(view):
    visit = Visit()
    operate(visit, "view", view)
    start = visit.scene
    for key, control in offered(visit).items():
        if control.kind in ("choice", "switch") and key not in ("source", "data.shape", "data.dimensions"):
            value = control.options[-1][0] if control.options else not control.value
            visit.show(start)
            operate(visit, key, value)
            assert not visit.message
            assert offered(visit)[key].value == value


def test_a_broken_file_leaves_the_controls_of_the_good_table():
    visit = Visit()
    operate(visit, "source", "uploaded")
    assert "data.features" not in offered(visit)
    for content in (b"a,b,kind\n1,2,x\n2,1,x\n5,6,y\n7,5,y\n", b"\x00\x01\x02"):
        offer_file(visit, "table.csv", content)
        read_offered_file(visit)
    assert visit.pending.problem
    operate(visit, "data.features", ("b",))
    assert offered(visit)["data.features"].value == visit.scene.data.features == ("b",)
