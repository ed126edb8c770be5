"""Exercises on logistic regression, entered through the real controls."""

from playwright.sync_api import expect

from tests.browser.driver import open_scene, repainting
from tests.explorer.checks import drawn, example


def enter(page, label, value):
    box = page.get_by_test_id("stage").get_by_role("textbox", name=label, exact=True)
    with repainting(page):
        box.fill(value)
        box.press("Enter")


def press(page, label):
    with repainting(page):
        page.locator(".stage, .stage-choices").get_by_role("button", name=label, exact=True).click()


def test_one_step_of_each_method_from_a_typed_start(app, page):
    points = drawn((0, (0, 2)), (0, (2, 0)), (1, (1, 1)), (1, (2, 2)))
    open_scene(page, app, example("descent", view__step=0).replaced(**points))
    stage = page.get_by_test_id("stage")
    press(page, "Start, penalty and steps")
    for label, value in {"w₁ of start": "1", "w₂ of start": "−1", "Penalty λ": "0.1"}.items():
        enter(page, label, value)
    enter(page, "Rate η, as a number", "1/2")
    press(page, "The next step, worked out")
    expect(stage).to_contain_text(r"(0,\ 0.7692,\ -0.2692)")
    expect(stage.get_by_role("cell", name="0.881", exact=True).first).to_be_visible()
    press(page, "Newton")
    expect(stage).to_contain_text(r"(-2.581,\ 0.403")
    expect(stage.locator(".katex-error")).to_have_count(0)
