"""Naive Bayes in two panels whose rows line up: each column's distributions, and the evidence they give."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from classifiers import NaiveBayes
from explorer.evaluation.framing import decimals, round_step
from explorer.evaluation.sample import Floats, Sample
from explorer.picture.drawing import FAR
from explorer.picture.formulas import digits_for, plain, shortened
from explorer.picture.layers import Curves, Handle, Labels, Layer
from explorer.picture.picture import Axis, Panel

from .evidence import Term, column_names

LETTERS_ACROSS = 42
MOST_NAMED_VALUES = 4
MOST_DRAWN_VALUES = 60
# Row k lies at height −k. Its distributions stand on a floor below that, and rise this far.
FLOOR, RISE = -0.36, 0.76


@dataclass(frozen=True)
class Strip:
    """One column laid out from 0 to 1. A text column's values are its codes, each owning the span ± ½."""

    column: int
    name: str
    low: float
    high: float
    categories: tuple[str, ...] = ()

    @property
    def path(self) -> str:
        return f"view.column_{self.column}"

    def place(self, value: float) -> float:
        return float(np.clip((value - self.low) / (self.high - self.low), 0, 1))

    def value_at(self, place: float) -> float:
        span = self.high - self.low
        return round(self.low + span * min(max(place, 0), 1), decimals(span, 200))

    def written(self, value: float) -> str:
        if self.categories:
            return self.categories[code_of(value, len(self.categories))]
        return plain(value, digits_for(((self.low, self.high),)))


def code_of(value: float, count: int) -> int:
    """A text column's handle moves freely, so that arrow keys can carry it over to the next value."""
    return min(max(round(value), 0), count - 1)


def strip_of(model: NaiveBayes, sample: Sample, column: int) -> Strip:
    name = column_names(sample)[column]
    if column >= sample.dimensions:
        return Strip(column, name, -0.5, len(sample.categories[name]) - 0.5, sample.categories[name])
    means, reach = model.means_[:, column], 3.5 * np.sqrt(model.variances_[:, column])
    return Strip(column, name, float((means - reach).min()), float((means + reach).max()))


def distributions_panel(
    model: NaiveBayes,
    classes: Sequence[str],
    strips: Sequence[Strip],
    values: Floats,
    row_names: Sequence[str],
) -> Panel:
    """`row_names` are the prior's, the strips', and then any that have nothing to draw."""
    edges = np.concatenate([[0], np.cumsum(model.priors_)])
    layers: list[Layer] = []
    for index, share in enumerate(model.priors_):
        layers.append(Curves([_box(edges[index], edges[index + 1], -0.3, 0.3)], index, width=1, fill=0.35))
        named = f"{classes[index]} {share:.2f}"
        label = named if len(named) < LETTERS_ACROSS * share else f"{share:.2f}" if share > 0.1 else ""
        layers.append(Labels([[edges[index] + share / 2, 0]], [label], side="center"))
    for row, strip in enumerate(strips, start=1):
        floor, value = FLOOR - row, float(values[strip.column])
        layers.append(Curves([[[0, floor], [1, floor]]], "muted", width=1))
        layers += _bars(model, strip, floor, value) if strip.categories else _bells(model, strip, floor)
        label = shortened(strip.written(value), 14)
        layers.append(Handle(strip.path, [strip.place(value), floor], label, along="x"))
    return Panel([Axis("each column by class: drag the query", -0.03, 1.03, {}), _rows(row_names)], layers)


def _rows(names: Sequence[str]) -> Axis:
    """Both panels name their rows, since a phone puts one under the other."""
    return Axis("", 0.4 - len(names), 0.6, {-row: shortened(name) for row, name in enumerate(names)})


def _bells(model: NaiveBayes, strip: Strip, floor: float) -> list[Layer]:
    means, deviations = model.means_[:, strip.column], np.sqrt(model.variances_[:, strip.column])
    z = np.linspace(-3.5, 3.5, 43)
    shape = np.concatenate([[0], np.exp(-(z[1:-1] ** 2) / 2), [0]])
    layers: list[Layer] = []
    for index, (mean, deviation) in enumerate(zip(means, deviations, strict=True)):
        across = (mean + deviation * z - strip.low) / (strip.high - strip.low)
        up = floor + RISE * shape * deviations.min() / deviation
        layers.append(Curves([np.column_stack([across, up])], index, width=1.8, fill=0.2))
    return layers


def _bars(model: NaiveBayes, strip: Strip, floor: float, value: float) -> list[Layer]:
    """A group of bars for each value. If there is room for the values' names, the bars stand left of them."""
    count, shares = len(strip.categories), model.category_probabilities_[strip.column]
    if count > MOST_DRAWN_VALUES:
        return []
    is_named = count <= MOST_NAMED_VALUES
    start, width = (0.02, 0.25 / len(shares)) if is_named else (0.1, 0.8 / len(shares))
    layers: list[Layer] = []
    for index, heights in enumerate(floor + RISE * shares / shares.max()):
        lefts = (model.categories_[strip.column].astype(float) + start + index * width) / count
        boxes = [_box(x, x + width / count, floor, top) for x, top in zip(lefts, heights, strict=True)]
        layers.append(Curves(boxes, index, width=1, fill=0.7))
    others = [code for code in range(count) if is_named and code != code_of(value, count)]
    names = [shortened(strip.categories[code], LETTERS_ACROSS * 3 // 4 // count) for code in others]
    at = [[strip.place(code + 0.12), floor] for code in others]
    return [*layers, Labels(at, names, "muted")]


def waterfall_panel(terms: Sequence[Term], total: Term, pair: Sequence[int], names: Sequence[str]) -> Panel:
    """Each term's bar starts where the last one ended, and the bar of the `total` starts again from 0."""
    longest = max(float(np.abs(np.cumsum([term.finite for term in terms])).max()), 1.0)
    ends = np.cumsum([term.finite + 2 * longest * term.vetoes for term in terms])
    starts, ends = np.array([0, *ends[:-1], 0]), np.append(ends, ends[-1])
    step = round_step(max(float(np.abs(ends).max()), 1.0) / 3)
    reach = step * np.ceil(1.35 * max(np.abs(ends).max(), 1.0) / step)
    links = [[[end, -row], [end, -row - 1]] for row, end in enumerate(ends[:-1])]
    layers: list[Layer] = [Curves([[[0, -FAR], [0, FAR]]], width=1.5), Curves(links, "muted", width=1)]
    for row, (term, start, end) in enumerate(zip([*terms, total], starts, ends, strict=True)):
        box, color = _box(start, end, -row - 0.3, -row + 0.3), pair[term.sign > 0]
        if term.vetoes:
            layers.append(Curves([box], color, width=2, dash="dash", fill=0.25))
        else:
            layers.append(Curves([box], color, width=1.5, fill=0.95 if term is total else 0.55))
        layers.append(Labels([[end, -row]], [str(term)], side="left" if end < start else "right"))
    title = f"← {shortened(names[pair[0]])}      log-odds      {shortened(names[pair[1]])} →"
    has_scale = not any(term.vetoes for term in terms)
    across = Axis(title, -reach, reach, None if has_scale else {0: "0"})
    return Panel([across, _rows([term.name for term in (*terms, total)])], layers)


def _box(left: float, right: float, bottom: float, top: float) -> list[list[float]]:
    return [[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]]
