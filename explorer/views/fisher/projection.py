"""All the numeric columns of a table, projected onto Fisher's best directions and classified there."""

from typing import Literal

import numpy as np

from classifiers import FisherDiscriminant
from classifiers.analysis.projection import standardised_weights
from datasets import BUILT_IN
from explorer.evaluation.sample import Floats
from explorer.evaluation.work import Work
from explorer.picture.formulas import counted, number, percent, shortened
from explorer.picture.layers import Curves, Labels, Layer
from explorer.picture.model_picture import decision_panel, errors
from explorer.picture.picture import Axis, Button, Formula, Needs, Panel, Picture, Table
from explorer.scene.scene import Scene
from explorer.scene.sources import BuiltIn, Columns, built_in

from ..view import View

HANDOVERS = {
    "Perceptron": "perceptron",
    "Generative": "generative",
    "Discriminative": "discriminative",
    "Compare": "compare",
}
LISTED_COLUMNS = 4
LONGEST_NAME = 22


class Projection(View):
    name: Literal["projection"] = "projection"
    title = "Projection"

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        return {
            "Wine": Scene(data=_whole("wine", 2), view=cls()),
            "Iris": Scene(data=_whole("iris", 2).replaced(test_share=0), view=cls()),
            "Penguins in 1D": Scene(data=_whole("penguins", 1), view=cls()),
        }

    def draw(self, work: Work) -> Picture:
        _check_projected(work)
        rows, kept = work.rows, work.dimensions
        fisher = work.cached(
            "all columns", lambda: FisherDiscriminant().fit(rows.X[~rows.is_test], rows.y[~rows.is_test])
        )
        values = fisher.eigenvalues_
        shares = values / (values.sum() or 1)
        held = f"{shares[:kept].sum():.2%}"
        fitted, weights = work.fit(), standardised_weights(fisher)[:kept]
        edits = ["Edits change the classifier, but not the directions."] if work.scene.edits else []
        return Picture(
            [decision_panel(work, fitted), _shares_panel(shares, kept)],
            headline={"Share kept": held, **errors(fitted)},
            sentence=(
                f"{len(rows.classes)} classes give at most {counted(len(rows.classes) - 1, 'direction')}. "
                f"{fitted.spec.title} works on the best {kept}, from {counted(rows.dimensions, 'column')}."
            ),
            formulas=[
                Formula(
                    rf"\text{{share}}_1 = \frac{{\lambda_1}}{{\sum_k \lambda_k}} = "
                    rf"\frac{{{number(values[0])}}}{{{number(values.sum())}}}"
                )
            ],
            tables=[_weights_table(rows.features, weights)],
            buttons=_buttons(work, len(values)),
            notes=[*fitted.notes, *edits],
            facts={
                "columns": str(rows.dimensions),
                "classes": str(len(rows.classes)),
                "directions": str(len(values)),
                "kept": held,
                "first_share": f"{shares[0]:.2%}",
                "other_shares": f"{shares[1:].sum():.2%}",
                "heaviest": rows.features[np.abs(weights[0]).argmax()],
                "train_error": percent(fitted.train_error),
                "test_error": percent(fitted.test_error),
            },
        )


def _whole(name: str, projection: int) -> BuiltIn:
    numeric = BUILT_IN[name].table().numeric_columns
    return built_in(
        name, *(each for each in BUILT_IN[name].features if each in numeric), projection=projection
    )


def _check_projected(work: Work) -> None:
    source, wine = work.scene.data, Button("Project the wines", {"data": _whole("wine", 2)})
    if not isinstance(source, Columns) or not work.numeric_columns:
        raise Needs(
            "This view projects the numeric columns of a table. Choose real data, or upload a file.", wine
        )
    if source.projection and work.rows.dimensions:
        return
    columns, chosen = work.numeric_columns, work.rows.dimensions
    offers = [
        Button(
            f"Project all {len(columns)} numeric columns", {"data.features": columns, "data.projection": 2}
        )
    ]
    if 1 < chosen < len(columns):
        offers.append(Button(f"Project the {chosen} chosen", {"data.projection": 2}))
    raise Needs("These are the table's own columns. Project them to see Fisher's directions.", *offers)


def _buttons(work: Work, directions: int) -> list[Button]:
    columns = work.numeric_columns
    takes_all = Button(
        "All columns", {"data.features": columns}, selected=work.rows.dimensions == len(columns)
    )
    sizes = [
        Button(f"{size}D", {"data.projection": size}, selected=size == work.dimensions)
        for size in range(1, min(directions, 3) + 1)
    ]
    return [*sizes, takes_all, *(Button(f"→ {page}", {"open": view}) for page, view in HANDOVERS.items())]


def _shares_panel(shares: Floats, kept: int) -> Panel:
    places, percents = np.arange(1, len(shares) + 1), 100 * shares
    bars = [
        [(k - 0.35, 0), (k - 0.35, top), (k + 0.35, top), (k + 0.35, 0)]
        for k, top in zip(places, percents, strict=True)
    ]
    written = [f"{share:.2%}" if len(shares) <= 3 else f"{share:.0%}" for share in shares[:3]]
    layers: list[Layer] = [
        Curves(bars[:kept], "accent", width=1.5, fill=0.6),
        Curves(bars[kept:], "muted", width=1.5, dash="dot"),
        Labels(np.column_stack([places, percents])[:3], written),
    ]
    directions = Axis("discriminant", 0.4, len(shares) + 0.6, {float(k): str(k) for k in places})
    return Panel([directions, Axis("share", 0, 130, {0: "0", 50: "50%", 100: "100%"})], layers, side=True)


def _weights_table(features: tuple[str, ...], weights: Floats) -> Table:
    """Each direction's heaviest column, then each one's second heaviest, until the table is full."""
    ranked = dict.fromkeys(np.argsort(-np.abs(weights), axis=1).T.ravel().tolist())
    rows = [
        [
            shortened(features[column], LONGEST_NAME),
            *(f"{weight:+.2f}".replace("-", "−") for weight in weights[:, column]),
        ]
        for column in list(ranked)[:LISTED_COLUMNS]
    ]
    header = ["Heaviest columns", *("w₁", "w₂", "w₃")[: len(weights)]]
    return Table("Weights for columns scaled to equal spread", header, rows)
