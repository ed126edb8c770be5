"""What a page fetches, and does not, on its way to the first picture."""

from playwright.sync_api import expect

from tests.browser.driver import open_scene, pixel_of, points, settled
from tests.browser.static_site import live
from tests.explorer.checks import example

ASKED = "performance.getEntriesByType('resource').map(({ name, startTime }) => [name, startTime])"


def test_the_app_asks_for_its_code_at_once_and_for_all_of_plotly_only_in_3d(app, page):
    open_scene(page, app, example("generative"))
    page.wait_for_selector('.panel[data-drawn="plotly"] .scatterlayer .point')
    asked = dict(page.evaluate(ASKED))
    (connected,) = (time for name, time in asked.items() if name.endswith("_stcore/health"))
    assert [name for name, time in asked.items() if name.endswith((".js", ".css")) and time > connected] == []
    assert not any(name.endswith("plotly.min.js") for name in asked)
    page.get_by_role("button", name="3D surface").click()
    page.wait_for_selector(".gl-container canvas")
    page.get_by_role("button", name="Shading").click()
    settled(page)
    page.wait_for_selector('.panel[data-drawn="plotly"] .scatterlayer .point')


def test_the_site_leaves_plotly_and_its_library_until_they_are_needed(site, page):
    asked, held = [], []
    page.context.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    page.context.route("**/engine.bin", lambda route: held.append(route))
    with page.expect_request("**/engine.bin"):
        page.goto(f"{site}/generative/")
    page.wait_for_selector(".katex")
    assert "plotly-flat.js" not in asked
    held[0].continue_()
    live(page)
    page.wait_for_selector('.panel[data-drawn="plotly"]')
    assert not {"library.bin", "plotly.min.js"} & set(asked)


def test_what_is_done_while_the_engine_loads_is_kept_and_the_page_meanwhile_is_true(site, page):
    page.goto(f"{site}/generative/")
    live(page)
    held = []
    page.context.route("**/engine.bin", lambda route: held.append(route))
    with page.expect_request("**/engine.bin"):
        page.goto(f"{site}/discriminative/")
    expect(page.locator(".heading")).to_contain_text("Logistic regression")
    expect(page.locator(".lesson")).to_be_hidden()
    count = len(points(page))
    page.get_by_role("button", name="Add", exact=True).click()
    page.mouse.click(*pixel_of(page, 2, 2))
    page.get_by_role("link", name="Generative").click()
    held[0].continue_()
    page.wait_for_url("**/generative/?*")
    live(page)
    assert len(points(page)) == count + 1


def test_an_archive_that_is_cut_short_is_no_archive(site, page):
    def halve(route):
        body = route.fetch().body()
        route.fulfill(body=body[: len(body) // 2])

    page.context.route("**/course.bin", halve)
    page.goto(f"{site}/generative/")
    expect(page.locator(".progress")).to_contain_text("could not be loaded")
