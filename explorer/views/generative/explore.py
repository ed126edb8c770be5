"""The page's first view."""

from typing import Literal

from ...models import Gaussian
from ...scene import Scene
from ...sources import Sampled, built_in
from ..overview import Overview


class Explore(Overview):
    name: Literal["generative"] = "generative"

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        view = cls()
        return {
            "Two clouds": Scene(data=Sampled(means=((-1.5, -0.5), (1.5, 0.5))), view=view),
            "Penguins": Scene(data=built_in("penguins"), models=(Gaussian(shared=False),), view=view),
        }
