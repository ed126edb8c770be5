"""The page's first view."""

from typing import Literal

from ...models import Gaussian
from ...scene import Scene
from ...sources import Sampled, built_in
from ..overview import Overview


class Explore(Overview):
    name: Literal["compare"] = "compare"

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        view = cls()
        return {
            "Two clouds": Scene(data=Sampled(), view=view),
            "Iris": Scene(data=built_in("iris"), models=(Gaussian(),), view=view),
        }
