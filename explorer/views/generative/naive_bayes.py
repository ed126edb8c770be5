"""Naive Bayes on any number of numeric and text columns: how each one's evidence adds to the log-odds."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field

import classifiers
from datasets import MAX_COLUMNS, MAX_ROWS
from explorer.evaluation.cache import cached
from explorer.evaluation.data import Data
from explorer.evaluation.evaluation import Evaluation
from explorer.evaluation.fitted import Fitted
from explorer.evaluation.fitting import learn
from explorer.evaluation.sample import Floats, Sample
from explorer.picture.formulas import counted, lines, percent, shortened
from explorer.picture.model_picture import errors
from explorer.picture.picture import Button, Cell, Formula, Picture, Table
from explorer.picture.sliders import slider
from explorer.scene.model import Model
from explorer.scene.models import NaiveBayes
from explorer.scene.scene import Scene
from explorer.scene.settings import Knob, Number, Position
from explorer.scene.sources import Columns, built_in
from explorer.scene.view_settings import Only

from ..view import View
from .evidence import Term, column_names, terms_of, total
from .evidence_panels import Strip, code_of, distributions_panel, strip_of, waterfall_panel

MOST_UNPAGED = 6
COLUMNS_A_PAGE = 4  # fewer, since paging takes a row and a button
FEW_ROWS = 100  # holding rows out of a table this small spoils the comparison with pencil work
_COLUMN = re.compile(r"column_([0-9]{1,4})")
Column = Annotated[int, Field(ge=0, lt=MAX_COLUMNS)]


class Evidence(View):
    """The query is a row of the data, with some values replaced. The setting `column_3` replaces one."""

    name: Literal["naive-bayes"] = "naive-bayes"
    title = "Naive Bayes"
    hint = "Change one value of the query, and see its evidence add up."
    classifiers = Only(NaiveBayes())
    spatial = ("row", "values", "page")

    row: Annotated[int, Knob("Query row", "Start the query from this row.", 1, MAX_ROWS, 1)] = 1
    values: Annotated[tuple[tuple[Column, Number], ...], Field(max_length=MAX_COLUMNS)] = ()
    page: Column = 0

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        mixed = built_in("penguins", "bill length (mm)", "flipper length (mm)", "island", "sex")
        wine = built_in("wine", "alcohol", "flavanoids", "color intensity", "proline", "hue", "ash")
        return {
            name: Scene(data=data, models=(NaiveBayes(),), view=cls(row=row))
            for name, data, row in (
                ("Numbers and text", mixed, 269),
                ("Only text", built_in("penguins", "island", "sex"), 30),
                ("Six columns", wine, 22),
            )
        }

    def child(self, name: str) -> Any:
        match = _COLUMN.fullmatch(name)
        return dict(self.values).get(int(match[1])) if match else super().child(name)

    def replaced(self, **values: Any) -> Self:
        if "row" in values:
            values.setdefault("values", ())
        for match in filter(None, map(_COLUMN.fullmatch, list(values))):
            merged = dict(values.get("values", self.values)) | {int(match[1]): values.pop(match[0])}
            values["values"] = tuple(sorted(merged.items()))
        return super().replaced(**values)

    def dragged(self, evaluation: Evaluation, path: str, to: Position) -> Scene:
        fitted = _fit(evaluation.data, evaluation.scene.model)
        for strip in self._strips(fitted):
            if strip.path == path:
                return evaluation.scene.set(path, strip.value_at(to[0]))
        raise ValueError("That column is not in the picture.")

    def draw(self, evaluation: Evaluation) -> Picture:
        fitted = _fit(evaluation.data, evaluation.scene.model)
        model, sample, strips = _estimator(fitted), fitted.sample, self._strips(fitted)
        row = min(self.row, len(sample))
        values, query = self._query(sample, row)
        log_posterior = model.predict_log_proba([query])[0]
        winner, rival = np.argsort(-log_posterior, kind="stable")[:2].tolist()
        pair, probability = sorted((winner, rival)), f"{np.exp(log_posterior[winner]):.3f}"

        prior, *columns = terms_of(model, sample, query, pair)
        log_odds = total("total", [prior, *columns])
        shown = [strip.column for strip in strips]
        terms = [prior, *(columns[column] for column in shown)]
        if rest := [term for column, term in enumerate(columns) if column not in shown]:
            terms.append(total(counted(len(rest), "other column"), rest))

        strongest = max(columns, key=lambda term: (abs(term.vetoes), abs(term.finite)))
        favoured = sample.classes[pair[strongest.sign > 0]]
        sentence = f"The strongest evidence is “{strongest.name}”, for {favoured}."
        if not self.values:
            sentence += f" This row is really {sample.classes[sample.y[row - 1]]}."
        return Picture(
            [
                distributions_panel(
                    model, sample.classes, strips, values, [term.name for term in (*terms, log_odds)]
                ),
                waterfall_panel(terms, log_odds, pair, sample.classes),
            ],
            headline={
                f"p({shortened(sample.classes[winner], 14)} | x)": probability,
                "Log-odds": str(log_odds),
                **dict(list(errors(fitted).items())[-1:]),
            },
            sentence=sentence,
            formulas=[_sum_formula(terms, log_odds, [sample.classes[index] for index in pair])],
            tables=_typed_values(strips, values),
            sliders=[
                replace(slider(evaluation.scene, "view.row", high=len(sample)), value=row),
                *([slider(evaluation.scene, "model.alpha")] if sample.categories else []),
            ],
            buttons=self._buttons(evaluation.data, sample),
            notes=list(fitted.model_notes),
            data_notes=sample.notes,
            models=[fitted],
            facts={
                "winner": sample.classes[winner],
                "rival": sample.classes[rival],
                "probability": probability,
                "log_odds": str(log_odds),
                "prior_term": str(prior),
                "strongest": strongest.name,
                "strongest_term": str(strongest),
                "test_error": percent(fitted.test_error),
            },
        )

    def _query(self, sample: Sample, row: int) -> tuple[Floats, Floats]:
        """Where each column's handle stands, and the same with integer codes for the text."""
        values = sample.take(np.array([row - 1])).numbers_and_codes[0]
        for column, value in self.values:
            values[column : column + 1] = value
        codes = map(code_of, values[sample.dimensions :], map(len, sample.categories.values()))
        return values, np.array([*values[: sample.dimensions], *codes], float)

    def _strips(self, fitted: Fitted) -> list[Strip]:
        pages = _pages(fitted.sample)
        return [
            strip_of(_estimator(fitted), fitted.sample, column) for column in pages[self.page % len(pages)]
        ]

    def _buttons(self, data: Data, sample: Sample) -> list[Button]:
        buttons, pages = [], len(_pages(sample))
        if pages > 1:
            label = f"Next columns ({self.page % pages + 1} of {pages})"
            buttons.append(Button(label, {"view.page": (self.page + 1) % pages}))
        if isinstance(data.source, Columns) and len(sample) < FEW_ROWS and sample.is_test.any():
            buttons.append(Button(f"Train on all {len(sample)} rows", {"data.test_share": 0}))
        return buttons


@cached
def _fit(data: Data, spec: Model) -> Fitted:
    """On all the chosen columns, unless the user has projected them or has edited the plotted ones."""
    is_changed = data.edits or (isinstance(data.source, Columns) and data.source.projection)
    return learn(spec, data.sample if is_changed else data.rows)


def _estimator(fitted: Fitted) -> classifiers.NaiveBayes:
    assert isinstance(fitted.full_model, classifiers.NaiveBayes)
    return fitted.full_model


def _pages(sample: Sample) -> list[range]:
    columns = range(len(column_names(sample)))
    size = MOST_UNPAGED if len(columns) <= MOST_UNPAGED else COLUMNS_A_PAGE
    return [columns[start : start + size] for start in columns[::size]]


def _sum_formula(terms: Sequence[Term], log_odds: Term, names: Sequence[str]) -> Formula:
    written = [str(term).replace("−", "-").replace("∞", r"\infty") for term in (*terms, log_odds)]
    written = [re.sub(r"e(\d+)", r"{\\times}10^{\1}", term).replace(",", "{,}") for term in written]
    parts = [*written[:-1], "=" + written[-1].removeprefix("+")]
    rows = ["&" + " ".join(parts[start : start + 5]) for start in range(0, len(parts), 5)]
    rule = r"&\ln\tfrac{\pi_b}{\pi_a} + \textstyle\sum_d \ln\tfrac{p(x_d \mid b)}{p(x_d \mid a)} ="
    return Formula(lines(rule, *rows), f"Log-odds of b = {names[1]} against a = {names[0]}")


def _typed_values(strips: Sequence[Strip], values: Floats) -> list[Table]:
    """The query's numbers: two to a row if one each would not fit under the picture."""
    numeric = [strip for strip in strips if not strip.categories]
    width, letters = (2, 28) if len(numeric) <= 4 else (4, 9)
    cells: list[str | Cell] = []
    for strip in numeric:
        cells += [shortened(strip.name, letters), Cell(strip.path, float(values[strip.column]), strip.name)]
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    return [Table("Or type the query's numbers", [], rows)] if rows else []
