"""A model of text columns alone. They give no axes, so each row is shown at the score that it gets."""

import numpy as np

from explorer.evaluation.evaluation import Evaluation
from explorer.evaluation.framing import frame
from explorer.picture.drawing import data_points
from explorer.picture.formulas import counted, shortened
from explorer.picture.layers import Curves
from explorer.picture.model_picture import errors
from explorer.picture.picture import Axis, Formula, Panel, Picture
from explorer.picture.sliders import model_sliders


def scores_picture(evaluation: Evaluation) -> Picture:
    data, fitted = evaluation.data, evaluation.fit()
    sample, rows = data.sample, np.arange(len(data.sample))
    scores = np.clip(fitted.full_rule.class_scores(fitted.inputs(sample)), -1e6, 1e6)
    own = scores[rows, sample.y]
    scores[rows, sample.y] = -np.inf
    leads = own - scores.max(axis=1)
    # Rows with the same text have the same score, so they are spread over their class's band.
    heights = sample.y + np.random.RandomState(0).uniform(-0.3, 0.3, len(sample))
    [(low, high)] = frame(np.append(leads, 0)[:, None], equal=False)
    axes = [
        Axis("score of the row's own class, less the best other", low, high),
        Axis("", -0.5, data.n_classes - 0.5, dict(enumerate(map(shortened, sample.classes)))),
    ]
    tie = Curves([[(0, -0.5), (0, data.n_classes - 0.5)]], width=3, name="boundary")
    points = data_points(data, fitted.wrong, at=np.column_stack([leads, heights]))
    return Picture(
        [Panel(axes, [tie, *points], title=f"The model of {counted(len(sample.categories), 'text column')}")],
        headline=errors(fitted),
        sentence="Text gives no axes, so each row stands at its score. Rows left of the line are mistakes.",
        formulas=[Formula(*fitted.spec.formula_for(data.n_classes))],
        sliders=model_sliders(evaluation),
        notes=fitted.notes,
        models=[fitted],
    )
