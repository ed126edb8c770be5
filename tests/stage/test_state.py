"""The engine's half of the conversation with the stage."""

from explorer.session.commands import obey_queue
from explorer.session.state import stage_state
from explorer.session.visit import Visit
from explorer.views.render import draw


def adding(number):
    return number, {"do": "add", "at": [[number, 0]], "label": 0}


def test_a_repeated_command_is_obeyed_once_and_acknowledged():
    visit = Visit()
    obey_queue(visit, {"token": visit.token, "view": visit.scene.view.name, "commands": [adding(1)]})
    obey_queue(
        visit, {"token": visit.token, "view": visit.scene.view.name, "commands": [adding(1), adding(2)]}
    )
    assert [at for *_, at in visit.scene.edits.placed] == [(1, 0), (2, 0)]
    evaluation = visit.evaluation()
    state = stage_state(visit, evaluation, draw(evaluation))
    assert (state["acknowledged"], state["undo"], state["redo"]) == (2, True, False)


def test_commands_meant_for_another_visit_are_ignored():
    visit = Visit()
    obey_queue(visit, {"token": Visit().token, "commands": [adding(1)]})
    assert (visit.acknowledged, visit.scene.edits.placed) == (0, ())
