"""The canvas and Plotly draw the same picture, and neither passes over a layer that it does not know."""

import base64
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageFilter
from playwright.sync_api import Error, expect

from tests.browser.driver import from_stage
from tests.browser.plain_host import state_of
from tests.explorer.checks import example

BLUR = 1.5  # pixels: the two round and smooth their edges differently
MOST_DIFFERENCE = 40  # of 255, in any channel of any pixel


def curve(y, **look):
    plain = {"color": "ink", "width": 2.5, "dash": "solid", "opacity": 1, "fill": 0, "name": "", "slant": 0}
    return {"kind": "curves", "paths": [[0.5, 2, None, 2.5, 4], [y, y + 0.3, None, y, y]]} | plain | look


def row_of_points(y, **look):
    plain = {
        "color": "ink",
        "size": 16,
        "hollow": False,
        "ring": False,
        "opacity": 1,
        "ids": None,
        "name": "",
    }
    at = [[5 + 0.7 * label for label in range(7)], [y] * 7]
    return {"kind": "points", "at": at, "classes": list(range(7))} | plain | look


# Every kind of flat layer, in each of its looks, as it is on the wire.
LAYERS = [
    {
        "kind": "field",
        "shape": [40, 40],
        "strength": base64.b64encode(bytes([0] * 1400 + [255] * 200)).decode(),
        "classes": [0, 1],
        "ends": [1500, 1600],
        "scale": None,
        "readout": None,
        "contours": [{"label": "0.9", "color": 1, "paths": [[1, 4, 7, None], [8.2, 8.4, 8.2, None]]}],
    },
    *(curve(y, dash=dash) for y, dash in enumerate(("solid", "dash", "dot", "dashdot"), 1)),
    curve(5, color=2, width=6, opacity=0.6),
    curve(6, color="second", width=0, fill=0.5, paths=[[1, 3, 2, None], [6, 6, 7, None]]),
    row_of_points(1),
    row_of_points(2, hollow=True),
    row_of_points(3, ring=True, classes=None),
    row_of_points(4, size=[6, 8, 10, 14, 18, 22, 26], opacity=0.6),
    {
        "kind": "arrows",
        "start": [[5], [5]],
        "end": [[7], [7]],
        "color": "accent",
        "width": 3,
        "dash": "solid",
        "name": "",
    },
    {
        "kind": "images",
        "at": [[9], [7.6]],
        "pixels": base64.b64encode(bytes([32, 16, 24, 0])).decode(),
        "side": 2,
        "size": 1,
        "color": "ink",
        "low_color": "second",
    },
    {"kind": "labels", "at": [[2], [7.5]], "texts": ["a <b>label</b>"], "color": 1, "side": "above"},
    {
        "kind": "handle",
        "path": "view.mean",
        "at": [[8.5], [6]],
        "label": "μ",
        "color": 0,
        "along": "xy",
        "side": "above",
    },
]


def showing(plain, layers, dimensions=2):
    """A state with one panel of these layers."""
    state = state_of(plain.visits["only"])
    axis = {"title": "x", "low": 0, "high": 10, "ticks": [[0, "0"], [5, "5"], [10, "10"]]}
    panel = state["picture"]["panels"][0] | {"title": "All", "equal": False, "axes": [axis] * dimensions}
    state["picture"]["panels"] = [panel | {"layers": layers}]
    return state


def seen(page, painter):
    """The stage as one painter has drawn it. Each keeps its last picture while the other is on show."""
    expect(page.locator('[data-drawn="canvas"]')).to_have_count(0)
    switch = "(panels, drawn) => panels.forEach((panel) => (panel.dataset.drawn = drawn))"
    page.locator(".panel").evaluate_all(switch, painter)
    image = Image.open(BytesIO(page.locator(".body").screenshot())).convert("RGB")
    page.locator(".panel").evaluate_all(switch, "plotly")
    return image.filter(ImageFilter.GaussianBlur(BLUR))


def difference(one, other):
    """How far any pixel of either lies outside the range of the other's, within one pixel of it."""

    def excess(image, reference):
        above = ImageChops.subtract(image, reference.filter(ImageFilter.MaxFilter(3)))
        below = ImageChops.subtract(reference.filter(ImageFilter.MinFilter(3)), image)
        return np.maximum(above, below).max()

    return max(excess(one, other), excess(other, one))


@pytest.mark.parametrize("style", ["", "--stage-paper: #0e1117"], ids=["light", "dark"])
def test_every_kind_of_layer_looks_the_same(plain, page, style):
    plain.add("only", example("generative"), style)
    plain.show("only", showing(plain, LAYERS))
    assert difference(seen(page, "canvas"), seen(page, "plotly")) <= MOST_DIFFERENCE


def test_the_comparison_would_notice_the_faintest_layers_missing(plain, page):
    plain.add("only", example("generative"))
    plain.show("only", showing(plain, LAYERS))
    whole = seen(page, "plotly")
    for missing in (LAYERS[0], curve(3, dash="dot"), row_of_points(3, ring=True, classes=None)):
        plain.show("only", showing(plain, [layer for layer in LAYERS if layer != missing]))
        assert difference(seen(page, "canvas"), whole) > MOST_DIFFERENCE, missing


@pytest.mark.parametrize("view", ["generative", "hyperplane", "dial", "compare"])
def test_a_views_picture_looks_the_same(plain, page, view):
    plain.add("only", example(view))
    assert difference(seen(page, "canvas"), seen(page, "plotly")) <= MOST_DIFFERENCE


@pytest.mark.parametrize(("kind", "dimensions"), [("fog", 2), ("mesh", 2), ("fog", 3), ("field", 3)])
def test_a_layer_that_cannot_be_drawn_is_an_error(plain, page, kind, dimensions):
    plain.add("only", example("generative"))
    refusal = f"A layer of kind “{kind}” cannot be drawn"
    with pytest.raises(Error, match=refusal):
        plain.show("only", showing(plain, [{"kind": kind}], dimensions))
    expect(page.get_by_role("alert")).to_contain_text(refusal)
    with pytest.raises(Error, match=refusal):
        from_stage(page, "stage.panels[0].figure()")
    from_stage(page, "stage.restyle()")  # as when a font arrives, where nobody would catch an error

    plain.show("only", state_of(plain.visits["only"]))
    expect(page.get_by_role("alert")).to_be_hidden()
    expect(page.locator(".panel")).to_have_attribute("data-drawn", "plotly")


@pytest.mark.parametrize("view", ["generative", "dial", "hyperplane"])
def test_a_frame_that_keeps_its_margins_is_the_same_as_one_painted_whole(plain, page, view):
    plain.add("only", example(view))
    is_same = page.get_by_test_id("stage").evaluate("""async ({ stage }) => {
        const { paint } = await import("/explorer/stage/painter.js");
        const [{ panel, frame, theme }] = stage.panels;
        const [kept, whole] = [0, 1].map(() => document.createElement("canvas"));
        paint(kept, { ...panel, layers: panel.layers.slice(0, -1) }, frame, theme);
        for (const _ of [1, 2]) paint(kept, panel, frame, theme, true);
        paint(whole, panel, frame, theme);
        return kept.toDataURL() === whole.toDataURL();
    }""")
    assert is_same
