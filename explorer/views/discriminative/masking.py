"""Least squares on one-hot targets can lose a class that lies between two others."""

from dataclasses import replace
from typing import Literal

import numpy as np

from classifiers.analysis.metrics import confusion_matrix
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.sample import AXIS_SYMBOLS, Floats
from explorer.evaluation.work import Work
from explorer.picture.formulas import boundary_formulas, percent
from explorer.picture.layers import Labels, Layer
from explorer.picture.model_picture import decision_panel
from explorer.picture.picture import Picture, Slider
from explorer.scene.models import Gaussian, LeastSquares
from explorer.scene.scene import Scene
from explorer.scene.settings import Knob
from explorer.scene.sources import Sampled

from ..view import View

MASKED_BELOW = 0.5  # a class is masked when least squares finds less than this share of what LDA finds
MEAN_REACH = 6.0


class Masking(View):
    name: Literal["masking"] = "masking"

    title = "Masking"
    classifiers = ("Least squares",)
    takes_basis = True

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        row = Sampled(dimensions=1, classes=3, means=((-4,), (0,), (4,)), size=60, test_share=0, exact=True)
        plane = Sampled(classes=3, means=((-4, -2), (0, 0), (4, 2)), size=150, test_share=0)
        start = Scene(data=row, models=(LeastSquares(),), view=cls())
        return {
            "Three in a row": start,
            "In the plane": start.replaced(data=plane),
            "With x²": start.set("model.basis", "polynomial"),
        }

    def draw(self, work: Work) -> Picture:
        squares, lda = work.fit(), work.fit(Gaussian())
        found, possible = _recalls(work, squares), _recalls(work, lda)
        masked = found < MASKED_BELOW * possible
        worst = int(np.argmax(masked * (possible - found))) if masked.any() else work.n_classes // 2
        name = work.sample.classes[worst]
        facts = {"class": name, "recall": percent(found[worst]), "lda_recall": percent(possible[worst])}
        verdict = (
            f"Least squares masks {name}: its" if masked.any() else f"No class is masked. For {name}, the"
        )
        sentence = f"{verdict} score is the highest at {facts['recall']} of its own training points."
        scores = decision_panel(work, squares, _score_labels(work, squares), "Least squares", columns=80)
        formulas = boundary_formulas(squares, work.window)
        if work.n_classes > 2:
            formulas = [replace(formulas[0], caption="Scores fitted to one-hot targets. The largest wins.")]
        return Picture(
            [scores, decision_panel(work, lda, title="LDA", columns=80)],
            headline={"Recall: least squares": facts["recall"], "Recall: LDA": facts["lda_recall"]},
            sentence=sentence,
            formulas=formulas,
            sliders=_middle_mean(work),
            notes=[*squares.notes, *(note for note in lda.notes if "leaves out" not in note)],
            facts=facts,
        )


def _recalls(work: Work, fitted: Fitted) -> Floats:
    """The share (C,) of each class's training points that is given to it."""
    counts = confusion_matrix(work.train.y, fitted.predicted[~work.sample.is_test], work.n_classes)
    return np.asarray(counts.diagonal() / counts.sum(axis=1))


def _score_labels(work: Work, fitted: Fitted) -> list[Layer]:
    if work.dimensions > 1 or work.n_classes == 2:
        return []
    x = work.place(None, (0.91,))
    heights = fitted.model.class_scores([x])[0]
    return [Labels([[x[0], height]], [work.sample.classes[c]], c) for c, height in enumerate(heights)]


def _middle_mean(work: Work) -> list[Slider]:
    """Moves the middle of three sampled Gaussians along the last axis."""
    source, axis = work.scene.data, work.dimensions - 1
    if not (isinstance(source, Sampled) and source.shape == "gaussians" and source.classes == 3):
        return []
    mean = source.means[1][axis]
    reach = max(MEAN_REACH, abs(mean))
    knob = Knob(f"Mean {AXIS_SYMBOLS[axis]} of class 1", "", -reach, reach, 0.1)
    return [Slider(f"data.means.1.{axis}", mean, knob)]
