"""The numbers behind a picture, for other programs."""

import numpy as np
import pandas as pd

from datasets import spreadsheet_safe
from explorer.evaluation.fitted import Fitted, with_probabilities
from explorer.evaluation.sample import Sample
from explorer.picture.picture import Picture

Column = tuple[str, object]


def predictions_csv(picture: Picture) -> bytes:
    """Every row, with what each of the picture's models decides for it."""
    rows = picture.models[0].sample
    columns = _data_columns(rows)
    for fitted in picture.models if len(rows) else ():
        prefix = f"{fitted.title}: " if len(picture.models) > 1 else ""
        columns += [(prefix + name, values) for name, values in _model_columns(fitted, rows)]
    # Built by position, since a user's column may well be called "class".
    frame = pd.DataFrame(dict(enumerate(values for _, values in columns)))
    return spreadsheet_safe(frame.set_axis([name for name, _ in columns], axis="columns"))


def _data_columns(rows: Sample) -> list[Column]:
    columns: list[Column] = list(zip(rows.features, rows.X.T, strict=True))
    for (name, values), codes in zip(rows.categories.items(), rows.codes.T, strict=True):
        columns.append((name, np.array(values, dtype=object)[codes]))
    classes = np.array(rows.classes, dtype=object)[rows.y]
    return [*columns, ("class", classes), ("set", np.where(rows.is_test, "test", "train"))]


def _model_columns(fitted: Fitted, rows: Sample) -> list[Column]:
    (predicted, rejected), X = fitted.decide(rows), fitted.inputs(rows)
    if fitted.probabilistic:
        quantity, values = "probability", with_probabilities(fitted.full_model).predict_proba(X)
    else:
        quantity, values = "score", fitted.full_model.class_scores(X)
    return [
        ("predicted", np.where(rejected, "rejected", np.array(rows.classes, dtype=object)[predicted])),
        *((f"{quantity} of {name}", each) for name, each in zip(rows.classes, values.T, strict=True)),
    ]


def equations_latex(picture: Picture) -> str:
    """The picture's formulas, for a document that loads amsmath."""
    blocks = []
    for formula in picture.formulas:
        comment = f"% {' '.join(formula.caption.split())}\n" if formula.caption else ""
        blocks.append(f"{comment}\\[\n{formula.latex}\n\\]\n")
    return "\n".join(blocks)
