"""The page's first view."""

from typing import Literal

from ...models import Perceptron
from ...scene import Scene
from ...sources import Sampled, built_in
from ..overview import Overview


class Explore(Overview):
    name: Literal["perceptron"] = "perceptron"

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        view = cls()
        return {
            "Separable": Scene(data=Sampled(shape="separable", size=80), models=(Perceptron(),), view=view),
            "Rings": Scene(data=Sampled(shape="rings"), models=(Perceptron(basis="polynomial"),), view=view),
            "Iris": Scene(data=built_in("iris"), models=(Perceptron(pocket=True),), view=view),
        }
