"""Fisher's direction beside two simpler ones: the mean difference and the first principal component."""

from typing import NamedTuple

import numpy as np

from classifiers import FisherDiscriminant, GaussianClassifier
from classifiers.bayes_error import true_error
from classifiers.projection import degrees_between, mean_direction, principal_direction

from ...drawing import data_points, space_panel
from ...formulas import lines, percent, plain, vector
from ...layers import Color, Labels, Layer
from ...picture import Formula, Picture, Table
from ...sample import Floats
from ...work import Work
from .rail import RADIUS, Rail, Screen, roomy_panel, scale_notes
from .working import cleaned, score

COLORS: dict[str, Color] = {"PCA": "third", "Means": "fourth", "Fisher": "accent"}


class Errors(NamedTuple):
    training: float
    test: float | None
    true: float | None  # on endless data, where the Gaussians are known


def rivals_picture(work: Work, fisher: FisherDiscriminant) -> Picture:
    means = mean_direction(fisher)
    widest = work.cached("principal", lambda: principal_direction(work.train.X, fisher.directions_[0]))
    directions = {"PCA": widest, "Means": means, "Fisher": fisher.directions_[0]}
    errors = work.cached("rivals", lambda: {name: _errors(work, w) for name, w in directions.items()})
    titles = {
        "PCA": "First principal component",
        "Means": "Mean difference" if work.n_classes == 2 else "Widest spread of means",
        "Fisher": "Fisher's direction",
    }
    screen = Screen(work)
    rails = {name: Rail(work, w) for name, w in directions.items()}
    points = data_points(work, size=5 if len(work.shown) > 100 else 8)
    arrows = {name: screen.arrow(w, COLORS[name]) for name, w in directions.items()}
    if work.dimensions == 2:
        panels = [roomy_panel(work, [*rails[n].layers(), *points, arrows[n]], titles[n]) for n in rails]
    else:
        tips: list[Layer] = [
            Labels([screen.to_data(RADIUS * rails[n].heading)], [n], COLORS[n]) for n in rails
        ]
        panels = [space_panel(work, [*points, *arrows.values(), *tips])]
        panels += [rail.histogram_panel(titles[name]) for name, rail in rails.items()]

    kinds = [kind for kind, error in errors["Fisher"]._asdict().items() if error is not None]
    rows = [
        [name, plain(score(fisher, w), 3), *(percent(getattr(errors[name], kind)) for kind in kinds)]
        for name, w in directions.items()
    ]
    judged = {name: percent(getattr(errors[name], kinds[-1])) for name in directions}
    apart = {name: _degrees_apart(rails[name].heading, rails["Fisher"].heading) for name in ("PCA", "Means")}
    return Picture(
        panels,
        headline={f"{name} error": error for name, error in judged.items()},
        sentence=(
            f"PCA ignores the labels and lies {apart['PCA']} from Fisher's direction. The means ignore the "
            f"spread and lie {apart['Means']} from it. These are {kinds[-1]} errors."
        ),
        formulas=[_definitions(work, directions)],
        tables=[Table("Errors of LDA along each direction", ["", "J", *map(str.capitalize, kinds)], rows)],
        notes=scale_notes(work),
        facts={
            **{f"{name.lower()}_error": error for name, error in judged.items()},
            **{f"{name.lower()}_angle": angle for name, angle in apart.items()},
        },
    )


def _degrees_apart(u: Floats, v: Floats) -> str:
    angle = degrees_between(u, v)
    return f"{min(angle, 180 - angle):.0f}°"


def _errors(work: Work, w: Floats) -> Errors:
    train, test, truth = work.train, work.test, work.truth
    lda = GaussianClassifier().fit(train.X @ w[:, None], train.y)
    on_train, on_test = (
        1 - lda.score(part.X @ w[:, None], part.y) if len(part) else None for part in (train, test)
    )
    true = None
    if truth is not None and not getattr(work.scene.data, "label_noise", 0):
        variances = np.reshape(w @ truth.covariances_ @ w, (-1, 1, 1))
        along = GaussianClassifier.from_parameters(truth.means_ @ w[:, None], variances, truth.priors_)
        true = true_error(lda, along).value
    return Errors(on_train or 0.0, on_test, true)


def _definitions(work: Work, directions: dict[str, Floats]) -> Formula:
    a, b = work.sample.styles[:2]
    gap = rf"\mu_{{{b}}} - \mu_{{{a}}}"
    names = (
        [r"\arg\max w^\top S_T w", gap, f"S_W^{{-1}}({gap})"]
        if work.n_classes == 2
        else [r"\arg\max w^\top S_T w", r"\arg\max w^\top S_B w", r"\arg\max J(w)"]
    )
    rows = (
        rf"{name} &\propto {vector(cleaned(w), 2)}"
        for name, w in zip(names, directions.values(), strict=True)
    )
    return Formula(lines(*rows), "The three directions, with T for all the points")
