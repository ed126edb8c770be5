"""Writing a lesson, answering it, and homework: in the Streamlit app and on the static site."""

import pytest
from playwright.sync_api import expect

from explorer.formats.answers import read_answers
from explorer.formats.homework import variant
from explorer.formats.lesson import lessons, read_lesson
from explorer.hosts.marking.marks import marks
from tests.browser.driver import open_scene, pixel_of, settled
from tests.explorer.checks import example


@pytest.fixture(params=["app", "site"])
def host(request):
    return request.getfixturevalue(request.param)


def press(page, name):
    page.get_by_role("button", name=name).click()


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name, exact=True).click()
    return download.value.path().read_bytes()


def test_a_lecturer_writes_a_lesson_and_a_student_answers_it_from_the_link(host, page, new_page):
    open_scene(page, host, example("generative"))
    for name in ("Lessons", "Write a lesson", "Add this picture as a step"):
        press(page, name)
    editor = page.get_by_role("dialog")
    editor.get_by_label("Text", exact=True).fill(r"**LDA** uses $\Sigma^{-1}$. <img src=x>")
    editor.get_by_text("Ask a question").click()
    editor.get_by_label("Question", exact=True).fill("Where is the boundary?")
    editor.get_by_label("How students answer").select_option("line")
    editor.get_by_label("The answer, and why").fill("It errs on {train_error}.")
    expect(editor).to_contain_text("Right on this picture: any line")
    expect(editor.locator(".preview .katex")).to_be_visible()
    press(page, "Done")
    assert read_lesson(downloaded(page, "Save")).steps[0].check.kind == "line"
    press(page, "Preview")
    page.wait_for_url("**own=*")

    student = new_page()
    student.goto(page.url)
    expect(student.locator(".lesson .text strong")).to_have_text("LDA")
    expect(student.locator(".lesson .text")).to_contain_text("<img src=x>")
    expect(student.locator(".headline")).to_be_hidden()
    student.wait_for_selector('.panel[data-drawn="plotly"]')
    student.mouse.move(*pixel_of(student, -1, 3))
    student.mouse.down()
    student.mouse.move(*pixel_of(student, 1.5, -3), steps=2)
    student.mouse.up()
    press(student, "Check")
    expect(student.locator(".lesson .feedback")).to_contain_text("Right. Your line parts")
    settled(student)
    student.reload()
    expect(student.locator(".lesson .title")).to_contain_text("1 right of 1 answered")


def test_homework_is_done_over_two_sittings_and_marked(host, page):
    homework = lessons()["generative-homework"]
    page.goto(f"{host}/?lesson=generative-homework")
    page.get_by_label("Student ID").fill("Ab 007")
    press(page, "Begin")
    pictures = variant(homework, 0, "ab007")
    expect(page.locator(".lesson")).to_contain_text(f"at x = {pictures.given['view_probe']}?")
    page.get_by_label("Your answer").fill(pictures.fact("posterior").replace(".", ","))
    press(page, "Next")
    expect(page.locator(".lesson")).to_contain_text("2 of 4")
    expect(page.locator(".lesson .homework")).to_contain_text("1 of 4 answers")
    later = page.context.new_page()
    page.close()
    later.goto(f"{host}/?lesson=generative-homework")
    expect(later.locator(".lesson .homework")).to_contain_text("Ab 007 has 1 of 4 answers")
    expect(later.locator(".lesson .verdict")).to_be_hidden()
    answers = read_answers(downloaded(later, "Save my answers"))
    assert marks(homework, answers.student, answers.responses).scores == [1, None, None, None]
