"""Points are moved, added and erased in 3D, and whatever misses them turns the plot."""

import numpy as np
import pytest
from playwright.sync_api import expect

from explorer.scene.sources import Sampled
from tests.browser.driver import from_stage, repainting, settled
from tests.browser.plain_host import state_of
from tests.explorer.checks import example

# By Plotly's own matrices, which the stage does not use.
SEEN_AT = """({ stage }, at) => {
    const { dataScale, glplot, container } = stage.panels[0].plot._fullLayout.scene._scene;
    const { model, view, projection } = glplot.cameraParams;
    const times = (v, m) => [0, 1, 2, 3].map((row) => v.reduce((sum, x, k) => sum + m[4 * k + row] * x, 0));
    const [x, y, , w] = [model, view, projection].reduce(times, [...at.map((v, k) => v * dataScale[k]), 1]);
    const box = container.getBoundingClientRect();
    return [box.x + (box.width * (1 + x / w)) / 2, box.y + (box.height * (1 - y / w)) / 2, w];
}"""


def seen_at(page, at):
    """Its pixel, and its depth."""
    return np.array(page.get_by_test_id("stage").evaluate(SEEN_AT, list(map(float, at))))


def drag(page, start, by):
    page.mouse.move(*start[:2].tolist())
    page.mouse.down()
    page.mouse.move(*(start[:2] + by).tolist(), steps=2)
    page.mouse.up()
    settled(page)


def test_points_follow_the_pointer_in_the_plane_that_faces_the_camera(plain, page):
    plain.add("only", example("generative", data=Sampled(dimensions=3, size=10, test_share=0)))
    visit = plain.visits["only"]
    drag(page, np.array([60, 200]), (90, 20))
    page.wait_for_function("document.querySelector('.stage').stage.state.camera")
    page.wait_for_function("!document.querySelector('.stage').stage.isTurning")
    settled(page)
    camera, boundary = visit.camera, from_stage(page, "stage.picture.formulas")
    assert not visit.scene.edits

    start = seen_at(page, visit.evaluation().data.sample.X[3])
    page.mouse.move(*start[:2].tolist())
    expect(page.locator(".readout")).to_contain_text("Row 4")
    expect(page.locator(".readout")).to_contain_text("p(class | x)")
    drag(page, start, (25, -30))
    ((row, _, moved),) = visit.scene.edits.placed
    end = seen_at(page, moved)
    assert (row, visit.camera) == (3, camera)
    assert end[:2] - start[:2] == pytest.approx((25, -30), abs=2)
    assert end[2] == pytest.approx(start[2], rel=0.003)
    assert from_stage(page, "stage.picture.formulas") != boundary

    page.get_by_role("button", name="Add", exact=True).click()
    with repainting(page):
        page.mouse.click(*(end[:2] + 35).tolist())
    assert seen_at(page, visit.scene.edits.placed[-1][2])[:2] == pytest.approx(end[:2] + 35, abs=2)
    page.get_by_role("button", name="Erase", exact=True).click()
    with repainting(page):
        page.mouse.click(*end[:2].tolist())
    assert visit.scene.edits.removed == (3,)

    state = state_of(visit)
    state["picture"]["panels"][0]["axes"][0]["title"] = "R&D <b>spend"
    plain.show("only", state)
    drawn = from_stage(page, "stage.panels[0].plot._fullLayout.scene._scene.axesOptions.labels[0]")
    assert (drawn.replace("\u200b", ""), "<b>" in drawn) == ("R&D <b>spend", False)


def test_in_mid_gesture_a_plane_veils_the_points_behind_it_and_no_others(plain, page):
    plain.add("only", example("generative", data=Sampled(dimensions=3, size=10, test_share=0)))
    veiled = page.get_by_test_id("stage").evaluate("""async ({ stage }) => {
        const { paintSolid } = await import("/explorer/stage/solid_painter.js");
        const [{ panel, lens, theme }] = stage.panels;
        const [[x0, x1], [y0, y1], [z0, z1]] = panel.axes.map(({ low, high }) => [low, high]);
        const [z, gap] = [(z0 + z1) / 2, (z1 - z0) / 20];
        const floor = { kind: "mesh", color: "ink", opacity: 1, faces: [[0, 0], [1, 2], [2, 3]],
            vertices: [[x0, x1, x1, x0], [y0, y0, y1, y1], [z, z, z, z]] };
        const across = (low, high) => [0.25, 0.75].map((share) => low + share * (high - low));
        const places = across(x0, x1).flatMap((x) => across(y0, y1).map((y) => [x, y]));
        return [gap, -gap].map((lift) => places.map(([x, y]) => {
            const context = new OffscreenCanvas(...stage.panels[0].size).getContext("2d");
            const point = { kind: "points", at: [[x], [y], [z + lift]], color: 1, size: 12, opacity: 1 };
            paintSolid(context, { ...panel, layers: [point, floor] }, lens, theme);
            const [red, , blue] = context.getImageData(...lens.pixel([x, y, z + lift]), 1, 1).data;
            return red < blue;
        }));
    }""")
    assert veiled == [[False] * 4, [True] * 4]
