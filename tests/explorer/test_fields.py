"""What can be read off the shading, as it reaches the stage, against the model's own numbers."""

import base64
import json
import zlib

import numpy as np
import pytest

from explorer.evaluation.evaluation import Evaluation
from explorer.picture.drawing import field_grid
from explorer.picture.wire import dumps, encode
from explorer.scene.sources import Edits, Sampled
from explorer.views.render import draw
from tests.explorer.checks import OTHER_DATA, example

COMPASS = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])


def layers_of(evaluation, kind, **options):
    (panel,) = json.loads(dumps(encode(draw(evaluation), evaluation.data, **options)))["panels"]
    return [layer for layer in panel["layers"] if layer["kind"] == kind]


def numbers(field):
    readout = field["readout"]
    steps = np.frombuffer(zlib.decompress(base64.b64decode(readout["values"])), "<i2")
    return np.cumsum(steps).reshape(-1, *field["shape"]) / 10 ** readout["places"]


def cells(evaluation):
    return field_grid(evaluation.plot.window).reshape(-1, 2)


def test_the_shading_read_on_its_scale_is_the_posterior():
    evaluation = Evaluation(example("generative", data=Sampled(), model__given=True))
    (field,) = layers_of(evaluation, "field")
    strength = np.frombuffer(base64.b64decode(field["strength"]), np.uint8) / 255
    depths, labels = zip(*field["scale"]["ticks"], strict=True)
    marked = np.array(labels, float)
    log_odds = np.interp(strength, depths, np.log(marked / (1 - marked)))
    truth = 1 / (1 + np.exp(-2 * np.abs(cells(evaluation)[:, 0])))
    assert 1 / (1 + np.exp(-log_odds)) == pytest.approx(np.minimum(truth, 0.999), abs=0.004)


@pytest.mark.parametrize("data", ["five classes", "mixed units", "far from the origin"])
def test_the_readout_and_the_contours_are_the_posterior(data):
    evaluation = Evaluation(example("generative", model__shared=False).replaced(**OTHER_DATA[data]))
    (field,), model = layers_of(evaluation, "field"), evaluation.fit().model
    posterior = model.predict_proba(cells(evaluation)).T
    assert numbers(field).reshape(posterior.shape) == pytest.approx(posterior, abs=0.00501)
    assert field["contours"]
    half_cells = np.ptp(evaluation.plot.window, axis=1) / field["shape"][::-1] / 2 * COMPASS
    for contour in field["contours"]:
        vertices = np.array(contour["paths"], float).T
        vertices = vertices[~np.isnan(vertices[:, 0])]
        # The true contour passes within half a cell of every vertex.
        around = [model.predict_proba(vertices + step)[:, contour["color"]] for step in half_cells]
        assert (np.min(around, axis=0) <= float(contour["label"])).all()
        assert (np.max(around, axis=0) >= float(contour["label"])).all()


def test_a_model_without_probabilities_shows_its_score():
    evaluation = Evaluation(example("perceptron"))
    (field,) = layers_of(evaluation, "field")
    scores = evaluation.fit().model.decision_function(cells(evaluation))
    assert (field["readout"]["title"], field["contours"]) == ("score", [])
    assert numbers(field).ravel() == pytest.approx(scores, abs=np.abs(scores).max() / 400)


def test_points_are_numbered_as_the_rows_of_their_table_and_previews_go_without():
    evaluation = Evaluation(example("generative", edits=Edits(removed=(3,))))
    for layer in (each for each in layers_of(evaluation, "points") if each["ids"]):
        assert evaluation.data.sample.ids[np.array(layer["rows"]) - 1].tolist() == layer["ids"]
    assert layers_of(evaluation, "field", is_moving=True)[0]["readout"] is None
