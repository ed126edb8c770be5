"""A picture's numbers, formulas and exports come from the same models, whatever the cache holds."""

import re

import numpy as np
import pytest

from explorer.evaluation.cache import PREVIEWS, SHARED
from explorer.evaluation.evaluation import Evaluation
from explorer.evaluation.framing import zoomed
from explorer.picture.formulas import uncoloured
from explorer.picture.wire import dumps, encode
from explorer.session.preview import preview
from explorer.views.render import draw
from tests.explorer.checks import EXAMPLES, example
from tests.explorer.exports import check_exports, run_script


@pytest.mark.parametrize(("view", "name"), EXAMPLES)
def test_the_exports_describe_the_models_on_screen(view, name):
    evaluation = Evaluation(example(view, name))
    picture = check_exports(evaluation)
    drawn = [panel for panel in picture.panels if panel.features and not panel.side]
    rings = [layer for layer in drawn[-1].layers if getattr(layer, "name", "") == "mistake"] if drawn else []
    if rings:
        assert len(rings[0].at) in {each.wrong.sum() for each in picture.models}


@pytest.mark.parametrize(
    ("view", "headline"), [("hyperplane", "Zero-one loss"), ("learning", "Mistakes now")]
)
def test_the_script_counts_the_mistakes_on_screen(view, headline, capsys):
    evaluation = Evaluation(example(view))
    run_script(evaluation)
    mistakes = draw(evaluation).headline[headline]
    assert mistakes != "0"
    assert f", {mistakes} of " in capsys.readouterr().out


def test_the_script_prints_the_constants_on_screen(capsys):
    evaluation = Evaluation(example("generative", "Three in 3D"))
    run_script(evaluation)
    printed = [float(each) for each in re.findall(r"c = (\S+)", capsys.readouterr().out)]
    latex = uncoloured(draw(evaluation).formulas[0].latex)
    shown = [float(sign + size) for sign, size in re.findall(r"([-+]) ([\d.]+)(?: \\\\ {g|\\end)", latex)]
    assert shown == pytest.approx(printed, rel=5e-3)
    assert len(shown) == 3


def sent(scene):
    evaluation = Evaluation(scene)
    return dumps(encode(draw(evaluation), evaluation.data))


def neighbours(scene):
    """Scenes on the same points, whose results a key that left something out would confuse with its own."""
    yield scene.set("decision.reject", 0.9)
    yield scene.set("decision.ratio", 10)
    yield (
        scene.replaced(window=zoomed(Evaluation(scene).plot.window, 2))
        if Evaluation(scene).data.has_axes
        else scene
    )
    for name, value in (
        ("prior", 0.8),
        ("strength", 3),
        ("max_updates", 100),
        ("bias", False),
        ("given", False),
    ):
        if name in type(scene.model).model_fields:
            yield scene.set(f"model.{name}", value)


@pytest.mark.parametrize(("view", "name"), EXAMPLES)
def test_a_warm_cache_gives_what_a_cold_one_gives(view, name):
    scene = example(view, name)
    SHARED.clear()
    cold = sent(scene)
    SHARED.clear()
    for other in neighbours(scene):
        draw(Evaluation(other))
    assert sent(scene) == cold


def test_previews_leave_shared_fits_in_place():
    scene = example("generative")
    PREVIEWS.clear()
    fitted = Evaluation(scene).fit()
    for x in np.linspace(-1, 1, 150):
        preview(dumps({"scene": scene, "actions": [{"do": "move", "id": 0, "to": [x, 0]}]}).encode())
    assert Evaluation(scene).fit() is fitted
