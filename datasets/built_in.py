"""The real data sets that ship with the package."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .files.table import Table


@dataclass(frozen=True)
class BuiltIn:
    title: str
    credit: str
    filename: str
    label: str
    features: tuple[str, ...]  # those that make the best picture come first

    def table(self) -> "Table":
        return _read(self.filename)


@cache
def _read(filename: str) -> "Table":
    from .files.reader import read_table  # listing the sets must not load pandas

    return read_table((Path(__file__).parent / "data" / filename).read_bytes(), filename)


BUILT_IN: dict[str, BuiltIn] = {
    "iris": BuiltIn(
        "Iris flowers",
        "Anderson (1935) and Fisher (1936)",
        "iris.csv",
        "species",
        ("petal length (cm)", "petal width (cm)", "sepal length (cm)", "sepal width (cm)"),
    ),
    "wine": BuiltIn(
        "Italian wines",
        "Forina and others; Aeberhard (UCI Machine Learning Repository)",
        "wine.csv",
        "cultivar",
        (
            "alcohol",
            "flavanoids",
            "color intensity",
            "proline",
            "hue",
            "od280/od315 of diluted wines",
            "malic acid",
            "ash",
            "alcalinity of ash",
            "magnesium",
            "total phenols",
            "nonflavanoid phenols",
            "proanthocyanins",
        ),
    ),
    "penguins": BuiltIn(
        "Palmer penguins",
        "Gorman, Williams and Fraser (2014); Horst, Hill and Gorman (2020)",
        "penguins.csv",
        "species",
        ("bill length (mm)", "bill depth (mm)", "flipper length (mm)", "body mass (g)", "island", "sex"),
    ),
}
