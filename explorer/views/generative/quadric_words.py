"""Where two classes tie: the shape's name with its measurements, and its equation."""

from itertools import combinations

import numpy as np

from classifiers import Classifier
from classifiers.geometry import shape_of
from classifiers.geometry.canonical import canonical_form
from classifiers.geometry.measures import measures
from classifiers.numerics.quadric import Quadric
from explorer.evaluation.fitted import polynomial_scores
from explorer.evaluation.sample import Sample
from explorer.picture.formulas import (
    digits_for,
    equal_to_zero,
    listed,
    plain,
    plain_vector,
    positions,
    written_scores,
)
from explorer.picture.model_picture import shape_in_words
from explorer.picture.picture import Formula, Table
from explorer.picture.precision import Scores
from explorer.scene.settings import Window

MOST_PAIRED = 4  # classes whose pairs still make a short list


def size_in_words(score: Quadric, window: Window) -> str:
    """What follows the name of the shape on which `score` is zero. Empty if it has no size."""
    shape, found = shape_of(score), measures(score)
    if len(window) == 1 and shape == "point":
        return f"at x₁ = {positions(canonical_form(score).origin * score.scale, window)[0]}"
    if found is None or not len(found.semi_axes):
        return ""
    lengths = [plain(length) for length in np.linalg.norm(found.semi_axes, axis=1)]
    if shape in ("circle", "sphere", "circular cylinder"):
        return f"of radius {lengths[0]}"
    if shape in ("ellipse", "ellipsoid", "elliptic cylinder"):
        return f"with semi-axes {listed(lengths)}"
    if shape.startswith("parallel"):
        return f"each {lengths[0]} from the middle"
    ends = found.centre + np.outer([-1, 1], found.semi_axes[0])
    ends[np.abs(ends) < 1e-9 * score.scale] = 0
    if shape == "two points":
        return f"at x₁ = {listed(positions(ends[:, 0], window))}"
    if shape in ("hyperbola", "hyperboloid of two sheets"):
        ordered = ends[np.lexsort(ends.T[::-1])]
        return f"with vertices at {listed([plain_vector(end, digits_for(window)) for end in ordered])}"
    return ""


def described(score: Quadric, window: Window) -> str:
    """What follows "the boundary is"."""
    return ", ".join(filter(None, (shape_in_words(shape_of(score)), size_in_words(score, window))))


def class_pairs(model: Classifier) -> dict[tuple[int, int], Quadric]:
    """g_k − g_j for each pair j < k of the first few classes."""
    scores = polynomial_scores(model)
    return {(j, k): scores.difference(k, j) for j, k in combinations(range(len(scores.c))[:MOST_PAIRED], 2)}


def tie_formulas(model: Classifier, sample: Sample, window: Window) -> list[Formula]:
    """The boundary's equation, or with more classes that of each pair."""
    formulas, names = [], sample.classes
    for (j, k), score in class_pairs(model).items():
        (written,), meaning = written_scores(Scores.of(*score.expanded()), window, sample, digits_for(window))
        caption = f"The boundary. The positive side is {names[k]}."
        if len(names) > 2:
            caption = f"{names[k]} against {names[j]} alone: {shape_in_words(shape_of(score))}"
        formulas.append(Formula(equal_to_zero(written, meaning), caption))
    return formulas


def ties_table(model: Classifier, sample: Sample) -> Table:
    names = sample.classes
    rows = [[f"{names[j]} and {names[k]}", shape_of(score)] for (j, k), score in class_pairs(model).items()]
    among = f", among the first {MOST_PAIRED}" if len(names) > MOST_PAIRED else ""
    return Table(f"Where two classes tie{among}. It is boundary only where no third beats them.", [], rows)
