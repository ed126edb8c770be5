"""What a page fetches, and does not, on its way to the first picture."""

from tests.browser.driver import open_scene, settled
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
