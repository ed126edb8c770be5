"""The page's first view."""

from typing import Literal

from ...models import Logistic
from ...scene import Scene
from ...sources import Sampled, built_in
from ..overview import Overview


class Explore(Overview):
    name: Literal["discriminative"] = "discriminative"

    @classmethod
    def examples(cls) -> dict[str, Scene]:
        view = cls()
        return {
            "Two clouds": Scene(
                data=Sampled(means=((-1.5, -0.5), (1.5, 0.5))), models=(Logistic(),), view=view
            ),
            "Wine": Scene(data=built_in("wine"), models=(Logistic(),), view=view),
        }
