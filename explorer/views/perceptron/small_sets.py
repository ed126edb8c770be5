"""The data sets of this page's examples."""

from typing import Any

from explorer.scene.sources import Sampled


def truth_table(shape: str, shift: float = 0) -> Sampled:
    """The four corners of AND or XOR, in the order 00, 01, 10, 11."""
    return Sampled(shape=shape, size=4, spread=0, test_share=0, offset=(shift, shift) if shift else None)


def separable(size: int, gap: float, test_share: float = 0, **settings: Any) -> Sampled:
    return Sampled(shape="separable", size=size, gap=gap, test_share=test_share, **settings)
