"""Lessons, presenter mode, phones and access."""

import pytest
from playwright.sync_api import expect

from explorer.formats.lesson import lessons
from tests.browser.driver import (
    ROOT,
    from_stage,
    open_scene,
    paints,
    pixel_of,
    points,
    repainting,
    scene_in_address,
    settled,
)
from tests.explorer.checks import example

AXE = ROOT / ".venv/node_modules/axe-core/axe.min.js"
OVERFLOWING = """[document.documentElement, stage.node, stage.words.node, stage.words.results.tables]
    .filter((node) => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1)
    .length"""
LESSON_NAME = "learning-from-mistakes"
LESSON = lessons()[LESSON_NAME]


def press(page, key):
    with repainting(page):
        page.keyboard.press(key)


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080)])
def test_a_lesson_is_presented_by_keyboard_alone_and_nothing_scrolls(app, new_page, width, height):
    page = new_page(width, height)
    page.goto(f"{app}/?lesson={LESSON_NAME}&present=1")
    settled(page)
    assert from_stage(page, "parseFloat(getComputedStyle(stage.lesson.text).fontSize)") >= 23
    expect(page.get_by_role("button", name="Share")).to_have_count(0)
    for stop, (index, answered) in enumerate(LESSON.stops):
        if stop:
            # Whatever has the focus: a slider would otherwise take the key for itself.
            from_stage(page, "stage.node.querySelector('input')?.focus()")
            press(page, "PageDown")
        for words in filter(None, LESSON.steps[index].words(answered).values()):
            expect(page.locator(".lesson")).to_contain_text(words.rpartition("$")[2])
        assert scene_in_address(page) == LESSON.steps[index].scene(answered)
        assert from_stage(page, OVERFLOWING) == 0

    press(page, "PageUp")
    page.reload()
    settled(page)
    index, answered = LESSON.stops[-2]
    assert scene_in_address(page) == LESSON.steps[index].scene(answered)
    press(page, "Escape")
    expect(page.get_by_role("button", name="Share")).to_be_visible()
    assert "present" not in page.evaluate("location.search")


def test_a_presented_table_shows_all_its_rows(app, page):
    page.goto(f"{app}/?lesson=which-model&step=2&present=1")
    settled(page)
    expect(page.locator(".tables tbody tr").last).to_be_in_viewport(ratio=1)
    assert from_stage(page, OVERFLOWING) == 0


def test_a_lesson_starts_from_the_home_page(app, page):
    page.goto(app)
    page.get_by_role("link", name=LESSON.title).click()
    expect(page.locator(".lesson")).to_contain_text(f"{LESSON.title}, 1 of")
    page.get_by_role("button", name="Leave the lesson").click()
    expect(page.locator(".lesson")).to_be_hidden()


def test_on_a_phone_the_plot_and_its_control_show_at_once_and_the_page_scrolls(app, new_page):
    page = new_page(390, 844, has_touch=True, is_mobile=True)
    open_scene(page, app, example("generative"))
    for part in (page.locator(".panel .sheet"), page.get_by_role("slider", name="Prior")):
        expect(part).to_be_in_viewport(ratio=1)
        part.hover(trial=True)  # fails if anything covers it
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    top = page.locator(".panel").bounding_box()["y"]
    x, y = from_stage(page, "(({ left, top, h }) => [left + 12, top + h - 12])(stage.panels[0].frame)")
    device = page.context.new_cdp_session(page)
    for kind, lift in (("touchStart", 0), ("touchMove", 40), ("touchMove", 90), ("touchMove", 150)):
        touch = {"x": x + 10, "y": top + y - lift}
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [touch]})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function(f"document.querySelector('.panel').getBoundingClientRect().top < {top - 50}")
    assert not scene_in_address(page).edits


def test_on_a_phone_a_lesson_is_played_by_tapping_one_spot(app, new_page):
    page = new_page(390, 844, has_touch=True, is_mobile=True)
    page.goto(f"{app}/?lesson={LESSON_NAME}")
    settled(page)
    button = page.locator(".lesson-buttons > :nth-child(2)")
    box = button.bounding_box()
    for index, answered in LESSON.stops[1:4]:
        with repainting(page):
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert scene_in_address(page) == LESSON.steps[index].scene(answered)
        assert button.bounding_box() == box


def test_no_label_hides_one_of_few_points(app, page):
    open_scene(page, app, example("learning", view__step=10), "&present=1")
    page.wait_for_selector('.panel[data-drawn="plotly"]')
    labels = [label.bounding_box() for label in page.locator(".panel").first.locator(".annotation").all()]
    assert len(labels) >= 4
    for x, y in (pixel_of(page, x, y) for x, y, _ in points(page).values()):
        assert not any(0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"] for box in labels)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault_in_our_markup(app, new_page, need, scheme):
    need("npm")  # `make test` fetches axe-core with it
    page = new_page(color_scheme=scheme)
    for open_it in (
        lambda: open_scene(page, app, example("learning"), f"&lesson={LESSON_NAME}"),
        lambda: open_scene(page, app, example("parameters")),
    ):
        open_it()
        expect(page.get_by_test_id("stage")).to_have_attribute("data-theme", scheme)
        expect(page.locator(".katex").first).to_be_visible()
        page.add_script_tag(path=AXE)
        violations = page.evaluate("axe.run('.stage').then((results) => results.violations)")
        serious = [each for each in violations if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
        sentence = page.locator(".summary .sentence").inner_text()
        assert sentence in page.locator(".drawing").first.get_attribute("aria-label")


def test_a_handle_follows_the_pointer_and_the_arrow_keys(app, page):
    open_scene(page, app, example("parameters"))
    handle = page.locator('.handle[data-path="data.means.0"]')
    handle.hover()
    page.mouse.down()
    before = paints(page)
    page.mouse.move(*pixel_of(page, -2, 1))
    expect(page.get_by_test_id("stage")).not_to_have_attribute("data-paints", str(before))
    page.mouse.up()
    settled(page)
    x, y = scene_in_address(page).data.means[0]
    assert (x, y) == pytest.approx((-2, 1), abs=0.11)
    handle.press("Shift+ArrowRight")
    settled(page)
    assert scene_in_address(page).data.means[0][0] > x + 0.1


def test_a_covariance_that_is_not_positive_definite_is_explained_and_the_old_one_kept(app, page):
    open_scene(page, app, example("parameters"))
    cell = page.locator('input[data-path="data.covariances.1.0.1"]')
    old = cell.input_value()
    cell.fill("50")
    cell.press("Enter")
    expect(page.locator(".stage .message")).to_contain_text("not positive definite")
    expect(cell).to_have_value(old)


def test_the_player_plays_and_steps_without_a_rerun_for_each_frame(app, page):
    open_scene(page, app, example("learning"))
    reruns = "stage.state.acknowledged"
    page.get_by_role("button", name="First step").click()
    settled(page)
    before, frame = from_stage(page, reruns), page.locator(".player input.number")
    page.get_by_role("button", name="Play").click()
    page.wait_for_function("document.querySelector('.stage').stage.picture.sliders[0].value >= 3")
    assert from_stage(page, reruns) == before
    page.get_by_role("button", name="Pause").click()
    settled(page)
    paused = int(frame.input_value())
    page.get_by_role("button", name="Step back").click()
    settled(page)
    page.reload()
    expect(frame).to_have_value(str(paused - 1))


def test_pointing_at_a_point_marks_it_in_the_other_space(app, page):
    open_scene(page, app, example("basis"))
    page.mouse.move(*pixel_of(page, *points(page)[0][:2]))
    sheet = "stage.panels[1].sheet"
    inked = f"{sheet}.getContext('2d').getImageData(0, 0, {sheet}.width, {sheet}.height).data.some(Boolean)"
    assert from_stage(page, inked)
    page.mouse.move(5, 5)
    assert not from_stage(page, inked)
