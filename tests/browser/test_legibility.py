"""On every view no text is cut off and none lies over another: on a laptop, a projector and a phone."""

import pytest

from explorer.views.topics import VIEWS
from tests.browser.plain_host import state_of, visit_to
from tests.explorer.checks import example

FAULTS = """async ({ stage }) => {
    await stage.words.showDetails();
    await document.fonts.ready;
    stage.fitWords();
    await Promise.all(stage.panels.map((panel) => panel.rest()));
    return (await import("/tests/browser/legibility.js")).faults(stage.node);
}"""
# The window, and the room that Streamlit's page leaves the stage in it.
SCREENS = {
    "laptop": (1366, 768, "width: 1068px; --stage-height: 663px"),
    "projector": (1280, 720, ""),
    "phone": (390, 844, ""),
}


def faults(page):
    return page.get_by_test_id("stage").evaluate(FAULTS)


@pytest.fixture(scope="module")
def states():
    return {name: state_of(visit_to(example(name))) for name in VIEWS}


@pytest.mark.parametrize("screen", SCREENS)
def test_every_view_can_be_read(plain, page, states, screen):
    width, height, style = SCREENS[screen]
    page.set_viewport_size({"width": width, "height": height})
    plain.add("only", example("generative"), f"font-size: 15px; {style}")
    found = {}
    for name, state in states.items():
        plain.show("only", state | {"presenting": screen == "projector"})
        found[name] = faults(page)
    assert {name: each for name, each in found.items() if each} == {}


def test_the_check_notices_text_that_is_cut_or_overlaid(plain, page):
    plain.add("only", example("generative"))
    page.add_style_tag(content=".legend .entry span { width: 1em } .sentence { margin-top: -2em !important }")
    found = faults(page)
    assert "cut: class 0" in found
    assert any(fault.startswith("The boundary is") and " over " in fault for fault in found)
