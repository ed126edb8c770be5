"""The same data under different assumptions."""

from ...view import View
from .explore import Explore

VIEWS: tuple[type[View], ...] = (Explore,)
