"""Find the direction that separates best."""

from ..view import View
from .dial import Dial
from .directions import Directions
from .explore import Explore
from .projection import Projection

VIEWS: tuple[type[View], ...] = (Dial, Directions, Projection, Explore)
