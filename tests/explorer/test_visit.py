import pytest

from explorer.scene.sources import built_in
from explorer.session.addresses import address_of, follow
from explorer.session.clicker import step
from explorer.session.commands import obey
from explorer.session.visit import Visit
from explorer.views.topics import TOPICS, examples_of, opening_scene, topic_of
from tests.explorer.checks import example

ADD = {"do": "add", "at": [[0, 0]], "label": 1}


@pytest.fixture
def visit():
    return Visit()


def test_undo_redo_and_reset(visit):
    start = visit.scene
    obey(visit, ADD)
    added = visit.scene
    for command, expected in (
        ("undo", start),
        ("undo", start),
        ("redo", added),
        ("reset", start),
        ("undo", added),
    ):
        obey(visit, {"do": command})
        assert visit.scene == expected


def test_a_burst_on_one_slider_is_undone_at_once(visit, monkeypatch):
    monkeypatch.setattr("explorer.session.history.BURST_SECONDS", float("inf"))
    for prior in (0.6, 0.7, 0.8):
        obey(visit, {"do": "slide", "path": "model.prior", "value": prior})
    obey(visit, {"do": "undo"})
    assert visit.scene.model.prior is None


def test_reset_keeps_the_chosen_data_and_classifier(visit):
    visit.change({"data": built_in("iris"), "model.shared": False})
    chosen = visit.scene
    obey(visit, ADD)
    obey(visit, {"do": "reset"})
    assert visit.scene == chosen


@pytest.mark.parametrize("command", [{"do": "slide", "path": "model.prior", "value": 5}, {"do": "fly"}, {}])
def test_a_refused_command_keeps_the_scene_and_says_why(visit, command):
    before = visit.scene
    obey(visit, command)
    assert visit.scene == before
    assert visit.message


def test_a_page_opens_on_its_own_example_until_the_visitor_has_data(visit):
    visit.open_page(TOPICS["perceptron"])
    assert visit.scene == opening_scene(TOPICS["perceptron"].views[0])
    visit.change({"data": built_in("wine")})
    obey(visit, ADD)
    data, edits = visit.scene.data, visit.scene.edits
    for topic in TOPICS.values():
        visit.open_page(topic)
        assert (topic_of(visit.scene), visit.scene.data, visit.scene.edits) == (topic, data, edits)


def test_a_page_is_as_it_was_left(visit):
    visit.change({"model.prior": 0.9})
    visit.open_page(TOPICS["fisher"])
    visit.open_page(TOPICS["generative"])
    assert visit.scene.model.prior == 0.9


def test_the_axes_follow_data_that_has_left_them(visit):
    obey(visit, {"do": "slide", "path": "model.prior", "value": 0.7})
    visit.change({"data.offset": (50, 0)})
    low, high = visit.evaluation().plot.window[0]
    assert low < 50 < high


def test_a_clicker_walks_through_every_example_of_a_page(visit):
    slides = [scene for view in TOPICS["generative"].views for scene in examples_of(view).values()]
    for scene in slides:
        assert visit.scene == scene
        step(visit, 1)
    step(visit, -1)
    assert visit.scene == slides[-2]


def test_an_address_brings_back_the_scene_the_camera_and_presenter_mode(visit):
    visit.show(example("fisher", data__seed=9))
    for command in ({"do": "camera", "at": [1, -2.5, 3, 0, 0, 0]}, {"do": "present", "on": True}):
        obey(visit, command)
    other = Visit()
    follow(other, address_of(visit))
    assert (other.scene, other.camera, other.presenting) == (visit.scene, visit.camera, True)


@pytest.mark.parametrize("query", [{"scene": "1.AAAA"}, {"lesson": "unheard-of"}, {"without": "drawing"}])
def test_a_faulty_address_gives_a_message_and_the_default_picture(visit, query):
    default = visit.scene
    follow(visit, query | {"camera": "nan_1"})
    assert "link" in visit.message
    assert (visit.scene, visit.camera) == (default, None)
