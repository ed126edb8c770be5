"""The point that a slice passes through: a slider for one of its columns, and a cell for each."""

from explorer.evaluation.data import Data
from explorer.evaluation.evaluation import Evaluation
from explorer.evaluation.framing import round_step
from explorer.evaluation.sample import Sample
from explorer.evaluation.slicing import held_values
from explorer.scene.scene import Scene
from explorer.scene.settings import Knob
from explorer.scene.sources import Columns

from .formulas import plain, shortened
from .picture import Button, Cell, Fold, Slider, Table

MOST_CELLS = 100
MOST_CLASS_BUTTONS = 12


def path_of(data: Data, column: str) -> str:
    assert isinstance(data.source, Columns)
    return f"data.through.{data.source.features.index(column)}"


def slid_column(scene: Scene, data: Data) -> str:
    held, wanted = data.sample.held_columns, scene.report.along
    return wanted if wanted in held else held[0]


def slice_sliders(evaluation: Evaluation) -> list[Slider]:
    data, name = evaluation.data, slid_column(evaluation.scene, evaluation.data)
    at = data.sample.held_columns.index(name)
    value, column = float(held_values(data.sample)[at]), data.rows.X[:, data.dimensions + at]
    low, high = min(float(column.min()), value), max(float(column.max()), value)
    if not high - low > 1e-12 * abs(high):
        return []
    step = round_step((high - low) / 400)
    knob = Knob(f"Slice at {shortened(name)}", "", low // step * step, -(-high // step) * step, step)
    return [Slider(path_of(data, name), value, knob)]


def fill_slice_fold(fold: Fold, data: Data) -> None:
    sample = data.sample
    assert sample.layout is not None
    means = sample.layout.means[sample.dimensions :]
    held = list(zip(sample.held_columns, held_values(sample).tolist(), means.tolist(), strict=True))
    fold.sentence = (
        "The shading and boundary are the model's with these columns held still. "
        "Each point is judged on its own values."
    )
    rows: list[list[str | Cell]] = [
        [name, Cell(path_of(data, name), value, f"Slice at {name}"), plain(mean)]
        for name, value, mean in held[:MOST_CELLS]
    ]
    caption = (
        f"The first {MOST_CELLS}. “Slide the slice along” reaches the others" if len(held) > len(rows) else ""
    )
    fold.tables = [Table(caption, ["", "Held at", "Mean"], rows)]
    places = {"All rows": (), **_class_means(data, data.train)}
    fold.buttons = [
        Button(
            name,
            {"data.through": at},
            data.source.get("through") == at or not (at or sample.held_at),
            "Mean of",
        )
        for name, at in places.items()
    ]


def _class_means(data: Data, train: Sample) -> dict[str, tuple[float | None, ...]]:
    assert isinstance(data.source, Columns) and train.columns is not None
    places = {}
    for k, name in enumerate(train.classes if len(train.classes) <= MOST_CLASS_BUTTONS else ()):
        means = train.columns[train.y == k, train.dimensions :].mean(axis=0).tolist()
        rounded = {
            column: float(f"{mean:.7g}") for column, mean in zip(train.held_columns, means, strict=True)
        }
        places[name] = tuple(map({**train.held_at, **rounded}.get, data.source.features))
    return places
