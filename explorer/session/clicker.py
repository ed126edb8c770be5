"""A presenter's clicker: through the lesson or, without one, through the examples of the page's views."""

from explorer.scene.choices import Moment
from explorer.views.topics import example_in, examples_of, topic_of
from explorer.views.view import view_of

from .visit import Visit


def step(visit: Visit, by: int) -> None:
    if visit.lesson:
        visit.start_lesson(visit.lesson, visit.stop + by)
        return
    slides = [each for view in topic_of(visit.scene).views for each in examples_of(view).values()]
    deck, own = [Moment(scene=each) for each in slides], visit.own_slide
    if visit.scene not in slides:
        visit.own_slide = own = visit.history.present
    if own and topic_of(own.scene) is topic_of(visit.scene):
        # The lecturer's own picture takes its place after the example that it is nearest to.
        view = type(view_of(own.scene))
        deck.insert(
            slides.index(examples_of(view)[example_in(own.scene) or next(iter(examples_of(view)))]) + 1, own
        )
    position = [each.scene for each in deck].index(visit.scene)
    visit.begin_at(deck[min(max(position + by, 0), len(deck) - 1)])
