"""Find the direction that separates best."""

from ...view import View
from .explore import Explore

VIEWS: tuple[type[View], ...] = (Explore,)
