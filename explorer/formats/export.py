"""The numbers behind a picture, for other programs."""

import numpy as np
import pandas as pd

from classifiers import FitError
from datasets import spreadsheet_safe
from explorer.evaluation.fitted import Fitted, mixed_columns
from explorer.evaluation.work import Work
from explorer.picture.picture import Needs, Picture


def predictions_csv(work: Work, picture: Picture) -> bytes:
    """Every row, with what each of the picture's models decides for it."""
    sample = picture.fitted.sample if picture.fitted else work.sample  # a view may use more columns
    names = np.array(sample.classes, dtype=object)
    columns: list[tuple[str, object]] = list(zip(sample.features, sample.X.T, strict=True))
    for (name, values), codes in zip(sample.categories.items(), sample.codes.T, strict=True):
        columns.append((name, np.array(values, dtype=object)[codes]))
    columns += [("class", names[sample.y]), ("set", np.where(sample.is_test, "test", "train"))]
    models = _models(work, picture) if len(sample) else []
    for fitted in models:
        prefix = f"{fitted.spec.title}: " * (len(models) > 1)
        columns.append((f"{prefix}predicted", np.where(fitted.rejected, "rejected", names[fitted.predicted])))
        model, X = (fitted.whole, mixed_columns(sample)) if fitted.whole else (fitted.model, sample.X)
        is_probability = hasattr(model, "predict_proba")
        values = model.predict_proba(X) if is_probability else model.class_scores(X)
        quantity = "probability" if is_probability else "score"
        columns += [
            (f"{prefix}{quantity} of {name}", each) for name, each in zip(names, values.T, strict=True)
        ]
    # Built by position, since a user's column may well be called "class".
    frame = pd.DataFrame(dict(enumerate(values for _, values in columns)))
    return spreadsheet_safe(frame.set_axis([name for name, _ in columns], axis="columns"))


def _models(work: Work, picture: Picture) -> list[Fitted]:
    if picture.fitted is not None and len(work.scene.models) == 1:
        return [picture.fitted]
    models = []
    for spec in work.scene.models:
        try:
            models.append(work.fit(spec))
        except (FitError, Needs):  # the picture says why this one is missing
            continue
    return models


def equations_latex(picture: Picture) -> str:
    """The picture's formulas, for a document that loads amsmath."""
    blocks = [
        f"% {' '.join(formula.caption.split())}\n" * bool(formula.caption) + f"\\[\n{formula.latex}\n\\]\n"
        for formula in picture.formulas
    ]
    return "\n".join(blocks)
