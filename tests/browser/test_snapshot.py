"""A site's engine starts from a snapshot, which must suit every browser and every visitor."""

import json

import pytest

from tests.browser.driver import from_stage, open_scene
from tests.browser.static_site import live
from tests.explorer.checks import example, picture_of

# How other browsers fill WebAssembly's table of functions, as Chromium can be made to.
OTHER_BROWSERS = {
    "Safari, which gives some functions a second slot": """{
        let asked = 0;
        const get = WeakMap.prototype.get;
        WeakMap.prototype.get = function (key) {
            return typeof key === "function" && ++asked % 10 === 0 ? undefined : get.call(this, key);
        };
    }""",
    "one that refuses Pyodide's trampoline": """WebAssembly.Module = new Proxy(WebAssembly.Module, {
        construct: (kind, [code]) => new kind(code.length > 250 && code.length < 600 ? null : code),
    });""",
}


@pytest.mark.parametrize("browser_code", OTHER_BROWSERS.values(), ids=OTHER_BROWSERS)
def test_it_is_restored_whatever_the_browser_has_put_in_its_table(site, page, browser_code):
    def with_that_code(route):
        route.fulfill(content_type="text/javascript", body=browser_code + route.fetch().text())

    page.context.route("**/runtime/worker.js", with_that_code)
    open_scene(page, site, scene := example("margins"))
    live(page)
    assert from_stage(page, "stage.picture.sentence") == picture_of(scene).sentence


def test_visitors_share_no_identity(site, new_page):
    kept = []
    for page in (new_page(), new_page()):
        page.goto(f"{site}/generative/")
        live(page)
        from_stage(page, "stage.channel.commit({ do: 'move', id: 0, to: [1, 1] })")
        live(page)
        (item,) = from_stage(page, "stage.host.keeper.list()")
        kept.append((item["id"], json.dumps(item["clock"])))
    assert all(first != second for first, second in zip(*kept, strict=True))
